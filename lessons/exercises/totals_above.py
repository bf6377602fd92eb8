"""For each limit, the total of the values above it."""

import numpy as np


def totals_above(values, limits):
    totals = []
    for limit in limits:
        totals.append(np.sum(values[values > limit]))
    return totals


def starter(values, limits):
    totals = []
    for limit in limits:
        above = values > limit
        total = np.sum(above)
        totals.append(total)
    return totals


def example():
    return [6, 8, 14, 16], [0, 8, 15]


CASES = [([5, -1, 2], [-3, 2]), ([1.5, 4, 4], [9, 1, 4])]


def random_case(rng):
    return tuple(rng.integers(-8, 12, rng.integers(2, 6)) / 2 for _ in range(2))


HINTS = [
    "The starter adds up the mask, which only counts the values.",
    "values[above] keeps the values where the mask is True. Add those up.",
]


def mistake_counted(values, limits):
    """The values are counted.

    Adding up a mask counts its rows. Use the mask to pick the values, and add those.
    """
    return [np.sum(values > limit) for limit in limits]


def mistake_equal_too(values, limits):
    """The limit itself is included.

    A value that equals the limit is not above it.
    """
    return [np.sum(values[values >= limit]) for limit in limits]
