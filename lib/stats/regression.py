"""The least-squares line on several features, on the levels of a text column, or from a formula."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lib.data import Column
from lib.errors import LessonError
from lib.exact.formula import Equations, Formula, Origin
from lib.exact.functions import named, total
from lib.exact.number import Count, Number
from lib.stats.arguments import Tabular, new_row
from lib.stats.auxiliary import Auxiliary
from lib.stats.centred_sums import MAX_EQUATIONS as MAX_EQUATIONS
from lib.stats.centred_sums import CentredSums, Y, numbered
from lib.stats.design import Specification
from lib.stats.equations import Solution
from lib.stats.inference import BySlope, LeastSquares
from lib.stats.linear import Linear
from lib.stats.nodes import root_of
from lib.stats.scores import RESIDUAL_WHY, SSE
from lib.text import listed

_OF_ONE_FEATURE = ("slope", "correlation", "x", "feature", "x_mean", "sxx", "sxy")
_LONGEST_UNDER_SUM = 12
_EQUATIONS = "The normal equations"


@dataclass(frozen=True, eq=False, repr=False)
class Regression(Linear, LeastSquares):
    """ŷ = a + b₁x₁ + b₂x₂ + …, where an x is a feature, an indicator or a term of a formula."""

    solution: Solution

    @classmethod
    def of(cls, specification: Specification) -> Regression:
        table, y, design = specification
        root = root_of(table, y)
        design.require_rows(table)
        columns = design.columns(table)
        solution = Solution.of(columns, root.target, design.has_intercept)
        sums = CentredSums(numbered(columns), root.values, design.has_intercept)
        return cls(root, design, sums, solution)

    def __repr__(self) -> str:
        return f"<Regression of {self.y}: slopes {self.slopes}, intercept {self.intercept}>"

    def __getattr__(self, name: str) -> Any:
        if name == "slope" and self.design.formula.text and self.p == 1:
            return self.slopes[None]  # type: ignore[index]
        if name in _OF_ONE_FEATURE:
            raise LessonError(
                f"Only a line on one column of numbers has .{name}, and this one is on "
                f'{", ".join(self.design.terms)}. For a slope, write .slopes["{self._x[0].name}"].'
            )
        return object.__getattribute__(self, name)

    @property
    def title(self) -> object:
        """The heading of its working."""
        fit = "The best fit" if self.has_constant else "The best fit through the origin,"
        return f"{fit} on", listed(self.design.terms)

    @property
    def name(self) -> str:
        """What a figure calls it."""
        return "best fit" if self.has_constant else "fit through the origin"

    @property
    def has_constant(self) -> bool:
        """Whether it can fit a level line: by an intercept, or by a slope for every level."""
        return self.solution.has_constant

    @property
    def r_squared(self) -> Number:
        """1 − SSE / SS_TOT on its own rows. It is about the mean, with or without an intercept."""
        value = super().r_squared
        if self.has_constant or not value.label:
            return value
        why = value.label.why, "This R² is about the mean. statsmodels gives the one about zero."
        return named(value.label.tex, value, why, about=self)

    @cached_property
    def means(self) -> tuple[Number, ...]:
        """The mean of each x, and then of y. For a lone text column, each level's mean of y."""
        return self._group_means or self.centred.means

    @cached_property
    def equations(self) -> Equations:
        """The normal equations, in symbols and in numbers, for `working`."""
        slopes = tuple(self.slopes.values())
        sides = tuple(
            (total([self._s(j, k) * slopes[k] for k in self._js]), self._s(j, Y)) for j in self._js
        )
        why = "The best slopes satisfy one equation for each $x$. Put the sums in."
        return Equations(sides, slopes, why, _EQUATIONS)

    @cached_property
    def checks(self) -> tuple[Number, ...]:
        """The left side of each equation, with the slopes put back in."""
        why = "Put the slopes back into each equation. Each gives its right side."
        return tuple(
            named(right.label.tex, left, why, places=right.places, about="The check")
            for left, right in self.equations.sides
        )

    @cached_property
    def determinant(self) -> Number:
        """D, by which the solution of two equations is divided."""
        if len(self._x) != 2:
            raise LessonError(f"D belongs to a line with two slopes. This has {len(self._x)}.")
        why = "Eliminating either slope leaves the other multiplied by this number."
        return named("D", self._s(0, 0) * self._s(1, 1) - self._s(0, 1) ** 2, why, about=self)

    @cached_property
    def slopes(self) -> BySlope[Number]:
        """For each x, how much the prediction rises when it rises by one and the others stay."""
        if self._group_means:
            first, *others = self._group_means
            values = [other - first for other in others]
            why = "A level's slope is its mean less the mean of the first level."
        elif len(self._x) == 1:
            values = [self._s(0, Y) / self._s(0, 0)]
            why = "Divide one sum by the other to get the slope."
        elif len(self._x) == 2:
            values = [
                (self._s(k, k) * self._s(j, Y) - self._s(0, 1) * self._s(k, Y)) / self.determinant
                for j, k in ((0, 1), (1, 0))
            ]
            why = "Solve the two equations for each slope."
        else:
            values = [self.solution.slope(j) for j in self._js]
            why = "Solve the normal equations together. The elimination is left out."
        return BySlope(
            (x.name, named(f"b_{{{j}}}", value, why, about=self))
            for j, (x, value) in enumerate(zip(self._x, values, strict=True), start=1)
        )

    @cached_property
    def intercept(self) -> Number:
        """The prediction where every x is 0."""
        if self._group_means:
            why = "Every indicator is zero at the first level, so the intercept is its mean."
            return named("a", total(self._group_means[:1]), why, about=self)
        return super().intercept

    @cached_property
    def auxiliary(self) -> BySlope[Auxiliary]:
        """For each x, its own line on the others, whose R² decides its standard error and VIF."""
        if len(self._x) == 1:
            raise LessonError("This line has one slope, so there is no other feature to fit it to.")
        return BySlope(
            (x.name, Auxiliary(self.centred, self.solution, j)) for j, x in enumerate(self._x)
        )

    @cached_property
    def vifs(self) -> BySlope[Number]:
        """For each slope, how many times the other features multiply its squared standard error."""
        if len(self._x) == 1:
            return super().vifs
        return BySlope((name, fit.vif) for name, fit in self.auxiliary.items())

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared residuals on the line's own rows."""
        # Solving gave the value already, so no row is squared unless the working is shown.
        squares = (self.root.values - self._heights(self._x)) ** 2
        value = replace(self.solution.sse, formula=Formula("total", (squares,)))
        return self._squares(SSE, value, RESIDUAL_WHY)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the way to the slopes and intercept."""
        slopes, sums = self.slopes.values(), self.centred
        if self._group_means:
            return *self.means, self.intercept, *slopes
        intercept = [self.intercept] if self.has_intercept else []
        if len(slopes) == 1:
            return *sums.first_steps, *slopes, *intercept
        if len(slopes) == 2:
            solved = self.equations, self.determinant, *slopes, *intercept
            return *sums.first_steps, *solved, *self.checks
        if len(slopes) > MAX_EQUATIONS:
            left_out = "The means, the sums and the equations are left out, as there are so many."
            return *slopes, *intercept, sums.key, left_out
        return self.equations, sums.key, sums.meaning, *slopes, *intercept, *self.checks

    def refit(self, table: Tabular) -> Regression:
        """The best-fit line of other rows."""
        return Regression.of(self.design.again(table))

    def _slope_variances(self) -> list[Number]:
        if len(self._x) == 1:
            return [self.residual_variance / self._s(0, 0)]
        return [
            self.residual_variance / (self._s(j, j) * (1 - fit.r_squared))
            for j, fit in enumerate(self.auxiliary.values())
        ]

    def _xs(self, row: Any, values: Mapping[str, object]) -> Sequence[Number]:
        return self._given(new_row(row, values, self.features))

    def _leverage_at(self, xs: Sequence[Number] | None) -> Number:
        gaps: Sequence[Number] = xs or self.centred.means[:-1]
        if xs and self.has_intercept:
            gaps = [x - mean for x, mean in zip(xs, self.centred.means, strict=False)]
        if len(gaps) <= 2:
            terms = [self._distance(gaps)]
        else:
            fits = zip(gaps, self.auxiliary.values(), strict=True)
            terms = [gap * fit.miss(xs) / fit.sse for gap, fit in fits]
        value = total([1 / Number.of(self.n), *terms] if self.has_intercept else terms)
        if xs or len(gaps) == 1:
            return value
        return named("h_0", value, "Find the leverage of a row of zeros.", about="The intercept")

    def _before_leverage(self, xs: Sequence[Number]) -> tuple[object, ...]:
        if len(xs) <= 2:
            return ()
        meaning = r"$\text{SSE}_j$ and each $c$ come from the line of $x_j$ on the other features."
        return *(fit.miss(xs) for fit in self.auxiliary.values()), meaning

    def _distances(self) -> tuple[Column, str]:
        why = "Take each row's squared distance from zero"
        if self.has_intercept:
            why = "Add one over the number of rows to each row's squared distance from the means"
        if len(self._x) > 2:
            distances = named("q_i", self.solution.distances(), places=4)
            # Without an intercept there is nothing to add, and a step needs a formula.
            value = distances if self.has_intercept else Column.apply("abs", distances)
            return value, f"{why}, $q_i$. It comes of solving the equations, and is not worked."
        gaps = [self.centred.gaps(j) for j in self._js]
        return self._distance(gaps), f"{why}, as the sums measure it."

    def _distance(self, gaps: Sequence[Any]) -> Any:
        """The square of a distance along one or two features, as the sums measure it."""
        if len(gaps) == 1:
            return gaps[0] ** 2 / self._s(0, 0)
        u, v = gaps
        spread = u**2 * self._s(1, 1) - 2 * u * v * self._s(0, 1) + v**2 * self._s(0, 0)
        return spread / self.determinant

    @property
    def _x(self) -> tuple[Column, ...]:
        return self.centred.x

    @property
    def _js(self) -> range:
        return self.centred.js

    @property
    def _s(self) -> CentredSums:
        return self.centred

    @cached_property
    def _group_means(self) -> tuple[Number, ...]:
        text, *others = self.design.levels.values()
        if others or not text or not self.has_intercept:
            return ()
        found = []
        for code, level in enumerate(text.levels):
            why, about = "Divide by the level's number of rows.", (text.name, ":", level)
            tex = level.tex if len(level) <= _LONGEST_UNDER_SUM else rf"\text{{level {code}}}"
            rows = Origin(about, str(tex), self.root.values)
            values = self.root.values.take(text.codes == code).coming_from(rows)
            value = total(values) / Count(len(values), f"n_{{{code}}}")
            places = values.scale.mean
            found.append(named(rf"\bar y_{{{code}}}", value, why, places=places, about=about))
        return tuple(found)
