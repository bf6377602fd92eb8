"""The log-likelihood of a logistic curve."""

import numpy as np


def log_likelihood(a, b, x, classes):
    eta = a + b * x
    yes = 1 / (1 + np.exp(-eta))
    no = 1 / (1 + np.exp(eta))  # equals 1 - yes
    q = np.where(classes == 1, yes, no)
    return np.sum(np.log(q))


def starter(a, b, x, classes):
    eta = ...
    p = 1 / (1 + np.exp(-eta))
    # where(test, if so, if not)
    q = np.where(classes == 1, p, ...)
    # Make this the log-likelihood:
    return np.prod(q)


def example():
    return -3.0, 1.0, [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]


CASES = [(0.5, -1.0, [-1, 0, 2], [1, 1, 0]), (-1.0, 0.25, [0, 2, 4, 10], [0, 1, 0, 0])]


def random_case(rng):
    n = rng.integers(2, 7)
    a, b = rng.integers(-6, 7) / 2, rng.integers(-6, 7) / 4
    return a, b, rng.integers(-8, 12, n) / 2, rng.integers(0, 2, n)


HINTS = [
    "eta holds the log odds, which lie on the line with intercept a and slope b.",
    "A row of class 1 was given the probability p. A row of class 0 was given what is left.",
    "Take np.log of q, and add with np.sum.",
]


def mistake_ignores_classes(a, b, x, classes):
    """Every row counts as a yes.

    A row of class 0 was given one minus the curve's probability.
    """
    return -np.sum(np.log(1 + np.exp(-(a + b * x))))


def mistake_swapped(a, b, x, classes):
    """The two classes are swapped.

    Check the minus sign in the curve, and which class takes the curve's own probability.
    """
    p = 1 / (1 + np.exp(-(a + b * x)))
    return np.sum(np.log(np.where(classes == 1, 1 - p, p)))


def mistake_no_logarithm(a, b, x, classes):
    """The likelihood itself.

    Take the logarithm of each probability, and add those.
    """
    p = 1 / (1 + np.exp(-(a + b * x)))
    return np.prod(np.where(classes == 1, p, 1 - p))


def mistake_log_loss(a, b, x, classes):
    """The log loss.

    The log-likelihood is a sum, and keeps its minus sign.
    """
    p = 1 / (1 + np.exp(-(a + b * x)))
    return -np.mean(np.log(np.where(classes == 1, p, 1 - p)))
