"""Many exact values as whole units over one denominator, with arithmetic on all at once."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.errors import LessonError, brief
from lib.exact import integers
from lib.exact.formula import CARRIED_DIGITS, evaluate
from lib.exact.integers import Integers
from lib.exact.number import exact

# No two decimals of this many digits share a float.
FLOAT_DIGITS = 15
# The common denominator of many reciprocals grows with their number. They are cut short
# where all the cells would hold this many bits, or each would have grown by this many.
_MOST_BITS, _MOST_GROWTH = 1 << 28, 1 << 14


class Cells(NamedTuple):
    """The values `units / denominator`. A single unit stands for that value in every row."""

    units: Integers
    denominator: int
    approximate: bool = False
    cut: tuple[Integers, tuple[NDArray[np.int64], ...]] | None = None
    """Some units and their `words`, which hold for as long as the units are those."""

    @classmethod
    def of(cls, units: ArrayLike, denominator: int, approximate: bool = False) -> Cells:
        """Cells that can't be changed, in int64 if they fit."""
        whole = units if isinstance(units, np.ndarray) else np.array(units, dtype=object)
        whole = integers.narrowed(whole)
        whole.flags.writeable = False
        return cls(whole, denominator, approximate)

    @classmethod
    def read(cls, vector: NDArray[Any], name: str) -> Cells:
        """The cells of an array of any kind of number."""
        kinds = set(map(type, vector)) if vector.dtype == object else {vector.dtype.type}
        if vector.dtype.kind in "biu" or kinds == {int}:
            return cls.of(vector, 1).with_words()
        if kinds <= {float, np.float64} and np.isfinite(floats := vector.astype(float)).all():
            return _short_decimals(floats) or _long_decimals(floats)
        values = []
        for position, value in enumerate(vector, start=1):
            try:
                values.append(exact(int(value) if isinstance(value, np.bool_) else value))
            except LessonError as error:
                where = f"Value {position}" + f' of "{name}"' * bool(name)
                raise LessonError(f"{where}: {error}") from None
        approximate = any(getattr(value, "approximate", False) for value in vector)
        ratios = [value.as_integer_ratio() for value in values]
        return _together(ratios, approximate, len(vector)).with_words()

    def with_words(self) -> Cells:
        """The same cells, also kept as two int64s each if they need two, as 17-digit data do.

        That adds little to reading them, and spares each fit a pass over Python's slow integers.
        """
        is_wide = self.units.dtype == object
        if not is_wide or integers.largest(self.units).bit_length() > 2 * integers.WORD_BITS:
            return self
        return self._replace(cut=(self.units, integers.words(self.units)))

    def words(self) -> tuple[NDArray[np.int64], ...]:
        """The units in base 2⁶⁰."""
        if self.cut and self.cut[0] is self.units:
            return self.cut[1]
        return integers.words(self.units)

    def floats(self) -> NDArray[np.float64]:
        """The nearest floats."""
        if max(integers.largest(self.units), self.denominator) <= 10**FLOAT_DIGITS:
            return self.units.astype(np.float64) / self.denominator
        return np.array([unit / self.denominator for unit in self.units.tolist()], np.float64)

    def reduced(self) -> Cells:
        """The same values over the least denominator."""
        shared = integers.common_factor(self.units, self.denominator)
        units = self.units // shared if shared > 1 and self.units.any() else self.units
        return Cells.of(units, self.denominator // shared, self.approximate)


def operate(operation: str, a: Cells, b: Cells | None = None, *more: Cells) -> Cells:
    """An operation done row by row."""
    if more:
        return operate(operation, operate(operation, a, b), *more)
    if b is None:
        if operation in ("negative", "abs"):
            return a._replace(units=-a.units if operation == "negative" else abs(a.units))
        return _each(a, lambda value: evaluate(operation, [value], a.approximate))
    approximate = a.approximate or b.approximate
    match operation:
        case "+" | "max" | "min":
            common = math.lcm(a.denominator, b.denominator)
            left, right = (integers.times(c.units, common // c.denominator) for c in (a, b))
            return Cells(_ALIGNED[operation](left, right), common, approximate)
        case "-":
            return operate("+", a, operate("negative", b))
        case "*":
            units = integers.times(a.units, b.units)
            return Cells(units, a.denominator * b.denominator, approximate)
        case "/":
            return operate("*", a, _reciprocals(b))
        case "round":
            return _rounded(a, int(b.units[0]))
    if len(b.units) == 1:
        power = Fraction(int(b.units[0]), b.denominator)
        if power == 2 or (power in _SMALL_POWERS and not approximate):
            return operate("*", a, *[a] * (int(power) - 1))
        return _each(a, lambda value: evaluate("**", [value, power], approximate))
    if len(a.units) > 1:
        raise LessonError("A column can't be raised to a column. Write exp(b * ln(a)).")
    base = Fraction(int(a.units[0]), a.denominator)
    return _each(b, lambda value: evaluate("**", [base, value], approximate))


def is_table(values: object) -> bool:
    """Whether it is a `Table`, which would pass for a list of its headers."""
    return hasattr(values, "numeric_names")


def as_vector(values: object) -> NDArray[Any]:
    """The values as a flat array, with none of them converted."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise LessonError(f"Give a list of values, such as [1, 3, 5], and not {brief(values)}.")
    if is_table(values):
        raise LessonError('This is a whole table. Give one of its columns, as in houses["Price"].')
    if np.ma.isMaskedArray(values):
        values = np.ma.asarray(values).tolist()
    if hasattr(values, "__array__"):
        vector = np.asarray(values)
    else:
        vector = np.array(list(values), dtype=object)
    if vector.ndim == 2 and vector.shape[1] == 1:
        return vector[:, 0]
    if vector.ndim != 1:
        raise LessonError(f"These values have the shape {vector.shape}. Give a single column.")
    return vector


_ONE = Fraction(1)
_UNROUNDED, _CARRIED = Context(prec=MAX_PREC), Context(prec=CARRIED_DIGITS)
_SMALL_POWERS = range(2, 10)
_ALIGNED: dict[str, np.ufunc] = {"+": np.add, "max": np.maximum, "min": np.minimum}


def _each(cells: Cells, function: Callable[[Fraction], tuple[Fraction | Decimal, bool]]) -> Cells:
    """A function of one value, worked out once for each distinct value."""
    distinct, rows = _distinct(cells.units)
    results = [function(Fraction(unit, cells.denominator)) for unit in distinct]
    ratios = [value.as_integer_ratio() for value, _ in results]
    found = _together(ratios, any(approximate for _, approximate in results), len(rows))
    return found._replace(units=found.units[rows])


def _reciprocals(cells: Cells) -> Cells:
    """One over each value. Only a zero or an approximate value needs `evaluate`'s care."""
    if cells.approximate or not cells.units.all():
        return _each(cells, lambda value: evaluate("/", [_ONE, value], cells.approximate))
    distinct, rows = _distinct(cells.units)
    top = cells.denominator
    found = _together([(top, u) if u > 0 else (-top, -u) for u in distinct], False, len(rows))
    return found._replace(units=found.units[rows])


def _distinct(units: Integers) -> tuple[list[int], NDArray[np.intp]]:
    """The different units, and each row's place among them."""
    places: dict[int, int] = {}
    rows = [places.setdefault(unit, len(places)) for unit in units.tolist()]
    return list(places), np.array(rows, np.intp)


def _rounded(cells: Cells, places: int) -> Cells:
    """Each value rounded half away from zero."""
    fine, coarse = 10 ** max(places, 0), 10 ** max(-places, 0)
    doubled = integers.times(abs(cells.units), 2 * fine)
    sizes = (integers.quotients(doubled, cells.denominator * coarse) + 1) // 2
    return Cells(integers.times(np.where(cells.units < 0, -sizes, sizes), coarse), fine)


def _together(ratios: Sequence[tuple[int, int]], approximate: bool, rows: int) -> Cells:
    """Values, each as a numerator and a positive denominator, over a common denominator."""
    denominators, common = {bottom for _, bottom in ratios}, 1
    most = min(_MOST_BITS // (rows or 1), max(denominators, default=1).bit_length() + _MOST_GROWTH)
    for denominator in denominators:
        common = math.lcm(common, denominator)
        if common.bit_length() > most and pow(10, common.bit_length(), common):
            return _cut_short(ratios)
    scales = {bottom: common // bottom for bottom in denominators}
    units = [top * scales[bottom] for top, bottom in ratios]
    return Cells.of(units, common, approximate)


def _cut_short(ratios: Sequence[tuple[int, int]]) -> Cells:
    """The values to as many digits as a root has."""
    decimals = list(starmap(_CARRIED.divide, ratios))
    places = max(CARRIED_DIGITS - 1 - min(map(Decimal.adjusted, decimals)), 0)
    units = [int(each.scaleb(places, _UNROUNDED)) for each in decimals]
    return Cells(np.array(units, object), 10**places, approximate=True).reduced()


def _short_decimals(floats: NDArray[np.float64]) -> Cells | None:
    """The floats as units, found all at once, if their shortest forms are short enough."""
    for places in range(FLOAT_DIGITS + 1):
        units = np.rint(floats * 10.0**places)
        if not (np.abs(units) < 10.0**FLOAT_DIGITS).all():
            break
        if (units / 10.0**places == floats).all():
            return Cells.of(units.astype(np.int64), 10**places)
    return None


def _long_decimals(floats: NDArray[np.float64]) -> Cells:
    """The floats as units, from the digits that Python prints for each."""
    digits, places = [], []
    for text in map(repr, floats.tolist()):
        front, _, power = text.partition("e")
        whole, _, decimals = front.partition(".")
        digits.append(int(whole + decimals))
        places.append(len(decimals) - int(power) if power else len(decimals))
    most = max(0, *places)
    scales = {each: 10 ** (most - each) for each in set(places)}
    units = [number * scales[each] for number, each in zip(digits, places, strict=True)]
    return Cells(np.array(units, object), 10**most).reduced().with_words()
