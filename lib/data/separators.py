"""Choose the separator of a text file: the one that leaves a header over rows of its width."""

import contextlib
import csv
import io
import re
import statistics
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from lib.data.header import could_be_header
from lib.data.numerals import is_run_of_numbers, parse_number
from lib.data.sheet import Row

# A tie goes to the one less likely to stand inside a cell.
_SEPARATORS = "\t;|,"
_SPACES = " "
_SAMPLE_ROWS = 60
_SAMPLE_CELLS = 50
_OPEN_QUOTE = re.compile(r'\s"[^"\s][^"]*$')


class _Trial(NamedTuple):
    """How the first rows look when they are split at one separator."""

    separator: str
    has_header: bool
    """Whether the first row of the usual width could be a header, and has numbers under it."""
    numbers: int
    misfits: int
    """How many rows have another width, or a cell that was cut in the wrong place."""
    is_regular: bool
    """Whether it has a header, and no misfit but the titles above that."""


def reader_of(lines: Iterable[str], separator: str) -> Any:
    """A `csv.reader`. A space stands for any run of spaces and tabs."""
    if separator == _SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def separator_of(sample: str, opens_quoted: bool) -> str:
    """The separator of the text that starts with this sample. One column is split at tabs."""
    trials = filter(None, (_try(sample, each, opens_quoted) for each in _SEPARATORS))
    best = max(trials, key=lambda trial: (trial.has_header, trial.numbers), default=None)
    if best and best.is_regular:
        return best.separator
    # Any text has spaces, so they separate cells only where they do better than the others.
    spaces = _try(sample, _SPACES, opens_quoted)
    if spaces and (not best or (spaces.has_header and spaces.misfits < best.misfits)):
        return _SPACES
    return best.separator if best else "\t"


def _try(sample: str, separator: str, opens_quoted: bool) -> _Trial | None:
    """The trial of a separator, or None if it doesn't make columns of the text."""
    rows = _first_rows(sample, separator)
    split = [cells for cells in rows if len(cells) > 1]
    if not split or len(split) < min(2, len(rows)):
        return None
    width = statistics.mode(map(len, split))
    first, *below = (Row(0, cells[:_SAMPLE_CELLS]) for cells in split if len(cells) == width)
    numbers = sum(bool(parse_number(cell)) for row in (first, *below) for cell in row.cells)
    has_header, splits_top = numbers > 0 and could_be_header(first, below), len(rows[0]) > 1
    if separator == _SPACES:
        makes_columns = has_header or opens_quoted or (splits_top and numbers > 0)
    else:
        # Under a lone name, 0,20 is one number.
        is_decimal = any(parse_number(separator.join(cells)) for cells in split)
        has_title = (numbers > 0 or width > 2) and 2 * len(split) > len(rows) and not is_decimal
        makes_columns = has_header or splits_top or has_title
    if not makes_columns:
        return None
    fits = [len(row) == width and not any(map(_is_miscut, row[:_SAMPLE_CELLS])) for row in rows]
    is_regular = has_header and all(fits[list(map(len, rows)).index(width) :])
    return _Trial(separator, has_header, numbers, fits.count(False), is_regular)


def _is_miscut(cell: str) -> bool:
    """Whether a cell is several numbers, or ends inside quotes that open after a space."""
    return is_run_of_numbers(cell) or bool(_OPEN_QUOTE.search(cell))


def _first_rows(sample: str, separator: str) -> list[list[str]]:
    """The first rows that aren't empty or comments, as far as their quotation marks allow."""
    rows: list[list[str]] = []
    lines = list(io.StringIO(sample, newline=None))
    data = [line for line in lines if not line.startswith("#")]
    reader = reader_of(data if len(data) > 1 else lines, separator)
    with contextlib.suppress(csv.Error):
        rows.extend(islice((cells for cells in reader if "".join(cells).strip()), _SAMPLE_ROWS))
    return rows
