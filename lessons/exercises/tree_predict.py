"""What a tree on one feature predicts for one new value. No split on a case's route is a tie."""

import numpy as np
from best_split import best_split


def tree_predict(x, y, x_new, depth):
    if depth == 0 or len(np.unique(x)) == 1:
        return y.mean()
    at = best_split(x, y)
    keep = x <= at
    if x_new > at:
        keep = x > at
    return tree_predict(x[keep], y[keep], x_new, depth - 1)


def starter(x, y, x_new, depth):
    if depth == 0 or len(np.unique(x)) == 1:
        return ...  # this node is a leaf
    # Find the best threshold.
    # Keep the rows on x_new's side of it.
    # Call tree_predict on those rows.
    return ...


def example():
    return [1, 3, 5, 7], [6, 8, 16, 30], 2.5, 2


CASES = [
    ([1, 3, 5, 7], [6, 8, 16, 30], 2.5, 0),
    ([1, 3, 5, 7], [6, 8, 16, 30], 6.0, 1),
    ([1, 3, 5, 7], [6, 8, 16, 30], 50.0, 3),
    ([6, 1, 10, 3, 3], [16, 4, 20, 6, 9], 2.5, 3),
    ([9, 2, 12, 4, 5, 15, 20], [21, 3, 24, 6, 4, 31, 45], 13.0, 2),
]


def random_case(rng):
    n = rng.integers(4, 13)
    x, y = rng.integers(-10, 10, n) / 2, rng.integers(-9, 40, n) / 2
    x_new, depth = rng.integers(-22, 22) / 4, rng.integers(1, 7)
    # If a tiny change in y moves the prediction, two splits were tied.
    nudge = rng.normal(0, 1e-6, n)
    up, down = (tree_predict(x, y + each, x_new, depth) for each in (nudge, -nudge))
    return (x, y, x_new, depth) if abs(up - down) < 1e-4 else None


HINTS = [
    "A leaf predicts y.mean(). Any other node starts with at = best_split(x, y).",
    "If x_new > at, the rows to keep are keep = x > at. Otherwise they are keep = x <= at.",
    "Return tree_predict(x[keep], y[keep], x_new, depth - 1).",
]


def mistake_one_split(x, y, x_new, depth):
    """Only one split.

    The chosen side may need splitting too. Hand its rows to tree_predict, with one less depth.
    """
    if depth == 0 or len(np.unique(x)) == 1:
        return y.mean()
    at = best_split(x, y)
    return y[(x > at) == (x_new > at)].mean()


def mistake_same_depth(x, y, x_new, depth):
    """The depth never falls.

    Each split uses up a question, so the next call gets one fewer.
    """
    if depth == 0 or len(np.unique(x)) == 1:
        return y.mean()
    at = best_split(x, y)
    keep = (x > at) == (x_new > at)
    return mistake_same_depth(x[keep], y[keep], x_new, depth)


def mistake_wrong_side(x, y, x_new, depth):
    """The wrong side.

    When x_new is above the threshold, keep the rows that are above it too.
    """
    if depth == 0 or len(np.unique(x)) == 1:
        return y.mean()
    at = best_split(x, y)
    keep = (x > at) != (x_new > at)
    return mistake_wrong_side(x[keep], y[keep], x_new, depth - 1)


def mistake_equal_goes_left(x, y, x_new, depth):
    """A value on the threshold went left.

    A value that equals the threshold is not above it, so it goes with the lower rows.
    """
    if depth == 0 or len(np.unique(x)) == 1:
        return y.mean()
    at = best_split(x, y)
    keep = (x > at) == (x_new >= at)
    return mistake_equal_goes_left(x[keep], y[keep], x_new, depth - 1)


def mistake_all_rows(x, y, x_new, depth):
    """Every row reaches the leaf.

    This is the mean of all of y. Pass on only the rows on x_new's side.
    """
    return y.mean()
