"""What happens before and after every `quarto render`."""

import os
import sys
from pathlib import Path

from lib.errors import LessonError
from lib.site import toolchain
from lib.site.finish import finish_pages


def before_render(project: Path, sources: list[Path]) -> None:
    toolchain.assets()
    try:  # GUARD
        from lib.site.checks import check_sources
    except ImportError:
        return
    if problems := check_sources(project, sources):
        raise LessonError("\n".join(map(str, problems)))


def after_render(project: Path, site_dir: Path, pages: list[Path], whole_site: bool) -> str:
    finish_pages(site_dir, pages)
    try:  # GUARD
        from lib.site.downloads import write_downloads
        if whole_site:
            write_downloads(project, site_dir, pages)
    except ImportError:
        pass
    try:  # GUARD
        from lib.site.checks import check_pages
    except ImportError:
        return "No checks yet."
    report = check_pages(project, site_dir, pages, whole_site)
    if report.problems:
        raise LessonError("\n".join(map(str, report.problems)))
    return f"Checked {report.steps} steps on {report.pages} pages."


def main(stage: str) -> None:
    """Run a stage on the files that Quarto names in its variables."""
    project = Path.cwd()

    def files(variable: str) -> list[Path]:
        return [project / name for name in os.environ.get(variable, "").splitlines()]

    try:
        if stage == "before":
            before_render(project, files("QUARTO_PROJECT_INPUT_FILES"))
        else:
            site_dir = project / os.environ["QUARTO_PROJECT_OUTPUT_DIR"]
            whole_site = "QUARTO_PROJECT_RENDER_ALL" in os.environ
            pages = [page for page in files("QUARTO_PROJECT_OUTPUT_FILES") if page.suffix == ".html"]
            print(after_render(project, site_dir, pages, whole_site))
    except LessonError as error:
        sys.exit(str(error))
