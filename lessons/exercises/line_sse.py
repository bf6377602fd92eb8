"""The SSE of the line with intercept a and slope b, which need not be the best one."""

import numpy as np


def line_sse(x, y, a, b):
    predicted = a + b * x
    return np.sum((y - predicted) ** 2)


def starter(x, y, a, b):
    # Predict every row from its x.
    # Square the residuals, and add.
    return ...


def example():
    return [1, 3, 5, 7], [6, 8, 14, 16], 4.0, 2.0


CASES = [
    ([1, 3, 5, 7], [6, 8, 14, 16], 3.8, 1.8),
    ([0, 2, 5], [9, 4, 3], 8.0, -1.5),
    ([-1.5, 0.5, 2, 3, 6], [4, -2, 0.5, 7, 3], -1.0, 0.5),
]


def random_case(rng):
    x, y = rng.integers(-12, 30, (2, rng.integers(1, 9)))
    a, b = rng.integers(-12, 13, 2) / 4
    return x / 2, y, a, b


HINTS = [
    "a + b * x gives the predictions for all the rows at once.",
    "The residuals are y minus those predictions. Keep the predictions in brackets, or name them.",
    "Square the residuals with ** 2, and then add them with .sum().",
]


def mistake_swapped(x, y, a, b):
    """Slope and intercept swapped.

    Here a is the intercept and b is the slope, so it is b that multiplies x.
    """
    return np.sum((y - (b + a * x)) ** 2)


def mistake_no_intercept(x, y, a, b):
    """No intercept.

    Your line passes through the origin. Add a to every prediction.
    """
    return np.sum((y - b * x) ** 2)


def mistake_no_brackets(x, y, a, b):
    """Missing brackets.

    Only the intercept was subtracted. Put brackets round the whole prediction.
    """
    return np.sum((y - a + b * x) ** 2)


def mistake_squared_last(x, y, a, b):
    """Added before squaring.

    Residuals above and below the line have cancelled. Square each one, and then add.
    """
    return np.sum(y - (a + b * x)) ** 2


def mistake_not_squared(x, y, a, b):
    """No squares.

    This is the sum of the residuals themselves. Square each one first.
    """
    return np.sum(y - (a + b * x))


def mistake_mean(x, y, a, b):
    """Mean for sum.

    Add the squares up, and don't divide by the number of rows.
    """
    return np.mean((y - (a + b * x)) ** 2)


def mistake_shortcut(x, y, a, b):
    """The best line's SSE.

    The shortcut holds only for the best slope and its intercept. Use the a and b that are given.
    """
    dx, dy = x - x.mean(), y - y.mean()
    return np.sum(dy**2) - np.sum(dx * dy) ** 2 / np.sum(dx**2)
