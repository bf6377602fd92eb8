"""The dispersion of counts about a Poisson model."""

import numpy as np


def dispersion(counts, expected, k):
    residuals = (counts - expected) / np.sqrt(expected)
    return np.sum(residuals**2) / (len(counts) - k)


def starter(counts, expected, k):
    # The Pearson residuals:
    residuals = ...
    return np.sum(residuals**2) / (...)


def example():
    return [8, 12, 20, 24, 15, 20, 30, 35], [16, 16, 16, 16, 25, 25, 25, 25], 2


CASES = [([1, 4, 7], [4, 4, 4], 1), ([2, 3, 9, 12, 30], [1.5, 4, 8, 16, 26.5], 3)]


def random_case(rng):
    n = rng.integers(4, 9)
    return rng.integers(1, 30, n), rng.integers(1, 60, n) / 2, int(rng.integers(1, 4))


HINTS = [
    "A Pearson residual divides a count's miss by np.sqrt of its expected count.",
    "The miss is the count less the expected count. Put it in brackets before you divide.",
    "The degrees of freedom are len(counts) less k. Keep them in brackets.",
]


def mistake_all_rows(counts, expected, k):
    """Divided by n.

    Each coefficient uses up one degree of freedom.
    """
    return np.mean((counts - expected) ** 2 / expected)


def mistake_not_scaled(counts, expected, k):
    """Plain residuals.

    A larger count is expected to miss by more. Divide each miss by its standard deviation.
    """
    return np.sum((counts - expected) ** 2) / (len(counts) - k)


def mistake_no_root(counts, expected, k):
    """Divided by the variance.

    A Pearson residual divides by the square root of the expected count.
    """
    return np.sum(((counts - expected) / expected) ** 2) / (len(counts) - k)


def mistake_chi_squared(counts, expected, k):
    """The sum of the squares.

    That is Pearson's statistic. Divide it by the degrees of freedom.
    """
    return np.sum((counts - expected) ** 2 / expected)
