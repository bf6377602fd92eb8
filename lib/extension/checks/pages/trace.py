"""From a fault in a finished page back to the line that made it."""

import re
from functools import cached_property
from itertools import groupby
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lxml.html import HtmlElement

from lib.extension.checks.pages.links import BadLink
from lib.extension.checks.pages.passages import Passage, classes
from lib.extension.source.document import Document, read_document
from lib.extension.source.markdown import read, without_code_blocks
from lib.extension.source.problem import Fault, Problem

_NEAR = 25
_SITE_FILES = ("_quarto.yml", "*.html", "*.css", "theme/*.scss")


class Tracer:
    """Finds source lines for one page. It reads nothing until there is a fault to trace."""

    def __init__(self, project: Path, page: str, source: str | None) -> None:
        self._project, self._page, self._name = project, page, source

    @cached_property
    def _source(self) -> Document:
        if self._name:
            return read_document(self._project, self._project / self._name)
        return Document([""], [(self._page, 1)])

    @cached_property
    def _typed(self) -> str:
        parts = read(self._source.text)
        return " ".join(span.text for span in (*parts.prose, *parts.formulas))

    def is_typed(self, words: str) -> bool:
        """Whether the words stand in the source's prose or formulas."""
        return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", self._typed))

    def passage(self, passage: Passage, fault: Fault) -> Problem:
        """The fault at the cell that printed it, or else at the prose most like it."""
        near = passage.text[max(0, fault.at - _NEAR) : fault.at + _NEAR]
        line = self._cell_line(passage.element) or self._prose_line(passage.text, near)
        return Problem(*self._source.origins[line], fault.what, fault.remedy)

    def link(self, link: BadLink) -> Problem:
        """The fault where its address is written: in the page, or a file that pages share."""
        bare = unquote(re.sub(r"^(\.\.?/)+", "", link.address))
        folder = f"{PurePosixPath(self._page).parent}/"
        spellings = [link.address, bare, bare.removeprefix(folder)]
        spellings += [spelling.replace(".html", ".qmd") for spelling in spellings]
        shared = [file for pattern in _SITE_FILES for file in sorted(self._project.glob(pattern))]
        for document in (self._source, *(read_document(self._project, file) for file in shared)):
            for spelling in filter(None, spellings):
                if found := re.search(re.escape(spelling) + r"(?![\w-])", document.text):
                    return document.locate(Fault(found.start(), link.what, link.remedy))
        text = link.element.text_content()
        line = self._cell_line(link.element) or self._prose_line(text, text)
        return Problem(*self._source.origins[line], link.what, link.remedy)

    def _cell_line(self, element: HtmlElement) -> int | None:
        """The last line of the cell, which is the one whose value is shown."""
        around = (div for div in element.iterancestors("div") if "cell" in classes(div))
        number = next((int(div.get("data-execution_count", "0")) for div in around), 0)
        cells = without_code_blocks(self._source.text)[1]
        if not 0 < number <= len(cells):
            return None
        cell = cells[number - 1]
        return self._source.index(cell.at + len(cell.text.rstrip()))

    def _prose_line(self, passage: str, near: str) -> int:
        """The paragraph most like the passage, then its line most like the text near the fault."""
        lines = self._source.lines
        runs = groupby(range(len(lines)), key=lambda i: bool(lines[i].strip()))
        paragraphs = [list(run) for _, run in runs]
        whole, close = _shingles(passage), _shingles(near)

        def likeness(paragraph: list[int]) -> tuple[int, int]:
            own = _shingles("".join(lines[i] for i in paragraph))
            return len(own & whole), -len(own)

        best = max(paragraphs, key=likeness)
        return max(best, key=lambda i: len(_shingles(lines[i]) & close))


def _shingles(text: str) -> set[str]:
    """Every run of three characters, leaving out those that rendering adds or takes away."""
    bare = re.sub(r"[\s$*`\[\]]|\{\.(?:literal|mistake)\}", "", text)
    return {bare[i : i + 3] for i in range(len(bare) - 2)}
