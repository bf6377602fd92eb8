"""The predictions of boosted stumps. No round of any case has a tie for the best split."""

import numpy as np
from stump_fit import stump_fit


def boosted_fit(x, y, rounds, rate):
    guess = np.full(len(y), y.mean())
    for _ in range(rounds):
        guess = guess + rate * stump_fit(x, y - guess)
    return guess


def starter(x, y, rounds, rate):
    guess = np.full(len(y), ...)
    for _ in range(rounds):
        # Find the residuals.
        # Add a share of their stump.
        guess = ...
    return guess


def example():
    return [1, 3, 5, 7], [6, 8, 14, 16], 2, 0.5


CASES = [
    ([1, 2, 3, 4], [20, 28, 28, 52], 1, 0.25),
    ([6, 1, 10, 3, 4], [16, 4, 23, 6, 9], 3, 1.0),
    ([2, 9, 4, 5, 12], [20, 3, 7, 4, 11], 5, 0.3),
]


def random_case(rng):
    n = rng.integers(3, 7)
    x, y = rng.integers(-8, 12, n) / 2, rng.integers(-9, 40, n) / 2
    rounds, rate = rng.integers(1, 7), rng.integers(1, 11) / 10
    if np.ptp(x) == 0:
        return None
    # If a tiny change in y moves the predictions, two stumps were tied.
    nudge = rng.normal(0, 1e-6, n)
    up, down = (boosted_fit(x, y + each, rounds, rate) for each in (nudge, -nudge))
    return (x, y, rounds, rate) if np.allclose(up, down, atol=1e-4) else None


HINTS = [
    "Every row starts at y.mean(), and np.full repeats that for you.",
    "The residuals are y - guess. Work them out inside the loop, since guess keeps changing.",
    "The new guess is guess + rate * stump_fit(x, y - guess).",
]


def mistake_no_rate(x, y, rounds, rate):
    """The rate left out.

    Multiply each stump's predictions by the rate before you add them.
    """
    guess = np.full(len(y), y.mean())
    for _ in range(rounds):
        guess = guess + stump_fit(x, y - guess)
    return guess


def mistake_fitted_to_y(x, y, rounds, rate):
    """Stumps fitted to y.

    Each stump should predict what is still wrong, so give it the residuals.
    """
    return y.mean() + rounds * rate * stump_fit(x, y)


def mistake_old_residuals(x, y, rounds, rate):
    """The same residuals in every round.

    Work the residuals out afresh inside the loop, from the latest guess.
    """
    return y.mean() + rounds * rate * stump_fit(x, y - y.mean())


def mistake_from_zero(x, y, rounds, rate):
    """Started from zero.

    Before the first round, every row is predicted by the mean of y.
    """
    guess = np.zeros(len(y))
    for _ in range(rounds):
        guess = guess + rate * stump_fit(x, y - guess)
    return guess


def mistake_backwards(x, y, rounds, rate):
    """Residuals the wrong way round.

    A residual is real minus predicted. The other way round, each round moves further off.
    """
    guess = np.full(len(y), y.mean())
    for _ in range(rounds):
        guess = guess + rate * stump_fit(x, guess - y)
    return guess


def mistake_one_round(x, y, rounds, rate):
    """Only one round.

    Keep each new guess for the next round, and return only after the loop has ended.
    """
    return y.mean() + rate * stump_fit(x, y - y.mean())
