"""Keep a student's code within limits of time and output."""

import contextlib
import io
import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from .verdicts import Stopped

SECONDS = 5
SHOWN_CHARACTERS = 5_000
FLOOD_CHARACTERS = 500_000


class Output(io.StringIO):
    """Keeps the start of what is printed, and stops a flood."""

    written = 0

    def write(self, text: str) -> int:
        """Take some printed text."""
        if (room := SHOWN_CHARACTERS - self.written) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n… the rest is left out")
        self.written += len(text)
        if self.written > FLOOD_CHARACTERS:
            raise Stopped("Stopped", "Your code printed too much. Is a print in an endless loop?")
        return len(text)


@dataclass
class _Watch:
    """Python calls this before each of the student's lines."""

    deadline: float

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals.get("__name__") != "__main__":
            return None
        if time.monotonic() > self.deadline:
            advice = (
                f"Your code ran for {SECONDS} seconds. Look for a loop that never ends, or one "
                "that works out the same mean or slope again on every turn."
            )
            raise Stopped("Stopped", advice)
        return self


@contextlib.contextmanager
def within_limits(output: Output, share: float = 1) -> Iterator[None]:
    """Stop an endless loop from inside, which names its line and keeps Python loaded.

    `share` is the part of the usual time to allow. The clock of an outer block stands still.
    """
    start, outer = time.monotonic(), sys.gettrace()
    with (
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(action="default"),
        np.errstate(all="warn", under="ignore"),
    ):
        sys.settrace(_Watch(start + share * SECONDS))
        try:
            yield
        finally:
            if isinstance(outer, _Watch):
                outer.deadline += time.monotonic() - start
            sys.settrace(outer)
