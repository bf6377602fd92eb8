"""A difference in risk, standardised over strata."""

import numpy as np


def adjusted_difference(cases1, n1, cases0, n0):
    differences = cases1 / n1 - cases0 / n0
    sizes = n1 + n0
    return np.sum(sizes * differences) / np.sum(sizes)


def starter(cases1, n1, cases0, n0):
    # Find each stratum's difference in risk.
    # Average them, weighted by the strata's sizes.
    return ...


def example():
    return [36, 2], [80, 20], [14, 36], [20, 180]


CASES = [
    ([3, 8, 9], [30, 20, 10], [1, 9, 30], [20, 30, 50]),
    ([5], [20], [4], [40]),
]


def random_case(rng):
    n1, n0 = rng.integers(2, 40, (2, rng.integers(1, 5)))
    return rng.integers(0, n1 + 1) * 1.0, n1 * 1.0, rng.integers(0, n0 + 1) * 1.0, n0 * 1.0


HINTS = [
    "cases1 / n1 gives the risk of the exposed in every stratum at once.",
    "A stratum's size counts both its exposed and its unexposed people.",
    "Multiply each difference by its size, add up, and divide by the total of the sizes.",
]


def mistake_crude(cases1, n1, cases0, n0):
    """The crude difference.

    Adding up the strata first mixes them together again. Compare within each one.
    """
    return np.sum(cases1) / np.sum(n1) - np.sum(cases0) / np.sum(n0)


def mistake_unweighted(cases1, n1, cases0, n0):
    """Equal weights.

    A larger stratum should count for more.
    """
    return np.mean(cases1 / n1 - cases0 / n0)


def mistake_exposed_weights(cases1, n1, cases0, n0):
    """Weighted by the exposed alone.

    That gives the effect among the exposed. Weight by everyone in the stratum.
    """
    return np.sum(n1 * (cases1 / n1 - cases0 / n0)) / np.sum(n1)


def mistake_reversed(cases1, n1, cases0, n0):
    """The wrong way round.

    Take the risk of the unexposed from the risk of the exposed.
    """
    return np.sum((n1 + n0) * (cases0 / n0 - cases1 / n1)) / np.sum(n1 + n0)
