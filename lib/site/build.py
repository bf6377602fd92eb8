"""`worked build`: render what is out of date beside the site, and swap when every check passes."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from lib.errors import LessonError
from lib.extension.checks import check_pages, check_sources
from lib.extension.finishing.notices import is_notice
from lib.extension.finishing.withdraw import site_pages
from lib.extension.gate import Gate
from lib.extension.inputs import Inputs
from lib.extension.record import FOLDER, Record, digest, of_output, of_page
from lib.extension.solutions import HeldSolutions
from lib.extension.source import contents
from lib.extension.source.outputs import outputs_of
from lib.extension.source.settings import Settings, output_folder
from lib.extension.tools import toolchain
from lib.site import assemble, hooks, workers
from lib.site.add import require_extension
from lib.site.output_folder import replace_site
from lib.text import counted

ROOM_TO_WORK = 20_000_000
Say = Callable[[str], None]


def build(project: Path, say: Say, clean: bool = False) -> None:
    """Bring the site up to date. Until that succeeds, the last good site stays as it is."""
    site, settings = output_folder(project), Settings(project)
    require_extension(settings)
    # Quarto would stop at these before it calls any hook, and name no file.
    hooks.stop_at(dict.fromkeys(contents.unreadable_pages(settings).values()))
    work = project / FOLDER / "build"
    work.mkdir(parents=True, exist_ok=True)
    # Other renders write into the site, so the pages that a build can use again are kept apart.
    kept = work / digest([site.relative_to(project).as_posix(), toolchain.quarto_version()])[:12]
    try:
        with FileLock(work / "lock", blocking=False):
            HeldSolutions(project).sweep(site)
            if clean:
                shutil.rmtree(kept, ignore_errors=True)
                for page in contents.page_names(settings):
                    of_page(project, page).unlink(missing_ok=True)
            try:
                in_pieces = workers.can_render_in_pieces(settings)
                summary = (_update if in_pieces else _render_whole)(settings, kept, say)
            except workers.RenderError:
                raise LessonError(f"The build failed.{_what_is_left(project, site)}") from None
            except LessonError as error:
                raise LessonError(
                    f"{error}\nThe build failed.{_what_is_left(project, site)}"
                ) from None
            # Rendering elsewhere, Quarto takes the site for a folder of the course's, and a
            # pattern under `resources:` may match files in it.
            shutil.rmtree(kept / site.relative_to(project), ignore_errors=True)
            replace_site(project, site, kept)
    except Timeout:
        raise LessonError("This course is already being built. Wait for that to end.") from None
    say(summary)


def _render_whole(settings: Settings, kept: Path, say: Say) -> str:
    """One `quarto render`, which still runs only the cells whose inputs have changed."""
    shutil.rmtree(kept, ignore_errors=True)
    summary = workers.render_whole(settings.project, kept, say)
    for notice in filter(is_notice, list(kept.rglob("*.html"))):
        notice.unlink()
    return summary


def _update(settings: Settings, kept: Path, say: Say) -> str:
    """Render the pages that are out of date, and check the site that they then make."""
    project, wanted = settings.project, contents.published_pages(settings)
    contents.require_listed_pages(settings)
    for name in contents.page_names(settings):
        if reason := contents.why_unpublished(settings, name):
            say(f"Left out {name}, as {reason}. worked preview shows it.")
    inputs = Inputs(settings)
    records = {page: Record.load(of_output(project, page)) for page in site_pages(project, kept)}
    good = {
        page
        for page, record in records.items()
        if record and record.page in wanted and record.repeatable and not inputs.changed(record)
    }
    pages = {name: {kept / page for page in outputs_of(project, name).values()} for name in wanted}
    outdated = [name for name in wanted if not pages[name] <= good]
    # The hooks would find these too, but a few pages at a time.
    hooks.stop_at(check_sources(project, [project / name for name in outdated]))
    if not good:
        shutil.rmtree(kept, ignore_errors=True)
    kept.mkdir(exist_ok=True)
    old = {page: record or Record("") for page, record in records.items() if page not in good}
    Gate(project).remove(kept, old)
    if len(outdated) < len(wanted):
        say(f"Up to date: {counted(len(wanted) - len(outdated), 'page')} of {len(wanted)}.")
    workers.render(settings, outdated, lambda part: assemble.merge(part, kept), say)
    assemble.complete(project, kept)
    return _check(project, kept, {page for each in pages.values() for page in each})


def _check(project: Path, site_dir: Path, pages: set[Path]) -> str:
    """Every page has passed its own checks on the present inputs, and they fit together."""
    inputs, steps = Inputs(Settings(project)), 0
    for page in sorted(pages | set(site_pages(project, site_dir))):
        if not (record := Record.load(of_output(project, page))):
            raise LessonError(f"Nothing shows that {page.relative_to(site_dir)} was checked.")
        if changed := inputs.changed_during(record):
            raise LessonError(
                f"{record.page} is out of date, as {changed} changed during the build. Build again."
            )
        steps += record.steps
    HeldSolutions(project).require_no_leak(site_dir)
    hooks.stop_at(check_pages(project, site_dir, [], whole_site=True).problems)
    return hooks.summary(steps, len(pages))


def _what_is_left(project: Path, site: Path) -> str:
    left = f" {site.name}/ still holds the last good site." if site.exists() else ""
    if shutil.disk_usage(project).free < ROOM_TO_WORK:
        return f" The disk that holds {project} is full: free some space.{left}"
    return left
