"""The standard error of the prediction for one new row."""

import numpy as np


def prediction_se(x, y, x_new):
    b, a = np.polyfit(x, y, 1)
    n = len(x)
    sse = np.sum((y - (a + b * x)) ** 2)
    s2 = sse / (n - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    h = 1 / n + (x_new - x.mean()) ** 2 / sxx
    return np.sqrt(s2 * (1 + h))


def starter(x, y, x_new):
    b, a = np.polyfit(x, y, 1)
    n = len(x)
    sse = np.sum((y - (a + b * x)) ** 2)
    s2 = sse / (n - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    h = 1 / n + ... / sxx
    return np.sqrt(s2 * (... + h))


def example():
    return [1, 3, 5, 7], [6, 8, 14, 16], 6.0


CASES = [
    ([0, 2, 5], [9, 4, 3], -1.5),
    ([1, 2, 3, 4, 5], [6, 5, 9, 13, 12], 3.0),
]


def random_case(rng):
    n = rng.integers(3, 9)
    x = rng.integers(-12, 30, n) / 2
    return (x, rng.integers(-20, 40, n) / 2, rng.integers(-20, 40) / 2) if np.ptp(x) else None


HINTS = [
    "The gap in h is the squared distance of x_new from x.mean().",
    "A new row adds its own variance, s2, to the line's, s2 * h.",
    "Add the two variances first, and take the root last.",
]


def mistake_not_centred(x, y, x_new):
    """Distance from zero.

    The line is surest at the mean of x. Measure the new row's distance from there.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    s2 = np.sum(residuals**2) / (len(x) - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    h = 1 / len(x) + x_new**2 / sxx
    return np.sqrt(s2 * (1 + h))


def mistake_mean(x, y, x_new):
    """The standard error of the mean.

    That is only the doubt about the line. Add the new row's own scatter.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    s2 = np.sum(residuals**2) / (len(x) - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    return np.sqrt(s2 * (1 / len(x) + (x_new - x.mean()) ** 2 / sxx))


def mistake_added_roots(x, y, x_new):
    """Standard errors added.

    It is the variances that add. Take one root, at the end.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    s2 = np.sum(residuals**2) / (len(x) - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    h = 1 / len(x) + (x_new - x.mean()) ** 2 / sxx
    return np.sqrt(s2 * h) + np.sqrt(s2)


def mistake_scatter_only(x, y, x_new):
    """Only the new row's own scatter.

    That would do if we knew the true line. Add the doubt about the line too.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    s2 = np.sum(residuals**2) / (len(x) - 2)
    return np.sqrt(s2)
