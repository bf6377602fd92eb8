"""Exact sums and orderings of integer arrays, at numpy's speed wherever nothing can overflow."""

import math
import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[Any]
"""Whole numbers: int64, or Python ints (dtype object) where int64 is too narrow."""
Rows = NDArray[np.signedinteger[Any]]

SAFE_BITS = 62
"""Two numbers of this size can be added or subtracted in int64."""
WORD_BITS = 60
_MOST = np.iinfo(np.int64).max
# So many values nearly always show that a column is wide, or has no common factor.
_FEW = 32


def largest(values: Integers) -> int:
    """The greatest size of any value."""
    return max(int(values.max()), -int(values.min())) if len(values) else 0


def narrowed(values: Integers) -> Integers:
    """A copy of the values, in int64 if they fit."""
    fits = largest(values[:_FEW]) <= _MOST and largest(values) <= _MOST
    return values.astype(np.int64 if fits else object)


def _fits(values: Integers, factor: int) -> bool:
    return values.dtype != object and (largest(values) * factor).bit_length() <= SAFE_BITS


def total(values: Integers) -> int:
    """The sum of the values."""
    return int(values.sum() if _fits(values, len(values)) else sum(values.tolist()))


def running_totals(values: Integers) -> Integers:
    """The sum of the first value, of the first two, and so on."""
    return np.cumsum(values if _fits(values, len(values)) else values.astype(object))


def times(a: Integers, b: Integers | int) -> Integers:
    """The products of matching values, or of each value and one number."""
    if a.dtype == object:
        return a if isinstance(b, int) and b == 1 else np.asarray(a * b)
    factor = abs(b) if isinstance(b, int) else largest(b)
    fits = _fits(a, factor or 1) and factor.bit_length() <= SAFE_BITS
    return np.asarray((a if fits else a.astype(object)) * b)


def quotients(values: Integers, divisor: int) -> Integers:
    """Each value over a positive number, rounded down."""
    wide = divisor.bit_length() > SAFE_BITS
    return np.asarray((values.astype(object, copy=False) if wide else values) // divisor)


def common_factor(values: Integers, number: int) -> int:
    """The greatest number that divides this one and every value."""
    shared = math.gcd(number, *values[:_FEW].tolist())
    return shared if shared == 1 else math.gcd(shared, int(np.gcd.reduce(values, initial=0)))


def dot(a: Integers, b: Integers | None = None) -> int:
    """The sum of the products of matching values; with no `b`, the sum of the values."""
    if b is None:
        return total(a)
    if b.dtype != object and _fits(a, len(a) * largest(b)):
        return int(a @ b)
    return int(sum(map(operator.mul, a.tolist(), b.tolist())))


def words(values: Integers) -> tuple[NDArray[np.int64], ...]:
    """The values' digits in base 2⁶⁰, lowest first. The last may be wider, and has the sign."""
    found = []
    while values.dtype == object and largest(values).bit_length() > SAFE_BITS:
        found.append((values & ((1 << WORD_BITS) - 1)).astype(np.int64))
        values = values >> WORD_BITS
    return *found, values.astype(np.int64, copy=False)


def coarse(values: Integers, bits: int) -> tuple[NDArray[np.int64], bool]:
    """Each value's height above the least, scaled to `bits` bits; and whether bits were lost."""
    low = int(values.min())
    width = (int(values.max()) - low).bit_length()
    heights = (values.astype(object) if width > SAFE_BITS else values) - low
    if width > bits:
        heights >>= width - bits
    scaled = heights.astype(np.int64, copy=False)
    scaled <<= max(bits - width, 0)
    return scaled, width > bits


def sort(values: Integers) -> tuple[Rows, NDArray[np.int32]]:
    """The positions of the values from least to greatest, and a level for each of those.

    Equal values keep their order. Levels count up from 0, and rise wherever the value does.
    """
    # numpy sorts integers several times faster than it finds their order, so each key carries
    # its position in its low bits.
    position_bits = len(values).bit_length()
    keys, lossy = coarse(values, SAFE_BITS - position_bits)
    keys <<= position_bits
    keys |= np.arange(len(values), dtype=np.int32)
    keys.sort()
    order = keys & ((1 << position_bits) - 1)
    keys >>= position_bits
    rises = keys[1:] != keys[:-1]
    if lossy:
        flat = np.flatnonzero(~rises)
        if (values[order[flat]] != values[order[flat + 1]]).any():
            doubtful = np.union1d(flat, flat + 1)
            rows = order[doubtful]
            order[doubtful] = rows[np.argsort(values[rows], kind="stable")]
            rises[flat] = values[order[flat]] != values[order[flat + 1]]
    levels = np.zeros(len(values), np.int32)
    levels[1:] = rises
    return order, np.cumsum(levels, dtype=np.int32, out=levels)
