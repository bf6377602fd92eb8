"""R² on rows that the line has never seen. The lesson gives the four arrays."""

import numpy as np
from best_fit_line import best_fit_line


def held_out_r_squared(x_train, y_train, x_test, y_test):
    misses = y_test - best_fit_line(x_train, y_train, x_test)
    # Guessing the mean has an MSE of np.var(y_test).
    gain = np.var(y_test) - np.mean(misses**2)
    return gain / np.var(y_test)


def starter(x_train, y_train, x_test, y_test):
    # Fit your best_fit_line to the training rows.
    # Predict the test rows, and return their R².
    return ...


def example(x_train, y_train, x_test, y_test):
    return x_train, y_train, x_test, y_test


CASES = [
    ([1, 2, 3], [2, 3, 7], [0, 4, 6], [1, 8, 12]),
    ([1, 2, 3, 4], [1, 3, 2, 6], [1, 3, 5], [6, 5, 1]),
    ([-1.5, 0.5, 2, 3], [4, -2, 0.5, 7], [0, 1, 6, 8], [1, 3, 4.5, 9]),
]


def random_case(rng):
    x_train, y_train = rng.integers(-12, 30, (2, rng.integers(3, 7)))
    x_test, y_test = rng.integers(-12, 30, (2, rng.integers(3, 6)))
    tilt = rng.integers(-3, 4)
    return x_train / 2, y_train + tilt * x_train, x_test / 2, y_test + tilt * x_test


HINTS = [
    "best_fit_line(x_train, y_train, x_test) fits to the training rows and predicts the test rows.",
    "From there on you need only y_test and those predictions.",
    "Score them as you did in the R² lab, with y_test as the real values.",
]


def mistake_fitted_to_test(x_train, y_train, x_test, y_test):
    """Fitted on the test rows.

    Your line saw the answers that it is marked on, so the score flatters it. Fit to the training
    rows only. (A squared correlation on the test rows comes to this same number.)
    """
    predicted = best_fit_line(x_test, y_test, x_test)
    return 1 - np.mean((y_test - predicted) ** 2) / np.var(y_test)


def mistake_fitted_to_all(x_train, y_train, x_test, y_test):
    """Fitted on all the rows.

    The test rows helped to choose your line, so they are no longer held out. Fit to the training
    rows only.
    """
    predicted = best_fit_line(np.append(x_train, x_test), np.append(y_train, y_test), x_test)
    return 1 - np.mean((y_test - predicted) ** 2) / np.var(y_test)


def mistake_scored_training(x_train, y_train, x_test, y_test):
    """Scored the training rows.

    This is the training R². Keep the same line, but predict at x_test and compare with y_test.
    """
    predicted = best_fit_line(x_train, y_train, x_train)
    return 1 - np.mean((y_train - predicted) ** 2) / np.var(y_train)


def mistake_training_mean(x_train, y_train, x_test, y_test):
    """The training mean in SS_TOT.

    Some books do define it that way. This course, like scikit-learn, takes SS_TOT about the mean
    of the rows being scored, which are the test rows.
    """
    predicted = best_fit_line(x_train, y_train, x_test)
    return 1 - np.sum((y_test - predicted) ** 2) / np.sum((y_test - np.mean(y_train)) ** 2)


def mistake_training_total(x_train, y_train, x_test, y_test):
    """SS_TOT from the training rows.

    Your two sums run over different rows. Take both over the test rows.
    """
    predicted = best_fit_line(x_train, y_train, x_test)
    return 1 - np.sum((y_test - predicted) ** 2) / np.sum((y_train - np.mean(y_train)) ** 2)


def mistake_swapped(x_train, y_train, x_test, y_test):
    """Arguments swapped.

    Your SS_TOT measures the spread of the predictions. It should measure the spread of y_test.
    """
    predicted = best_fit_line(x_train, y_train, x_test)
    return 1 - np.mean((y_test - predicted) ** 2) / np.var(predicted)


def mistake_mean_of_predictions(x_train, y_train, x_test, y_test):
    """The mean of the predictions.

    Take SS_TOT about the mean of the real values, y_test.
    """
    predicted = best_fit_line(x_train, y_train, x_test)
    return 1 - np.sum((y_test - predicted) ** 2) / np.sum((y_test - np.mean(predicted)) ** 2)


def mistake_explained_share(x_train, y_train, x_test, y_test):
    """SS_EXP / SS_TOT.

    That ratio equals R² only on the rows that the line was fitted to. On held-out rows, work
    from the residuals.
    """
    predicted = best_fit_line(x_train, y_train, x_test)
    return np.mean((predicted - np.mean(y_test)) ** 2) / np.var(y_test)


def mistake_share_left(x_train, y_train, x_test, y_test):
    """Not subtracted from one.

    Your fraction is the share of the error that is left. Take it away from one.
    """
    predicted = best_fit_line(x_train, y_train, x_test)
    return np.mean((y_test - predicted) ** 2) / np.var(y_test)
