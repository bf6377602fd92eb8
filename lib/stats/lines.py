"""Straight lines: the flat one, the best-fit one, and any other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, overload

from lib.data import Column
from lib.errors import LessonError
from lib.exact.functions import mean, named, sqrt, total
from lib.exact.number import Number
from lib.exact.rounding import RATIO_PLACES
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.design import specify, unvarying
from lib.stats.equations import require_spread
from lib.stats.inference import BySlope, LeastSquares
from lib.stats.models import Model
from lib.stats.nodes import Node, root_of
from lib.stats.regression import Regression
from lib.stats.scores import MEAN_WHY, SSE, predictions, repeated
from lib.text import Name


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
    def title(self) -> object:
        """The heading of its working."""
        return "Guessing", self.value, "for every row"

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared differences between the y values and the guess."""
        why = "Subtract the guess from each value. Square the residuals, then add the squares."
        return self._squares(
            SSE, total((self.root.values - named(r"\hat y", self.value)) ** 2), why
        )

    def predict(self, table: Tabular) -> Column:
        """The guess, once for each row of a table."""
        return predictions(repeated(self.value, len(arguments.as_table(table))), self.root.target)

    def refit(self, table: Tabular) -> Constant:
        """The mean of other rows; or the same guess, if it was given."""
        return constant(table, y=self.y, at=None if self.value is self.root.mean else self.value)


@dataclass(frozen=True, eq=False, repr=False)
class Line(LeastSquares):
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
    def fitted(self) -> bool:
        """Whether this is the least-squares line."""
        return self.chosen is None

    @property
    def title(self) -> object:
        """The heading of its working."""
        return "The best-fit line" if self.fitted else "The given line"

    @cached_property
    def x_mean(self) -> Number:
        """x̄."""
        return named(r"\bar x", mean(self._x), MEAN_WHY, about=self)

    @cached_property
    def y_mean(self) -> Number:
        """ȳ."""
        return named(r"\bar y", self.root.mean, MEAN_WHY, about=self)

    @cached_property
    def sxx(self) -> Number:
        """Σ(x − x̄)²."""
        why = "Square each difference of $x$ from its mean. Add the squares."
        return named("S_{xx}", total((self._x - self.x_mean) ** 2), why, about=self)

    @cached_property
    def sxy(self) -> Number:
        """Σ(x − x̄)(y − ȳ)."""
        products = (self._x - self.x_mean) * (self.root.values - self.y_mean)
        why = "Multiply each row's two differences from the means, signs and all. Add the products."
        return named("S_{xy}", total(products), why, about=self)

    @cached_property
    def syy(self) -> Number:
        """Σ(y − ȳ)²."""
        why = "Square each difference of $y$ from its mean. Add the squares."
        return named("S_{yy}", total((self.root.values - self.y_mean) ** 2), why, about=self)

    @cached_property
    def correlation(self) -> Number:
        """r, from −1 to 1."""
        if not (self.sxx and self.syy):
            raise LessonError(
                f"The correlation is undefined here: {self.y if self.sxx else self.x} is the same "
                "in every row. Use rows whose values differ."
            )
        why = "Divide the sum of the products by the root of the two sums of squares."
        value = self.sxy / sqrt(self.sxx * self.syy)
        return named("r", value, why, places=RATIO_PLACES, about="The correlation")

    @cached_property
    def slope(self) -> Number:
        """How much the prediction rises when x rises by one."""
        if self.chosen:
            return named("b", self.chosen[0], about=self)
        why = "Divide one sum by the other to get the slope."
        return named("b", self.sxy / self.sxx, why, about=self)

    @property
    def slopes(self) -> BySlope[Number]:
        """The slope, under the name of its column."""
        return BySlope({self.x: self.slope})

    @cached_property
    def intercept(self) -> Number:
        """The prediction at x = 0."""
        if self.chosen:
            return named("a", self.chosen[1], about=self)
        why = "Choose the intercept that sends the line through the two means."
        value, places = self.y_mean - self.slope * self.x_mean, self.root.target.scale.mean + 1
        return named("a", value, why, places=places, about=self)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the way to the slope and intercept, or a given line's SSE."""
        if self.chosen:
            return (self.sse,)
        return self.x_mean, self.y_mean, self.sxy, self.sxx, self.slope, self.intercept

    def at(self, x: object = None, **values: object) -> Number:
        """The prediction for one value of x: `at(5)`, or `at(Km=5)`."""
        [given] = self._xs(x, values)
        height, places = self.intercept + self.slope * given, self.root.target.scale.mean
        why = "Multiply by the slope, then add the intercept."
        return named(
            r"\hat y", height, why, places=places, about=("The line at", self.x, "=", given)
        )

    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""
        x = named("x_i", arguments.as_table(table)[self.x])
        return predictions(self.intercept + self.slope * x, self.root.target, "Predict each row.")

    def refit(self, table: Tabular) -> Line:
        """The best-fit line of other rows; or the same line, if it was given."""
        if self.chosen:
            return given_line(table, x=self.x, y=self.y, slope=self.slope, intercept=self.intercept)
        return _best_line(root_of(arguments.as_table(table), self.y), self.x)

    def _slope_variances(self) -> list[Number]:
        return [self.residual_variance / self.sxx]

    def _xs(self, row: Any, values: Mapping[str, object]) -> Sequence[Number]:
        if row is None or (isinstance(row, Iterable) and not isinstance(row, str)):
            row = arguments.new_row(row, values, self.features)[self.x][0]
        return [named("x", Number.of(row))]

    def _leverage_at(self, xs: Sequence[Number] | None) -> Number:
        gap = xs[0] - self.x_mean if xs else self.x_mean
        return 1 / Number.of(self.n) + gap**2 / self.sxx

    def _distances(self) -> tuple[Column, str]:
        if not self.sxx:
            raise unvarying(self.x, self.feature[0].text)
        why = "Square each row's distance from the mean of $x$, and take its share of the total."
        return (self._x - self.x_mean) ** 2 / self.sxx, f"{why} Add one over the number of rows."

    @cached_property
    def _x(self) -> Column:
        return named("x_i", self.feature)


