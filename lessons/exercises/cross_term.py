"""The cross term, by which the explained and residual sums miss the total."""

import numpy as np


def cross_term(y_real, y_predicted):
    residuals = y_real - y_predicted
    gaps = y_predicted - np.mean(y_real)
    return 2 * np.sum(residuals * gaps)


def starter(y_real, y_predicted):
    # Find the residuals.
    # Find each prediction minus the mean.
    # Multiply, add up, and double.
    return ...


def example():
    return [6, 8, 14, 16], [8.6, 12.2, 15.8, 19.4]


CASES = [
    ([2, 4, 9], [4, 6, 7]),
    ([6, 8, 14, 16], [7, 7, 15, 15]),
    ([0.5, -1.5, 2, 4, 10], [1, 1, -0.5, 4.25, 7]),
]


def random_case(rng):
    real = rng.integers(-20, 40, rng.integers(2, 9))
    return real, real + rng.integers(-30, 31, len(real)) / 2


HINTS = [
    "The first bracket is y_real - y_predicted, an array with one residual for each row.",
    "The second is y_predicted - np.mean(y_real). The mean is that of the real values.",
    "Multiply the two arrays with *, put the result inside np.sum(...), and double it.",
]


def mistake_not_doubled(y_real, y_predicted):
    """Not doubled.

    This is the sum of the products. Squaring a sum gives each product twice, so double it.
    """
    return np.sum((y_real - y_predicted) * (y_predicted - np.mean(y_real)))


def mistake_sign(y_real, y_predicted):
    """A subtraction is backwards.

    The size is right, and the sign is wrong. Nothing is squared here, so the order matters: real
    minus predicted, and predicted minus mean.
    """
    return 2 * np.sum((y_predicted - y_real) * (y_predicted - np.mean(y_real)))


def mistake_mean_of_predictions(y_real, y_predicted):
    """The mean of the predictions.

    Measure the predictions from the mean of the real values, which is the guess to beat.
    """
    return 2 * np.sum((y_real - y_predicted) * (y_predicted - np.mean(y_predicted)))


def mistake_total_gap(y_real, y_predicted):
    """The wrong gap.

    Your second bracket measures the real values from the mean. It should measure the predictions.
    """
    return 2 * np.sum((y_real - y_predicted) * (y_real - np.mean(y_real)))


def mistake_sums_first(y_real, y_predicted):
    """Added before multiplying.

    You multiplied two totals. Multiply row by row, and then add the products with one np.sum.
    """
    return 2 * np.sum(y_real - y_predicted) * np.sum(y_predicted - np.mean(y_real))


def mistake_squared(y_real, y_predicted):
    """Squared, not doubled.

    Two stars make a power. To double the sum, use one: 2 * total.
    """
    return np.sum((y_real - y_predicted) * (y_predicted - np.mean(y_real))) ** 2


def mistake_no_sum(y_real, y_predicted):
    """No sum.

    You have a doubled product for each row. Add them up into one number.
    """
    return 2 * (y_real - y_predicted) * (y_predicted - np.mean(y_real))
