"""Each amount as a percentage of the total."""

import numpy as np


def as_percentages(amounts):
    total = np.sum(amounts)
    return 100 * amounts / total


def starter(amounts):
    total = ...
    return amounts / total


def example():
    return ([2, 3, 5],)


CASES = [([1, 3],), ([6, 0, 10, 4],), ([7, -2, 0.5],), ([-3, 1],)]


def random_case(rng):
    return (rng.integers(1, 30, rng.integers(2, 7)),)


HINTS = [
    "np.sum(amounts) adds up the array.",
    "Dividing by the total gives shares of one. Multiply by a hundred for percentages.",
]


def mistake_shares(amounts):
    """Shares of one.

    The total is right. Now multiply by a hundred, in the last line.
    """
    return amounts / np.sum(amounts)


def mistake_rows(amounts):
    """Divided by the number of rows.

    Divide by the total of the amounts.
    """
    return 100 * amounts / len(amounts)
