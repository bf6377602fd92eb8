"""How far rounding on the way can have moved a number, or each cell of a column.

Plain intervals would forget that every row of Σ(y − ȳ)² has the same rounded mean, and would allow
far more than that rounding can do. These remember what each part of their width comes from, so
errors cancel where they really do. The method is known as affine arithmetic.

An interval holds only the error. The exact value is known, so floats are precise enough.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

Floats = Any
"""A float for a number, or an array of them for a column."""
_SAMPLES = np.linspace(-1, 1, 9)
_BOUNDLESS = 1e30
# In units of the last place kept. A value this near to a digit, or to a tie, is on it.
_NEAR, _FLOAT_ERROR = 1e-7, 1e-15


@dataclass(frozen=True, eq=False)
class Unknown:
    """Something between −1 and 1, on which errors depend."""

    cause: object
    """The rounding that it stands for."""
    by_row: bool
    """Whether each row has its own."""


@dataclass(frozen=True)
class Interval:
    """An error of `middle`, plus a multiple of each unknown."""

    middle: Floats = 0.0
    terms: Mapping[Unknown, Floats] = field(default_factory=dict)

    @classmethod
    def between(cls, low: Floats, high: Floats, cause: object) -> Interval:
        """Any error from `low` to `high`, which depends on no other."""
        radius = (high - low) / 2
        terms = {Unknown(cause, np.ndim(radius) > 0): radius} if np.any(radius) else {}
        return cls((low + high) / 2, terms)

    @cached_property
    def radius(self) -> Floats:
        """Half its width."""
        return sum(map(abs, self.terms.values()), 0.0)

    @property
    def low(self) -> Floats:
        """The least error."""
        return self.middle - self.radius

    @property
    def high(self) -> Floats:
        """The greatest error."""
        return self.middle + self.radius

    @cached_property
    def causes(self) -> dict[object, float]:
        """The roundings that make it wide, and how much each adds, from the most to the least."""
        shares: dict[object, float] = {}
        for unknown, term in self.terms.items():
            shares[unknown.cause] = shares.get(unknown.cause, 0) + np.abs(term).sum()
        return dict(sorted(shares.items(), key=lambda share: -share[1]))

    def __bool__(self) -> bool:
        return bool(self.terms) or bool(np.any(self.middle))

    def __add__(self, other: Interval) -> Interval:
        terms = dict(self.terms)
        for unknown, term in other.terms.items():
            terms[unknown] = terms.get(unknown, 0.0) + term
        return Interval(self.middle + other.middle, terms)

    def __mul__(self, factor: Floats) -> Interval:
        return Interval(self.middle * factor, {u: term * factor for u, term in self.terms.items()})

    def total(self, rows: int) -> Interval:
        """The error of a column's sum."""
        ones = np.ones(rows)
        terms = {
            Unknown(u.cause, False) if u.by_row else u: (abs(term) if u.by_row else term) * ones
            for u, term in self.terms.items()
        }
        return Interval((self.middle * ones).sum(), {u: term.sum() for u, term in terms.items()})


def product(a: Floats, a_error: Interval, b: Floats, b_error: Interval) -> Interval:
    """The error of a × b."""
    first: Interval = a_error * (b + b_error.middle) + Interval(0.0, b_error.terms) * (
        a + a_error.middle
    )
    error = first + Interval(a * b_error.middle)
    if not (a_error.terms and b_error.terms):
        return error
    rest = a_error.radius * b_error.radius
    return error + Interval.between(-rest, rest, next(iter(a_error.causes)))


def through(function: Callable[[Floats], Floats], value: Floats, error: Interval) -> Interval:
    """The error of a function of one value: that of its chord, and its bulge from the chord."""
    if not error.terms:
        return Interval(function(value + error.middle) - function(value))
    middle, radius = np.broadcast_arrays(value + error.middle, error.radius)
    heights = function(middle + np.multiply.outer(_SAMPLES, radius)) - function(value)
    # A divisor may have been rounded to zero.
    heights = np.nan_to_num(heights, posinf=_BOUNDLESS, neginf=-_BOUNDLESS)
    centre, rise = (heights[-1] + heights[0]) / 2, (heights[-1] - heights[0]) / 2
    bulge = heights - centre - np.multiply.outer(_SAMPLES, rise)
    chord: Interval = Interval(0.0, error.terms) * (rise / np.where(radius > 0, radius, 1))
    return chord + Interval.between(
        centre + bulge.min(axis=0), centre + bulge.max(axis=0), next(iter(error.causes))
    )


def written_down(
    value: Floats, error: Interval, units: Floats, cuts: Floats, cause: object
) -> Interval:
    """The error once the value is rounded to any one of these units, or cut short where it `cuts`.

    `units` and `cuts` have an entry for each way. A unit of zero leaves the value as it is.
    """
    value, low, high = np.broadcast_arrays(value, error.low, error.high)
    least = _moved(value, low, units, cuts, -1).min(axis=0)
    most = _moved(value, high, units, cuts, 1).max(axis=0)
    # Where the error is already more than a unit, what it depends on matters more than the digits.
    unit = units.max(axis=0)
    is_wide = high - low > unit
    if not is_wide.any():
        return Interval.between(least, most, cause)
    reach = unit if np.any(cuts) else unit / 2
    ends = np.where(is_wide, -reach, least), np.where(is_wide, reach, most)
    kept: Interval = error * is_wide
    return kept + Interval.between(*ends, cause)


def _moved(value: Floats, error: Floats, units: Floats, cuts: Floats, side: int) -> Floats:
    """The error after each way of writing it. A tie goes to this side, as people differ on ties."""
    unit = np.where(units > 0, units, 1)
    count = (value + error) / unit
    near = _NEAR + _FLOAT_ERROR * abs(count)
    kept = np.where(
        cuts, np.trunc(count + np.sign(count) * near), np.floor(count + 0.5 + side * near)
    )
    is_moved = (units > 0) & (abs(np.rint(count) - count) > near)
    return error + (kept - count) * unit * is_moved
