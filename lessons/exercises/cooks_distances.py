"""Every row's Cook's distance, from the residuals and the leverages."""

import numpy as np


def cooks_distances(e, h, k):
    s2 = np.sum(e**2) / (len(e) - k)
    return e**2 / (k * s2) * h / (1 - h) ** 2


def starter(e, h, k):
    # Find the residual variance first.
    return ...


def example():
    return [7, -1, -5, -5, 4], [0.45, 0.29, 0.21, 0.21, 0.84], 2


CASES = [
    ([0.4, -1.2, 1.2, -0.4], [0.7, 0.3, 0.3, 0.7], 2),
    ([2, -2, 1, -1, 3, -3], [0.5, 0.5, 0.5, 0.5, 0.5, 0.5], 3),
]


def random_case(rng):
    n = rng.integers(4, 7)
    return rng.integers(-12, 13, n) / 2, rng.integers(2, 19, n) / 20, int(rng.integers(1, 4))


HINTS = [
    "The SSE is np.sum(e**2), and n is len(e).",
    "Arithmetic on e and h works on every row at once, so you need no loop.",
    "Put brackets round the whole of each divisor.",
]


def mistake_divided_by_n(e, h, k):
    """Variance over n.

    Divide the SSE by the degrees of freedom, which are the rows less the coefficients.
    """
    return e**2 / (k * np.mean(e**2)) * h / (1 - h) ** 2


def mistake_not_squared(e, h, k):
    """A square is missing.

    One less the leverage is squared in the divisor.
    """
    return e**2 / (k * np.sum(e**2) / (len(e) - k)) * h / (1 - h)


def mistake_no_k(e, h, k):
    """Too large by a factor of k.

    Divide by the number of coefficients as well as by the variance.
    """
    return e**2 / (np.sum(e**2) / (len(e) - k)) * h / (1 - h) ** 2
