"""Newton's method for the most likely coefficients, on all the rows at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from lib.errors import LessonError
from lib.exact.floats import Floats, places_for
from lib.exact.rounding import round_to
from lib.stats.separation import separates_alone, separating_columns

DIGITS = 12
"""Each round's coefficients are rounded to this many digits."""
MAX_ROUNDS = 100
_MOST_HALVINGS = 60
_SETTLED = 1e-9
"""The last round is the first to move no row's η by more than this."""
_SHORT = 0.1
"""A step that moves no η further can't overshoot, though its gain may be lost in a sum's noise."""
_USUAL_ROUNDS = 9
"""Separation is looked for only in a fit that takes longer, as a separated one always does."""
_MOST_CONDITION = 1e9


class Family(NamedTuple):
    """What tells one kind of model from another. `mean` and `weight` take arrays or columns."""

    symbol: str
    link: str
    """What a row's η is, in words."""
    mean: Callable[[Any, Callable[[Any], Any]], Any]
    """A row's expected y, from its η and the function exp."""
    mean_why: str
    weight: Callable[[Any], Any]
    """The variance of a row's y, from its expected y."""
    cumulant: Callable[[Floats], Floats]
    """The b(η) for which a row's log-likelihood is yη − b(η), but for a constant."""
    highest: float
    separated: str
    """The refusal where no fit exists, with a place for the features."""


class Move(NamedTuple):
    """One round: the coefficients before and after it, and how often its step was halved."""

    before: tuple[Fraction, ...]
    after: tuple[Fraction, ...]
    halvings: int


def maximise(
    family: Family, x: Floats, y: Floats, offset: Floats, start: float | None, names: Sequence[str]
) -> tuple[Move, ...]:
    """The rounds from slopes of zero to the best fit. `x` has a row for each slope.

    `start` is the first intercept, which leads the coefficients, or None if there is to be none.
    """
    centred = start is not None
    design = np.vstack([np.ones(len(y)), x]) if centred else x
    reach = np.abs(design).max(axis=1)
    sides = (y == family.highest) * 1.0 - (y == 0)

    def fit_at(values: Floats) -> tuple[tuple[Fraction, ...], Floats, float]:
        rounded = tuple(map(_rounded, values, reach))
        eta = np.array(rounded, float) @ design + offset
        return rounded, eta, float((family.cumulant(eta) - y * eta).sum())

    moves: list[Move] = []
    with np.errstate(all="ignore"):
        now, eta, loss = fit_at(np.array([start] * centred + [0] * len(x), float))
        first = eta
        while len(moves) < MAX_ROUNDS:
            step, sums = _step(family, x, y, eta, centred)
            if not np.isfinite(step).all():
                break
            values, length = np.array(now, float), np.abs(step @ design).max()
            for halvings in range(_MOST_HALVINGS):
                after, eta_after, loss_after = fit_at(values + step / 2**halvings)
                if loss_after <= loss or length / 2**halvings < _SHORT:
                    break
            else:
                break
            moves.append(Move(now, after, halvings))
            now, eta, loss = after, eta_after, loss_after
            if len(moves) > _USUAL_ROUNDS and separating_columns(design, sides, eta - first):
                break
            if length <= _SETTLED + 10.0 ** (1 - DIGITS) * (np.abs(values) @ reach):
                if len(x) and np.linalg.cond(sums) > _MOST_CONDITION:
                    break
                return tuple(moves)
    used = [j - centred for j in separating_columns(design, sides, eta - first) if j >= centred]
    if used:
        alone = [j for j in range(len(x)) if centred and separates_alone(x[j], sides)]
        quoted = [f'"{names[j]}"' for j in alone[:1] or used]
        features = ("a combination of " if quoted[1:] else "") + " and ".join(quoted)
        raise LessonError(family.separated.format(features))
    raise LessonError(
        "Newton's method did not converge, so there is no fit to report. The usual cause is "
        "features that nearly depend on each other, such as a year and its powers. Subtract a "
        "typical value from such a feature first, or take one of them out."
    )


def solve(sums: Floats, right: Floats) -> Floats:
    """The solution of equations whose columns may be in very different units."""
    sizes = np.sqrt(sums.diagonal())
    return np.asarray(np.linalg.solve(_scaled(sums), right / sizes) / sizes)


def _scaled(sums: Floats) -> Floats:
    sizes = np.sqrt(sums.diagonal())
    return np.asarray(sums / np.outer(sizes, sizes))


def _step(
    family: Family, x: Floats, y: Floats, eta: Floats, centred: bool
) -> tuple[Floats, Floats]:
    """Newton's step for each coefficient, and the left side of its equations, scaled."""
    mean = family.mean(eta, np.exp)
    weights, residuals = family.weight(mean), y - mean
    centres = x @ weights / weights.sum() * centred
    gaps = x - centres[:, None]
    sums = (gaps * weights) @ gaps.T
    try:
        slopes = solve(sums, gaps @ residuals)
    except np.linalg.LinAlgError:
        slopes = np.full(len(x), np.nan)
    intercept = residuals.sum() / weights.sum() - centres @ slopes
    return np.array([intercept] * centred + [*slopes]), _scaled(sums)


def _rounded(coefficient: float, reach: float) -> Fraction:
    """A coefficient that adds less than 1 to every η is rounded as one that adds 1 would be."""
    return round_to(Fraction(coefficient), places_for(max(abs(coefficient), 1 / reach), DIGITS))
