"""The intercept of the least-squares line. The lesson gives the data, x and y."""

import numpy as np
from slope import slope


def intercept(x, y):
    return np.mean(y) - slope(x, y) * np.mean(x)


def starter(x, y):
    # The line passes through the point (mean of x, mean of y).
    # Your slope(x, y) is ready to call.
    return ...


def example(x, y):
    return x, y


CASES = [
    ([1, 2, 3, 6], [2, 3, 7, 9]),
    ([1, 3, 5], [9, 4, 3]),
    ([-1.5, 0.5, 2, 3, 6], [4, -2, 0.5, 7, 3]),
]


def random_case(rng):
    n = rng.integers(2, 9)
    return rng.integers(-12, 30, n) / 2, rng.integers(-20, 40, n) / 2


HINTS = [
    "At the mean of x the line's height is the mean of y: mean y = intercept + slope × mean x.",
    "Solve that for the intercept. Call slope(x, y), and keep it under another name, such as b.",
]


def mistake_added(x, y):
    """Added, not subtracted.

    To get from the mean of x back to zero you undo the rise, so subtract the slope times the mean
    of x.
    """
    return np.mean(y) + slope(x, y) * np.mean(x)


def mistake_means_swapped(x, y):
    """Means swapped.

    The intercept is a height, so start from the mean of y. The slope multiplies the mean of x.
    """
    return np.mean(x) - slope(x, y) * np.mean(y)


def mistake_arguments_swapped(x, y):
    """Arguments swapped.

    You gave slope its arguments the wrong way round. The feature comes first.
    """
    return np.mean(y) - slope(y, x) * np.mean(x)


def mistake_mean_only(x, y):
    """Only the mean of y.

    That is the line's height at the mean of x. The intercept is its height where x is zero.
    """
    return np.mean(y)


def mistake_first_point(x, y):
    """Through the first point.

    The best-fit line needn't touch any one point, but it does pass through the two means.
    """
    return y[0] - slope(x, y) * x[0]


def mistake_no_means(x, y):
    """No means.

    You have one value for each row. Use the mean of x and the mean of y to get a single number.
    """
    return y - slope(x, y) * x
