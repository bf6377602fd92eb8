"""The lasso's slope on one feature."""

import numpy as np


def lasso_slope(x, y, penalty):
    dx = x - x.mean()
    dy = y - y.mean()
    sxx = np.sum(dx**2)
    sxy = np.sum(dx * dy)
    size = max(abs(sxy) - penalty / 2, 0)
    return np.sign(sxy) * size / sxx


def starter(x, y, penalty):
    dx = x - x.mean()
    dy = y - y.mean()
    sxx = np.sum(dx**2)
    sxy = np.sum(dx * dy)
    # Shrink the size, but not past zero.
    size = abs(sxy) - ...
    return size / sxx


def example():
    return [1, 2, 3, 4, 5], [4, 6, 11, 14, 15], 40.0


CASES = [
    ([1, 2, 3, 4, 5], [4, 6, 11, 14, 15], 80.0),
    ([0, 2, 4], [9, 4, 3], 8.0),
    ([0, 2, 4], [9, 4, 3], 30.0),
    ([-1.5, 0.5, 2, 3], [4, -2, 0.5, 7], 0.0),
    ([0, 1], [0, 1], 0.5),
]


def random_case(rng):
    n = rng.integers(3, 8)
    x = rng.integers(-8, 12, n) / 2
    return (x, rng.integers(-10, 20, n), rng.integers(0, 120) / 2) if np.ptp(x) else None


HINTS = [
    "Work with the size of sxy, which is abs(sxy), and put its sign back at the end.",
    "Take half the penalty off that size. max(value, 0) stops a value from going below zero.",
    "np.sign(sxy) is 1 if sxy is positive, and -1 if it is negative. Multiply by it.",
]


def mistake_past_zero(x, y, penalty):
    """Moved past zero.

    A large penalty leaves the slope at zero. It never turns the sign round.
    """
    sxy = np.sum((x - x.mean()) * y)
    return (sxy - np.sign(sxy) * penalty / 2) / np.sum((x - x.mean()) ** 2)


def mistake_always_down(x, y, penalty):
    """Always moved down.

    A negative sum must move up, toward zero. Either way, it stops when it gets there.
    """
    return (np.sum((x - x.mean()) * y) - penalty / 2) / np.sum((x - x.mean()) ** 2)


def mistake_never_negative(x, y, penalty):
    """No negative slopes.

    A falling line should keep a negative slope until the penalty is large enough to remove it.
    """
    return max(np.sum((x - x.mean()) * y) - penalty / 2, 0) / np.sum((x - x.mean()) ** 2)


def mistake_lost_sign(x, y, penalty):
    """The sign is lost.

    The size is right. Give it the sign that the sum of the products had.
    """
    return max(abs(np.sum((x - x.mean()) * y)) - penalty / 2, 0) / np.sum((x - x.mean()) ** 2)


def mistake_whole_penalty(x, y, penalty):
    """Moved by the whole penalty.

    The sum of the products moves by only half of it.
    """
    sxy = np.sum((x - x.mean()) * y)
    return np.sign(sxy) * max(abs(sxy) - penalty, 0) / np.sum((x - x.mean()) ** 2)


def mistake_ridge(x, y, penalty):
    """Ridge's slope.

    The lasso leaves the divisor alone, and changes the sum of the products.
    """
    return np.sum((x - x.mean()) * y) / (np.sum((x - x.mean()) ** 2) + penalty)
