"""The sum of squared differences between two arrays."""

import numpy as np


def sq_err(y_a, y_b):
    differences = y_a - y_b
    return np.sum(differences**2)


def starter(y_a, y_b):
    # y_a and y_b are numpy arrays.
    # Subtract, square, then add up.
    return ...


def example():
    return [1, 3, 5, 7], [1, 4, 5, 8]


CASES = [
    ([2, 9, 4], [5, 7, 8]),
    ([0.5, -1.5, 2, 4, 10], [1, 1, -0.5, 4.25, 7]),
    ([3, 6], [3, 6]),
    ([16], [0]),
]


def random_case(rng):
    real = rng.integers(-20, 40, rng.integers(1, 9))
    return real, real + rng.integers(-30, 31, len(real)) / 2


HINTS = [
    "y_a - y_b subtracts pair by pair, and gives an array of differences.",
    "An array ** 2 squares each of its values. Put brackets round the subtraction first.",
    "np.sum(...) adds an array up into one number. Return that number.",
]


def mistake_no_square(y_a, y_b):
    """No square.

    You added the differences without squaring them, so a miss above cancels a miss below.
    Square each difference first.
    """
    return np.sum(y_a - y_b)


def mistake_no_square_reversed(y_a, y_b):
    """No square.

    You added the differences without squaring them, so a miss above cancels a miss below.
    Square each difference first.
    """
    return np.sum(y_b - y_a)


def mistake_absolute(y_a, y_b):
    """No square.

    Absolute values do remove the signs, but this sum is of squares, so that big misses count for
    more. Square each difference instead.
    """
    return np.sum(np.abs(y_a - y_b))


def mistake_mean(y_a, y_b):
    """Mean for sum.

    You averaged the squares, which gives the mean squared error. Add them up, and don't divide.
    """
    return np.mean((y_a - y_b) ** 2)


def mistake_sum_then_square(y_a, y_b):
    """Sum then square.

    You added the differences and then squared the total, so they cancelled first. Square each
    one, then add: the ** 2 belongs inside the sum.
    """
    return np.sum(y_a - y_b) ** 2


def mistake_square_then_subtract(y_a, y_b):
    """Squared before subtracting.

    You took a difference of squares. Subtract first, then square what is left.
    """
    return np.sum(y_a**2 - y_b**2)


def mistake_no_brackets(y_a, y_b):
    """Missing brackets.

    Python does ** before it subtracts, so only y_b was squared. Put brackets round the difference.
    """
    return np.sum(y_a - y_b**2)


def mistake_doubled(y_a, y_b):
    """Doubled, not squared.

    One star multiplies. A power takes two: ** 2.
    """
    return np.sum((y_a - y_b) * 2)


def mistake_no_sum(y_a, y_b):
    """No sum.

    These are the right squares. Now add them up into one number.
    """
    return (y_a - y_b) ** 2


def mistake_root(y_a, y_b):
    """An extra square root.

    You had the answer, then took its root. Return the sum of squares itself.
    """
    return np.sqrt(np.sum((y_a - y_b) ** 2))


def mistake_first_pair(y_a, y_b):
    """Only the first pair.

    Only the first square was counted. If return is inside your loop, move it out, after the loop.
    """
    return (y_a[0] - y_b[0]) ** 2


def mistake_last_pair(y_a, y_b):
    """Only the last pair.

    Only the last square was counted. In a loop, add to the total with += instead of replacing it.
    """
    return (y_a[-1] - y_b[-1]) ** 2
