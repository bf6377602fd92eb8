"""What happens before and after every `quarto render`."""

import os
import sys
from collections.abc import Sequence
from importlib.util import cache_from_source
from pathlib import Path

from lib.checks import Problem, check_pages, check_sources
from lib.errors import LessonError
from lib.publishing.downloads import discard_downloads, write_downloads
from lib.publishing.finish import finish_pages
from lib.publishing.search import forget_pages
from lib.showing.prose import count
from lib.source.settings import listed_pages
from lib.tools import toolchain


def before_render(project: Path, sources: list[Path]) -> None:
    """Stop at whatever can be seen to be wrong before any cell has run."""
    for package in (Path(__file__).parents[1], project / "lessons"):
        drop_stale_bytecode(package)
    _stop_at(check_sources(project, sources))
    toolchain.assets()
    toolchain.list_fonts()


def after_render(project: Path, site_dir: Path, pages: list[Path], whole_site: bool) -> str:
    """Finish and check the pages, and say how much was checked. Failure withdraws them all."""
    try:
        all_typeset = finish_pages(project, site_dir, pages)
        if whole_site and all_typeset:
            write_downloads(project, site_dir, pages)
        else:
            discard_downloads(site_dir, pages)
        report = check_pages(project, site_dir, pages, whole_site)
        _stop_at(report.problems)
    except BaseException:
        for page in pages:
            page.unlink(missing_ok=True)
        discard_downloads(site_dir, pages)
        forget_pages(site_dir, pages)
        raise
    return f"Checked {count(report.steps, 'step')} of arithmetic on {count(report.pages, 'page')}."


def drop_stale_bytecode(package: Path) -> None:
    """Python compares whole seconds and sizes, so it can miss a quick edit of one digit."""
    for source in package.rglob("*.py"):
        compiled = Path(cache_from_source(source))
        if compiled.exists() and source.stat().st_mtime_ns >= compiled.stat().st_mtime_ns:
            compiled.unlink(missing_ok=True)


def require_listed_pages(project: Path) -> None:
    """Quarto would print a misspelt lesson's file name in the menu, and carry on."""
    for name in listed_pages(project):
        if not (project / name.lstrip("/")).is_file():
            raise LessonError(
                f"_quarto.yml lists {name}, but there is no such file. Correct or remove its line."
            )


def main(stage: str) -> None:
    """Run a stage on the files that Quarto names in its variables."""
    project = Path.cwd()
    whole_site = "QUARTO_PROJECT_RENDER_ALL" in os.environ

    def files(variable: str) -> list[Path]:
        return [project / name for name in os.environ.get(variable, "").splitlines()]

    try:
        if stage == "before":
            if whole_site:
                require_listed_pages(project)
            before_render(project, files("QUARTO_PROJECT_INPUT_FILES"))
        else:
            site_dir = project / os.environ["QUARTO_PROJECT_OUTPUT_DIR"]
            pages = [out for out in files("QUARTO_PROJECT_OUTPUT_FILES") if out.suffix == ".html"]
            print(after_render(project, site_dir, pages, whole_site))
    except LessonError as error:
        sys.exit(str(error))


def _stop_at(problems: Sequence[Problem]) -> None:
    if problems:
        raise LessonError("\n".join(map(str, problems)))
