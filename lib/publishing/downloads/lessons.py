"""Write each lesson's downloads from its finished page, and link them under its title."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path
from urllib.parse import quote

from lxml.html import document_fromstring

from lib.errors import LessonError
from lib.publishing.downloads.addresses import Place
from lib.publishing.downloads.course import Course
from lib.publishing.downloads.elements import drop, having
from lib.publishing.downloads.handout import handout
from lib.publishing.downloads.notebook import notebook
from lib.publishing.downloads.standalone import standalone
from lib.tools import toolchain

LESSONS, DOWNLOADS = "lessons", "downloads"
_LABELS = {".pdf": "PDF handout", ".html": "One-file HTML", ".ipynb": "Notebook"}
_TITLE_END = re.compile(
    r'(<header id="title-block-header".*?)(<div class="downloads".*?)?(?=</header>)', re.DOTALL
)


def write_downloads(project: Path, site_dir: Path, pages: list[Path]) -> None:
    """Give each lesson among the pages its PDF, its single file and, for a lab, its notebook."""
    course, assets = Course.of(project), toolchain.assets()
    discard_downloads(site_dir, pages)

    def write(page: Path) -> None:
        try:
            _write_lesson(project, course, Place(site_dir, page, course.site_url), assets)
        except LessonError as error:
            source = page.relative_to(site_dir).with_suffix(".qmd").as_posix()
            raise LessonError(f"{source}: {error}") from error

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(write, _lessons(site_dir, pages)))


def discard_downloads(site_dir: Path, pages: list[Path]) -> None:
    """Delete the downloads of pages that have been rendered again, as they may be out of date."""
    for page in _lessons(site_dir, pages):
        for suffix in _LABELS:
            _download(site_dir, page, suffix).unlink(missing_ok=True)


def _lessons(site_dir: Path, pages: list[Path]) -> list[Path]:
    return [site_dir / page for page in pages if site_dir / LESSONS in (site_dir / page).parents]


def _download(site_dir: Path, page: Path, suffix: str) -> Path:
    return site_dir / DOWNLOADS / page.relative_to(site_dir / LESSONS).with_suffix(suffix)


def _write_lesson(project: Path, course: Course, place: Place, assets: Path) -> None:
    source = place.page.read_text(encoding="utf-8")
    if not _TITLE_END.search(source):
        raise LessonError("This lesson has no title. Give it a `title:` line at the top.")
    page = document_fromstring(source)
    drop(page, "downloads")
    contents = {
        ".pdf": handout(page, course, place),
        ".html": standalone(page, place, assets).encode(),
    }
    if having(page, "lab"):
        contents[".ipynb"] = (notebook(source, course.palette) or "").encode()
    links = []
    for suffix, content in contents.items():
        file = _download(place.site_dir, place.page, suffix)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
        address = quote(Path(os.path.relpath(file, place.page.parent)).as_posix())
        links.append(f'<a href="{address}" download="{escape(file.name)}">{_LABELS[suffix]}</a>')
    row = f'<div class="downloads" role="group" aria-label="Downloads">{" ".join(links)}</div>\n'
    linked = _TITLE_END.sub(lambda title: title[1] + row, source, count=1)
    place.page.write_text(linked, encoding="utf-8")
