"""Turn columns of text into exact numbers, settling from the evidence what `1,500` means."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.data.field import Field, Mask, Texts, spread_out
from lib.data.numerals import MARKS, MISSING, Numeral, parse_number, quoted, why_not_a_number
from lib.exact import integers
from lib.exact.column import Column

# Any whole number of this many digits fits an int64.
_INT64_DIGITS = 18
_TRUTH = {"true": 1, "false": 0}


@dataclass(frozen=True)
class Cells:
    """A column as a file has it."""

    name: str
    texts: Texts
    stored: Mask
    """Where a workbook stored a number, whose decimal mark is therefore a point."""


@dataclass
class _Scan:
    """A column read under both decimal marks. Its digits are the same under either."""

    digits: NDArray[Any]
    places: dict[str, NDArray[np.int16]]
    valid: dict[str, Mask]
    missing: Mask
    units: dict[str, list[int]]
    """The rows of each currency, and of percentages."""

    @property
    def is_number(self) -> Mask:
        return self.valid["."] | self.valid[","]

    @property
    def ambiguous(self) -> Mask:
        differ: Mask = self.places["."] != self.places[","]
        return self.valid["."] & self.valid[","] & differ

    @property
    def mark(self) -> str | None:
        """The decimal mark that the column's unambiguous cells use, if any has one."""
        points, commas = (int(self.valid[mark].sum()) for mark in MARKS)
        if (self.valid["."] == self.valid[","]).all():
            return None
        return "." if points >= commas else ","


def read_fields(
    columns: Sequence[Cells],
    decimal: str | None,
    *,
    comma_separated: bool,
    missing: frozenset[str] = MISSING,
) -> tuple[Field, ...]:
    """Each column's numbers. The mark is the one given, or the column's own, or the file's."""
    scans = [_scan(cells, missing) for cells in columns]
    mostly_numbers = [s for s in scans if 2 * s.is_number.sum() > (~s.missing).sum()]
    seen = {scan.mark for scan in mostly_numbers} - {None}
    fields = []
    for cells, scan in zip(columns, scans, strict=True):
        mark = decimal or scan.mark or (next(iter(seen)) if len(seen) == 1 else None)
        if not mark and not seen and _has_plain_points(cells, scan, comma_separated):
            mark = "."
        fields.append(_field(cells, scan, mark))
    return tuple(fields)


def _has_plain_points(cells: Cells, scan: _Scan, comma_separated: bool) -> bool:
    """Whether 1.500 can be taken at its word. Beside 850 it can't; "$1,500" settles it too."""
    doubtful = cells.texts[scan.ambiguous]
    if (np.strings.find(doubtful, ",") >= 0).any():
        return any(re.match(r"[-(]?(US)?[$£¥₹].*,", text) for text in doubtful.tolist())
    whole = np.abs(scan.digits[scan.is_number & ~scan.ambiguous])
    grouped = np.strings.endswith(doubtful, "0").any() and ((whole >= 100) & (whole < 1000)).any()
    return comma_separated and not grouped


def _field(cells: Cells, scan: _Scan, mark: str | None) -> Field:
    readable = scan.valid[mark] if mark else scan.is_number & ~scan.ambiguous
    fault: Callable[[str], str] = partial(why_not_a_number, mark=mark) if mark else _why_in_doubt
    unit, mismatched = _mismatched_units(scan)
    readable = readable & ~mismatched
    if mismatched.any():
        fault = partial(_why_mismatched, unit, fault)
    units, denominator = _align(scan.digits[readable], scan.places[mark or "."][readable])
    numbers = spread_out(Column.from_units(cells.name, units, denominator), readable)
    return Field(numbers, readable, scan.missing, cells.texts, fault)


def _scan(cells: Cells, missing: frozenset[str]) -> _Scan:
    texts, size = cells.texts, len(cells.texts)
    scan = _Scan(
        digits=np.zeros(size, np.int64),
        places={mark: np.zeros(size, np.int16) for mark in MARKS},
        valid={mark: np.zeros(size, bool) for mark in MARKS},
        missing=texts == "",
        units={},
    )
    _scan_plain(scan, texts)
    _scan_rest(scan, texts, missing)
    scan.valid[","][cells.stored] = scan.valid["."][cells.stored]
    scan.places[","][cells.stored] = scan.places["."][cells.stored]
    for text in missing:
        if numeral := parse_number(text):
            _drop_code(scan, numeral)
    return scan


def _drop_code(scan: _Scan, code: Numeral) -> None:
    """Take a number such as -99 for a missing value, also where it is written as -99.0."""
    value = code.digits / Fraction(10) ** code.places["." if "." in code.places else ","]
    found = np.zeros(len(scan.digits), bool)
    for mark in MARKS:
        # A cell that is a number under either mark is read as the code is: with a point.
        valid = scan.valid[mark] if mark == "." else scan.valid[mark] & ~scan.valid["."]
        for places in np.unique(scan.places[mark][valid]).tolist():
            if (digits := value * Fraction(10) ** places).denominator == 1:
                found |= valid & (scan.places[mark] == places) & (scan.digits == int(digits))
    scan.missing |= found
    for mark in MARKS:
        scan.valid[mark] &= ~found


