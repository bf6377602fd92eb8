"""The leverage of each row, for a best-fit line on one feature."""

import numpy as np


def leverages(x):
    squares = (x - x.mean()) ** 2
    return 1 / len(x) + squares / squares.sum()


def starter(x):
    # Square each distance from the mean.
    # Find each square's share of the total.
    # Add the part that every row gets.
    return ...


def example():
    return ([1, 3, 5, 7],)


CASES = [([1, 3, 5, 7, 19],), ([2, 2, 2, 9],), ([-4, 0.5, 1, 2.5, 3, 8],)]


def random_case(rng):
    return (rng.integers(-12, 30, rng.integers(2, 7)) / 2,)


HINTS = [
    "(x - x.mean()) ** 2 squares every row's distance from the mean at once.",
    "Divide that array by its own sum to get the shares.",
    "len(x) is the number of rows. Add one over that to every share.",
]


def mistake_shares_only(x):
    """Only the shares.

    Every row also helps to set the line's height. Add one over the number of rows.
    """
    squares = (x - x.mean()) ** 2
    return squares / squares.sum()


def mistake_not_centred(x):
    """Distances from zero.

    The line turns about the mean of x. Subtract that mean before you square.
    """
    return 1 / len(x) + x**2 / np.sum(x**2)


def mistake_not_squared(x):
    """No square on top.

    Square each row's distance, just as you did in the total below it.
    """
    distances = x - x.mean()
    return 1 / len(x) + distances / np.sum(distances**2)


def mistake_variance(x):
    """Mean for sum.

    Divide by the sum of the squares. Their mean, the variance, is too small.
    """
    squares = (x - x.mean()) ** 2
    return 1 / len(x) + squares / squares.mean()
