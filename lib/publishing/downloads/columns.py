"""How much room the columns of a printed table need."""

import re
from itertools import zip_longest

from lxml.html import HtmlElement

from lib.publishing.downloads.elements import having, tex_length, tex_of, words

_NUMBER = re.compile(r"[−\d.]+")


def column_widths(rows: list[HtmlElement]) -> tuple[str, int]:
    """The widths as a Typst array, and the letters in a row that has wrapped as far as it can."""
    columns = _columns(rows)
    widths = "".join(f"{_width(column)}," for column in columns)
    return f"({widths})", sum(max(map(_longest_word, column)) for column in columns)


def _columns(rows: list[HtmlElement]) -> list[list[HtmlElement]]:
    """A table's cells by column. A cell that spans columns is in each of them."""
    spread = (
        [cell for cell in row.iterchildren("th", "td") for _ in range(int(cell.get("colspan", 1)))]
        for row in rows
    )
    return [[cell for cell in column if cell is not None] for column in zip_longest(*spread)]


def _width(column: list[HtmlElement]) -> str:
    """Digits are all one width, so a column of numbers spares Typst the slow work of measuring."""
    cells = [cell.text_content() for cell in column]
    if all(map(_NUMBER.fullmatch, cells)):
        return f"number-width({max(map(len, cells))})"
    return "auto"


def _longest_word(cell: HtmlElement) -> int:
    """The room that a cell needs however it wraps."""
    formulas = [tex_length(tex_of(math)) for math in having(cell, "math")] if len(cell) else []
    return max(formulas or map(len, words(cell).split(" ")))
