"""The area under the ROC curve, by counting pairs."""

import numpy as np


def pair_auc(classes, p):
    positives = p[classes == 1]
    negatives = p[classes == 0]
    wins = 0
    for each in positives:
        wins += np.sum(negatives < each)
        wins += np.sum(negatives == each) / 2
    return wins / (len(positives) * len(negatives))


def starter(classes, p):
    positives = p[classes == 1]
    negatives = p[classes == 0]
    wins = 0
    for each in positives:
        # Allow for ties too.
        wins += np.sum(negatives < each)
    return wins / ...


def example():
    return [1, 1, 0, 1, 0, 1, 0, 0, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.5, 0.3, 0.3, 0.2, 0.2, 0.1]


CASES = [
    ([0, 1, 0, 1, 0], [0.2, 0.9, 0.4, 0.3, 0.1]),
    ([1, 0, 0], [0.5, 0.5, 0.5]),
    ([1, 0, 1, 0, 1], [0.1, 0.8, 0.4, 0.4, 0.4]),
]


def random_case(rng):
    n = rng.integers(3, 9)
    classes = rng.integers(0, 2, n)
    return (classes, rng.integers(1, 10, n) / 10) if np.ptp(classes) else None


HINTS = [
    "np.sum(negatives == each) counts the ties. Add half of that to wins, inside the loop.",
    "Every positive row is paired with every negative row, so multiply their numbers.",
    "The divisor is (len(positives) * len(negatives)). Keep the brackets.",
]


def mistake_ties_lose(classes, p):
    """Ties count for nothing.

    A pair with equal probabilities counts as half a win.
    """
    return np.mean(p[classes == 1][:, None] > p[classes == 0])


def mistake_ties_win(classes, p):
    """Ties count in full.

    A pair with equal probabilities counts as only half a win.
    """
    return np.mean(p[classes == 1][:, None] >= p[classes == 0])


def mistake_turned_round(classes, p):
    """The pairs in the wrong order.

    Count the pairs in which the positive row has the higher probability.
    """
    return np.mean(1 - np.sign(p[classes == 1][:, None] - p[classes == 0])) / 2


def mistake_rows_for_pairs(classes, p):
    """Divided by the number of rows.

    Divide by the number of pairs: the positive rows times the negative rows.
    """
    return np.sum(1 + np.sign(p[classes == 1][:, None] - p[classes == 0])) / 2 / len(p)
