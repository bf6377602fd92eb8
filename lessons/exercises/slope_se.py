"""The standard error of the best-fit line's slope."""

import numpy as np


def slope_se(x, y):
    b, a = np.polyfit(x, y, 1)
    residuals = y - (a + b * x)
    sse = np.sum(residuals**2)
    s2 = sse / (len(x) - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    return np.sqrt(s2 / sxx)


def starter(x, y):
    b, a = np.polyfit(x, y, 1)
    residuals = y - (a + b * x)
    sse = np.sum(residuals**2)
    # Fill in the two divisors.
    s2 = sse / (...)
    return np.sqrt(s2 / ...)


def example():
    return [1, 3, 5, 7], [6, 8, 14, 16]


CASES = [
    ([0, 2, 5], [9, 4, 3]),
    ([1, 2, 3, 4, 5], [6, 5, 9, 13, 12]),
    ([-1.5, 0.5, 2, 3, 6, 8], [4, -2, 0.5, 7, 3, 1]),
]


def random_case(rng):
    n = rng.integers(3, 9)
    x = rng.integers(-12, 30, n) / 2
    return (x, rng.integers(-20, 40, n)) if np.ptp(x) else None


HINTS = [
    "The first divisor is the degrees of freedom, and len(x) is the number of rows.",
    "Divide the SSE by two fewer than the number of rows. Keep the brackets.",
    "The second divisor is the spread of x, np.sum((x - x.mean()) ** 2).",
]


def mistake_all_rows(x, y):
    """Divided by n.

    The intercept and the slope each use up a row. Divide the SSE by two fewer than n.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    return np.sqrt(np.sum(residuals**2) / len(x) / np.sum((x - x.mean()) ** 2))


def mistake_one_fewer(x, y):
    """One degree of freedom too many.

    One fewer than n is right for scatter about a mean. A line uses up two rows.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    return np.sqrt(np.sum(residuals**2) / (len(x) - 1) / np.sum((x - x.mean()) ** 2))


def mistake_no_root(x, y):
    """No square root.

    This is the square of the standard error. Finish with np.sqrt.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    return np.sum(residuals**2) / (len(x) - 2) / np.sum((x - x.mean()) ** 2)


def mistake_scatter_only(x, y):
    """The scatter of the points.

    This is s, which describes the residuals. Divide by the spread of x before you take the root.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    return np.sqrt(np.sum(residuals**2) / (len(x) - 2))


def mistake_not_centred(x, y):
    """Squares of x itself.

    The spread of x is measured from its mean. Subtract that before you square.
    """
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    return np.sqrt(np.sum(residuals**2) / (len(x) - 2) / np.sum(x**2))


def mistake_about_the_mean(x, y):
    """Scatter about the mean.

    The SSE measures scatter about the line. Use the residuals, and not y minus its mean.
    """
    return np.sqrt(np.sum((y - y.mean()) ** 2) / (len(x) - 2) / np.sum((x - x.mean()) ** 2))
