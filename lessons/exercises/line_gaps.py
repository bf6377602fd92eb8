"""The coefficients of an indicator and of its interaction, from the two groups' own lines."""

import numpy as np


def line_gaps(x0, y0, x1, y1, centre):
    slope0, height0 = np.polyfit(x0 - centre, y0, 1)
    slope1, height1 = np.polyfit(x1 - centre, y1, 1)
    return height1 - height0, slope1 - slope0


def starter(x0, y0, x1, y1, centre):
    # Centre x, and fit each group's line.
    b2 = ...
    b3 = ...
    return b2, b3


def example():
    return [4, 6, 8], [19, 20, 27], [4, 6, 8], [23, 36, 43], 6.0


CASES = [
    ([1, 2, 5], [3, 5, 6], [2, 4], [9, 4], 3.0),
    ([3, 2], [8, 1], [0, 1, 6], [2, 5, 7], -1.5),
]


def random_case(rng):
    groups = []
    for n in rng.integers(2, 6, 2):
        groups += [rng.permutation(20)[:n] / 2 - 2, rng.integers(-9, 30, n) / 2]
    return *groups, rng.integers(-4, 16) / 2


HINTS = [
    "Subtract centre from x0 and from x1, and call np.polyfit once for each group.",
    "b2 is the difference between the intercepts, and b3 the difference between the slopes.",
]


def mistake_not_centred(x0, y0, x1, y1, centre):
    """The gap at zero.

    Subtract the centre from x before you fit, so that the gap is measured there.
    """
    b3, b2 = np.polyfit(x1, y1, 1) - np.polyfit(x0, y0, 1)
    return b2, b3


def mistake_own_line(x0, y0, x1, y1, centre):
    """The second group's own line.

    Each coefficient is a difference from the baseline's line.
    """
    slope, height = np.polyfit(x1 - centre, y1, 1)
    return height, slope


def mistake_reversed(x0, y0, x1, y1, centre):
    """The wrong way round.

    Take the baseline's numbers from the other group's.
    """
    b3, b2 = np.polyfit(x0 - centre, y0, 1) - np.polyfit(x1 - centre, y1, 1)
    return b2, b3


def mistake_swapped(x0, y0, x1, y1, centre):
    """Slope and intercept swapped.

    np.polyfit gives the slope first, but the gap between the intercepts is wanted first.
    """
    b2, b3 = np.polyfit(x1 - centre, y1, 1) - np.polyfit(x0 - centre, y0, 1)
    return b2, b3
