"""Poisson regression: the logarithm of an expected count as a line."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.floats import FloatColumn, cells_of
from lib.exact.functions import ln, named, total
from lib.exact.number import Number
from lib.stats import arguments, outcomes
from lib.stats.arguments import Names, Tabular
from lib.stats.design import Specification, specify
from lib.stats.generalised import FIT, Generalised
from lib.stats.inference import BySlope
from lib.stats.losses import PROBABILITY_PLACES, Loss, above_zero
from lib.stats.newton import Family
from lib.stats.nodes import Node
from lib.stats.wald import RatioInterval
from lib.text import Name

MAX_COUNT = 10**7
"""With larger counts, floats can't give the log-likelihood to its printed places."""
_FOR_A_RATE = " For a rate, give the count itself, and name what it is taken over in exposure=."
_POISSON = Family(
    symbol=r"\mu",
    link="the logarithm of its expected count",
    mean=lambda eta, exp: exp(eta),
    mean_why="Undo the logarithm, for each row's expected count.",
    weight=lambda mean: mean,
    cumulant=np.exp,
    highest=math.inf,
    separated=(
        "Some rows whose counts are all 0 are set apart by {}. A lower rate for them always fits "
        "better, so no Poisson fit exists. Take a feature out, merge a rare level with another, "
        "or add rows."
    ),
)


@dataclass(frozen=True, eq=False, repr=False)
class Poisson(Generalised):
    """μ = exp(η), the expected count. With an exposure T, it is T times that."""

    exposure: Name | None
    """The name of the column that the counts are taken over, such as person-years."""
    family = _POISSON
    name = "Poisson regression"

    @classmethod
    def of(cls, specification: Specification, exposure: str | None) -> Poisson:
        table, y, design = specification
        target = outcomes.counts(table, y, hint=_FOR_A_RATE)
        if not target.units.any():
            raise LessonError(
                f"{y} is 0 in every row, so a lower rate always fits better, and no Poisson fit "
                "exists. Add rows in which something was counted."
            )
        remedy = f"A count can be at most {MAX_COUNT:,}. For amounts, fit a line to the logarithm."
        outcomes.require_rows(table, target, target.to_numpy() > MAX_COUNT, remedy)
        time = None if exposure is None else arguments.header(table, exposure, "exposure")
        if time == y:
            raise LessonError(
                f'"{y}" holds the counts, so it can\'t also be the exposure. Name the column that '
                "they are taken over, such as person-years."
            )
        return cls(Node(table, target, np.arange(len(table))), design, time)

    @property
    def loss(self) -> Loss:
        """What it is scored by: Poisson deviance."""
        return Loss.POISSON_DEVIANCE

    @cached_property
    def rate_ratios(self) -> BySlope[Number]:
        """For each x, what the rate is multiplied by when it rises by one."""
        return self._ratios(r"\text{IRR}", "rate")

    def rate_ratio_interval(self, name: str | None = None, level: object = 0.95) -> RatioInterval:
        """The 95% interval of a rate ratio, as (low, high). A lone slope needs no name."""
        return self._ratio_interval(name, level, "rate")

    @cached_property
    def log_likelihood(self) -> Number:
        """The logarithm of the chance that the model gives to its own rows."""
        eta, mean = self._fitted
        counts, rows = np.unique(self._y.to_numpy(), return_inverse=True)
        cells = cells_of(np.array([math.lgamma(count + 1) for count in counts])[rows])
        logs = named("f_i", FloatColumn(Name(""), cells, len(rows)), places=PROBABILITY_PLACES)
        why = "Add the logarithm of each count's probability. $f_i$ is that of its factorial."
        return self._measure(r"\ell", total(self._y * eta - mean - logs), why)

    @cached_property
    def deviance(self) -> Number:
        """Twice the log-likelihood by which it falls short of predicting every count exactly."""
        eta, mean = self._fitted
        (counts, note), y = above_zero(self._y), self._y
        why = f"Compare each count with its expected count, then add.{note}"
        return self._measure("D", total(2 * (y * (ln(counts) - eta) - y + mean)), why)

    @cached_property
    def null_deviance(self) -> Number:
        """The deviance of giving every row the same rate."""
        why = "With no features, one rate serves every row."
        rate = named(r"\text{rate}", self._rate, why, about=FIT)
        (counts, note), time = above_zero(self._y), self._inputs.exposure
        terms = 2 * self._y * ln(counts / (rate if time is None else time * rate))
        why = f"Compare each count with what the overall rate predicts, then add.{note}"
        return self._measure("D_0", total(terms), why)

    def observed(self, table: Table) -> Column:
        """The count in each row of a table."""
        return outcomes.counts(self.design.with_target(table), self.y)

    def refit(self, table: Tabular) -> Poisson:
        """The Poisson regression of other rows."""
        return Poisson.of(self.design.again(table), self.exposure)

    @property
    def _rate(self) -> Number:
        time = self._inputs.exposure
        return total(self._y) / (self.n if time is None else total(time))

    @property
    def _null_intercept(self) -> Number:
        value: Number = ln(self._rate)
        return value

    def _exposure_for(self, table: Table) -> Column | None:
        if self.exposure is None:
            return None
        if self.exposure not in table:
            raise LessonError(
                f'An expected count depends on the exposure, so give "{self.exposure}" too. '
                "With an exposure of 1, the result is the rate."
            )
        time = table[self.exposure]
        remedy = "An exposure must be above zero. Correct that cell, or leave out its row."
        outcomes.require_rows(table, time, time.units <= 0, remedy)
        return time


def fit_poisson(
    table: Tabular,
    formula: str | None = None,
    *,
    x: Names | None = None,
    y: str | None = None,
    exposure: str | None = None,
) -> Poisson:
    """The Poisson regression of a column of counts, fitted by Newton's method.

    Give a formula, such as "Falls ~ Night", or `x` and `y`. `exposure` names the column that the
    counts are taken over, such as person-years. The result has `.intercept`, `.slopes`,
    `.standard_errors`, `.rate_ratios`, `.deviance` and `.rounds`. `.at(...)` and
    `.predict(table)` give expected counts.

    >>> wards = Table.of(Night=[0, 0, 1, 1], Falls=[2, 4, 5, 8], Weeks=[10, 20, 10, 10])
    >>> model = fit_poisson(wards, x="Night", y="Falls", exposure="Weeks")
    >>> model.rate_ratios, model.deviance
    ({'Night': 3.250}, 0.699)
    """
    return Poisson.of(specify(table, formula, x, y), exposure)
