"""`worked build`: render beside the published site, and swap only when every check has passed."""

import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from lib.errors import LessonError
from lib.source.contents import unreadable_pages
from lib.source.settings import Settings, output_folder
from lib.tools import toolchain

# Lines about Quarto's insides, which tell an instructor nothing.
NOISE = re.compile(
    r"\s*$|Running script |Output created: |ERROR: Error$|ERROR: $|Stack trace:"
    r"|WARN: Error encountered when rendering files|\s+at .*:\d+:\d+\)?$|\s+at async "
    r"|Starting \w+ kernel\.\.\.Done$|Executing '|\s+Cell \d+/\d+: '.*'\.\.\.(Done)?$"
)
ROOM_TO_WORK = 20_000_000
COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def build(project: Path, progress: Callable[[str], None]) -> None:
    """Render the whole course. Until that succeeds, the last good site stays as it is."""
    site = output_folder(project)
    # Quarto would stop at these before it calls any hook, and name no file.
    if unreadable := unreadable_pages(Settings(project)):
        raise LessonError("\n".join(dict.fromkeys(unreadable.values())))
    work = project / ".quarto" / "worked-build"
    work.mkdir(parents=True, exist_ok=True)
    draft, previous = work / "draft", work / "previous"
    try:
        with FileLock(work / "lock", blocking=False):
            try:
                if _render(project, draft, progress):
                    kept = f" {site.name}/ still holds the last good site." if site.exists() else ""
                    if shutil.disk_usage(work).free < ROOM_TO_WORK:
                        kept = f" The disk that holds {project} is full: free some space.{kept}"
                    raise LessonError(f"The build failed.{kept}")
                shutil.rmtree(previous, ignore_errors=True)
                site.parent.mkdir(parents=True, exist_ok=True)
                if site.exists():
                    site.rename(previous)
                draft.rename(site)
            finally:
                if previous.exists() and not site.exists():
                    previous.rename(site)
                for folder in (draft, previous):
                    shutil.rmtree(folder, ignore_errors=True)
    except Timeout:
        raise LessonError("This course is already being built. Wait for that to end.") from None


def _render(project: Path, draft: Path, progress: Callable[[str], None]) -> int:
    command = [*toolchain.quarto(), "render", "--output-dir", draft.relative_to(project).as_posix()]
    with subprocess.Popen(
        command,
        cwd=project,
        env=toolchain.environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as quarto:
        try:
            for line in worth_reading(quarto.stdout or ()):
                progress(line)
        except BaseException:
            stop(quarto.pid)
            raise
    return quarto.returncode


def worth_reading(lines: Iterable[str]) -> Iterator[str]:
    """Quarto's output without its colours and its noise."""
    plain = (COLOUR.sub("", line).rstrip("\r\n") for line in lines)
    for line in plain:
        if line.startswith("An error occurred while executing the following cell"):
            # The whole cell follows, between two rules; the message after it quotes the line.
            for _ in range(2):
                next((rule for rule in plain if rule == "-" * 18), None)
        elif not NOISE.match(line):
            yield line


def stop(pid: int) -> None:
    """End Quarto and all that it started; ending its launcher alone leaves the render running."""
    with suppress(psutil.NoSuchProcess):
        launcher = psutil.Process(pid)
        for process in [launcher, *launcher.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
