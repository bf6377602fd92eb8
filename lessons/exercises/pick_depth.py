"""The depth whose predictions have the highest held-out R²."""

import numpy as np
from r_squared import r_squared


def pick_depth(depths, y_test, guesses):
    scores = []
    for row in guesses:
        r2 = r_squared(y_test, row)
        scores.append(r2)
    return depths[np.argmax(scores)]


def starter(depths, y_test, guesses):
    # Score each row of guesses against y_test.
    # Return the depth that scores best.
    return ...


def example():
    return [1, 3, 9], [6, 10, 12, 16], [[9, 9, 13, 13], [7, 9, 13, 15], [2, 10, 12, 20]]


CASES = [
    ([2, 4, 6], [1, 3, 5, 7], [[3, 3, 5, 5], [11, 13, 15, 17], [-2, 2, 6, 10]]),
    ([1, 2, 5, 8], [2, 4, 9], [[8, 4, 3], [4, 6, 11], [1, 8, 6], [3, 3, 8]]),
    ([3, 5, 7], [1, 2, 3], [[6, 2, 0], [3, 2, 1], [9, 1, 5]]),
]

HINTS = [
    "Start with an empty list, scores = []. Then loop: for row in guesses.",
    "Inside the loop, append r_squared(y_test, row) to scores. The real values come first.",
    "np.argmax(scores) is the position of the highest score. Look up that position in depths.",
]


def mistake_position(depths, y_test, guesses):
    """A position for a depth.

    np.argmax says where the best score stands in the list. Return the depth at that position.
    """
    return np.argmax([r_squared(y_test, row) for row in guesses])


def mistake_counted_depths(depths, y_test, guesses):
    """Depths counted, not looked up.

    The list of depths may skip some, so adding one to the position won't do. Look in depths.
    """
    return np.argmax([r_squared(y_test, row) for row in guesses]) + 1


def mistake_score(depths, y_test, guesses):
    """The score for the depth.

    That is the best R². Return the depth of the tree that earned it.
    """
    return max(r_squared(y_test, row) for row in guesses)


def mistake_lowest(depths, y_test, guesses):
    """The lowest score.

    A low SSE is good, but with R² you want the highest.
    """
    return depths[np.argmin([r_squared(y_test, row) for row in guesses])]


def mistake_swapped(depths, y_test, guesses):
    """Arguments swapped.

    Give r_squared the real values first. The other way round, it rewards wild predictions.
    """
    return depths[np.argmax([r_squared(row, y_test) for row in guesses])]


def mistake_correlation(depths, y_test, guesses):
    """Squared correlation for R².

    Correlation forgives predictions that are shifted or stretched. Score with r_squared.
    """
    return depths[np.argmax([np.corrcoef(y_test, row)[0, 1] ** 2 for row in guesses])]


def mistake_sign_lost(depths, y_test, guesses):
    """The sign was dropped.

    A large negative R² is a very bad score. Compare the scores as they are.
    """
    return depths[np.argmax([abs(r_squared(y_test, row)) for row in guesses])]
