"""What a check finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True, order=True)
class Problem:
    """A reason to stop the build, at a line of a file that the instructor can edit."""

    file: str
    line: int
    what: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.what}. {self.remedy}"


@dataclass(frozen=True)
class Report:
    """The problems found in rendered pages, and how much arithmetic was worked out again."""

    problems: list[Problem]
    steps: int
    pages: int
    steps_by_page: Mapping[Path, int] = field(default_factory=dict)


class Fault(NamedTuple):
    """A problem at an offset in some text, before it is traced to a file and a line."""

    at: int
    what: str
    remedy: str


def excerpt(text: str, width: int = 60) -> str:
    """The text on one line, with its middle left out if it is long."""
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width // 2]} … {line[-width // 2 :]}"
