"""Predictions from the least-squares line, drawn over the lesson's data, x and y."""

from intercept import intercept
from slope import slope


def best_fit_line(x, y, x_new):
    return intercept(x, y) + slope(x, y) * x_new


def starter(x, y, x_new):
    # Fit to x and y, using your slope and intercept.
    # Return a prediction for each value in x_new.
    return ...


def example(x, y):
    return x, y, [x.min(), x.max()]


DRAW_LINE = True

CASES = [
    ([1, 2, 3], [2, 3, 7], [4, 10, 0]),
    ([1, 3, 5], [9, 4, 2], [2]),
    ([2, -1.5, 6, 0.5, 2], [0.5, 4, 3, -2, 7], [8, -2.5, 8, 1, 0.25]),
]


def random_case(rng):
    x, y = rng.integers(-12, 30, (2, rng.integers(2, 8)))
    return x / 2, y, rng.integers(-20, 40, rng.integers(1, 5)) / 2


HINTS = [
    "Call slope(x, y) and intercept(x, y). Keep them under other names, such as b and a.",
    "A prediction is the intercept plus the slope times the x value.",
    "x_new is an array, so a + b * x_new makes every prediction at once.",
]


def mistake_old_x(x, y, x_new):
    """Predicted at x, not x_new.

    x and y are for fitting the line. The predictions are wanted at x_new.
    """
    return intercept(x, y) + slope(x, y) * x


def mistake_no_intercept(x, y, x_new):
    """No intercept.

    Your line has the right tilt, but it goes through the origin. Add the intercept.
    """
    return slope(x, y) * x_new


def mistake_roles_swapped(x, y, x_new):
    """Slope and intercept swapped.

    The slope multiplies x_new, and the intercept is added.
    """
    return slope(x, y) + intercept(x, y) * x_new


def mistake_subtracted(x, y, x_new):
    """Intercept subtracted.

    The intercept carries its own sign, so add it, even when it is negative.
    """
    return slope(x, y) * x_new - intercept(x, y)


def mistake_arguments_swapped(x, y, x_new):
    """Arguments swapped.

    This line predicts x from y. Call slope and intercept with x first.
    """
    return intercept(y, x) + slope(y, x) * x_new


def mistake_sorted(x, y, x_new):
    """Predictions out of order.

    These are the right values, but for x_new sorted. Each prediction must stay in the place of its
    own x value, so don't sort.
    """
    return intercept(x, y) + slope(x, y) * x_new[x_new.argsort()]
