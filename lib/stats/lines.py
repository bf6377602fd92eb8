"""Straight lines: the flat one, the best-fit one, and any other."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.number import Count, Number, Origin, magnitude
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.columns import computed, cross_products, mean
from lib.stats.models import Model
from lib.stats.nodes import Node, root_of
from lib.text import Name

SLOPE_DIGITS = 4


@dataclass(frozen=True, eq=False, repr=False)
class Constant(Model):
    """The same guess for every row."""

    root: Node
    """The node that holds every row."""
    value: Number
    """The guess."""
    features: tuple[Name, ...] = ()
    """It predicts from no column."""

    def __repr__(self) -> str:
        return f"<Constant {self.value}: SSE {self.sse}>"

    @property
    def node(self) -> Node:
        """The node that holds every row."""
        return self.root

    @property
    def sse(self) -> Number:
        """The sum of the squared differences between the y values and the guess."""
        miss = self.value.exact - self.root.mean.exact
        return self._squares(self.root.sse.exact + self.root.n * miss**2, "sse")

    def predict(self, table: Tabular) -> Column:
        """The guess, once for each row of a table."""
        guess = self.value.exact
        units = np.full(len(arguments.as_table(table)), guess.numerator, dtype=object)
        return computed("Predicted", units, guess.denominator, self.root.target)


@dataclass(frozen=True, eq=False, repr=False)
class Line(Model):
    """ŷ = intercept + slope · x."""

    root: Node
    """The node that holds every row."""
    feature: Column
    """The x column."""
    chosen: tuple[Number, Number] | None = None
    """The slope and intercept, if they were given and not fitted."""

    def __repr__(self) -> str:
        return f"<Line of {self.y} on {self.x}: slope {self.slope}, intercept {self.intercept}>"

    @property
    def node(self) -> Node:
        """The node that holds every row."""
        return self.root

    @property
    def x(self) -> Name:
        """The name of the column that the line predicts from."""
        return self.feature.name

    @property
    def features(self) -> tuple[Name, ...]:
        """The names of the columns that it predicts from."""
        return (self.x,)

    @property
    def n(self) -> Count:
        """How many rows the line was made for."""
        return self.root.n

    @property
    def fitted(self) -> bool:
        """Whether this is the least-squares line."""
        return self.chosen is None

    @cached_property
    def x_mean(self) -> Number:
        """x̄."""
        return self._number(mean(self.feature), self.feature.scale.mean, "x_mean")

    @property
    def y_mean(self) -> Number:
        """ȳ."""
        return self._number(self.root.mean.exact, self.root.target.scale.mean, "y_mean")

    @cached_property
    def sxx(self) -> Number:
        """Σ(x − x̄)²."""
        value = cross_products(self.feature, self.feature)
        return self._number(value, self.feature.scale.squares, "sxx")

    @cached_property
    def sxy(self) -> Number:
        """Σ(x − x̄)(y − ȳ)."""
        x, y = self.feature, self.root.target
        return self._number(cross_products(x, y), (x.scale.squares + y.scale.squares) // 2, "sxy")

    @cached_property
    def slope(self) -> Number:
        """How much the prediction rises when x rises by one."""
        if self.chosen:
            return self.chosen[0]
        value = self.sxy.exact / self.sxx.exact
        return self._number(value, max(0, SLOPE_DIGITS - 1 - magnitude(value)), "slope")

    @cached_property
    def intercept(self) -> Number:
        """The prediction at x = 0."""
        if self.chosen:
            return self.chosen[1]
        value = self.y_mean.exact - self.slope.exact * self.x_mean.exact
        return self._number(value, self.root.target.scale.mean + 1, "intercept")

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared residuals."""
        slope = self.slope.exact
        miss = self.y_mean.exact - self.at(self.x_mean).exact
        scatter = self.root.sse.exact - 2 * slope * self.sxy.exact + slope**2 * self.sxx.exact
        return self._squares(scatter + self.n * miss**2, "sse")

    def at(self, x: object) -> Number:
        """The prediction for one value of x."""
        return Prediction(self, Number.of(x)).value

    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""
        x = arguments.as_table(table)[self.x]
        step, start = self.slope.exact / x.denominator, self.intercept.exact
        units = (
            x.units.astype(object) * (step.numerator * start.denominator)
            + start.numerator * step.denominator
        )
        denominator = step.denominator * start.denominator
        return computed("Predicted", units, denominator, self.root.target)

    def _number(self, value: Fraction, places: int, field: str) -> Number:
        return Number(value, places, origin=Origin(self, field))


@dataclass(frozen=True)
class Prediction:
    """A line's height at one value of x."""

    line: Line
    """The line that predicts."""
    x: Number
    """The value that it predicts from."""

    @property
    def value(self) -> Number:
        """intercept + slope · x."""
        height = self.line.intercept.exact + self.line.slope.exact * self.x.exact
        return Number(height, self.line.root.target.scale.mean, origin=Origin(self, "value"))


def constant(table: Tabular, *, y: str, at: object = None) -> Constant:
    """Guess the same value for every row: `at`, or the mean if `at` is left out.

    >>> from lib import Table
    >>> rides = Table.of(Fare=[4, 6, 12, 18])
    >>> constant(rides, y="Fare").sse, constant(rides, y="Fare", at=12).sse
    (120, 136)
    """
    root = root_of(arguments.as_table(table), y)
    return Constant(root, root.mean if at is None else Number.of(at))


def fit_line(table: Tabular, *, x: str, y: str) -> Line:
    """The least-squares line, with `.slope`, `.intercept`, `.sse` and `.r_squared`.

    `.at(value)` predicts for one value of x, and `.predict(table)` for every row of a table.

    >>> from lib import Table
    >>> line = fit_line(Table.of(Km=[1, 2, 3, 4], Fare=[4, 7, 8, 11]), x="Km", y="Fare")
    >>> line.slope, line.intercept, line.r_squared, line.at(5)
    (2.2, 2, 0.968, 13)
    """
    root = root_of(arguments.as_table(table), y)
    line = Line(root, arguments.column(root.table, x, "x"))
    if not line.sxx:
        raise LessonError(
            f"{line.x} is {line.feature.min().text} in every row, so no slope fits better than "
            f"another. A line needs at least two different values of {line.x}."
        )
    return line


def given_line(table: Tabular, *, x: str, y: str, slope: object, intercept: object) -> Line:
    """A line of your choosing, to score or to draw beside the best one.

    >>> from lib import Table
    >>> rides = Table.of(Km=[1, 2, 3, 4], Fare=[4, 7, 8, 11])
    >>> given_line(rides, x="Km", y="Fare", slope=2, intercept=2).sse
    2
    """
    root = root_of(arguments.as_table(table), y)
    feature = arguments.column(root.table, x, "x")
    return Line(root, feature, (Number.of(slope), Number.of(intercept)))
