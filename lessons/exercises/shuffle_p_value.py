"""A two-sided p value, from the t values of shuffled data."""

import numpy as np


def shuffle_p_value(t, shuffled):
    extreme = np.abs(shuffled) >= np.abs(t)
    return np.mean(extreme)


def starter(t, shuffled):
    # True for each shuffle that is
    # at least as far from zero as t.
    extreme = ...
    return np.mean(extreme)


def example():
    return 2.0, [0.5, -2.5, 1, -1.5, 3, 0, -0.5, 1.5]


CASES = [
    (-1.5, [0.5, -2, 1, 2.5, 3]),
    (1.0, [1, -1, 0.5, 0, -0.5]),
    (4.0, [1, -3, 2]),
]


def random_case(rng):
    return rng.integers(-12, 13) / 4, rng.integers(-12, 13, rng.integers(3, 11)) / 4


HINTS = [
    "np.abs gives the distance from zero. You need it for the shuffles, and for t.",
    "Comparing an array with a number gives True or False for each value. 'At least' is >=.",
    "The last line is done: True counts as one, so np.mean gives the share that are True.",
]


def mistake_upper_tail(t, shuffled):
    """Only the upper tail.

    A shuffle far below zero counts too. Compare distances from zero.
    """
    return np.mean(shuffled >= t)


def mistake_one_tail(t, shuffled):
    """Negative shuffles left out.

    The test is two-sided, so take each shuffle's distance from zero as well.
    """
    return np.mean(shuffled >= np.abs(t))


def mistake_signed_t(t, shuffled):
    """A negative t keeps its sign.

    Every distance is above a negative number. Take the real t's distance from zero as well.
    """
    return np.mean(np.abs(shuffled) >= t)


def mistake_no_ties(t, shuffled):
    """Ties left out.

    A shuffle that is exactly as far from zero as the real t counts too.
    """
    return np.mean(np.abs(shuffled) > np.abs(t))


def mistake_count(t, shuffled):
    """A count for a share.

    Divide by the number of shuffles.
    """
    return np.sum(np.abs(shuffled) >= np.abs(t))