def _scan_plain(scan: _Scan, texts: Texts) -> None:
    """Read cells such as -12.5 all at once. This agrees with `parse_number`, and is quicker."""
    lengths = np.strings.str_len(texts)
    width = int(lengths.max(initial=1).clip(max=_INT64_DIGITS + len("-.")))
    # One row for each position in a cell, which holds the code of every cell's character there.
    codes = texts.astype(f"U{width}").view(np.uint32).reshape(-1, width).T
    codes = codes.clip(max=255, out=codes).astype(np.uint8, order="C")
    is_digit = (values := codes - ord("0")) < 10
    digits = np.zeros(len(texts), np.int64)
    for value, counted in zip(values, is_digit, strict=True):
        digits = np.where(counted, digits * 10 + value, digits)
    count, negative = is_digit.sum(axis=0), codes[0] == ord("-")
    others = np.where((count > 0) & (count <= _INT64_DIGITS), lengths - count - negative, -1)
    first = np.where(negative, values[min(1, width - 1)], values[0])
    for mark, other in permutations(MARKS):
        is_mark = codes == ord(mark)
        marked = (others == 1) & is_mark.any(axis=0)
        places = np.where(marked, lengths - 1 - is_mark.argmax(axis=0), 0)
        thousands = (places == 3) & (count > 3) & (count <= 6) & (first != 0)
        scan.places[mark][:] = places
        scan.valid[mark] |= marked | (others == 0)
        scan.valid[other] |= thousands
    scan.digits[:] = np.where(negative, -digits, digits) * scan.is_number


def _scan_rest(scan: _Scan, texts: Texts, missing: frozenset[str]) -> None:
    rows = np.flatnonzero(~scan.is_number & ~scan.missing)
    cells: list[str] = texts[rows].tolist()
    numerals = {text: parse_number(text) for text in set(cells)}
    if gaps := {text for text in numerals if text.casefold() in missing}:
        scan.missing[rows] = [text in gaps for text in cells]
    parsed = zip(rows.tolist(), map(numerals.get, cells), strict=True)
    for row, numeral in parsed if any(numerals.values()) else ():
        if not numeral:
            continue
        if abs(numeral.digits) >= 10**_INT64_DIGITS:
            scan.digits = scan.digits.astype(object, copy=False)
        scan.digits[row] = numeral.digits
        for mark, places in numeral.places.items():
            scan.valid[mark][row], scan.places[mark][row] = True, places
        if numeral.unit:
            scan.units.setdefault(numeral.unit, []).append(row)
    # Among numbers, TRUE is a mistake.
    if not scan.is_number.any() and any(text.casefold() in _TRUTH for text in numerals):
        truths = np.array([_TRUTH.get(text.casefold(), -1) for text in cells], np.int64)
        scan.digits[rows] = truths.clip(0)
        scan.valid["."][rows] = scan.valid[","][rows] = truths >= 0


def _mismatched_units(scan: _Scan) -> tuple[str, Mask]:
    """The column's usual unit, and the cells in another. A currency sign may be left off."""
    counts = Counter({unit: len(rows) for unit, rows in scan.units.items()})
    if "%" in counts:
        counts[""] = int(scan.is_number.sum()) - counts.total()
    usual = max(counts, key=counts.__getitem__, default="")
    mismatched = scan.is_number & (scan.digits != 0) & (usual == "%")
    for unit, rows in scan.units.items():
        mismatched[rows] = unit != usual
    return usual, mismatched


def _align(digits: NDArray[Any], places: NDArray[np.int16]) -> tuple[NDArray[Any], int]:
    """Numbers of differing places as units of the smallest place."""
    most = int(places.max(initial=0))
    shifts = most - places.astype(np.int64)
    longest = len(str(np.abs(digits).max(initial=0))) + int(shifts.max(initial=0))
    kind = np.int64 if max(longest, most) <= _INT64_DIGITS else object
    units = digits.astype(kind) * (10 ** np.arange(shifts.max(initial=0) + 1).astype(kind))[shifts]
    # Years that a program wrote as 2010.0 should print as years.
    are_whole = integers.common_factor(units, 10**most) == 10**most
    return (units // 10**most, 1) if are_whole else (units, 10**most)


def _why_in_doubt(text: str) -> str:
    if not parse_number(text):
        return why_not_a_number(text)
    mark, other = (",", ".") if "," in text else (".", ",")
    return (
        f"{quoted(text)} is ambiguous: its {MARKS[mark]} may mark decimals or thousands, and "
        f'the file does not settle which. Write load(..., decimal="{mark}") if it marks '
        f'decimals, or decimal="{other}" if it marks thousands.'
    )


def _why_mismatched(unit: str, otherwise: Callable[[str], str], text: str) -> str:
    numeral = parse_number(text)
    if not numeral or numeral.unit == unit or not (numeral.unit or unit == "%"):
        return otherwise(text)
    others = f"are in {unit}" if unit else "have no unit"
    return f"{quoted(text)} doesn't match the cells that {others}. Use one unit in the column."
