"""Find a table's header. Only titles and comments are passed over, and a doubt is reported."""

import re

from lib.data.numerals import is_run_of_numbers, parse_number, quoted
from lib.data.sheet import Row, Sheet
from lib.errors import LessonError

_YEAR = re.compile(r"\s*(1[5-9]|2[01])\d\d\s*")


def find_header(rows: list[Row], sheet: Sheet) -> int:
    """The header's position among the first rows: the first row, unless that is a title."""
    found, source = 0, sheet.source
    for position, row in enumerate(rows[:-1]):
        below = rows[position + 1 :]
        if could_be_header(row, below) and _are_titles(rows[:position], row, below[0]):
            found = position
        if _numbers(row) and not row.is_comment:
            break
    header, *body = rows[found:]
    if rival := _second_header(body, sheet.missing):
        raise LessonError(
            f"{source}, row {rival.number}: {_shown(rival)} looks like units or a second header. "
            f"If it is the real header, write load(..., header={rival.number}). If it is data, "
            f"write header={header.number}; otherwise skip_rows=[{rival.number}]."
        )
    if not could_be_header(header, body):
        raise LessonError(
            f"{source}, row {header.number}: {_shown(header)} looks like data with no header "
            "above it. Add a row that names each column, or give the number of the row that "
            f"does, as in load(..., header={header.number})."
        )
    return found


def could_be_header(row: Row, below: list[Row]) -> bool:
    """Whether a row has no number, other than years over columns that don't hold years."""
    numbers = _numbers(row)
    if not all(_YEAR.fullmatch(row.cells[i]) for i in numbers):
        return False
    cells = [cell for other in below for i in numbers for cell in other.cells[i : i + 1]]
    return 2 * sum(bool(_YEAR.fullmatch(cell)) for cell in cells) <= len(cells)


def _are_titles(rows: list[Row], header: Row, first: Row) -> bool:
    """Whether none of the rows above a header could be the header itself, or data."""

    def is_title(row: Row, lines_between: int) -> bool:
        if row.is_comment:
            return len(row.cells) != len(header.cells) or len(_numbers(first)) > 1
        stands_apart = len(row.filled) == 1 or header.number - row.number > lines_between + 1
        return stands_apart and row.extent < header.extent

    return not header.is_comment and all(map(is_title, reversed(rows), range(len(rows))))


def _second_header(body: list[Row], missing: frozenset[str]) -> Row | None:
    """A row above the data with words, and no number, in two or more columns of numbers."""
    numbers = [_numbers(row) for row in body if not row.is_comment]
    columns = {i for i in set().union(*numbers) if 2 * sum(i in n for n in numbers) >= len(numbers)}
    for row in body:
        found = columns & _numbers(row)
        if found == columns or len(columns) < 2:
            break
        words = {cell.strip().casefold() for i, cell in enumerate(row.cells) if i in columns}
        if not found and words - missing and not row.is_comment:
            return row
    return None


def _numbers(row: Row) -> set[int]:
    return {i for i, cell in enumerate(row.cells) if parse_number(cell) or is_run_of_numbers(cell)}


def _shown(row: Row) -> str:
    return quoted(", ".join(row.filled))
