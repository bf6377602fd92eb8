"""The least-squares line on several features, or on the levels of a text column."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

from lib.data import Column
from lib.errors import LessonError
from lib.exact.formula import Equations, Formula, Origin, Topic
from lib.exact.functions import mean, named, total
from lib.exact.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.design import Design, Specification
from lib.stats.equations import Solution
from lib.stats.inference import BySlope, LeastSquares
from lib.stats.nodes import Node, root_of
from lib.stats.scores import RESIDUAL_WHY, SSE, predictions
from lib.text import Name, listed

MAX_EQUATIONS = 4
"""The working writes out the equations of no more slopes than this."""
_OF_ONE_FEATURE = ("slope", "correlation", "x", "feature", "x_mean", "sxx", "sxy")
_LONGEST_UNDER_SUM = 12
_MEANS = Topic("The means", "total")
_EQUATIONS = "The normal equations"


@dataclass(frozen=True, eq=False, repr=False)
class Regression(LeastSquares):
    """ŷ = a + b₁x₁ + b₂x₂ + …, where an x is a feature or the indicator of a level."""

    root: Node
    """The node that holds every row."""
    design: Design
    solution: Solution

    @classmethod
    def of(cls, specification: Specification) -> Regression:
        table, y, design = specification
        root = root_of(table, y)
        design.require_rows(table)
        return cls(root, design, Solution.of(design.columns(table), root.target))

    def __repr__(self) -> str:
        return f"<Regression of {self.y}: slopes {self.slopes}, intercept {self.intercept}>"

    def __getattr__(self, name: str) -> Any:
        if name in _OF_ONE_FEATURE:
            raise LessonError(
                f"Only a line on one column of numbers has .{name}, and this one is on "
                f'{", ".join(self.features)}. For a slope, write .slopes["{self._x[0].name}"].'
            )
        return object.__getattribute__(self, name)

    @property
    def node(self) -> Node:
        """The node that holds every row."""
        return self.root

    @property
    def features(self) -> tuple[Name, ...]:
        """The names of the columns that it predicts from."""
        return self.design.features

    @property
    def title(self) -> object:
        """The heading of its working."""
        return "The best-fit line on", listed(self.features)

    @cached_property
    def means(self) -> tuple[Number, ...]:
        """The mean of each x, and then of y. For a lone text column, each level's mean of y."""
        return self._group_means or self._means

    @cached_property
    def sums(self) -> Mapping[str, Number]:
        """The centred sums by their subscripts: "11", "12", "22", "1y" and "2y"."""
        pairs = [*combinations_with_replacement(self._js, 2), *((j, -1) for j in self._js)]
        return {self._subscript(j, k): self._sum(j, k) for j, k in pairs}

    @cached_property
    def equations(self) -> Equations:
        """The normal equations, in symbols and in numbers, for `working`."""
        slopes = tuple(self.slopes.values())
        sides = tuple(
            (total([self._s(j, k) * slopes[k] for k in self._js]), self._s(j, -1)) for j in self._js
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
        elif len(self._x) == 2:
            values = [
                (self._s(k, k) * self._s(j, -1) - self._s(0, 1) * self._s(k, -1)) / self.determinant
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
        *x_means, value = self._means
        for slope, x_mean in zip(self.slopes.values(), x_means, strict=True):
            value -= slope * x_mean
        why = "Choose the intercept that sends the line through the means."
        return named("a", value, why, places=self.root.target.scale.mean + 1, about=self)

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
        slopes = self.slopes.values()
        if self._group_means:
            return *self.means, self.intercept, *slopes
        if len(slopes) == 2:
            solved = self.equations, self.determinant, *slopes, self.intercept
            return *self.means, *self.sums.values(), *solved, *self.checks
        if len(slopes) > MAX_EQUATIONS:
            left_out = "The means, the sums and the equations are left out, as there are so many."
            return *slopes, self.intercept, self._key, left_out
        left_out = "Each $S$ adds the products of two columns' differences from their means."
        return self.equations, self._key, left_out, *slopes, self.intercept, *self.checks

    def at(self, row: Mapping[str, object] | None = None, /, **values: object) -> Number:
        """The prediction for one row: `at(Km=5, Zone="Port")`, or `at({"Bill depth": 17})`."""
        if row is not None and not isinstance(row, Mapping):
            row = {self.features[0]: row}
        table = arguments.one_row({**(row or {}), **values}, self.features)
        given = [named(f"x_{{{j}}}", x[0]) for j, x in enumerate(self.design.columns(table), 1)]
        terms = [slope * x for slope, x in zip(self.slopes.values(), given, strict=True)]
        why = "Multiply each $x$ by its slope, and add the products to the intercept."
        about = "The line at", listed((name, "=", *table.text(name)) for name in self.features)
        height, places = total([self.intercept, *terms]), self.root.target.scale.mean
        return named(r"\hat y", height, why, places=places, about=about)

    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""
        return self._heights(_numbered(self.design.columns(arguments.as_table(table))))

    def refit(self, table: Tabular) -> Regression:
        """The best-fit line of other rows."""
        return Regression.of(self.design.again(table))

    def _heights(self, columns: Sequence[Column]) -> Column:
        terms = (slope * x for slope, x in zip(self.slopes.values(), columns, strict=True))
        heights = Column.apply("+", self.intercept, next(terms))
        return predictions(sum(terms, heights), self.root.target, "Predict each row.")

    def _slope_variances(self) -> list[Number]:
        if len(self._x) == 2:
            return [self.residual_variance * self._s(k, k) / self.determinant for k in (1, 0)]
        return [self.residual_variance * self._inverse(j) for j in self._js]

    def _leverage_of_zero(self) -> Number:
        return self._inverse(-1)

    def _distances(self) -> tuple[Column, str]:
        why = "Add one over the number of rows to each row's squared distance from the means"
        if len(self._x) != 2:
            distances = named("q_i", self.solution.distances(), places=4)
            return distances, f"{why}, $q_i$. It comes of solving the equations, and is not worked."
        u, v = (self._x[j] - self._means[j] for j in self._js)
        spread = u**2 * self._s(1, 1) - 2 * u * v * self._s(0, 1) + v**2 * self._s(0, 0)
        return spread / self.determinant, f"{why}, as the sums measure it."

    def _inverse(self, j: int) -> Number:
        return named(f"c_{{{j + 1}}}", self.solution.inverse(j))

    @cached_property
    def _x(self) -> tuple[Column, ...]:
        return _numbered(self.solution.columns[:-1])

    @property
    def _js(self) -> range:
        return range(len(self._x))

    @property
    def _key(self) -> tuple[object, ...]:
        names = ((f"$x_{{{j}}}$ is", x.name) for j, x in enumerate(self._x, start=1))
        return "Here", listed(names), "."

    @cached_property
    def _means(self) -> tuple[Number, ...]:
        found = []
        for j, column in enumerate((*self._x, self.root.values)):
            symbol = f"x_{{{j + 1}}}" if j in self._js else "y"
            if len(self._x) <= MAX_EQUATIONS:
                value = mean(column)
            else:
                value = named(rf"\sum {symbol}", self.solution.total(j)) / self.n
            why = f"Here ${symbol}$ is", column.name, ". Divide by the number of rows."
            found.append(named(rf"\bar {symbol}", value, why, about=_MEANS))
        return tuple(found)

    @cached_property
    def _group_means(self) -> tuple[Number, ...]:
        text, *others = self.design.levels.values()
        if others or not text:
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

    def _subscript(self, j: int, k: int) -> str:
        """Columns count from 0, and y is −1."""
        parts = [str(index + 1) if index >= 0 else "y" for index in (j, k)]
        return ("," if len(self._x) > 9 else "").join(parts)

    def _s(self, j: int, k: int) -> Number:
        return self.sums[self._subscript(k, j) if 0 <= k < j else self._subscript(j, k)]

    def _sum(self, j: int, k: int) -> Number:
        u, v = ((*self._x, self.root.values)[i] - self._means[i] for i in (j, k))
        if j == k:
            terms, why = u**2, "Square each difference from the mean. Add the squares."
        else:
            terms, why = u * v, "Multiply each row's two differences from the means, then add."
        return named(f"S_{{{self._subscript(j, k)}}}", total(terms), why, about="The centred sums")


def _numbered(columns: Sequence[Column]) -> tuple[Column, ...]:
    return tuple(named(f"x_{{{j}i}}", column) for j, column in enumerate(columns, start=1))
