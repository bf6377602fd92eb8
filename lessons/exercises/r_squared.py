"""R², built on the student's own sq_err."""

import numpy as np
from sq_err import sq_err


def r_squared(y_real, y_predicted):
    y_mean = np.mean(y_real)
    # The mean, once for each row.
    means = np.full(len(y_real), y_mean)
    ss_res = sq_err(y_real, y_predicted)
    ss_tot = sq_err(y_real, means)
    return 1 - ss_res / ss_tot


def starter(y_real, y_predicted):
    # Find the mean of the real values.
    # Get SS_RES from your sq_err.
    # Get SS_TOT from sq_err and the mean.
    return ...


def example():
    return [1, 3, 5, 7], [1, 5, 5, 10]


CASES = [
    ([2, 4, 9], [3, 6, 7]),
    ([1, 2, 3], [3, 2, 1]),
    ([0.5, -1.5, 2, 4, 10], [1, 1, -0.5, 4.25, 7]),
    ([4, 8, 6], [4, 8, 6]),
]


def random_case(rng):
    real = rng.integers(-20, 40, rng.integers(3, 9))
    return real, real * rng.choice([-1, 1, 1]) + rng.integers(-30, 31, len(real)) / 2


HINTS = [
    "SS_RES is how far the predictions miss: sq_err(y_real, y_predicted).",
    "SS_TOT is how far you would miss by guessing np.mean(y_real) for every row. If your sq_err "
    "uses a loop, it needs that guess as an array: np.full(len(y_real), guess).",
    "R² is the share of SS_TOT that the predictions remove: 1 - ss_res / ss_tot.",
]


def mistake_swapped(y_real, y_predicted):
    """Arguments swapped.

    Your SS_TOT measures the predictions about their own mean. It should measure the real values
    about theirs. The real values are the first argument.
    """
    return 1 - sq_err(y_predicted, y_real) / sq_err(y_predicted, np.mean(y_predicted))


def mistake_explained_share(y_real, y_predicted):
    """SS_EXP / SS_TOT.

    That ratio equals R² only in special cases, such as a least-squares line on the rows it was
    fitted to. For any predictions at all, work from SS_RES.
    """
    return sq_err(y_predicted, np.mean(y_real)) / sq_err(y_real, np.mean(y_real))


def mistake_explained_for_residual(y_real, y_predicted):
    """SS_EXP in place of SS_RES.

    The top of your fraction compares the predictions with the mean. Compare them with the real
    values.
    """
    return 1 - sq_err(y_predicted, np.mean(y_real)) / sq_err(y_real, np.mean(y_real))


def mistake_correlation(y_real, y_predicted):
    """Squared correlation.

    Correlation asks only whether the two rise and fall together, so it forgives predictions that
    are all too high. R² counts each miss, through SS_RES.
    """
    return np.corrcoef(y_real, y_predicted)[0, 1] ** 2


def mistake_mean_of_predictions(y_real, y_predicted):
    """The mean of the predictions.

    Your SS_TOT is taken about the mean of y_predicted. The guess to beat is the mean of the real
    values, which doesn't depend on the model.
    """
    return 1 - sq_err(y_real, y_predicted) / sq_err(y_real, np.mean(y_predicted))


def mistake_predictions_in_total(y_real, y_predicted):
    """Divided by SS_EXP.

    The bottom of your fraction compares the predictions with the mean. SS_TOT compares the real
    values with the mean.
    """
    return 1 - sq_err(y_real, y_predicted) / sq_err(y_predicted, np.mean(y_real))


def mistake_share_left(y_real, y_predicted):
    """Not subtracted from one.

    Your fraction is the share of the error that is left. R² is the share that is gone, so take
    yours away from one.
    """
    return sq_err(y_real, y_predicted) / sq_err(y_real, np.mean(y_real))


def mistake_upside_down(y_real, y_predicted):
    """Fraction upside down.

    SS_RES goes on top, and SS_TOT below.
    """
    return 1 - sq_err(y_real, np.mean(y_real)) / sq_err(y_real, y_predicted)


def mistake_variance(y_real, y_predicted):
    """Mean for sum.

    Your SS_TOT is a variance: a mean of squares. SS_RES is a sum, so SS_TOT must be a sum too.
    """
    return 1 - sq_err(y_real, y_predicted) / np.var(y_real)


def mistake_clipped(y_real, y_predicted):
    """Clipped at zero.

    R² can be negative: that says the predictions do worse than guessing the mean. Let it.
    """
    return max(0, 1 - sq_err(y_real, y_predicted) / sq_err(y_real, np.mean(y_real)))
