"""The lasso: the least SSE + penalty × Σ|b|.

Its slopes are straight lines in the penalty, between the knots at which a feature enters or leaves.
Following them down from where every slope is zero gives the exact answer, with no rounds to stop.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from lib.errors import LessonError
from lib.exact import extremes, matrices
from lib.exact.functions import named
from lib.exact.integers import Integers
from lib.exact.number import Number
from lib.stats.arguments import Names, Tabular
from lib.stats.centred_sums import MAX_EQUATIONS, Y
from lib.stats.design import specify
from lib.stats.penalised import Penalised

# A standard deviation is cut short, so two that should be in proportion miss that by this share.
_NOISE = Fraction(1, 10**40)


class _Stretch(NamedTuple):
    """From the last knot down to this one, each slope is `base + rate × penalty`."""

    knot: Fraction
    lines: dict[int, tuple[Fraction, Fraction]]
    """The base and the rate of each slope that isn't held at zero."""
    spare: tuple[int, ...]
    """The columns that could take a share of those slopes at no cost."""


def _stretches(matrix: Integers, weights: Sequence[Fraction]) -> Iterator[_Stretch]:
    """A feature stays out while its sum with the residuals is within ± weight × penalty."""
    signs: dict[int, int] = {}
    swept, divisor = matrix, 1
    while True:
        lines, knots, spare = {}, [], []
        for j, weight in enumerate(weights):
            # For a feature that is in, this is its slope. For another, its sum with the residuals.
            base = Fraction(swept[j, Y], divisor)
            rate = (
                sum((swept[j, k] * s * weights[k] for k, s in signs.items()), Fraction()) / divisor
            )
            if j in signs:
                lines[j] = base, rate
                if base * signs[j] < 0:
                    knots.append((-base / rate, -j, 0))
            elif base:
                sign = 1 if base > 0 else -1
                knots.append((base / (sign * weight - rate), -j, sign))
            elif not swept[j, j] and abs(rate) > weight * (1 - _NOISE):
                spare.append(j)
        # Taking the first of those that tie keeps the path from going round in a circle.
        knot, place, sign = max(knots, default=(Fraction(), 0, 0))
        yield _Stretch(knot, lines, tuple(spare))
        if not knot:
            return
        if sign:
            signs[-place] = sign
        else:
            del signs[-place]
            swept, divisor = matrix, 1
        for j in [-place] if sign else signs:
            swept, divisor = matrices.sweep(swept, divisor, j)


@dataclass(frozen=True, eq=False, repr=False)
class Lasso(Penalised):
    """The line with the least SSE + penalty × Σ|b|. Some of its slopes may be exactly zero."""

    _known: list[_Stretch] = field(default_factory=list)
    """The path doesn't depend on the penalty, so the lines along it share this."""
    method = "lasso"

    @cached_property
    def checks(self) -> tuple[Number, ...]:
        """For each x, its sum with what the others leave of y, and the slope that this gives."""
        s, slopes, found = self.centred, list(self.slopes.values()), []
        for j in s.js:
            own = s(j, Y)
            if others := [k for k in s.js if k != j and slopes[k]]:
                for k in others:
                    own -= s(j, k) * slopes[k]
                whole = s.sum_symbol(j, Y)
                why = f"Take from ${whole}$ what the other slopes account for."
                found.append(own := named(rf"{whole}^\ast", own, why, about="The check"))
            why = "Move the sum toward zero by half the penalty, and divide. The slope comes back."
            found.append(named(s.symbol("b", j), self._shrunk(j, own), why, about="The check"))
        return tuple(found)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the way to the slopes and intercept, and their check."""
        s, slopes = self.centred, self.slopes.values()
        intercept = [self.intercept] if self.has_intercept else []
        if len(slopes) > MAX_EQUATIONS:
            left_out = "The means, the sums and the check are left out, as there are so many."
            return *slopes, *intercept, s.key, left_out
        spreads = (*self._variances, *self._spreads) if self.standardise else ()
        checks = self.checks if len(slopes) > 1 else ()
        if len(slopes) > 2:
            return *spreads, *slopes, s.key, *intercept, *checks, s.meaning
        return *s.first_steps, *spreads, *slopes, *intercept, *checks

    def _shrunk(self, j: int, own: Number) -> Number:
        half = (self.penalty * self._spreads[j] if self.standardise else self.penalty) / 2
        moved: Number = extremes.max(own - half, 0) if own >= 0 else extremes.min(own + half, 0)
        return moved / self.centred(j, j)

    def _stretches(self) -> list[_Stretch]:
        if not self._known:
            half = Fraction(self.scale, 2)
            spreads = (self._spreads[j].exact if self.standardise else 1 for j in self.centred.js)
            self._known.extend(_stretches(self.matrix, [half * each for each in spreads]))
        return self._known

    def _slopes(self) -> tuple[Sequence[Number], str]:
        s, penalty = self.centred, self.penalty.exact
        if len(s.x) == 1:
            why = "Move the sum of the products toward zero by half the penalty, but not past it."
            return [self._shrunk(0, s(0, Y))], f"{why} Then divide."
        stretch = next(each for each in self._stretches() if each.knot <= penalty)
        if stretch.spare:
            raise LessonError(
                f'"{s.x[stretch.spare[0]].name}" can be worked out exactly from other features in '
                "these rows, so many sets of slopes cost the same. Take it out, or use fit_ridge."
            )
        lines = (stretch.lines.get(j, (Fraction(), Fraction())) for j in s.js)
        values = [self._number(base + rate * penalty, self._has_roots) for base, rate in lines]
        return values, "Follow the slopes from zero as the penalty falls. That path is left out."

    @property
    def _has_roots(self) -> bool:
        return self.standardise and any(spread.approximate for spread in self._spreads)

    def _size(self, j: int, slope: Number) -> Number:
        return self._spreads[j] * abs(slope) if self.standardise else abs(slope)

    def _usual_penalties(self) -> Iterable[object]:
        """The knots, and 0 if there is a single least-squares line."""
        *stretches, _ = self._stretches()
        knots = [self._number(each.knot, self._has_roots) for each in stretches]
        try:
            self._require_one_line()
        except LessonError:
            return knots
        return [0, *knots]


def fit_lasso(
    table: Tabular,
    formula: str | None = None,
    *,
    x: Names | None = None,
    y: str | None = None,
    penalty: object,
    standardise: bool = False,
) -> Lasso:
    """The line with the least SSE + penalty × Σ|b|, with `.slopes`, `.intercept` and `.path()`.

    Give `x` and `y`, or a formula, as for `fit_line`. scikit-learn's `alpha` is the penalty over
    2n. It falls on the features as they are given, unless `standardise=True`.

    >>> from lib import Table
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> lasso = fit_lasso(rides, x="Km", y="Fare", penalty=24)
    >>> lasso.slope, lasso.intercept
    (1.2, 6.2)
    >>> lasso.path().penalties
    (0, 72)
    """
    return Lasso.of(specify(table, formula, x, y), penalty, standardise)
