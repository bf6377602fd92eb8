"""The threshold with the lowest SSE on one feature. No case has a tie for first place."""

import numpy as np
from node_sse import node_sse


def best_split(x, y):
    values = np.unique(x)
    midpoints = (values[:-1] + values[1:]) / 2
    scores = []
    for at in midpoints:
        left = node_sse(y[x > at])
        right = node_sse(y[x <= at])
        scores.append(left + right)
    return midpoints[np.argmin(scores)]


def starter(x, y):
    # np.unique(x) sorts and drops repeats.
    # Find the midpoint of each gap.
    # Add node_sse of its two sides.
    # Return the best midpoint.
    return ...


def example():
    return [1, 3, 5, 7], [6, 8, 16, 30]


CASES = [
    ([6, 1, 10, 3, 3], [16, 4, 20, 6, 8]),
    ([2, 9, 4, 5], [20, 3, 6, 4]),
    ([0.5, -2, 8, 3, 1, 4], [4, 5.5, -3, 6, 2, -1]),
]


def random_case(rng):
    n = rng.integers(4, 12)
    x, y = rng.integers(-10, 10, n) / 2, rng.integers(-15, 25, n) / rng.choice([1, 10])
    scores = sorted(node_sse(y[x > at]) + node_sse(y[x <= at]) for at in np.unique(x)[:-1])
    # A tie would have two right answers.
    return (x, y) if len(scores) > 1 and scores[1] - scores[0] > 0.001 else None


HINTS = [
    "values[:-1] is every value but the last, and values[1:] is every value but the first. "
    "Add the two and halve them to get the midpoints.",
    "For a midpoint at, one side is y[x > at] and the other is y[x <= at]. "
    "List the sum of their node_sse for each midpoint.",
    "np.argmin(scores) is the position of the lowest score. Return the midpoint in that position.",
]


def mistake_the_sse(x, y):
    """The SSE for the threshold.

    You found the lowest SSE. Return the threshold that gives it.
    """
    values = np.unique(x)
    return min(node_sse(y[x > at]) + node_sse(y[x <= at]) for at in values[:-1])


def mistake_the_position(x, y):
    """The position for the threshold.

    np.argmin says where in the list the lowest score is. Look up the midpoint in that position.
    """
    values = np.unique(x)
    return np.argmin([node_sse(y[x > at]) + node_sse(y[x <= at]) for at in values[:-1]])


def mistake_highest(x, y):
    """The highest SSE.

    The SSE is the error that remains, so the best split has the lowest.
    """
    values = np.unique(x)
    return max(
        (values[:-1] + values[1:]) / 2, key=lambda at: node_sse(y[x > at]) + node_sse(y[x <= at])
    )


def mistake_end_of_gap(x, y):
    """The end of the gap.

    You found the right gap. Put the threshold halfway across it.
    """
    return min(np.unique(x)[:-1], key=lambda at: node_sse(y[x > at]) + node_sse(y[x <= at]))


def mistake_unsorted(x, y):
    """Midpoints of x as it came.

    Neighbours in the table need not be neighbours in size. Put the values in order first.
    """
    return min((x[:-1] + x[1:]) / 2, key=lambda at: node_sse(y[x > at]) + node_sse(y[x <= at]))


def mistake_repeats(x, y):
    """Repeated values kept.

    There is no gap between two equal values. np.unique sorts x and also drops its repeats.
    """
    values = np.sort(x)
    return min(
        (values[:-1] + values[1:]) / 2, key=lambda at: node_sse(y[x > at]) + node_sse(y[x <= at])
    )


def mistake_variances(x, y):
    """Variances for SSEs.

    A variance is divided by the size of its node, so one row would count as much as many. Score
    each side with node_sse.
    """
    values = np.unique(x)
    return min((values[:-1] + values[1:]) / 2, key=lambda at: y[x > at].var() + y[x <= at].var())


def mistake_larger_side(x, y):
    """Only the worse side.

    Both sides' errors count. Add the two SSEs together.
    """
    values = np.unique(x)
    return min(
        (values[:-1] + values[1:]) / 2, key=lambda at: max(map(node_sse, (y[x > at], y[x <= at])))
    )


def mistake_first_candidate(x, y):
    """Always the first candidate.

    You return the first midpoint, whatever y is. See that every midpoint gets a score of its own,
    and that the score counts both sides.
    """
    return np.unique(x)[:2].mean()


def mistake_last_candidate(x, y):
    """Always the last candidate.

    You return the last midpoint, whatever y is. See that the score counts both sides, and keep a
    threshold only when its score is the lowest so far.
    """
    return np.unique(x)[-2:].mean()
