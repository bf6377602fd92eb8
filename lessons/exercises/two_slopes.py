"""The two slopes that solve the normal equations. The lesson gives the data, x1, x2 and y."""

import numpy as np


def two_slopes(x1, x2, y):
    u, v, w = x1 - x1.mean(), x2 - x2.mean(), y - y.mean()
    s11, s22, s12 = np.sum(u * u), np.sum(v * v), np.sum(u * v)
    s1y, s2y = np.sum(u * w), np.sum(v * w)
    d = s11 * s22 - s12**2
    b1 = (s22 * s1y - s12 * s2y) / d
    b2 = (s11 * s2y - s12 * s1y) / d
    return b1, b2


def starter(x1, x2, y):
    # Subtract each array's mean.
    # Find the five sums, and then D.
    b1 = ...
    b2 = ...
    return b1, b2


def example(x1, x2, y):
    return x1, x2, y


CASES = [
    ([1, 2, 4, 7], [3, 1, 4, 2], [5, 4, 11, 13]),
    ([0, 1, 2, 3, 4], [9, 7, 8, 3, 1], [2, 6, 3, 9, 8]),
    ([-1.5, 0.5, 2, 3, 6], [1, 0, 0, 1, 1], [4, -2, 0.5, 7, 3]),
]


def random_case(rng):
    x1, x2, y = rng.integers(-9, 20, (3, rng.integers(4, 8)))
    return (x1, x2 / 2, y) if abs(np.corrcoef(x1, x2)[0, 1]) < 0.99 else None


HINTS = [
    "Start with u = x1 - x1.mean(). Make v from x2, and w from y, in the same way.",
    "Each sum pairs two of those arrays: s12 = np.sum(u * v), and s1y = np.sum(u * w).",
    "With d = s11 * s22 - s12 ** 2, the first slope is (s22 * s1y - s12 * s2y) / d.",
]


def mistake_one_at_a_time(x1, x2, y):
    """Each feature alone.

    These are the slopes of two separate lines. Use s12 to solve both equations together.
    """
    return np.polyfit(x1, y, 1)[0], np.polyfit(x2, y, 1)[0]


def mistake_not_centred(x1, x2, y):
    """Means not subtracted.

    This is the best fit with no intercept. Measure all three arrays from their means first.
    """
    return tuple(np.linalg.lstsq(np.column_stack([x1, x2]), y, rcond=None)[0])


def mistake_swapped(x1, x2, y):
    """Slopes in the wrong order.

    Return the slope of x1 first.
    """
    return tuple(np.linalg.lstsq(np.c_[x2, x1, np.ones(len(y))], y, rcond=None)[0][:2])


def mistake_signs(x1, x2, y):
    """Subtraction the wrong way round.

    Both signs are wrong. On the top and in D, the product with s12 is the one to take away.
    """
    return tuple(-np.linalg.lstsq(np.c_[x1, x2, np.ones(len(y))], y, rcond=None)[0][:2])


def mistake_not_squared(x1, x2, y):
    """A square missing from D.

    Compare your D with the lesson's: its second term is a square.
    """
    u, v, w = x1 - x1.mean(), x2 - x2.mean(), y - y.mean()
    d = (u @ u) * (v @ v) - u @ v
    return (
        ((v @ v) * (u @ w) - (u @ v) * (v @ w)) / d,
        ((u @ u) * (v @ w) - (u @ v) * (u @ w)) / d,
    )
