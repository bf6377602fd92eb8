"""A column whose arithmetic is done in floats, for models that take a power of e in every row."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.errors import LessonError
from lib.exact.cells import Cells
from lib.exact.column import Column, RowFormula
from lib.exact.formula import Formula
from lib.exact.integers import SAFE_BITS
from lib.exact.number import Number
from lib.exact.rounding import GRACE_PLACES, last_place, round_to

Floats = NDArray[np.float64]
DIGITS = 14
"""A result keeps this many digits of its largest value, which drops a float's own noise."""
_FEWEST_PLACES = 10
"""One huge value in a column must not round the others away."""
_MOST_PLACES = 300
_SHORT_DIGITS, _NOISE = 6, 1e-10
_LARGEST = 1e290
_UFUNCS: dict[str, Callable[..., Floats]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "**": np.power,
    "negative": np.negative,
    "abs": np.abs,
    "sqrt": np.sqrt,
    "ln": np.log,
    "exp": np.exp,
}


class FloatColumn(Column):
    """A column that remembers its formula like any other, and whose results are approximate."""

    @classmethod
    def like(cls, column: Column) -> Column:
        """The same values, with which arithmetic is now done in floats."""
        given = column.as_given()
        return cls(*(getattr(given, field.name) for field in fields(Column)))

    @classmethod
    def apply(cls, operation: str, *operands: object) -> Column:  # type: ignore[override]
        """The result of an operation on each row."""
        parts = tuple(Column.of(p) if np.iterable(p) else Number.of(p) for p in operands)
        first, *others = (part for part in parts if isinstance(part, Column))
        if operation not in _UFUNCS or any(len(other) != len(first) for other in others):
            return Column.apply(operation, *parts)
        formula = RowFormula(operation, parts)
        return cls(first.name, formula, len(first), computed=True, is_headed=False)

    @cached_property
    def cells(self) -> Cells:
        """The values, as whole numbers over one denominator."""
        if isinstance(self.source, Cells):
            return self.source
        return cells_of(self._floats)

    def to_numpy(self) -> Floats:
        """The values as floats."""
        return self._floats.copy()

    def total(self) -> Number:
        """The sum of the values."""
        if not self.formula:
            return super().total()
        terms = _finite(_evaluated(self))
        value = round_to(Fraction(terms.sum()), places_for(np.abs(terms).sum()))
        return Number(value, approximate=True, formula=Formula("total", (self,)))

    @cached_property
    def _floats(self) -> Floats:
        if not self.formula:
            return self.cells.floats()
        values = _finite(_operated(self.formula))
        scale = 10.0 ** _places_of(values)
        return np.asarray(np.rint(values * scale) / scale)

    def _cell(self, unit: Any) -> Number:
        cell = super()._cell(unit)
        return at_places(cell, self.scale.mean) if cell.approximate else cell


def places_for(size: float, digits: int = DIGITS) -> int:
    """The decimal place at which a number of this size has so many digits."""
    return min(digits - 1 - math.floor(math.log10(size)), _MOST_PLACES) if size else 0


def cells_of(values: Floats) -> Cells:
    """Computed floats as approximate cells."""
    places = _places_of(values)
    units = np.rint(values * 10.0**places)
    fits = np.abs(units).max() < 2.0**SAFE_BITS
    whole = units.astype(np.int64) if fits else [int(unit) for unit in units]
    return Cells.of(whole, 10**places, approximate=True)


def without_noise(number: Number) -> Number:
    """The short decimal that the number is but for its last digits, if there is one.

    Otherwise 0.12345000000001 would need all its operands' digits to be rounded rightly.
    """
    size = abs(float(number))
    short = round_to(number.exact, places_for(size, _SHORT_DIGITS))
    return replace(number, exact=short) if abs(number.exact - short) <= _NOISE * size else number


def at_places(number: Number, places: int) -> Number:
    """The number, printed to these places even if it is tiny, as its later digits may be noise."""
    end = last_place(number.exact)
    is_short = end is not None and end <= places + GRACE_PLACES
    return replace(number, places=places, fixed=not is_short)


def _places_of(values: Floats) -> int:
    return max(places_for(np.abs(values).max()), _FEWEST_PLACES)


def _evaluated(value: Column | Number) -> Any:
    """A named column is rounded and kept. The parts of a formula are neither."""
    if isinstance(value, Number):
        return float(value)
    if not isinstance(value, FloatColumn):
        return value.to_numpy()
    return _operated(value.formula) if value.formula and not value.label else value._floats


def _operated(formula: Formula) -> Floats:
    with np.errstate(all="ignore"):
        return _UFUNCS[formula.operation](*map(_evaluated, formula.operands))


def _finite(values: Floats) -> Floats:
    if len(rows := np.flatnonzero(~(np.abs(values) < _LARGEST))):
        raise LessonError(
            f"The result for row {rows[0] + 1} is too large to work with, or has no value. "
            "Check that row's values and their units."
        )
    return values
