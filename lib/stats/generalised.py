"""What logistic and Poisson regression share: the fit, its tests, and its likelihood."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.floats import FloatColumn
from lib.exact.functions import exp, ln, named, sqrt, total
from lib.exact.number import Count, Number
from lib.stats import arguments, newton
from lib.stats.arguments import Tabular
from lib.stats.design import Design
from lib.stats.distributions import normal
from lib.stats.equations import Solution
from lib.stats.inference import BySlope, Interval
from lib.stats.losses import PROBABILITY_PLACES
from lib.stats.models import Model
from lib.stats.nodes import Node
from lib.stats.rounds import Inputs, Round
from lib.stats.wald import RatioInterval, ratio_interval, wald_interval
from lib.text import Name, counted, listed

LIKELIHOOD_PLACES = 3
FIT = "How well it fits"
_INTERCEPT = "The intercept"
_Z_WHY = "Divide the estimate by its standard error."
_P_WHY = "Look up the chance of a $z$ at least this far from zero."


@dataclass(frozen=True, eq=False, repr=False)
class Generalised(Model):
    """A generalised linear model: each row's expected y is a function of η = a + b₁x₁ + …."""

    family: ClassVar[newton.Family]
    name: ClassVar[str]
    root: Node
    """The node that holds every row."""
    design: Design

    def __post_init__(self) -> None:
        _ = self.rounds  # so that a refusal comes from the line that asks for the fit

    def __repr__(self) -> str:
        fit = f"slopes {self.slopes}, intercept {self.intercept}"
        return f"<{type(self).__name__} regression of {self._outcome}: {fit}>"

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
        return f"The {self.name} on", listed(self.features or ["no feature"])

    @property
    def has_intercept(self) -> bool:
        """Whether an intercept was fitted."""
        return self.design.has_intercept

    @property
    def n(self) -> Count:
        """How many rows it was fitted to."""
        return self.root.n

    @property
    def p(self) -> Count:
        """How many slopes it has."""
        return Count(len(self._inputs.x), "p")

    @property
    def degrees_of_freedom(self) -> Count:
        """The rows left once each coefficient has used one."""
        left: Count = self.n - self._k
        return left

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        """Each round of Newton's method. The last one changes nothing that prints."""
        self.design.require_rows(self.table)
        inputs, y = self._inputs, self._y.to_numpy()
        Solution.of(inputs.x, self.root.target, self.has_intercept)  # refuses dependent features
        x = np.array([column.to_numpy() for column in inputs.x]).reshape(-1, len(y))
        offset = np.zeros(len(y)) if inputs.exposure is None else np.log(inputs.exposure.to_numpy())
        start = float(self._null_intercept) if self.has_intercept else None
        moves = newton.maximise(self.family, x, y, offset, start, self.design.names)
        return tuple(Round(Count(k), inputs, self._y, move) for k, move in enumerate(moves, 1))

    @property
    def intercept(self) -> Number:
        """η where every x is 0."""
        return self._coefficients[0] if self.has_intercept else Number.of(0)

    @cached_property
    def slopes(self) -> BySlope[Number]:
        """For each x, how much η rises when it rises by one and the others stay."""
        slopes = self._coefficients[self.has_intercept :]
        return BySlope(zip(self.design.names, slopes, strict=True))

    @cached_property
    def standard_errors(self) -> BySlope[Number]:
        """For each slope, how much it would vary from one sample to the next."""
        why = "Take one over the root of the last round's weighted sum of squares"
        why += ", less the part that the other features account for." if self.p > 1 else "."
        return self._each(r"\text{SE}", lambda j, _: 1 / sqrt(self._own_spread(j)), why)

    @cached_property
    def intercept_standard_error(self) -> Number:
        """How much the intercept would vary from one sample to the next."""
        if not self.has_intercept:
            raise LessonError("This model has no intercept. For one, take - 1 out of its formula.")
        last = self.rounds[-1]
        solved, how = last.solved(range(self.p), last.centres)
        why = f"Put the weighted means on the right of the last round's equations. {how}"
        terms = [1 / last.total_weight]
        for j, centre in enumerate(last.centres):
            symbol = f"v{self._inputs.index(j)}"
            part = named(symbol, solved[j], why, about=_INTERCEPT) if self.p > 1 else solved[j]
            terms.append(centre * part)
        why = "Allow for the total weight, and for how far the rows lie from zero. Take the root."
        value = sqrt(sum(terms[1:], terms[0]))
        return named(r"\text{SE}_a", value, why, about=_INTERCEPT)

    @cached_property
    def z_values(self) -> BySlope[Number]:
        """For each slope, how many standard errors it lies from zero."""
        return self._each("z", lambda _, x: self.slopes[x] / self.standard_errors[x], _Z_WHY)

    @cached_property
    def intercept_z_value(self) -> Number:
        """How many standard errors the intercept lies from zero."""
        value = self.intercept / self.intercept_standard_error
        return named("z_a", value, _Z_WHY, about=_INTERCEPT)

    @cached_property
    def p_values(self) -> BySlope[Number]:
        """For each slope, the chance of a z at least this far from zero if the true slope is 0."""
        symbol = r"p\text{-value}"
        return self._each(symbol, lambda _, x: normal().p_value(self.z_values[x]), _P_WHY)

    @cached_property
    def intercept_p_value(self) -> Number:
        """The same chance for the intercept."""
        value = normal().p_value(self.intercept_z_value)
        return named(r"p\text{-value}_a", value, _P_WHY, about=_INTERCEPT)

    def interval(self, name: str | None = None, level: object = 0.95) -> Interval:
        """The 95% Wald interval of a slope, as (low, high). A lone slope needs no name."""
        name = self.slopes.name(name)
        what = "the slope of", name
        return wald_interval(self.slopes[name], self.standard_errors[name], level, what)

    def intercept_interval(self, level: object = 0.95) -> Interval:
        """The 95% Wald interval of the intercept, as (low, high)."""
        return wald_interval(self.intercept, self.intercept_standard_error, level, "the intercept")

    @property
    @abstractmethod
    def log_likelihood(self) -> Number:
        """The logarithm of the chance that the model gives to its own rows."""

    @property
    @abstractmethod
    def deviance(self) -> Number:
        """Twice the log-likelihood by which it falls short of a perfect fit."""

    @property
    @abstractmethod
    def null_deviance(self) -> Number:
        """The deviance of the model that has only an intercept."""

    @cached_property
    def aic(self) -> Number:
        """Akaike's information criterion. Of two models of the same rows, the lower is better."""
        why = "Charge two for each of the $k$ coefficients, and subtract twice the log-likelihood."
        return self._measure(r"\text{AIC}", 2 * self._k - 2 * self.log_likelihood, why)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the first round in full, each later one's result, and the fit."""
        first, *later = self.rounds
        shown = list(first.steps)
        if self.has_intercept:
            shown[0] = replace(first.starts[0], formula=self._null_intercept.formula)
        shown += self._key
        for each in later[:-1]:
            shown += each.coefficients
            if each is later[0]:
                shown.append("Each round finds its steps as the first did, from its own start.")
        rounds = counted(len(self.rounds), "round")
        return *shown, *self._coefficients, f"After {rounds}, the steps are too small to matter."

    def at(self, row: object = None, /, **values: object) -> Number:
        """The prediction for one row: `at(5)`, `at(Age=40, Smoker="Yes")` or `at({"Age": 40})`."""
        if row is not None:
            values = {**(row if isinstance(row, Mapping) else {self.features[0]: row}), **values}
        table = arguments.one_row(values, self.features)
        inputs, terms = self._inputs_of(table), [self.intercept] * self.has_intercept
        for j, (slope, x) in enumerate(zip(self.slopes.values(), inputs.columns, strict=True)):
            terms.append(slope * named(f"x{inputs.index(j)}", x[0]))
        if inputs.times is not None:
            terms.append(ln(named("T", inputs.times[0])))
        about = "The model at", listed((name, "=", *table.text(name)) for name in self.features)
        value: Number = self.family.mean(total(terms), exp)
        why = "Put the row's values into the model."
        return named(self.family.symbol, value, why, places=PROBABILITY_PLACES, about=about)

    def predict(self, table: Tabular) -> Column:
        """The expected y for each row of a table."""
        _, mean = self._inputs_of(arguments.as_table(table)).fitted(self._coefficients, about=self)
        return replace(mean, name=Name("Predicted"))

    @property
    @abstractmethod
    def _null_intercept(self) -> Number:
        """The best intercept with no slopes, from which the first round starts."""

    @property
    def _outcome(self) -> str:
        return self.y

    @property
    def _key(self) -> list[tuple[object, ...]]:
        names = [(f"$x{self._inputs.index(j)}$ is", x) for j, x in enumerate(self.design.names)]
        return [("Here", listed(names), ".")] if names else []

    def _exposure_for(self, table: Table) -> Column | None:
        return None

    def _inputs_of(self, table: Table) -> Inputs:
        columns, times = self.design.columns(table), self._exposure_for(table)
        return Inputs(self.family, len(table), columns, times, self.has_intercept)

    @cached_property
    def _inputs(self) -> Inputs:
        return self._inputs_of(self.table)

    @cached_property
    def _y(self) -> Column:
        return FloatColumn.like(named("y_i", self.root.target))

    @property
    def _k(self) -> Count:
        return Count(len(self._inputs.symbols), "k")

    @cached_property
    def _fitted(self) -> tuple[Column, Column]:
        return self._inputs.fitted(self._coefficients, about=FIT)

    @cached_property
    def _coefficients(self) -> tuple[Number, ...]:
        why, last = "Add the last round's steps, for the fit.", self.rounds[-1]
        return tuple(
            named(symbol, replace(value, places=None, fixed=False), why, about=self)
            for symbol, value in zip(self._inputs.symbols, last.coefficients, strict=True)
        )

    def _own_spread(self, j: int) -> Number:
        """The weighted sum of squares that is left of column j once the others are fitted to it."""
        last, others = self.rounds[-1], [k for k in range(self.p) if k != j]
        shared = [last.sums[j, k] for k in others]
        slopes, how = last.solved(others, shared)
        why = f"Fit this feature to the others, with the last round's weights. {how}"
        about, value = ("The slope of", self._inputs.x[j].name), last.sums[j, j]
        for k, slope, product in zip(others, slopes, shared, strict=True):
            symbol = f"g{self._inputs.index(j, k)}"
            value -= (named(symbol, slope, why, about=about) if others[1:] else slope) * product
        return value

    def _each(self, tex: str, value: Callable[[int, Name], Number], why: str) -> BySlope[Number]:
        found: BySlope[Number] = BySlope()
        for j, name in enumerate(self.slopes):
            symbol = tex + self._inputs.index(j)
            found[name] = named(symbol, value(j, name), why, about=("The slope of", name))
        return found

    def _ratios(self, tex: str, what: str) -> BySlope[Number]:
        why = f"Undo the logarithm. One more of this $x$ multiplies the {what} by the result."
        return self._each(tex, lambda _, name: exp(self.slopes[name]), why)

    def _ratio_interval(self, name: str | None, level: object, what: str) -> RatioInterval:
        name = self.slopes.name(name)
        ratio = f"the {what} ratio of", name
        return ratio_interval(self.slopes[name], self.standard_errors[name], level, ratio)

    def _measure(self, tex: str, value: object, why: str) -> Number:
        return named(tex, value, why, places=LIKELIHOOD_PLACES, about=FIT)
