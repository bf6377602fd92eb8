"""The correlation of two arrays, from the three sums."""

import numpy as np


def correlation(x, y):
    dx = x - x.mean()
    dy = y - y.mean()
    sxy = np.sum(dx * dy)
    sxx = np.sum(dx**2)
    syy = np.sum(dy**2)
    return sxy / np.sqrt(sxx * syy)


def starter(x, y):
    # 1. Subtract the means.
    # 2. Find the three sums.
    # 3. Put them together.
    return ...


def example():
    return [1, 3, 5, 7], [6, 8, 14, 16]


CASES = [
    ([0, 2, 4], [9, 4, 3]),
    ([0, 1, 2, 3, 4], [0, 3, 4, 3, 0]),
    ([-1.5, 0.5, 2, 3, 6], [4, -2, 0.5, 7, 3]),
]


def random_case(rng):
    n = rng.integers(3, 9)
    return rng.integers(-12, 30, n) / 2, rng.integers(-20, 40, n) / 2


HINTS = [
    "Start with dx = x - x.mean(), and the same for y.",
    "The three sums are np.sum(dx * dy), np.sum(dx ** 2) and np.sum(dy ** 2).",
    "Multiply the two sums of squares, take np.sqrt of that, and divide the first sum by it.",
]


def mistake_no_root(x, y):
    """No root.

    Take the square root of the bottom of the fraction, or the units won't cancel.
    """
    dx, dy = x - x.mean(), y - y.mean()
    return np.sum(dx * dy) / (np.sum(dx**2) * np.sum(dy**2))


def mistake_slope(x, y):
    """Slope for correlation.

    You divided by the sum of squares of x alone. The correlation needs that of y too.
    """
    dx, dy = x - x.mean(), y - y.mean()
    return np.sum(dx * dy) / np.sum(dx**2)


def mistake_not_centred(x, y):
    """Means not subtracted.

    All three sums are made of differences from the means. Subtract those first.
    """
    return np.sum(x * y) / np.sqrt(np.sum(x**2) * np.sum(y**2))


def mistake_one_sum_below(x, y):
    """Multiplied before adding.

    The bottom needs two separate sums of squares. Add up each, and then multiply the totals.
    """
    dx, dy = x - x.mean(), y - y.mean()
    return np.sum(dx * dy) / np.sqrt(np.sum(dx**2 * dy**2))


def mistake_sign_lost(x, y):
    """The sign was lost.

    A falling pattern has a negative correlation. Don't square the sum of the products.
    """
    return np.abs(np.corrcoef(x, y)[0, 1])


def mistake_squared(x, y):
    """The square of the correlation.

    This is the line's R². For r, leave the top unsquared and take the root of the bottom.
    """
    return np.corrcoef(x, y)[0, 1] ** 2
