"""The factor by which y grows for each unit of x, from a line fitted to its logarithm."""

import numpy as np


def growth_factor(x, y):
    b, _ = np.polyfit(x, np.log(y), 1)
    return np.exp(b)


def starter(x, y):
    # Find the slope for the logarithm of y.
    # Turn that slope into a factor.
    return ...


def example(x, y):
    return x, y


CASES = [
    ([1, 2, 3, 6], [5, 11, 19, 170]),
    ([0, 2, 4, 5], [90, 40, 25, 14]),
]


def random_case(rng):
    n = rng.integers(3, 9)
    x = rng.integers(-6, 24, n) / 2
    return (x, rng.integers(1, 200, n) / 4) if np.ptp(x) > 1 else None


HINTS = [
    "np.log(y) gives the natural logarithm of every value in y.",
    "Pass x and those logarithms to np.polyfit. Leave x as it is. The slope comes back first.",
    "np.exp undoes the logarithm, and turns the slope into a factor.",
]


def mistake_slope_itself(x, y):
    """Logarithm not undone.

    This is what each step adds to the logarithm. Use np.exp to turn it into a factor.
    """
    return np.polyfit(x, np.log(y), 1)[0]


def mistake_intercept(x, y):
    """The intercept for the slope.

    np.polyfit gives the slope first, and the intercept second.
    """
    return np.exp(np.polyfit(x, np.log(y), 1)[1])


def mistake_one_plus(x, y):
    """Slope read as a percentage.

    One plus the slope is near the factor only when the slope is close to zero. Use np.exp.
    """
    return 1 + np.polyfit(x, np.log(y), 1)[0]


def mistake_share_added(x, y):
    """Growth for factor.

    This is the share that each step adds. For the factor, don't subtract one.
    """
    return np.exp(np.polyfit(x, np.log(y), 1)[0]) - 1


def mistake_base_ten(x, y):
    """Two different bases.

    np.exp undoes np.log, but it doesn't undo np.log10.
    """
    return np.exp(np.polyfit(x, np.log10(y), 1)[0])


def mistake_no_logarithm(x, y):
    """Logarithm not taken.

    Fit the line to the logarithm of y. The slope of y itself is an amount, not a factor.
    """
    return np.exp(np.polyfit(x, y, 1)[0])
