"""Small random tables that suit a calculator.

Each `draw_` function makes one attempt, and gives None if the table would make a poor question.
The cheap tests on plain integers come first, as most attempts fail them.
"""

import random
from collections.abc import Iterable, Sequence

from lib.data import Table
from lib.exact.rounding import RATIO_PLACES
from lib.stats import Line, Ranking, Score, Split, fit_line, rank_splits, score, split


class Dice:
    """Seeded choices, built on `random()` alone: only that repeats in every Python version."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def roll(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self._random() * (high - low + 1))

    def shuffled(self, items: Iterable[int]) -> list[int]:
        """The items in a random order."""
        return sorted(items, key=lambda _: self._random())

    def distinct(self, n: int, low: int, high: int) -> list[int]:
        """`n` different whole numbers, from least to greatest."""
        return sorted(self.shuffled(range(low, high + 1))[:n])

    def around(self, centres: Iterable[int], reach: int) -> list[int]:
        """Each centre, moved up or down by at most `reach`."""
        return [centre + self.roll(-reach, reach) for centre in centres]


def _divides_neatly(y: Sequence[int], size: int) -> bool:
    """Whether the values vary on both sides of a cut, with means that are wholes or halves."""
    return all(
        2 * sum(side) % len(side) == 0 and len(set(side)) > 1 for side in (y[:size], y[size:])
    )


def draw_split(dice: Dice) -> Split | None:
    """Seven rows in no order. One lies on the threshold, to see whether it is sent right."""
    size, low = dice.roll(3, 4), dice.roll(8, 20)
    drinks = dice.around([low] * size + [low + dice.roll(7, 16)] * (7 - size), reach=5)
    if not _divides_neatly(drinks, size):
        return None
    degrees, order = dice.distinct(7, 12, 32), dice.shuffled(range(7))
    table = Table.of(Temperature=degrees, Drinks=drinks).take(order)
    made = split(table, x="Temperature", y="Drinks", at=degrees[size - 1])
    return made if made.left.mean > made.right.mean and made.left.sse != made.right.sse else None


def draw_ranking(dice: Dice) -> Ranking | None:
    """Six rows with four different x, so three candidates. No two of them have the same SSE."""
    size, low = dice.roll(2, 4), dice.roll(9, 22)
    minutes = dice.around([low] * size + [low + dice.roll(6, 12)] * (6 - size), reach=4)
    if not all(_divides_neatly(minutes, size) for size in (2, 3, 4)):
        return None
    a, b, c, d = dice.distinct(4, 1, 10)
    table = Table.of(Distance=[a, a, b, c, d, d], Time=minutes)
    ranking = rank_splits(table, x="Distance", y="Time")
    all_differ = len({candidate.sse for candidate in ranking}) == len(ranking)
    return ranking if all_differ and all(candidate.gain for candidate in ranking) else None


def draw_line(dice: Dice) -> Line | None:
    """Five rows with whole means, near a line whose slope has one decimal place."""
    hours = dice.distinct(5, 1, 9)
    # A gap among the hours leaves a new value to predict for.
    if sum(hours) % 5 or hours[-1] - hours[0] < 5:
        return None
    start, rise = dice.roll(6, 18), dice.roll(15, 35)
    marks = dice.around((start + rise * hour // 10 for hour in hours), reach=3)
    offsets = [hour - sum(hours) // 5 for hour in hours]
    sxy = sum(offset * mark for offset, mark in zip(offsets, marks, strict=True))
    if sum(marks) % 5 or 10 * sxy % sum(offset**2 for offset in offsets):
        return None
    line = fit_line(Table.of(Hours=hours, Mark=marks), x="Hours", y="Mark")
    return line if line.sse and line.slope > 1 and line.intercept > line.slope else None


def draw_score(dice: Dice) -> Score | None:
    """Five predictions, on which none of the usual wrong formulas gives the right R²."""
    low = dice.roll(6, 24)
    real = dice.distinct(5, low, low + 14)
    if sum(real) % 5:
        return None
    real = dice.shuffled(real)
    predicted = dice.around(real, reach=3)
    made = score(real, predicted)
    # The key must print the three places that the question asks for, not 0.75 or 0.8125.
    if not 0.3 < made.r_squared < 0.95 or made.r_squared.shown_places != RATIO_PLACES:
        return None
    wrong = (
        1 - made.r_squared,
        made.explained_share,
        made.correlation_squared,
        score(predicted, real).r_squared,
    )
    return made if all(abs(value - made.r_squared) > 0.005 for value in wrong) else None
