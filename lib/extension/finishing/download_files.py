"""Where a lesson's downloads lie in the site, and how to take them out of it."""

import shutil
from pathlib import Path

from lib.extension.source.contents import LESSONS, is_lesson

DOWNLOADS = "downloads"
LABELS = {
    ".pdf": "PDF handout",
    ".html": "One-file HTML",
    ".ipynb": "Notebook",
    ".slides.html": "Slides",
}


def discard_downloads(site_dir: Path, pages: list[Path]) -> None:
    """Delete the downloads of pages that have been rendered again, as they may be out of date."""
    for page in lessons_among(site_dir, pages):
        for suffix in LABELS:
            download_file(site_dir, page, suffix).unlink(missing_ok=True)
        shutil.rmtree(download_file(site_dir, page, ".tables"), ignore_errors=True)


def lessons_among(site_dir: Path, pages: list[Path]) -> list[Path]:
    """The pages that get downloads."""
    files = [site_dir / page for page in pages]
    return [file for file in files if is_lesson(file.relative_to(site_dir).as_posix())]


def download_file(site_dir: Path, page: Path, suffix: str) -> Path:
    """One of a lesson's downloads, by its suffix."""
    return site_dir / DOWNLOADS / page.relative_to(site_dir / LESSONS).with_suffix(suffix)
