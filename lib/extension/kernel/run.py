"""How far a page's code has got, and where in the instructor's files it stands."""

import linecache
import re
from pathlib import Path
from typing import NamedTuple

from lib.errors import LessonError
from lib.extension.mistakes import SourceLine, describe
from lib.extension.source.document import read_document
from lib.extension.source.markdown import Span, without_code_blocks
from lib.extension.source.options import cell_code, cell_options, split_front_matter

_CLAIM = re.compile(r"^[^#\n]*\b(claim|confirm)\s*\(", re.MULTILINE)


class _Cell(NamedTuple):
    code: Span
    switches: dict[str, bool]

    def may_stop_short(self, option: str, when: bool) -> bool:
        """Its page may ask to skip it, or to show its error, unless that would hide a claim."""
        return self.switches.get(option) is when and not _CLAIM.search(self.code.text)


class Run:
    """A page with its includes. Code is announced in the order that it runs."""

    def __init__(self, project: Path, page: Path) -> None:
        self.project, self.document = project, read_document(project, page)
        self.mistakes: list[str] = []
        self._at = 0
        self._cell: _Cell | None = None
        self._starts: dict[str, int] = {}
        options, body = split_front_matter(self.document.text)
        self._waiting = [
            _Cell(cell_code(cell), {o.keys[-1]: o.is_on for o in options + cell_options(cell)})
            for cell in without_code_blocks(body)[1]
            if cell_code(cell).text.strip()
        ]

    def start_cell(self, written: str, compiled: str) -> None:
        """Find a cell in the page. One that Quarto added is not there."""
        same = [cell for cell in self._waiting if cell.code.text.split() == written.split()]
        self._cell = min(same, key=lambda c: c.switches.get("eval") is False, default=None)
        if self._cell:
            self._waiting.remove(self._cell)
            code = self._cell.code
            self._at = code.at + len(code.text) - len(code.text.lstrip())
            self._starts[compiled.strip()] = self.document.index(self._at)

    def start_inline(self, expression: str) -> SourceLine:
        """The line of an inline expression."""
        written = re.compile(rf"`\{{python\}}[ \t]{re.escape(expression)}`")
        if found := written.search(self.document.text, self._at):
            self._at = found.start()
        self._cell = None
        return self._line(self.document.index(self._at))

    def fail(self, error: BaseException) -> str:
        """Note an error in the code that is running, and describe it."""
        running = self._line(self.document.index(self._at))
        message = describe(error, running, self._locate, self.project)
        on_show = self._cell and self._cell.may_stop_short("error", when=True)
        if isinstance(error, LessonError) or not on_show:
            self.mistakes.append(message)
        return message

    def faults(self) -> list[str]:
        """Why the page can't be published as it stands: its first mistake, or a cell not run."""
        not_run = [
            f"{self._line(self.document.index(cell.code.at)).label(self.project)}: This cell did "
            "not run, so the page is unchecked. Do without eval: false, cache: true, --no-execute "
            "or another Python's kernel. "
            "To show code and not run it, start its block with ```python."
            for cell in self._waiting
            if not cell.may_stop_short("eval", when=False)
        ]
        return [*self.mistakes, *not_run][:1]

    def _locate(self, file: str, line: int) -> SourceLine:
        """IPython makes up a file name for each cell, under which `linecache` has its code."""
        start = self._starts.get("".join(linecache.getlines(file)).strip())
        if file == "<tokenize>":
            start = self.document.index(self._at)
        return SourceLine(Path(file), line) if start is None else self._line(start + line - 1)

    def _line(self, index: int) -> SourceLine:
        name, line = self.document.origins[index]
        return SourceLine(self.project / name, line)
