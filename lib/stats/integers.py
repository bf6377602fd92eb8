"""Exact sums and orderings of integer arrays, at numpy's speed wherever nothing can overflow."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[Any]
"""Whole numbers: int64, or Python ints (dtype object) where int64 is too narrow."""
Rows = NDArray[np.intp]

SAFE_BITS = 62
"""Two numbers of this size can be added or subtracted in int64."""


def _largest(values: Integers) -> int:
    return max(int(values.max()), -int(values.min()))


def _fits(values: Integers, factor: int) -> bool:
    return values.dtype != object and (_largest(values) * factor).bit_length() <= SAFE_BITS


def total(values: Integers) -> int:
    """The sum of the values."""
    return int(values.sum() if _fits(values, len(values)) else sum(values.tolist()))


def running_totals(values: Integers) -> Integers:
    """The sum of the first value, of the first two, and so on."""
    return np.cumsum(values if _fits(values, len(values)) else values.astype(object))


def dot(a: Integers, b: Integers) -> int:
    """The sum of the products of matching values."""
    if b.dtype != object and _fits(a, len(a) * _largest(b)):
        return int(a @ b)
    return int(sum(map(operator.mul, a.tolist(), b.tolist())))


def coarse(values: Integers, bits: int) -> tuple[NDArray[np.int64], int]:
    """Each value's height above the least, cut to `bits` bits; and how many bits were cut."""
    low = int(values.min())
    width = (int(values.max()) - low).bit_length()
    heights = (values.astype(object) if width > SAFE_BITS else values) - low
    shift = max(width - bits, 0)
    return (heights >> shift if shift else heights).astype(np.int64, copy=False), shift


def sort(values: Integers) -> tuple[Rows, NDArray[np.int32]]:
    """The positions of the values from least to greatest, and a level for each of those.

    Levels count up from 0 and are equal just where the values are equal.
    """
    keys, shift = coarse(values, SAFE_BITS) if values.dtype == object else (values, 0)
    order = np.argsort(keys)
    keys = keys.take(order)
    rises = keys[1:] != keys[:-1]
    if shift:
        # Values that differ only in the bits that were cut are put in order by the full values.
        flat = np.flatnonzero(~rises)
        doubtful = np.union1d(flat, flat + 1)
        order[doubtful] = sorted(order[doubtful].tolist(), key=values.tolist().__getitem__)
        rises[flat] = values[order[flat]] != values[order[flat + 1]]
    levels = np.zeros(len(values), np.int32)
    np.cumsum(rises, out=levels[1:])
    return order, levels
