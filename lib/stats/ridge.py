"""Ridge regression: the least SSE + penalty × Σb²."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from lib.exact import matrices
from lib.exact.formula import Equations
from lib.exact.functions import named, total
from lib.exact.number import Number
from lib.exact.rounding import magnitude
from lib.stats.arguments import Names, Tabular
from lib.stats.centred_sums import MAX_EQUATIONS, Y
from lib.stats.design import specify
from lib.stats.penalised import Penalised

_MOST_POWERS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Ridge(Penalised):
    """The line with the least SSE + penalty × Σb². Its slopes shrink, but never reach zero."""

    method = "ridge"

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the way to the slopes and intercept."""
        s, slopes = self.centred, self.slopes.values()
        intercept = [self.intercept] if self.has_intercept else []
        if len(slopes) > MAX_EQUATIONS:
            left_out = "The means, the sums and the equations are left out, as there are so many."
            return *slopes, *intercept, s.key, left_out
        variances = self._variances if self.standardise else ()
        if len(slopes) > 2:
            return *variances, s.key, s.meaning, self._equations, *slopes, *intercept
        divisor = [self._determinant] if len(slopes) == 2 else []
        return *s.first_steps, *variances, *divisor, *slopes, *intercept

    @cached_property
    def _raised(self) -> tuple[Number, ...]:
        """The diagonal of the normal equations, with the penalty added."""
        return tuple(self.centred(j, j) + self._added(j) for j in self.centred.js)

    @cached_property
    def _determinant(self) -> Number:
        first, second = self._raised
        why = "Add the penalty to each feature's sum of squares, and find the slopes' divisor."
        return named("D", first * second - self.centred(0, 1) ** 2, why, about=self)

    @property
    def _equations(self) -> Equations:
        s, slopes = self.centred, tuple(self.slopes.values())
        sides = tuple(
            (total([(self._raised[j] if j == k else s(j, k)) * slopes[k] for k in s.js]), s(j, Y))
            for j in s.js
        )
        why = "The slopes satisfy the normal equations, with the penalty added to each feature's "
        why += "sum of squares."
        return Equations(sides, slopes, why, self)

    def _added(self, j: int) -> Number:
        return self.penalty * self._variances[j] if self.standardise else self.penalty

    def _slopes(self) -> tuple[Sequence[Number], str]:
        s = self.centred
        if len(s.x) == 1:
            why = "Add the penalty to the sum of squares, then divide as for least squares."
            return [s(0, Y) / self._raised[0]], why
        if len(s.x) == 2:
            tops = (self._raised[k] * s(j, Y) - s(0, 1) * s(k, Y) for j, k in ((0, 1), (1, 0)))
            return [top / self._determinant for top in tops], "Solve the two equations."
        added = [self._added(j).exact * self.scale for j in s.js]
        common = math.lcm(*(each.denominator for each in added))
        swept, divisor = self.matrix * common, 1
        for j in s.js:
            swept[j, j] += int(added[j] * common)
        for j in s.js:
            swept, divisor = matrices.sweep(swept, divisor, j)
        values = [self._number(Fraction(swept[j, Y], divisor)) for j in s.js]
        return values, "Solve the equations together. The elimination is left out."

    def _size(self, j: int, slope: Number) -> Number:
        return self._variances[j] * slope**2 if self.standardise else slope**2

    def _usual_penalties(self) -> Iterable[object]:
        """A lone slope is halved by a penalty of its sum of squares, so the path spans those."""
        sums = [self.centred(j, j).exact for j in self.centred.js]
        powers = [magnitude(Fraction(self.root.n) if self.standardise else each) for each in sums]
        high = max(powers) + 2
        low = max(min(powers) - 2, high - _MOST_POWERS)
        ten = Fraction(10)
        return [*(k * ten**power for power in range(low, high) for k in (1, 2, 5)), ten**high]


def fit_ridge(
    table: Tabular,
    formula: str | None = None,
    *,
    x: Names | None = None,
    y: str | None = None,
    penalty: object,
    standardise: bool = False,
) -> Ridge:
    """The line with the least SSE + penalty × Σb², with `.slopes`, `.intercept` and `.path()`.

    Give `x` and `y`, or a formula, as for `fit_line`. The penalty is scikit-learn's `alpha`.
    It falls on the features as they are given, unless `standardise=True`.

    >>> from lib import Table
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> ridge = fit_ridge(rides, x="Km", y="Fare", penalty=4)
    >>> ridge.slope, ridge.intercept
    (1.5, 5)
    >>> ridge.path([0, 20, 100]).slopes
    {'Km': (1.8, 0.9, 0.3)}
    """
    return Ridge.of(specify(table, formula, x, y), penalty, standardise)