def constant(table: Tabular, *, y: str, at: object = None) -> Constant:
    """Guess the same value for every row: `at`, or the mean if `at` is left out.

    >>> from lib import Table
    >>> rides = Table.of(Fare=[4, 6, 12, 18])
    >>> constant(rides, y="Fare").sse, constant(rides, y="Fare", at=12).sse
    (120, 136)
    """
    root = root_of(arguments.as_table(table), y)
    return Constant(root, root.mean if at is None else Number.of(at))


@overload
def fit_line(table: Tabular, *, x: str, y: str) -> Line: ...
@overload
def fit_line(table: Tabular, *, x: Names, y: str) -> Line | Regression: ...
@overload
def fit_line(table: Tabular, formula: str) -> Line | Regression: ...
def fit_line(
    table: Tabular, formula: str | None = None, *, x: Names | None = None, y: str | None = None
) -> Line | Regression:
    """The least-squares line, with `.slopes`, `.intercept`, `.sse` and `.r_squared`.

    One column of numbers gives a `Line`, which has `.slope` too. A list of features, or a text
    column, gives a `Regression`. Each level of a text column has a slope, such as
    `.slopes["Zone: Port"]`, against the first level. `table.categorical` declares other
    columns as levels, and sets their order.
    `.at(...)` predicts for one row, and `.predict(table)` for every row of a table.

    In place of `x` and `y`, give a formula as statsmodels reads it, such as
    `"bwt ~ lwt * smoke + C(race)"`. It may have `I(x**2)`, `log(x)`, `C(x, Treatment("b"))`
    for a baseline, and `- 1` for no intercept. Its slopes take statsmodels' names.

    >>> from lib import Table
    >>> rides = Table.of(Km=[1, 2, 3, 4], Stops=[0, 1, 0, 1], Fare=[4, 7, 8, 11])
    >>> line = fit_line(rides, x="Km", y="Fare")
    >>> line.slope, line.intercept, line.r_squared, line.at(5)
    (2.2, 2, 0.968, 13)
    >>> fit_line(rides, x=["Km", "Stops"], y="Fare").slopes
    {'Km': 2, 'Stops': 1}
    >>> fit_line(rides, "Fare ~ Km + C(Stops)").slopes
    {'Km': 2, 'C(Stops)[T.1]': 1}
    >>> line.prediction_interval({"Km": 5})
    RowInterval(low=8.697, high=17.30)
    """
    rows, target, design = specification = specify(table, formula, x, y)
    if not design.names:
        raise LessonError(f'This formula has no feature. For the mean, use constant(y="{target}").')
    is_plain = design.has_intercept and not design.formula.target.expression
    if is_plain and len(design.names) == 1 and design.names == design.features:
        return _best_line(root_of(rows, target), design.features[0])
    return Regression.of(specification)


def _best_line(root: Node, x: str) -> Line:
    line = Line(root, root.table[x])
    require_spread(line.feature, line.x_mean, line.sxx)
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
