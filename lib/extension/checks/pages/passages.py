"""Read a finished page as passages: the runs of text and formulas that a student sees."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from lxml.html import HtmlElement

from lib.extension.checks.arithmetic import Piece
from lib.extension.checks.pages.formulas import tex_of
from lib.extension.source.rendered import having

_INLINE = {"a", "span", "tspan", "em", "strong", "b", "i", "u", "small", "mark", "abbr", "q"}
_NOT_PROSE = {"script", "style", "textarea", "select", "title", "desc", "metadata"}
# Code is quoted, and what is struck out is not asserted.
_NOT_STATED = frozenset(("code", "kbd", "samp", "del", "s"))
_DATA = frozenset(("verbatim", "dataframe"))
_NOT_TEXT = frozenset(("header-section-number", "footnote-ref", "footnote-back", "katex"))
_APART = frozenset(("mistake", "unchecked"))
_LOOKS_LIKE_A_SUM = re.compile(r"=|\d ?[-+*/^] ?\d")
# A name to the arithmetic check, and nothing to the others.
_OPAQUE = "□"


class TextKind(Enum):
    """What sort of text a passage is."""

    PROSE = auto()
    WORKING = auto()  # the lines of a step that `working` set out
    PRINTED = auto()  # a cell's plain output
    FIGURE = auto()  # may hold the instructor's headers, unmarked
    STATE = auto()  # a step in one state of a widget


@dataclass
class Passage:
    """A paragraph, a table cell or a label."""

    element: HtmlElement
    kind: TextKind
    pieces: list[Piece] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        """Its text and TeX, run together."""
        return "".join(piece.text for piece in self.pieces)

    @property
    def is_ours(self) -> bool:
        """Whether lib wrote it, and not the page's author or another package."""
        return self.kind in (TextKind.WORKING, TextKind.FIGURE, TextKind.STATE)

    def add(self, text: str | None) -> None:
        """Add plain text."""
        if text and self.pieces and not self.pieces[-1].is_tex:
            self.pieces[-1] = Piece(self.pieces[-1].text + text)
        elif text:
            self.pieces.append(Piece(text))


def classes(element: HtmlElement) -> list[str]:
    """The element's classes."""
    return element.get("class", "").split()


def passages(root: HtmlElement) -> list[Passage]:
    """Every passage under `root`, without code listings and the instructor's own data."""
    found = [Passage(root, TextKind.PROSE)]
    _read(root, found[0], found)
    # A figure can't mark its headers, but a table or a sentence on the same page does.
    marked = {span.text_content() for span in root.xpath("//span[@class='verbatim']")}
    for header in filter(_LOOKS_LIKE_A_SUM.search, marked):
        for label in (passage for passage in found if passage.kind is TextKind.FIGURE):
            label.pieces = [Piece(piece.text.replace(header, _OPAQUE)) for piece in label.pieces]
    return [passage for passage in found if passage.text.strip()]


def column_tables(root: HtmlElement) -> Iterator[tuple[HtmlElement, list[list[list[Piece]]]]]:
    """Each table that sets out a sum, with what its cells hold, row by row."""

    def pieces(cell: HtmlElement) -> list[Piece]:
        found = [Passage(cell, TextKind.PROSE)]
        _read(cell, found[0], found)
        return [piece for passage in found for piece in passage.pieces]

    boxes = having(root, "sum-table")
    for table in dict.fromkeys(table for box in boxes for table in box.iter("table")):
        yield table, [list(map(pieces, row.xpath("th | td"))) for row in table.iter("tr")]


def _read(parent: HtmlElement, passage: Passage, found: list[Passage]) -> None:
    passage.add(parent.text)
    for element in parent:
        _read_child(element, passage, found)
        passage.add(element.tail)


def _read_child(element: HtmlElement, passage: Passage, found: list[Passage]) -> None:
    tag, names = element.tag, classes(element) if isinstance(element.tag, str) else []
    if "widget-data" in names:
        found += [
            Passage(element, TextKind.STATE, [Piece(step)]) for step in _widget_steps(element)
        ]
    elif not isinstance(tag, str) or tag in _NOT_PROSE or _NOT_TEXT.intersection(names):
        return
    elif (tex := tex_of(element)) is not None:
        passage.pieces.append(Piece(tex, is_tex=True))
    elif _DATA.intersection(names) or tag in _NOT_STATED:
        passage.add(_OPAQUE)
    elif tag == "pre":
        if "sourceCode" not in names and element.xpath("parent::*[contains(@class,'cell-output')]"):
            lines = element.text_content().splitlines()
            found += [Passage(element, TextKind.PRINTED, [Piece(line)]) for line in lines]
    elif tag == "sub":
        is_base = passage.pieces and passage.pieces[-1].text.endswith("log")
        passage.add(element.text_content() if is_base else _OPAQUE)
    elif tag == "sup":
        passage.add(f"^({element.text_content()})")
    elif "line" in names and "mistake" not in names and (step := _step_around(element)) is not None:
        # A step's lines are one chain, whatever remarks stand between them.
        chain = next(p for p in reversed(found) if p.element is step)
        chain.kind = TextKind.WORKING
        _read(element, chain, found)
    elif tag in _INLINE and not _APART.intersection(names):
        if element.get("x") or element.get("y"):
            passage.add(" ")  # a new line of an SVG label
        _read(element, passage, found)
    elif tag == "br":
        passage.add(" ")
    else:
        passage.add(" ; " if passage.pieces and "step" not in classes(passage.element) else "")
        is_figure = passage.kind is TextKind.FIGURE or (tag == "svg" and "plot" in names)
        found.append(Passage(element, TextKind.FIGURE if is_figure else TextKind.PROSE))
        _read(element, found[-1], found)


def _step_around(line: HtmlElement) -> HtmlElement | None:
    return next((up for up in line.iterancestors() if {"step", "mistake"} & {*classes(up)}), None)


def _widget_steps(script: HtmlElement) -> Iterator[str]:
    def strings(value: object, wanted: bool) -> Iterator[str]:
        if isinstance(value, dict):
            for key, inner in value.items():
                yield from strings(inner, wanted or key == "steps")
        elif isinstance(value, list):
            for inner in value:
                yield from strings(inner, wanted)
        elif wanted and isinstance(value, str):
            yield value

    return strings(json.loads(script.text or "null"), wanted=False)
