"""The depth whose predictions have the highest validation R²."""

import numpy as np


def pick_depth(depths, y_valid, guesses):
    scores = []
    for row in guesses:
        misses = y_valid - row
        scores.append(np.sum(misses**2))
    return depths[np.argmin(scores)]


def starter(depths, y_valid, guesses):
    # Score each row of guesses against y_valid.
    # Return the depth that scores best.
    return ...


def example():
    return [1, 3, 9], [6, 10, 12, 16], [[9, 9, 13, 13], [7, 9, 13, 15], [2, 10, 12, 20]]


CASES = [
    ([2, 4, 6], [1, 3, 5, 7], [[3, 3, 5, 5], [11, 13, 15, 17], [-2, 2, 6, 10]]),
    ([1, 2, 5, 8], [2, 4, 9], [[8, 4, 3], [4, 6, 11], [1, 8, 6], [3, 3, 8]]),
    ([3, 5, 7], [1, 2, 3], [[6, 2, 0], [3, 2, 1], [9, 1, 5]]),
]


def random_case(rng):
    trees, rows = rng.integers(2, 6), rng.integers(3, 6)
    depths = rng.choice(np.arange(1, 13), trees, replace=False)
    y_valid = rng.integers(-9, 15, rows)
    misses = rng.integers(-7, 8, (trees, rows))
    best, second = np.sort(np.sum(misses**2, axis=1))[:2]
    # A close contest shows up a wrong score. A tie would have two right answers.
    is_close = best < second < 1.3 * best
    unit = rng.choice([1, 1, 10])
    guesses = (y_valid + misses) / unit
    return (depths, y_valid / unit, guesses) if is_close and np.ptp(y_valid) else None


HINTS = [
    "Start with an empty list, scores = []. Then loop: for row in guesses.",
    "Inside the loop, square the misses y_valid - row, add them up, and append that to scores.",
    "The lowest sum has the highest R², and np.argmin(scores) is its position. "
    "Look up that position in depths.",
]


def mistake_position(depths, y_valid, guesses):
    """A position for a depth.

    np.argmin says where the best score stands in the list. Return the depth at that position.
    """
    return np.argmin([np.sum((y_valid - row) ** 2) for row in guesses])


def mistake_counted_depths(depths, y_valid, guesses):
    """Depths counted, not looked up.

    The list of depths may skip some, so adding one to the position won't do. Look in depths.
    """
    return np.argmin([np.sum((y_valid - row) ** 2) for row in guesses]) + 1


def mistake_score(depths, y_valid, guesses):
    """The score for the depth.

    That is the lowest squared error. Return the depth of the tree that earned it.
    """
    return min(np.sum((y_valid - row) ** 2) for row in guesses)


def mistake_worst(depths, y_valid, guesses):
    """The worst tree.

    You want the highest R², and that goes with the lowest squared error.
    """
    return depths[np.argmax([np.sum((y_valid - row) ** 2) for row in guesses])]


def mistake_absolute(depths, y_valid, guesses):
    """Misses not squared.

    You ranked the trees by the sizes of their misses. R² goes by the squares, in which one large
    miss counts for more than several small ones.
    """
    return depths[np.argmin(np.abs(y_valid - guesses).sum(axis=1))]


def mistake_own_spread(depths, y_valid, guesses):
    """Divided by the spread of the predictions.

    That rewards wild predictions. The total comes from the real values, so all the trees share it.
    """
    return depths[np.argmin([np.sum((y_valid - row) ** 2) / np.var(row) for row in guesses])]


def mistake_correlation(depths, y_valid, guesses):
    """Squared correlation for R².

    Correlation forgives predictions that are shifted or stretched. Add up the squared misses.
    """
    return depths[np.argmax([np.corrcoef(y_valid, row)[0, 1] ** 2 for row in guesses])]


def mistake_sign_lost(depths, y_valid, guesses):
    """The sign was dropped.

    A large negative R² is a very bad score. Compare the scores as they are.
    """
    shares = np.mean((y_valid - guesses) ** 2, axis=1) / np.var(y_valid)
    return depths[np.argmax(np.abs(1 - shares))]
