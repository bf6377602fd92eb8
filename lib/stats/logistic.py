"""Logistic regression: the log odds of a class as a line."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lib.data import Column, Table
from lib.exact.functions import exp, ln, total
from lib.exact.number import Count, Number
from lib.stats.arguments import Names, Tabular
from lib.stats.design import Specification, specify
from lib.stats.generalised import Generalised
from lib.stats.inference import BySlope
from lib.stats.losses import Loss, chances_of
from lib.stats.newton import Family
from lib.stats.nodes import Node
from lib.stats.outcomes import Classes
from lib.stats.wald import RatioInterval
from lib.text import Name

# A smaller probability has too few digits left for its logarithm.
_LEAST_CHANCE = 1e-4
_BINOMIAL = Family(
    symbol="p",
    link="its log odds",
    mean=lambda eta, exp: 1 / (1 + exp(-eta)),
    mean_why="Turn each row's log odds into a probability.",
    weight=lambda p: p * (1 - p),
    cumulant=lambda eta: np.maximum(eta, 0) + np.log1p(np.exp(-np.abs(eta))),
    highest=1,
    separated=(
        "The classes are separated by {}: one class lies at or above some value, and the other at "
        "or below it. A steeper curve always fits better, so no logistic fit exists. Take a "
        "feature out, merge a rare level with another, or add rows."
    ),
)


@dataclass(frozen=True, eq=False, repr=False)
class Logistic(Generalised):
    """p = 1 / (1 + exp(−η)), the probability of the class that counts as 1."""

    classes: Classes
    family = _BINOMIAL
    name = "logistic regression"

    @classmethod
    def of(cls, specification: Specification, positive: object) -> Logistic:
        table, y, design = specification
        classes = Classes.of(table, y, positive)
        return cls(Node(table, classes.column(table), np.arange(len(table))), design, classes)

    @property
    def loss(self) -> Loss:
        """What it is scored by: log loss."""
        return Loss.LOG_LOSS

    @property
    def positive(self) -> Name:
        """The class that counts as 1."""
        return self.classes.positive

    @cached_property
    def odds_ratios(self) -> BySlope[Number]:
        """For each x, what the odds are multiplied by when it rises by one."""
        return self._ratios(r"\text{OR}", "odds")

    def odds_ratio_interval(self, name: str | None = None, level: object = 0.95) -> RatioInterval:
        """The 95% interval of an odds ratio, as (low, high). A lone slope needs no name."""
        return self._ratio_interval(name, level, "odds")

    @cached_property
    def log_likelihood(self) -> Number:
        """The logarithm of the chance that the model gives to its own rows."""
        eta, p = self._fitted
        chances = chances_of(self._y, p)
        if chances.to_numpy().min() < _LEAST_CHANCE:
            chances = 1 / (1 + exp((1 - 2 * self._y) * eta))
        why = "Take the logarithm of the probability given to each row's own class, then add."
        return self._measure(r"\ell", total(ln(chances)), why)

    @cached_property
    def deviance(self) -> Number:
        """−2 times the log-likelihood, as a perfect fit has a log-likelihood of 0."""
        why = "Double the log-likelihood, and change its sign."
        return self._measure("D", -(2 * self.log_likelihood), why)

    @cached_property
    def null_deviance(self) -> Number:
        """The deviance of giving every row the same probability."""
        ones, zeros = self._counts
        value = -(2 * (ones * ln(ones / self.n) + zeros * ln(zeros / self.n)))
        why = "With no features, each class gets its share of the rows as its probability."
        return self._measure("D_0", value, why)

    def observed(self, table: Table) -> Column:
        """For each row of a table, 1 if it has the positive class, and else 0."""
        return self.classes.column(self.design.with_target(table))

    def refit(self, table: Tabular) -> Logistic:
        """The logistic regression of other rows."""
        return Logistic.of(self.design.again(table), self.positive)

    @property
    def _counts(self) -> tuple[Number, Number]:
        ones = int(self.root.target.total())
        return Number.of(Count(ones, "n_1")), Number.of(Count(int(self.n) - ones, "n_0"))

    @property
    def _null_intercept(self) -> Number:
        ones, zeros = self._counts
        value: Number = ln(ones / zeros)
        return value

    @property
    def _outcome(self) -> str:
        return f"{self.y} = {self.positive}"

    @property
    def _key(self) -> list[tuple[object, ...]]:
        return [*super()._key, (*self.classes.key, "$n_1$ counts those, and $n_0$ the rest.")]


def fit_logistic(
    table: Tabular,
    formula: str | None = None,
    *,
    x: Names | None = None,
    y: str | None = None,
    positive: object = None,
) -> Logistic:
    """The logistic regression of a column with two classes, fitted by Newton's method.

    Give a formula, such as "Passed ~ Hours", or `x` and `y`. `positive` names the class that
    counts as 1. Unless told, that is the higher number, or the later level: "yes" after "no".
    The result has `.intercept`, `.slopes`, `.standard_errors`, `.odds_ratios`, `.deviance` and
    `.rounds`. `.at(...)` and `.predict(table)` give probabilities.

    >>> study = Table.of(Hours=[1, 2, 3, 4, 5, 6], Passed=[0, 0, 1, 0, 1, 1])
    >>> model = fit_logistic(study, x="Hours", y="Passed")
    >>> model.intercept, model.slopes, model.odds_ratios, model.at(5)
    (-4.249, {'Hours': 1.214}, {'Hours': 3.367}, 0.8607)
    """
    return Logistic.of(specify(table, formula, x, y), positive)
