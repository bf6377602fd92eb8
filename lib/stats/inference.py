"""How sure a least-squares fit is: standard errors, t and p values, intervals and leverages."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.formula import Topic
from lib.exact.functions import named, sqrt
from lib.exact.number import Count, Number, exact
from lib.exact.rounding import RATIO_PLACES
from lib.stats.distributions import student_t
from lib.stats.models import Model
from lib.text import Name, counted

Value = TypeVar("Value")
_LEVERAGE_PLACES = 4
# Logarithms are cut short, which can leave a leverage this near to 1 where it should be 1.
_NOISE = 1e-45


class BySlope(dict[Name, Value]):
    """A value for each slope, by name. As in a table, case and spaces don't matter."""

    def name(self, asked: object = None) -> Name:
        """A slope's name as the line spells it. A lone slope need not be named."""
        found = [name for name in self if name == asked] or [
            name for name in self if asked is None or _key(name) == _key(str(asked))
        ]
        if len(found) != 1:
            cause = "Name a slope" if asked is None else f'The line has no slope for "{asked}"'
            known = ", ".join(f'"{name}"' for name in self)
            raise LessonError(f"{cause}. Its slopes are {known}.")
        return found[0]

    def __missing__(self, asked: object) -> Value:
        return self[self.name(asked)]


def _key(name: str) -> str:
    return "".join(name.casefold().split())


