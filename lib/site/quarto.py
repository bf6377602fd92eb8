"""Run stock Quarto, pass on what it says that is worth reading, and stop it."""

import re
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from lib.extension.tools import toolchain

PAGE_BEGUN = re.compile(r"\[ *\d+/(\d+)\] (.+)")
# Lines about Quarto's insides, which tell an instructor nothing.
_NOISE = re.compile(
    r"\s*$|Running script |Output created: |ERROR: Error$|ERROR: $|Stack trace:"
    r"|WARN: Error encountered when rendering files|\s+at .*:\d+:\d+\)?$|\s+at async "
    r"|Starting \w+ kernel\.\.\.Done$|Executing '|\s+Cell \d+/\d+: '.*'\.\.\.(Done)?$"
)
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def start(
    project: Path, arguments: list[str], variables: Mapping[str, str]
) -> subprocess.Popen[str]:
    """Start a command of Quarto's in a project's folder. All that it prints is in `stdout`."""
    return subprocess.Popen(
        [*toolchain.quarto(), *arguments],
        cwd=project,
        env=toolchain.environment() | {"PYTHONIOENCODING": "utf-8", **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def worth_reading(lines: Iterable[str]) -> Iterator[str]:
    """Quarto's output without its colours and its noise."""
    plain = (_COLOUR.sub("", line).strip("\r\n") for line in lines)
    in_settings = False
    for line in plain:
        in_settings = line in ("pandoc ", "metadata") or (in_settings and line[:2] in ("", "  "))
        if line.startswith("An error occurred while executing the following cell"):
            # The whole cell follows, between two rules; the message after it quotes the line.
            for _ in range(2):
                next((rule for rule in plain if rule == "-" * 18), None)
        elif not (in_settings or _NOISE.match(line)):
            yield line.removeprefix("ERROR: ")


def stop(process: subprocess.Popen[Any]) -> None:
    """End a program and all that it started; ending Quarto's launcher leaves the render running."""
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            _end(psutil.Process(process.pid))
    process.wait()


def _end(process: psutil.Process) -> None:
    """It is paused first, or it could start another after its children had been listed."""
    process.suspend()
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            _end(child)
    process.kill()
