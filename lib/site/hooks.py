"""What happens before and after every `quarto render`."""

import gc
import os
import sys
from collections.abc import Iterable
from importlib.util import cache_from_source
from pathlib import Path

from lib.checks import check_pages, check_sources
from lib.errors import LessonError
from lib.publishing.downloads import discard_downloads, write_downloads
from lib.publishing.finish import Kit, finish_pages
from lib.publishing.withdraw import withdraw
from lib.site.engine import stand_in
from lib.site.gate import LIB, Gate
from lib.site.mistakes import describe_os_error
from lib.site.private import drop_keys
from lib.site.update import require_resolved
from lib.site.withholding import Withholding
from lib.source.settings import output_folder
from lib.text import counted
from lib.tools import toolchain
from lib.tools.assets import site_assets


def before_render(project: Path, sources: list[Path], gate: Gate | None) -> Withholding:
    """Stop at whatever can be seen to be wrong before any cell has run."""
    require_resolved(project)
    withholding = Withholding(project)
    if gate:
        withholding.sweep(output_folder(project))
    # Where Quarto isn't the caller, it is `worked build`, which clears up after a failure itself.
    if gate and "WORKED_BUILD" not in os.environ:
        withholding.watch(project / os.environ.get("QUARTO_PROJECT_OUTPUT_DIR", "_site"))
    for package in (LIB, project / "lessons"):
        drop_stale_bytecode(package)
    _stop_at(check_sources(project, gate.begin(sources) if gate else sources))
    site_assets()
    toolchain.list_fonts()
    return withholding


def after_render(
    project: Path,
    site_dir: Path,
    outputs: list[Path],
    gate: Gate | None,
    withholding: Withholding | None = None,
    kit: Kit | None = None,
) -> str:
    """Finish and check the pages, and say how much was checked. Failure withdraws them all.

    A caller that has waited for the render may have `withholding` and `kit` ready.
    """
    whole_site = "QUARTO_PROJECT_RENDER_ALL" in os.environ
    try:
        drop_keys(site_dir)
        pages = gate.admit(site_dir, outputs) if gate else outputs
        pages = [page for page in pages if page.suffix == ".html"]
        withholding = withholding or Withholding(project)
        withholding.strip(site_dir, pages)
        held_back = gate.held_back() if gate else set()
        all_typeset = finish_pages(project, site_dir, pages, held_back, kit)
        withholding.require_no_leak(site_dir)
        if whole_site and all_typeset:
            write_downloads(project, site_dir, pages)
        else:
            discard_downloads(site_dir, pages)
        report = check_pages(project, site_dir, pages, whole_site)
        _stop_at(report.problems)
        if gate:
            gate.publish()
    except BaseException:
        withdraw(site_dir, outputs)
        raise
    return (
        f"Checked {counted(report.steps, 'step')} of arithmetic on {counted(report.pages, 'page')}."
    )


def drop_stale_bytecode(package: Path) -> None:
    """Python compares whole seconds and sizes, so it can miss a quick edit of one digit."""
    for source in package.rglob("*.py"):
        compiled = Path(cache_from_source(source))
        if compiled.exists() and source.stat().st_mtime_ns >= compiled.stat().st_mtime_ns:
            compiled.unlink(missing_ok=True)


def main(stage: str) -> None:
    """Run a stage on the files that Quarto names in its variables."""
    if stand_in.OUTPUTS in os.environ:
        stand_in.main(stage)
        return
    # What has been imported stays to the end, and needn't be searched for garbage.
    gc.freeze()
    project = Path.cwd()
    site_dir = project / os.environ["QUARTO_PROJECT_OUTPUT_DIR"]

    def files(variable: str) -> list[Path]:
        return [project / name for name in os.environ.get(variable, "").splitlines()]

    try:
        gate = Gate(project)
        if stage == "before":
            before_render(project, files("QUARTO_PROJECT_INPUT_FILES"), gate)
        else:
            print(after_render(project, site_dir, files("QUARTO_PROJECT_OUTPUT_FILES"), gate))
    except LessonError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(describe_os_error(error, site_dir))


def _stop_at(problems: Iterable[object]) -> None:
    if message := "\n".join(map(str, problems)):
        raise LessonError(message)
