"""Find the table among a file's rows: its header, and rows of data that line up under it."""

import statistics
import unicodedata
from collections.abc import Collection, Iterator
from itertools import chain, islice

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from lib.data.notation import Cells
from lib.data.sheet import MAX_CELLS, MAX_COLUMNS, Row, Sheet, Stored, require_within
from lib.data.spelling import MISSING, quoted, spell
from lib.errors import LessonError

_SAMPLE_ROWS = 100
_CELLS_AT_ONCE = 50_000
# Export details above a table hold a number or two. More than this, and the data has begun.
_NUMBERS_ABOVE_HEADER = 3


def read_columns(sheet: Sheet, skip_rows: Collection[int]) -> tuple[list[Cells], NDArray[np.intp]]:
    """The columns that have a header, and the number of each row of data."""
    rows = (r for r in sheet.rows if r.number not in skip_rows and "".join(r.cells).strip())
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        raise LessonError(f"{sheet.source} is empty. Give it a header row and rows of data.")
    require_within(sheet.source, max(map(_extent, sample)), MAX_COLUMNS, "columns")
    header, *body = sample[_header_position(sample, sheet.source) :]
    if not body:
        raise LessonError(
            f"{sheet.source} has no rows under its header in row {header.number}. Add the data."
        )
    usual = statistics.mode(len(row.cells) for row in body)
    lined_up = _lined_up(chain(body, rows), header, usual, sheet)
    texts, stored, numbers = [], [], []
    while chunk := list(islice(lined_up, _CELLS_AT_ONCE // _extent(header))):
        cells = [row.cells for row in chunk]
        texts.append(np.strings.strip(np.array(cells, StringDType())))
        stored.append(np.zeros(texts[-1].shape, bool))
        if sheet.separator is None:
            stored[-1][:] = [[isinstance(cell, Stored) for cell in row] for row in cells]
        numbers.append(np.array([row.number for row in chunk], np.intp))
        require_within(sheet.source, sum(part.size for part in texts), MAX_CELLS, "cells")
    names = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in header.cells]
    columns = [
        Cells(name, *(np.concatenate([part[:, i] for part in parts]) for parts in (texts, stored)))
        for i, name in enumerate(names)
        if name
    ]
    return columns, np.concatenate(numbers)


def _header_position(rows: list[Row], source: str) -> int:
    """The row with the most different words, among those that come before the numbers."""
    best, best_fit, numbers_seen = 0, (0, 0), 0
    for position, row in enumerate(rows):
        fit = len(_words(row)), _extent(row)
        if fit > best_fit or (fit == best_fit and not numbers_seen and _opens(rows, position)):
            best, best_fit = position, fit
        numbers_seen += _numbers(row)
        if numbers_seen > _NUMBERS_ABOVE_HEADER:
            break
    if not best_fit[0]:
        raise LessonError(
            f"{source}, row {rows[0].number}: the numbers start with no header above them. "
            "Add a row that names each column."
        )
    return best


def _opens(rows: list[Row], position: int) -> bool:
    """Whether a row of words stands after an empty row and right above numbers."""
    row, below = rows[position], rows[position + 1 : position + 2]
    after_gap = row.number > rows[position - 1].number + 1
    return after_gap and not _numbers(row) and any(map(_numbers, below))


def _lined_up(rows: Iterator[Row], header: Row, usual: int, sheet: Sheet) -> Iterator[Row]:
    """Each row at the header's width. In text, a row of another length may have shifted."""
    width, full = _extent(header), len(header.cells)
    for row in rows:
        length = len(row.cells)
        if length == width:
            yield row
            continue
        overflows = length > full and (length != usual or _extent(row) > full)
        if sheet.separator and (length < width or overflows):
            raise _ragged(row, header, sheet.source, sheet.separator)
        yield Row(row.number, row.cells[:width] + [""] * (width - length))


def _ragged(row: Row, header: Row, source: str, separator: str) -> LessonError:
    length, width = len(row.cells), _extent(header)
    sign = "tab" if separator == "\t" else f'"{separator}"'
    if length < width:
        remedy = f"Add a {sign} for each empty cell"
    else:
        remedy = f"Give every column a header, and put quotes round a cell that holds a {sign}"
    return LessonError(
        f"{source}, row {row.number}: {quoted(separator.join(row.cells))} has {length} "
        f"cell{'s' * (length > 1)}, but the header in row {header.number} has {width}. {remedy}. "
        f"If the row is not data, write load(..., skip_rows=[{row.number}])."
    )


def _words(row: Row) -> set[str]:
    return {cell.strip().casefold() for cell in row.cells if not spell(cell)} - MISSING


def _numbers(row: Row) -> int:
    return sum(spell(cell) is not None for cell in row.cells)


def _extent(row: Row) -> int:
    """How many cells there are up to the last that isn't empty."""
    return next(i for i in range(len(row.cells), 0, -1) if row.cells[i - 1].strip())
