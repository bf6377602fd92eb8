"""Line up a file's rows under its header, and turn them into columns."""

import statistics
from array import array
from collections.abc import Collection, Iterator
from itertools import chain, dropwhile, islice

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from lib.data.header import find_header
from lib.data.notation import Cells
from lib.data.numerals import quoted, tidied
from lib.data.sheet import MAX_CELLS, MAX_COLUMNS, Row, Sheet, Stored, require_within
from lib.errors import LessonError

_SAMPLE_ROWS = 100
_CELLS_AT_ONCE = 50_000


def read_columns(
    sheet: Sheet, skip_rows: Collection[int], header_row: int | None
) -> tuple[list[Cells], NDArray[np.intp]]:
    """The columns that have a header, and the number of each row of data."""
    rows = (r for r in sheet.rows if r.number not in skip_rows and "".join(r.cells).strip())
    sample = list(islice(dropwhile(lambda r: r.number < (header_row or 0), rows), _SAMPLE_ROWS))
    if header_row and (not sample or sample[0].number != header_row):
        raise LessonError(f"{sheet.source} has nothing in row {header_row}. Correct header=.")
    if not sample:
        raise LessonError(f"{sheet.source} is empty. Give it a header row and rows of data.")
    require_within(sheet.source, max(row.extent for row in sample), MAX_COLUMNS, "columns")
    header, *body = sample[0 if header_row else find_header(sample, sheet) :]
    body = [row for row in body if not _is_comment(row, header)]
    if not body:
        raise LessonError(
            f"{sheet.source} has no rows under its header in row {header.number}. Add the data."
        )
    if _has_row_names(header, body, sheet):
        header = Row(header.number, ["", *header.cells])
    usual = statistics.mode(len(row.cells) for row in body)
    lined_up = _lined_up(chain(body, rows), header, usual, sheet)
    width, numbers = header.extent, array("q")
    parts: dict[int, list[Cells]] = {i: [] for i, name in enumerate(header.cells) if tidied(name)}
    while True:
        # One flat list, since the garbage collector would go over and over a list for each row.
        cells: list[str] = []
        for number, row in islice(lined_up, _CELLS_AT_ONCE // width):
            numbers.append(number)
            cells += row
        if not cells:
            break
        require_within(sheet.source, len(numbers) * width, MAX_CELLS, "cells")
        for i, part in parts.items():
            part.append(_cells(tidied(header.cells[i]), cells[i::width], sheet))
    return list(map(_joined, parts.values())), np.array(numbers, np.intp)


def _cells(name: str, cells: list[str], sheet: Sheet) -> Cells:
    stored = np.zeros(len(cells), bool)
    if sheet.separator is None:
        stored[:] = [isinstance(cell, Stored) for cell in cells]
    return Cells(name, np.array(list(map(str.strip, cells)), StringDType()), stored)


def _joined(parts: list[Cells]) -> Cells:
    texts = np.concatenate([part.texts for part in parts])
    return Cells(parts[0].name, texts, np.concatenate([part.stored for part in parts]))


def _is_comment(row: Row, header: Row) -> bool:
    """Whether a row among the data is a comment. #7, #N/A and a row that lines up are not."""
    if header.extent == 1 or not f"{row.cells[0]} ".startswith("# "):
        return False
    return len(row.filled) == 1 or not header.extent <= len(row.cells) <= len(header.cells)


def _has_row_names(header: Row, body: list[Row], sheet: Sheet) -> bool:
    """Whether each row opens with a name or a count that has no header, as R writes a table."""
    width = len(header.cells) + 1
    if any(len(row.cells) != width for row in body) or all(row.extent < width for row in body):
        return False
    names = [row.cells[0] for row in body]
    counts = any(names == [str(i + start) for i in range(len(body))] for start in (0, 1))
    # Among commas, the extra cell may as well be the decimals of a number.
    return sheet.opens_quoted or (counts and sheet.separator not in (",", None))


def _lined_up(rows: Iterator[Row], header: Row, usual: int, sheet: Sheet) -> Iterator[Row]:
    """Each row at the header's width. In text, a row of another length may have shifted."""
    width, full = header.extent, len(header.cells)
    for row in rows:
        length = len(row.cells)
        if "#" in row.cells[0] and _is_comment(row, header):
            continue
        if length == width:
            yield row
            continue
        overflows = length > full and (length != usual or row.extent > full)
        if sheet.separator and (length < width or overflows):
            raise _ragged(row, header, sheet.source, sheet.separator)
        yield Row(row.number, row.cells[:width] + [""] * (width - length))


def _ragged(row: Row, header: Row, source: str, separator: str) -> LessonError:
    length, width = len(row.cells), header.extent
    sign = {"\t": "tab", " ": "space"}.get(separator, f'"{separator}"')
    if length < width:
        remedy = f"Add a {sign} and NA for each missing value"
    else:
        remedy = f"Give every column a header, and put quotes round a cell that holds a {sign}"
    return LessonError(
        f"{source}, row {row.number}: {quoted(separator.join(row.cells))} has {length} "
        f"cell{'s' * (length > 1)}, but the header in row {header.number} has {width}. {remedy}. "
        f"If the row is not data, write load(..., skip_rows=[{row.number}])."
    )
