"""The RMSE and the MAE of one guess for every value."""

import numpy as np


def typical_errors(y, guess):
    errors = y - guess
    rmse = np.sqrt(np.mean(errors**2))
    mae = np.mean(np.abs(errors))
    return rmse, mae


def starter(y, guess):
    # First find the errors.
    rmse = ...
    mae = ...
    return rmse, mae


def example():
    return [6, 8, 14, 16], 11.0


CASES = [
    ([6, 8, 14, 16, 56], 14.0),
    ([2, 3, 7], 10.0),
    ([0.5, -1.5, 4, 2, 9], 1.5),
]


def random_case(rng):
    return rng.integers(-20, 40, rng.integers(1, 9)), rng.integers(-20, 60) / 2


HINTS = [
    "Start with errors = y - guess.",
    "(errors ** 2).mean() is the MSE. Put it inside np.sqrt( ) for the RMSE.",
    "np.abs(errors) holds the sizes of the misses. The MAE is their mean.",
]


def mistake_no_root(y, guess):
    """No root.

    Your first answer is the MSE. Take its square root with np.sqrt.
    """
    return np.mean((y - guess) ** 2), np.mean(np.abs(y - guess))


def mistake_root_too_soon(y, guess):
    """The root came too soon.

    The root of each square is just the size of the miss, so you found the MAE twice. Take the
    mean of the squares first, and the root last.
    """
    return np.mean(np.abs(y - guess)), np.mean(np.abs(y - guess))


def mistake_root_of_sum(y, guess):
    """Sum for mean.

    You took the root of the SSE. Divide by the number of values first, or use .mean().
    """
    return np.sqrt(np.sum((y - guess) ** 2)), np.mean(np.abs(y - guess))


def mistake_signs_kept(y, guess):
    """The signs were kept.

    In your MAE, the misses above and below cancel. Use np.abs before you take the mean.
    """
    return np.sqrt(np.mean((y - guess) ** 2)), np.mean(y - guess)


def mistake_signs_dropped_late(y, guess):
    """The signs were dropped too late.

    The misses had already cancelled in the mean. Use np.abs first, and then take the mean.
    """
    return np.sqrt(np.mean((y - guess) ** 2)), np.abs(np.mean(y - guess))


def mistake_median_size(y, guess):
    """Median for mean.

    The median is the best guess for the MAE, but the MAE itself is the mean of the sizes.
    """
    return np.sqrt(np.mean((y - guess) ** 2)), np.median(np.abs(y - guess))


def mistake_swapped(y, guess):
    """The answers have changed places.

    Both are right. Return the RMSE first, and then the MAE.
    """
    return np.mean(np.abs(y - guess)), np.sqrt(np.mean((y - guess) ** 2))
