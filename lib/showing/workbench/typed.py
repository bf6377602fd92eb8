"""Split text that was typed or copied from a book, where no one sign parts all the cells.

Brackets make rows, the words that open a row are its name, and a line of words is shared out among
the columns under it.
"""

import re
import statistics
from collections.abc import Iterator
from itertools import pairwise, takewhile

from lib.data.numerals import parse_number

Rows = list[list[str]]

_SPACES = r"\s+"
_WORD = re.compile(r'"[^"]*"|\S+')
# The likeliest first. A bare comma comes last, as it may stand inside a number.
_SEPARATORS = (r"\t", r"\|", ";", r",\s+", _SPACES, ",")
# Brackets round two or more values, which (5) and (in 1,000s) are not.
_LIST = re.compile(r"""[(\[{]\s*((?:["']|[-−+$€£.]*\d)[^()\[\]{},;\s]*[,;\s][^()\[\]{}]*)[)\]}]""")
_NUMBER = re.compile(r"\b\d[\d.]*")
# Rows that were copied from a PDF may come on one line.
_NEXT_NAME = re.compile(r"(?<=\d)[,;.]?\s+(?:and )?(?=[^\W\d]\D{0,60}\d[\d.]*[,;]?\s+\W?\d)")
_NAME = re.compile(r"""[\s,;"'{)\]]*(?:and )?([^\W\d][^=:\t]{0,60}?)["']?\s*(?:=|:|<-)""")


def splittings(text: str) -> Iterator[Rows]:
    """The text's rows under each separator that it has."""
    # A line of dashes or backticks only rules off the table.
    ruled = [line for line in text.splitlines() if line.strip("-:=_|+` \t")]
    if len(ruled) == 1:
        ruled = _NEXT_NAME.split(ruled[0])
    lines = list(_listed(text)) or list(map(_named, ruled))
    for separator in _SEPARATORS:
        if any(re.search(separator, values) for _, values in lines):
            rows = [name + _cells(values, separator, bool(name)) for name, values in lines]
            yield _with_headings([values for _, values in lines], rows)


def has_lists(text: str) -> bool:
    """Whether the text's numbers stand in brackets."""
    return any(_listed(text))


def _listed(text: str) -> Iterator[tuple[list[str], str]]:
    """Each list in brackets, with its name if it has one, unless other numbers lie among them."""
    parts = _LIST.split(text)
    opening, *between = parts[::2]
    # The opening may have the number of an exercise.
    if between and len(_NUMBER.findall(opening)) <= 1 and not any(map(_NUMBER.search, between)):
        names = [_named(before.rpartition("\n")[2])[0] for before in parts[:-1:2]]
        # A name for the first alone is that of them all, as in points = [(1, 2), (2, 4)].
        yield from zip(names if all(names) else [[] for _ in names], parts[1::2], strict=True)


def _named(line: str) -> tuple[list[str], str]:
    found = _NAME.match(line)
    return ([found[1].strip()], line[found.end() :].strip()) if found else ([], line.strip(" "))


def _cells(values: str, separator: str, is_named: bool) -> list[str]:
    values = values.strip(" \n|").rstrip(",;")
    parts = _WORD.findall(values) if separator == _SPACES else re.split(separator, values)
    cells = [part.strip(" \t\n\"'") for part in parts] or [""]
    if is_named:
        return cells
    if separator == _SPACES:
        name = list(takewhile(lambda cell: not parse_number(cell), cells))
        return [" ".join(name), *cells[len(name) :]] if 0 < len(name) < len(cells) else cells
    # Only a space may follow the name, as in "Marks 12, 15, 9".
    words, _, last = cells[0].rpartition(" ")
    is_list = separator.startswith(",") and all(map(parse_number, [last, *cells[1:]]))
    return [words, last, *cells[1:]] if words and is_list and not parse_number(words) else cells


def _with_headings(lines: list[str], rows: Rows) -> Rows:
    """The rows, with the words above the first numbers made into one heading for each column."""
    width = statistics.mode(map(len, reversed(rows)))
    top = next((place for place, row in enumerate(rows) if _is_data(row, width)), 0)
    runs_across = len(rows) - top + 1 < width and not parse_number(rows[top][0])
    if top and len(rows[top - 1]) > width and not runs_across:
        rows[top - 1] = _headings(lines[top - 1], width)
    # Any other line up there is a title, unless it lacks only the corner.
    return [row for row in rows[:top] if _is_names(row, width)] + rows[top:]


def _is_data(row: list[str], width: int) -> bool:
    numbers = sum(bool(parse_number(cell)) for cell in row)
    return 2 * numbers > len(row) or (numbers > 0 and len(row) == width)


def _is_names(row: list[str], width: int) -> bool:
    return len(row) == width or (1 < len(row) == width - 1 and not any(map(parse_number, row)))


def _headings(line: str, columns: int) -> list[str]:
    """Parted at wide gaps, at capitals or at every word, whichever fits; failing that, evenly."""
    for gap in (r"\s\s+|\t", r"(?<=\))\s+", r"\s+(?=[A-ZÀ-Þ])", r"\s+(?![^()]*\)|\()"):
        if len(words := re.split(gap, line.strip())) == columns:
            return words
    ends = [place * len(words) // columns for place in range(columns + 1)]
    return [" ".join(words[start:end]) for start, end in pairwise(ends)]
