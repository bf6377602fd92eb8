"""Refuse rows that sit among the data without being data: totals, units and notes."""

import re

import numpy as np

from lib.data.spelling import quoted
from lib.data.table import Table
from lib.errors import LessonError

_TOTAL = re.compile(
    r"(grand |sub-?|sous-)?(totals?|totale|totaal|totalt|sum|summe|suma|soma|gesamt|insgesamt"
    r"|gesamtergebnis|razem|итого|всего|合計|合计|总计|합계)( ?\(.*\))? ?:?",
    re.IGNORECASE,
)
# These can also name a category, so they count only once, and at the foot of the table.
_SUMMARY = re.compile(
    r"(total .*|.* total|mean|average|avg\.?|median|mittelwert|moyenne|promedio|média) ?:?",
    re.IGNORECASE,
)
_FOOT_ROWS = 4
_FEWEST_TERMS = 3


def refuse_totals(table: Table) -> None:
    """Stop at rows that sum up others, which would be fitted as if they were observations."""
    if rows := sorted(_labelled_totals(table) | _sums(table)):
        numbers = table.row_numbers[rows].tolist()
        raise LessonError(
            f"{table.source}, row {numbers[0]}: {quoted(', '.join(_filled(table, rows[0])))} "
            "looks like a total or a summary of other rows. Delete it, or leave it out with "
            f"load(..., skip_rows={numbers[:20]}). If it is data, write keep_totals=True."
        )


def refuse_units(table: Table) -> None:
    """Stop at a second row of headings, which would be counted as a row of data."""
    numeric = [field for field in table.fields if 2 * field.readable.sum() >= len(table)]
    if len(numeric) < 2 or any(field.readable[0] for field in numeric):
        return
    if not all(field.missing[0] for field in numeric):
        row = table.row_numbers[0]
        raise LessonError(
            f"{table.source}, row {row}: {quoted(', '.join(_filled(table, 0)))} looks like units "
            "or a second header. Delete it, or leave it out with load(..., "
            f"skip_rows=[{row}]). If it is the real header, skip the rows above it instead."
        )


def refuse_notes(table: Table) -> None:
    """Stop at text under the table, which would be counted as an incomplete row."""
    if len(table.fields) < 2:
        return
    start = len(table)
    while start > 1 and _is_lone_text(table, start - 1):
        start -= 1
    for row in range(start, len(table)):
        text = " ".join(_filled(table, row))
        after_gap = table.row_numbers[row] > table.row_numbers[row - 1] + 1
        if after_gap or not text or re.search(r":|^[*#]|\S \S+ \S", text):
            numbers = table.row_numbers[row:].tolist()
            raise LessonError(
                f"{table.source}, row {numbers[0]}: {quoted(text) if text else 'this'} looks "
                "like a note under the table. Delete it, or leave it out with load(..., "
                f"skip_rows={numbers[:20]}). If it is data, write NA in its empty cells."
            )


def _labelled_totals(table: Table) -> set[int]:
    """The rows with a label such as "Total" in the first column, or in any at the foot."""
    found: set[int] = set()
    foot = table.rows[-_FOOT_ROWS:]
    for field in table.fields:
        rows = table.rows if field is table.fields[0] else foot
        rows = rows[~field.readable[rows] & ~field.missing[rows]]
        for row, text in zip(rows.tolist(), field.text(rows), strict=True):
            if _TOTAL.fullmatch(text) or (
                row >= foot[0] and _SUMMARY.fullmatch(text) and _is_lone_label(table, row, text)
            ):
                found.add(row)
    return found


def _is_lone_label(table: Table, row: int, text: str) -> bool:
    """Whether the text opens its row, and is not a value that recurs in its column."""
    first = next(field for field in table.fields if not field.missing[row])
    return first.text(table.rows[[row]]) == [text] and np.sum(first.texts == text) == 1


def _sums(table: Table) -> set[int]:
    """The last row, if its numbers are the sums of those above, whatever it is called."""
    last = len(table) - 1
    units = [field.numbers.units for field in table.fields if field.readable[last]]
    sums = sum(
        np.count_nonzero(column[:last]) >= _FEWEST_TERMS
        and column[last] == sum(column[:last].tolist()) != 0
        for column in units
    )
    # One sum may be chance, unless it is the only number in a row that has other cells.
    return {last} if sums > 1 or sums == len(units) == 1 < len(table.fields) else set()


def _is_lone_text(table: Table, row: int) -> bool:
    return len(_filled(table, row)) <= 1 and not any(field.readable[row] for field in table.fields)


def _filled(table: Table, row: int) -> list[str]:
    return [text for field in table.fields for text in field.text(table.rows[[row]]) if text]
