"""The SSE of the split x > at. Each case has rows on both sides of its threshold."""

import numpy as np


def split_sse(x, y, at):
    left = y[x > at]
    right = y[x <= at]
    left_squares = (left - left.mean()) ** 2
    right_squares = (right - right.mean()) ** 2
    return left_squares.sum() + right_squares.sum()


def starter(x, y, at):
    # 1. Pick out the nodes.
    # 2. Find each one's SSE.
    # 3. Add the two.
    return ...


def example():
    return [1, 3, 5, 7], [6, 8, 14, 16], 4.0


CASES = [
    ([1, 3, 5, 7], [6, 8, 14, 16], 2.0),
    ([4, 1, 6, 2, 9], [7, 2, 12, 3, 20], 4.0),
    ([0.5, -2, 3, 0.5, 8, 1], [4, 9.5, -1, 6, 2, 3], 0.75),
]


def random_case(rng):
    x, y = rng.integers(-6, 16, (2, rng.integers(2, 9)))
    at = rng.choice(x) + rng.choice([0, 0.5])
    return (x / 2, 1.5 * y, at / 2) if at < x.max() else None


HINTS = [
    "y[x > at] keeps the values of y whose x is above the threshold. The others have x <= at.",
    "The left node's SSE is ((left - left.mean()) ** 2).sum().",
    "Do the same for the right node, with its own mean. Return the two SSEs added together.",
]


def mistake_overall_mean(x, y, at):
    """One mean for both nodes.

    Measuring from the mean of all of y gives the root's SSE, whatever the threshold. Measure each
    node from its own mean.
    """
    return np.sum((y - y.mean()) ** 2)


def mistake_left_only(x, y, at):
    """Only the left node.

    The rows at or below the threshold have errors too. Add the right node's SSE.
    """
    return np.sum((y[x > at] - y[x > at].mean()) ** 2)


def mistake_right_only(x, y, at):
    """Only the right node.

    The rows above the threshold have errors too. Add the left node's SSE.
    """
    return np.sum((y[x <= at] - y[x <= at].mean()) ** 2)


def mistake_equal_goes_left(x, y, at):
    """A row on the threshold went left.

    Only rows above the threshold go left, so a row whose x equals it goes right.
    """
    return sum(np.sum((node - node.mean()) ** 2) for node in (y[x >= at], y[x < at]))


def mistake_equal_is_lost(x, y, at):
    """A row on the threshold was lost.

    A row whose x equals the threshold is neither above it nor below it. Use <= for the right node.
    """
    return sum(np.sum((node - node.mean()) ** 2) for node in (y[x > at], y[x < at]))


def mistake_left_mean_twice(x, y, at):
    """The left mean, used twice.

    The right node was measured from the left node's mean. Give it its own.
    """
    return np.sum((y - y[x > at].mean()) ** 2)


def mistake_variances(x, y, at):
    """Mean for sum.

    np.mean and np.var divide by the size of the node. Add the squares up, and don't divide.
    """
    return np.var(y[x > at]) + np.var(y[x <= at])


def mistake_squares_of_x(x, y, at):
    """Squares of the wrong column.

    The feature x only decides which node a row is in. Take the means and the squares from y.
    """
    return sum(np.sum((node - node.mean()) ** 2) for node in (x[x > at], x[x <= at]))


def mistake_gain(x, y, at):
    """The gain.

    This is the error that the split removes. Return the error that remains in the two nodes.
    """
    remains = sum(np.sum((node - node.mean()) ** 2) for node in (y[x > at], y[x <= at]))
    return np.sum((y - y.mean()) ** 2) - remains
