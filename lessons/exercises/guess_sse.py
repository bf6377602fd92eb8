"""The SSE of one guess for every value."""

import numpy as np


def guess_sse(y, guess):
    residuals = y - guess
    squares = residuals**2
    return squares.sum()


def starter(y, guess):
    # 1. Find the residuals.
    # 2. Square them.
    # 3. Add the squares.
    return ...


def example():
    return [6, 8, 14, 16], 8.0


CASES = [
    ([6, 8, 14, 16], 11.0),
    ([2, 3, 7], 10.0),
    ([0.5, -1.5, 4, 2, 9], 1.5),
]


def random_case(rng):
    return rng.integers(-20, 40, rng.integers(1, 9)), rng.integers(-20, 60) / 2


HINTS = [
    "y - guess takes the guess away from every value in y. Those are the residuals.",
    "Two stars make a power, so residuals ** 2 squares each residual.",
    "squares.sum() adds the squares up. Write that after the word return.",
]


def mistake_no_square(y, guess):
    """No square.

    You added the residuals themselves, so the misses above and below cancel. Square them first.
    """
    return np.sum(y - guess)


def mistake_doubled(y, guess):
    """Doubled, not squared.

    One star multiplies. To square, write two: ** 2.
    """
    return np.sum((y - guess) * 2)


def mistake_no_brackets(y, guess):
    """Only the guess was squared.

    Python squares before it subtracts. Find the residuals first, or bracket the subtraction.
    """
    return np.sum(y - guess**2)


def mistake_sum_then_square(y, guess):
    """Added, then squared.

    The misses cancelled before you squared them. Square each residual, and then add.
    """
    return np.sum(y - guess) ** 2


def mistake_no_sum(y, guess):
    """No sum.

    These are the right squares. Add them up into one number with .sum().
    """
    return (y - guess) ** 2


def mistake_mean(y, guess):
    """Mean for sum.

    You found the average square. The SSE is the total, so use .sum().
    """
    return np.mean((y - guess) ** 2)


def mistake_guess_unused(y, guess):
    """The guess was not used.

    You measured from the mean of y. Subtract the guess that the function is given, good or bad.
    """
    return np.sum((y - y.mean()) ** 2)
