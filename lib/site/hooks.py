"""What happens before and after every render, whichever command started it."""

import os
import shutil
import sys
from collections.abc import Iterable
from importlib.util import cache_from_source
from pathlib import Path

from lib.course.downloads import write_downloads
from lib.course.private_files import drop_keys
from lib.course.update import require_resolved
from lib.errors import LessonError
from lib.extension.checks import check_pages, check_sources
from lib.extension.finishing.download_files import discard_downloads
from lib.extension.finishing.finish import finish_pages
from lib.extension.finishing.notices import write_notice
from lib.extension.finishing.withdraw import withdraw
from lib.extension.gate import Gate
from lib.extension.inputs import LIB
from lib.extension.mistakes import describe_os_error
from lib.extension.solutions import HeldSolutions
from lib.extension.source.settings import Settings, require_no_sources
from lib.extension.tools import toolchain
from lib.site.add import require_extension
from lib.text import counted

PREVIEW = "WORKED_PREVIEW"
"""Set by `worked preview`: drafts are shown, and a mistake is shown in the place of its page."""
BUILD = "WORKED_BUILD"
"""Set by `worked build`: even a part of the site gets its downloads."""
SET_ASIDE = "WORKED_SET_ASIDE"
"""A folder of pages that are to join the project, now that Quarto has chosen what to render."""
_FAILED = "This page failed a check. The terminal says which. Correct it, and render again."


def before_render(project: Path, site_dir: Path, sources: list[Path]) -> None:
    """Stop at whatever can be seen to be wrong before any cell has run."""
    require_resolved(project)
    require_extension(Settings(project))
    require_no_sources(project, site_dir)
    gate, solutions = Gate(project, PREVIEW in os.environ), HeldSolutions(project)
    solutions.sweep(site_dir)
    for package in (LIB, project / "lessons"):
        drop_stale_bytecode(package)
    try:
        wanted = gate.begin(sources)
        solutions.require_none_linked(wanted)
        stop_at(check_sources(project, wanted))
    except LessonError as error:
        if PREVIEW not in os.environ:
            raise
        gate.skip(sources, str(error))
    toolchain.list_fonts()


def after_render(project: Path, site_dir: Path, outputs: list[Path]) -> str:
    """Finish and check the pages, and say how much was checked. Failure withdraws them all."""
    settings, gate = Settings(project), Gate(project, PREVIEW in os.environ)
    # Quarto also sets this if it was given as many pages as the project then had.
    whole_site = "QUARTO_PROJECT_RENDER_ALL" in os.environ and SET_ASIDE not in os.environ
    try:
        drop_keys(site_dir)
        admitted = gate.admit(site_dir, outputs)
        pages = [output for output in admitted if output.suffix == ".html"]
        ours = [page for page in pages if admitted[page].watched]
        all_typeset = finish_pages(project, site_dir, ours, gate.unpublished()) if ours else True
        HeldSolutions(project).require_no_leak(site_dir, outputs)
        if settings.is_course and all_typeset and (whole_site or BUILD in os.environ):
            write_downloads(project, site_dir, ours)
        elif settings.is_course:
            discard_downloads(site_dir, ours)
        report = check_pages(project, site_dir, pages, whole_site)
        stop_at(report.problems)
        gate.publish(report.steps_by_page)
    except BaseException as error:
        withdraw(settings, site_dir, outputs)
        for page in (output for output in outputs if output.suffix == ".html"):
            write_notice(page, str(error) if PREVIEW in os.environ else _FAILED)
        raise
    finally:
        gate.leave_notices(site_dir)
    return summary(report.steps, report.pages)


def summary(steps: int, pages: int) -> str:
    """The last line of a render that has passed."""
    return f"Checked {counted(steps, 'step')} of arithmetic on {counted(pages, 'page')}."


def drop_stale_bytecode(package: Path) -> None:
    """Python compares whole seconds and sizes, so it can miss a quick edit of one digit."""
    for source in package.rglob("*.py"):
        compiled = Path(cache_from_source(source))
        if compiled.exists() and source.stat().st_mtime_ns >= compiled.stat().st_mtime_ns:
            compiled.unlink(missing_ok=True)


def stop_at(problems: Iterable[object]) -> None:
    """Raise the problems as one error, if there are any."""
    if message := "\n".join(map(str, problems)):
        raise LessonError(message)


def main(stage: str) -> None:
    """Run a stage on the files that Quarto names in its variables."""
    project = Path.cwd()
    site_dir = project / os.environ["QUARTO_PROJECT_OUTPUT_DIR"]

    def files(variable: str) -> list[Path]:
        return [project / name for name in os.environ.get(variable, "").splitlines()]

    try:
        if stage == "before":
            if SET_ASIDE in os.environ:
                shutil.copytree(os.environ[SET_ASIDE], project, dirs_exist_ok=True)
            before_render(project, site_dir, files("QUARTO_PROJECT_INPUT_FILES"))
        else:
            print(after_render(project, site_dir, files("QUARTO_PROJECT_OUTPUT_FILES")))
    except LessonError as error:
        print(error, file=sys.stderr)
        sys.exit(0 if PREVIEW in os.environ and stage == "after" else 1)
    except OSError as error:
        sys.exit(describe_os_error(error, site_dir))
