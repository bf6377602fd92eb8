"""The cross-validated SSE of the best-fit line, on folds that are already dealt."""

import numpy as np


def k_fold_sse(x, y, fold):
    sse = 0
    for number in np.unique(fold):
        test = fold == number
        b, a = np.polyfit(x[~test], y[~test], 1)
        sse += np.sum((y[test] - (a + b * x[test])) ** 2)
    return sse


def starter(x, y, fold):
    sse = 0
    for number in np.unique(fold):
        test = fold == number
        # Fit a line to the other rows.
        # Use it to predict x[test].
        guesses = ...
        sse += np.sum((y[test] - guesses) ** 2)
    return sse


def example():
    return [1, 3, 5, 7], [6, 8, 14, 16], [1, 2, 1, 2]


CASES = [
    ([1, 2, 4, 5, 7, 8], [3, 7, 6, 12, 11, 19], [1, 2, 3, 1, 2, 3]),
    ([0, 1, 2, 4, 6, 7, 9], [9, 8.5, 5, 6, 1, 2.5, -3], [2, 1, 3, 1, 2, 3, 1]),
]


def random_case(rng):
    folds = rng.integers(2, 6)
    n = 2 * folds + rng.integers(2)
    # No x comes twice, so the rows outside any fold give a line.
    x = rng.choice(np.arange(-6, 20), n, replace=False) / 2
    return x, rng.integers(-9, 30, n) / 2, rng.permutation(n) % folds + 1


HINTS = [
    "test is True for the held-out rows, and ~test is True for the others.",
    "Give np.polyfit x[~test] and y[~test], to fit the line without the fold.",
    "The guesses for the held-out rows are a + b * x[test].",
]


def mistake_fitted_to_all(x, y, fold):
    """Nothing was held out.

    This is the training SSE. Fit each line only to the rows outside its fold.
    """
    b, a = np.polyfit(x, y, 1)
    return np.sum((y - (a + b * x)) ** 2)


def mistake_fitted_to_fold(x, y, fold):
    """Fitted to the fold itself.

    The line has seen the rows that it is tested on. Fit it to all the others.
    """
    sse = 0
    for number in np.unique(fold):
        test = fold == number
        b, a = np.polyfit(x[test], y[test], 1)
        sse += np.sum((y[test] - (a + b * x[test])) ** 2)
    return sse


def mistake_swapped(x, y, fold):
    """Slope and intercept swapped.

    np.polyfit returns the slope first, and the intercept second.
    """
    sse = 0
    for number in np.unique(fold):
        test = fold == number
        a, b = np.polyfit(x[~test], y[~test], 1)
        sse += np.sum((y[test] - (a + b * x[test])) ** 2)
    return sse


def mistake_last_fold(x, y, fold):
    """Only the last fold.

    This is the SSE of the last fold alone. Add each fold's to sse with +=, inside the loop.
    """
    test = fold == fold.max()
    b, a = np.polyfit(x[~test], y[~test], 1)
    return np.sum((y[test] - (a + b * x[test])) ** 2)


def mistake_first_fold(x, y, fold):
    """Only the first fold.

    This is the SSE of the first fold alone. Go through every fold before you return.
    """
    test = fold == fold.min()
    b, a = np.polyfit(x[~test], y[~test], 1)
    return np.sum((y[test] - (a + b * x[test])) ** 2)
