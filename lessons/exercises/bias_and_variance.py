"""The bias and the variance of a prediction, over several samples."""

import numpy as np


def bias_and_variance(predictions, true_mean):
    usual = np.mean(predictions)
    bias = usual - true_mean
    variance = np.mean((predictions - usual) ** 2)
    return bias, variance


def starter(predictions, true_mean):
    usual = np.mean(predictions)
    bias = usual - ...
    variance = ...
    return bias, variance


def example():
    return [18, 14, 14, 14], 16.0


CASES = [([19, 13, 19, 13], 16.0), ([2, 5, 11], 3.5), ([-4, 0.5, -1, 3, -6], 2.0)]


def random_case(rng):
    return rng.integers(-20, 30, rng.integers(2, 8)) / 2, rng.integers(-20, 20) / 2


HINTS = [
    "The bias is the mean prediction minus the true mean.",
    "The variance doesn't use the true mean. Measure each prediction's distance from usual.",
    "Square those distances and take their mean, or let np.var do both.",
]


def mistake_about_the_truth(predictions, true_mean):
    """Distances from the true mean.

    That mixes the squared bias into the variance. Measure from the predictions' own mean.
    """
    return np.mean(predictions) - true_mean, np.mean((predictions - true_mean) ** 2)


def mistake_turned_round(predictions, true_mean):
    """The bias has the wrong sign.

    A method that predicts too much has a positive bias. Subtract the true mean.
    """
    return true_mean - np.mean(predictions), np.var(predictions)


def mistake_squared_bias(predictions, true_mean):
    """The squared bias.

    Return the bias itself. It is squared only when the parts are added up.
    """
    return (np.mean(predictions) - true_mean) ** 2, np.var(predictions)


def mistake_one_fewer(predictions, true_mean):
    """Divided by one fewer.

    These samples stand for all that could be drawn, so divide by their number.
    """
    return np.mean(predictions) - true_mean, np.var(predictions, ddof=1)


def mistake_root(predictions, true_mean):
    """The standard deviation.

    The variance is a mean of squares. Take no root.
    """
    return np.mean(predictions) - true_mean, np.std(predictions)
