"""Where in the instructor's files a cell or an inline expression stands."""

import re
from collections.abc import Iterator
from os.path import normpath
from pathlib import Path

from lib.site.mistakes import Place

# Quarto's own pattern, so that both sides agree on what is code.
INLINE = re.compile(r"(?:^|[^`])`\{python\}[ \t]([^`]+)`", re.MULTILINE)
_INCLUDE = re.compile(r"""\s*\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")
_CELL_START = re.compile(r"\s*```+\s*\{python[ ,}]")
_BEFORE_CODE = re.compile(r"\s*(#\s*\|.*)?")


class Source:
    """A page with its includes. Code is asked for in the order that it runs."""

    def __init__(self, page: Path, project: Path) -> None:
        self.page, self.project = page, project
        self._lines = list(self._read(page))
        self._reached = 0

    def cell(self, code: str) -> Place | None:
        """The place of a cell's first line of code; None for a cell that Quarto added."""
        wanted = [line.strip() for line in code.strip().split("\n")]
        for start in self._cell_starts():
            found = self._lines[start : start + len(wanted)]
            if code.strip() and [text.strip() for _, text in found] == wanted:
                self._reached = start + len(wanted)
                return found[0][0]
        return None

    def inline(self, expression: str) -> Place:
        """The place of an inline expression."""
        for index in range(self._reached, len(self._lines)):
            place, text = self._lines[index]
            if expression in INLINE.findall(text):
                self._reached = index
                return place
        return self._lines[min(self._reached, len(self._lines) - 1)][0]

    def _cell_starts(self) -> Iterator[int]:
        opened = False
        for index in range(self._reached, len(self._lines)):
            text = self._lines[index][1]
            if opened and not _BEFORE_CODE.fullmatch(text):
                opened = False
                yield index
            opened = opened or bool(_CELL_START.match(text))

    def _read(self, file: Path) -> Iterator[tuple[Place, str]]:
        for number, text in enumerate(file.read_text(encoding="utf-8").split("\n"), 1):
            if (include := _INCLUDE.fullmatch(text)) and (part := self._find(include[1])).is_file():
                yield from self._read(part)
            else:
                yield Place(file, number), text

    def _find(self, name: str) -> Path:
        # Quarto reads even a nested include's path from the page's folder.
        folder = self.project if name.startswith("/") else self.page.parent
        return Path(normpath(folder / name.lstrip("/")))
