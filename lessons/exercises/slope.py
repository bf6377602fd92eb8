"""The slope of the least-squares line. The lesson gives the data, x and y."""

import numpy as np


def slope(x, y):
    dx = x - np.mean(x)
    dy = y - np.mean(y)
    return np.sum(dx * dy) / np.sum(dx**2)


def starter(x, y):
    # Take each array's mean away from it.
    # Divide the sum of their products by the sum of squares for x.
    return ...


def example(x, y):
    return x, y


CASES = [
    ([1, 2, 3, 6], [2, 3, 7, 8]),
    ([0, 2, 4], [9, 4, 3]),
    ([-1.5, 0.5, 2, 3, 6], [4, -2, 0.5, 7, 3]),
]


def random_case(rng):
    n = rng.integers(2, 9)
    return rng.integers(-12, 30, n) / 2, rng.integers(-20, 40, n) / 2


HINTS = [
    "Start with the distances from the means: dx = x - np.mean(x), and the same for y.",
    "dx * dy multiplies pair by pair. The top of the fraction is the sum of those products.",
    "The bottom is np.sum(dx ** 2). It involves only x.",
]


def mistake_swapped(x, y):
    """Arguments swapped.

    You divided by the sum of squares of y, which gives the slope for predicting x from y.
    Divide by the sum of squares of x.
    """
    return np.sum((x - np.mean(x)) * (y - np.mean(y))) / np.sum((y - np.mean(y)) ** 2)


def mistake_not_centred(x, y):
    """Means not subtracted.

    This is the best line through the origin. Ours is free to miss the origin, so measure x and y
    from their means first.
    """
    return np.sum(x * y) / np.sum(x**2)


def mistake_upside_down(x, y):
    """Fraction upside down.

    The sum of products goes on top, and the sum of squares of x below.
    """
    return np.sum((x - np.mean(x)) ** 2) / np.sum((x - np.mean(x)) * (y - np.mean(y)))


def mistake_correlation(x, y):
    """Correlation for slope.

    Correlation has no units, but a slope is in units of y for each unit of x. Divide by the sum
    of squares of x alone.
    """
    return np.corrcoef(x, y)[0, 1]


def mistake_mixed_divisors(x, y):
    """Two different divisors.

    np.cov divides by n - 1, but np.var divides by n, so they don't cancel. Use plain sums on top
    and below.
    """
    return np.cov(x, y)[0, 1] / np.var(x)


def mistake_mean_below(x, y):
    """Mean for sum.

    The top of your fraction is a sum, but the bottom is a mean. Make both sums.
    """
    return np.sum((x - np.mean(x)) * (y - np.mean(y))) / np.var(x)


def mistake_end_points(x, y):
    """Only two points.

    This joins the first point to the last. The best-fit line listens to every point.
    """
    return (y[-1] - y[0]) / (x[-1] - x[0])