class Interval(NamedTuple):
    """The slopes that the rows are consistent with, from `low` to `high`."""

    low: Number
    """The slope less the margin."""
    high: Number
    """The slope plus the margin."""

    @property
    def margin(self) -> Number:
        """t* times the standard error."""
        return _operands(self.high)[1]

    @property
    def quantile(self) -> Number:
        """t*, which is looked up."""
        return _operands(self.margin)[0]

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows."""
        return self.quantile, self.margin, self.low, self.high


def _operands(number: Number) -> tuple[Number, ...]:
    assert number.formula
    return number.formula.operands


class LeastSquares(Model):
    """An intercept and one or more slopes."""

    @property
    @abstractmethod
    def slopes(self) -> BySlope[Number]:
        """Each slope, by the name of its column."""

    @property
    def fitted(self) -> bool:
        """Whether this is the least-squares line."""
        return True

    @property
    def n(self) -> Count:
        """How many rows the line was made for."""
        return self.node.n

    @property
    def p(self) -> Count:
        """How many slopes it has."""
        return Count(len(self.slopes), "p")

    @property
    def degrees_of_freedom(self) -> Count:
        """n − p − 1: the rows left once the intercept and each slope have used one."""
        left: Count = self.n - 2 if self.p == 1 else self.n - self.p - 1
        return left

    @property
    def has_standard_errors(self) -> bool:
        """Whether it was fitted with a row to spare, as standard errors and adjusted R² need."""
        return self.fitted and self.degrees_of_freedom > 0

    @cached_property
    def adjusted_r_squared(self) -> Number:
        """R², marked down for each slope. It can be negative."""
        self._require_spare_rows("Adjusted R² is")
        value: Number = 1 - (1 - self.r_squared) * (self.n - 1) / (self.n - self.p - 1)
        why = "Scale up the unexplained share, as each of the $p$ slopes uses up a row."
        return named(r"R^2_\text{adj}", value, why, places=RATIO_PLACES, about="Adjusted R²")

    @cached_property
    def residual_variance(self) -> Number:
        """s², the SSE for each degree of freedom."""
        self._require_spare_rows("Standard errors are")
        why = "Divide the SSE by the degrees of freedom: the rows that the fit leaves to spare."
        value = self.sse / self.degrees_of_freedom
        # Where the SSE takes a power of ten, only a huge fraction would give every whole digit.
        places = self.sse.usual_places if self.sse.usual_places < 0 else None
        about = Topic("The scatter about the line", "residual")
        return named("s^2", value, why, places=places, about=about)

    @cached_property
    def residual_standard_error(self) -> Number:
        """s, the root of s²."""
        why = "Take the root, to get back to the units of $y$."
        about = Topic("The scatter about the line", "residual")
        return named("s", sqrt(self.residual_variance), why, about=about)

    @cached_property
    def standard_errors(self) -> BySlope[Number]:
        """For each slope, how much it would vary from one sample to the next."""
        variances = dict(zip(self.slopes, self._slope_variances(), strict=True))
        why = "Weigh the scatter about the line against the spread of the feature. Take the root."
        return self._each(r"\text{SE}", lambda name: sqrt(variances[name]), why)

    @cached_property
    def intercept_standard_error(self) -> Number:
        """How much the intercept would vary from one sample to the next."""
        why = "Weigh the scatter by how far the rows lie from zero. Take the root."
        value = sqrt(self.residual_variance * self._leverage_of_zero())
        return named(r"\text{SE}_a", value, why, about="The intercept")

    @cached_property
    def t_values(self) -> BySlope[Number]:
        """For each slope, how many standard errors it lies from zero."""
        if not self.residual_variance:
            raise LessonError(
                "t and p are undefined here: the line passes through every row, so each standard "
                "error is 0. Report the slopes alone."
            )
        why = "Divide the slope by its standard error."
        return self._each("t", lambda name: self.slopes[name] / self.standard_errors[name], why)

    @cached_property
    def p_values(self) -> BySlope[Number]:
        """For each slope, the chance of a t at least this far from zero if the true slope is 0."""
        t = self.t_values
        curve = student_t(self.degrees_of_freedom)
        why = f"Look up the chance of a $t$ at least this far from zero, with {self._degrees}."
        return self._each(r"p\text{-value}", lambda name: curve.p_value(t[name]), why)

    def interval(self, name: str | None = None, level: object = 0.95) -> Interval:
        """The 95% confidence interval of a slope, as (low, high). A lone slope needs no name."""
        if not 0 < float(exact(level)) < 1:
            raise LessonError(f"level must lie between 0 and 1, not {level}. 95% is level=0.95.")
        name = self.slopes.name(name)
        slope, error = self.slopes[name], self.standard_errors[name]
        about = f"The {Number.of(exact(level) * 100)}% interval for the slope of", name
        looked_up = student_t(self.degrees_of_freedom).critical(level)
        t = named(r"t^\ast", looked_up, f"Look up the $t$ for {self._degrees}.", about=about)
        margin = named(
            "m", t * error, "Multiply by the standard error for the margin.", about=about
        )
        why = "Go that far to each side of the slope."
        return Interval(
            named(r"\text{low}", slope - margin, why, about=about),
            named(r"\text{high}", slope + margin, why, about=about),
        )

    @cached_property
    def leverages(self) -> Column:
        """For each row, how strongly its own y pulls its prediction: from 1/n to 1."""
        distances, why = self._distances()
        value = Column.apply("+", named(r"\frac{1}{n}", 1 / self.n), distances)
        column = named("h_i", value, why, places=_LEVERAGE_PLACES, about="Leverages")
        return column.called("Leverage")

    @cached_property
    def left_out_residuals(self) -> Column:
        """For each row, its residual from the line fitted without it: e / (1 − h)."""
        self._require_fitted("Leave-one-out residuals are")
        if len(alone := np.flatnonzero((1 - self.leverages).to_numpy() < _NOISE)):
            raise LessonError(
                f"Without row {alone[0] + 1}, it can't be predicted. Its leverage is 1: the other "
                "rows don't settle the line at its features. Add a row like it, or take it out."
            )
        value = (self.score().residuals / (1 - self.leverages)).scaled(self.node.target.scale)
        why = "Divide each residual by one less its leverage. No line need be fitted again."
        about = Topic("Residuals with each row left out", "residual")
        return named("d_i", value, why, about=about).called("Left-out residual")

    @abstractmethod
    def _slope_variances(self) -> Iterable[Number]:
        """The square of each standard error."""

    @abstractmethod
    def _leverage_of_zero(self) -> Number:
        """The leverage that a row of zeros would have."""

    @abstractmethod
    def _distances(self) -> tuple[Column, str]:
        """What each leverage has above 1/n, and the reason for a leverage's step."""

    @property
    def _degrees(self) -> str:
        return f"{counted(self.degrees_of_freedom, 'degree')} of freedom"

    def _each(self, tex: str, value: Callable[[Name], Number], why: str) -> BySlope[Number]:
        found: BySlope[Number] = BySlope()
        for index, name in enumerate(self.slopes, start=1):
            symbol = tex if self.p == 1 else f"{tex}_{{{index}}}"
            found[name] = named(symbol, value(name), why, about=("The slope of", name))
        return found

    def _require_fitted(self, what: str) -> None:
        if not self.fitted:
            raise LessonError(f"{what} undefined for a line that was given. Use fit_line.")

    def _require_spare_rows(self, what: str) -> None:
        self._require_fitted(what)
        if not self.degrees_of_freedom:
            raise LessonError(
                f"{what} undefined here: an intercept and {counted(self.p, 'slope')} pass through "
                f"any {self.n} rows, so none is left to measure the scatter. Use more rows."
            )
