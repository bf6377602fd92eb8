"""The 95% interval of an odds ratio."""

import numpy as np


def odds_interval(cells):
    a, b, c, d = cells
    ratio = a * d / (b * c)
    se = np.sqrt(1 / a + 1 / b + 1 / c + 1 / d)
    margin = 1.96 * se
    low = np.log(ratio) - margin
    high = np.log(ratio) + margin
    return np.exp(low), np.exp(high)


def starter(cells):
    a, b, c, d = cells
    ratio = a * d / (b * c)
    se = ...
    margin = 1.96 * se
    low = np.log(ratio) - margin
    # Both ends, as odds ratios:
    return np.exp(low), ...


def example():
    return ([40, 10, 20, 30],)


CASES = [([5, 45, 12, 38],), ([139, 443, 230, 502],)]


def random_case(rng):
    return (rng.integers(2, 90, 4),)


HINTS = [
    "For the standard error, add one over each count, then take np.sqrt.",
    "For the high end, add the margin to the logarithm, and then undo the logarithm.",
]


def mistake_still_a_logarithm(cells):
    """The high end is still a logarithm.

    Undo the logarithm at both ends.
    """
    a, b, c, d = cells
    ratio, margin = a * d / (b * c), 1.96 * np.sqrt(np.sum(1 / cells))
    return ratio / np.exp(margin), np.log(ratio) + margin


def mistake_one_over_the_total(cells):
    """One over the total.

    Take one over each count by itself, and then add the four fractions.
    """
    a, b, c, d = cells
    ratio, margin = a * d / (b * c), 1.96 * np.sqrt(1 / np.sum(cells))
    return ratio / np.exp(margin), ratio * np.exp(margin)


def mistake_no_root(cells):
    """No square root.

    The four fractions add up to the square of the standard error.
    """
    a, b, c, d = cells
    ratio, margin = a * d / (b * c), 1.96 * np.sum(1 / cells)
    return ratio / np.exp(margin), ratio * np.exp(margin)


def mistake_margin_on_the_ratio(cells):
    """The margin is on the wrong scale.

    It belongs to the logarithm of the odds ratio, and not to the ratio itself.
    """
    a, b, c, d = cells
    ratio, margin = a * d / (b * c), 1.96 * np.sqrt(np.sum(1 / cells))
    return ratio / np.exp(margin), ratio + margin
