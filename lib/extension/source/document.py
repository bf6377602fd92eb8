"""A page's source with its includes put in, and where each line came from."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from lib.extension.source.options import front_matter_faults
from lib.extension.source.problem import Fault, Problem

_INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")


@dataclass
class Document:
    """Lines of text, each with its file and line number."""

    lines: list[str] = field(default_factory=list)
    origins: list[tuple[str, int]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """What keeps Quarto from reading it: a lost include, bad front matter, or an encoding."""

    @cached_property
    def text(self) -> str:
        """The lines joined, with a newline after each."""
        return "".join(line + "\n" for line in self.lines)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.lines))

    def index(self, at: int) -> int:
        """Which of the lines holds the offset `at`."""
        return min(bisect_right(self._ends, at), len(self.lines) - 1)

    def locate(self, fault: Fault) -> Problem:
        """The fault, at its own file and line."""
        return Problem(*self.origins[self.index(fault.at)], fault.what, fault.remedy)


def name_in(project: Path, path: Path) -> str:
    """The path as an instructor would type it from the project folder."""
    with suppress(ValueError):  # On Windows, no path leads to another drive.
        path = Path(os.path.relpath(path.resolve(), project.resolve()))
    return path.as_posix()


def read_document(project: Path, path: Path) -> Document:
    """The file at `path`, with every `{{< include >}}` replaced by the lines that it names."""
    document = Document()

    def add(file: Path, including: tuple[Path, ...]) -> None:
        name = name_in(project, file)
        text = file.read_text(encoding="utf-8-sig", errors="replace")
        for fault in [*_encoding_faults(file, text)] or front_matter_faults(text):
            number = text.count("\n", 0, fault.at) + 1
            document.problems.append(Problem(name, number, fault.what, fault.remedy))
        for number, line in enumerate(text.split("\n"), start=1):
            include = _INCLUDE.fullmatch(line)
            document.lines.append("" if include else line)
            document.origins.append((name, number))
            if not include:
                continue
            # Quarto resolves even a nested include from the page's own folder.
            folder = project if include[1].startswith("/") else path.parent
            target = (folder / include[1].lstrip("/")).resolve()
            if target in including:
                what, remedy = f"{include[1]} includes itself", "Remove this include."
            elif not target.is_file():
                what = f"The included file {include[1]} does not exist"
                remedy = f"Give its path from the folder of {name_in(project, path)}."
            else:
                add(target, (*including, target))
                continue
            document.problems.append(Problem(name, number, what, remedy))

    add(path, (path.resolve(),))
    return document


def _encoding_faults(file: Path, text: str) -> Iterator[Fault]:
    try:
        file.read_bytes().decode("utf-8")
    except UnicodeDecodeError:
        yield Fault(
            text.index("\N{REPLACEMENT CHARACTER}"),
            "A character here can't be read, as this file isn't saved as UTF-8",
            "Save it again, choosing the encoding UTF-8.",
        )
