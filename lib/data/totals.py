"""Refuse rows that sit under or among the data without being data: totals, averages and notes."""

import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.data.numerals import quoted
from lib.data.table import Table
from lib.errors import LessonError
from lib.exact import integers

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
# Data can lie at the means, so a row is averages only if the odds against chance are this high.
_ODDS = 500
# An empty label, a sum, or a mean that is exact and occurs in no other row, multiplies the odds.
_EVIDENCE_FACTOR = 20


def refuse_totals(table: Table) -> None:
    """Stop at rows that sum up others, which would be fitted as if they were observations."""
    unlabelled = {row for row in table.rows[_FEWEST_TERMS:][-2:] if _sums_up(table, row)}
    if rows := sorted(_labelled_totals(table) | unlabelled):
        raise _not_data(table, rows, "a total or a summary of other rows", "keep_totals=True")


def refuse_notes(table: Table) -> None:
    """Stop at text under the table, which would be counted as an incomplete row."""
    start = len(table)
    while start > 1 and len(table.fields) > 1 and _is_lone_text(table, start - 1):
        start -= 1
    for row in range(start, len(table)):
        after_gap = table.row_numbers[row] > table.row_numbers[row - 1] + 1
        if after_gap or re.search(r"^$|:|^[*#]|\S \S+ \S", " ".join(_filled(table, row))):
            rows = list(range(row, len(table)))
            raise _not_data(table, rows, "a note under the table", "NA in its empty cells")


def _not_data(table: Table, rows: list[int], kind: str, if_data: str) -> LessonError:
    numbers, text = table.row_numbers[rows].tolist(), ", ".join(_filled(table, rows[0]))
    return LessonError(
        f"{table.source}, row {numbers[0]}: {quoted(text) if text else 'this'} looks like {kind}. "
        f"Delete it, or leave it out with load(..., skip_rows={numbers[:20]}). "
        f"If it is data, write {if_data}."
    )


def _labelled_totals(table: Table) -> set[int]:
    """The rows with a label such as "Total" in the first column, or in any at the foot."""
    found: set[int] = set()
    foot = table.rows[-_FOOT_ROWS:]
    for field in table.fields:
        rows = table.rows if field is table.fields[0] else foot
        rows = rows[~field.readable[rows] & ~field.missing[rows]]
        for row, text in zip(rows.tolist(), field.text(rows), strict=True):
            summary = row >= foot[0] and _SUMMARY.fullmatch(text) and _filled(table, row)[0] == text
            if _TOTAL.fullmatch(text) or (summary and np.sum(field.texts == text) == 1):
                found.add(row)
    return found


def _sums_up(table: Table, row: int) -> bool:
    """Whether a row's numbers are the sums or the averages of those above, whatever its label."""
    sums, odds = 0, []
    for field in (field for field in table.fields if field.readable[row]):
        above, cell = field.numbers.units[:row][field.readable[:row]], int(field.numbers.units[row])
        total = integers.total(above)
        if cell == total != 0 and np.count_nonzero(above) >= _FEWEST_TERMS and cell not in above:
            sums += 1
        else:
            odds.append(_odds_as_mean(cell, total, above, field.numbers.denominator))
    # One sum may be chance, unless it is the only number in a row that has other cells.
    if sums > 1 or (sums and not odds and len(table.fields) > 1):
        return True
    blank = any(field.missing[row] and not field.missing[:row].any() for field in table.fields)
    return bool(odds) and math.prod(odds) * _EVIDENCE_FACTOR ** (sums + blank) >= _ODDS


def _odds_as_mean(cell: int, total: int, above: NDArray[Any], denominator: int) -> int:
    """How many numbers as round as this cell would fit the column; 0 unless it is the mean."""
    last_place = 10 ** min(len(str(cell)) - len(str(cell).rstrip("0")), len(str(denominator)) - 1)
    error = abs(cell * len(above) - total)
    if len(above) < _FEWEST_TERMS or 2 * error > last_place * len(above):
        return 0
    steps = (int(above.max()) - int(above.min())) // last_place
    return max(1, steps * (1 if error or cell in above else _EVIDENCE_FACTOR))


def _is_lone_text(table: Table, row: int) -> bool:
    return len(_filled(table, row)) <= 1 and not any(field.readable[row] for field in table.fields)


def _filled(table: Table, row: int) -> list[str]:
    return [text for field in table.fields for text in field.text(table.rows[[row]]) if text]
