"""How sure a least-squares fit is: standard errors, t and p values, intervals and leverages."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from lib.data import Column
from lib.errors import LessonError
from lib.exact.formula import Topic
from lib.exact.functions import ln, named, sqrt, total
from lib.exact.number import Count, Number
from lib.exact.rounding import RATIO_PLACES
from lib.stats import diagnostics
from lib.stats.distributions import Distribution, f_distribution, student_t
from lib.stats.intervals import Interval as Interval
from lib.stats.intervals import RowInterval
from lib.stats.models import Model
from lib.stats.scores import TOT
from lib.text import Name, counted

Value = TypeVar("Value")
_LEVERAGE_PLACES = 4
_PI = Fraction("3.141592653589793238462643383279502884197169399375105820974945")
_INTERCEPT = "The intercept"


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


class LeastSquares(Model):
    """An intercept and one or more slopes."""

    @property
    @abstractmethod
    def slopes(self) -> BySlope[Number]:
        """Each slope, by the name of its column."""

    @property
    @abstractmethod
    def intercept(self) -> Number:
        """The prediction where every x is 0."""

    @abstractmethod
    def at(self, row: Any = None, /, **values: object) -> Number:
        """The prediction for one row."""

    @property
    def has_intercept(self) -> bool:
        """Whether it has one: `- 1` in a formula takes it out."""
        return True

    @property
    def has_constant(self) -> bool:
        """Whether it can fit a level line: by an intercept, or by a slope for every level."""
        return True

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
    def k(self) -> Count:
        """How many coefficients it has: the slopes, and any intercept."""
        return Count(len(self.slopes) + self.has_intercept, "k")

    @property
    def model_degrees_of_freedom(self) -> Count:
        """How many coefficients F tests: all but one if the line has a constant, else all."""
        return self.k - 1 if self.has_constant else self.k

    @property
    def degrees_of_freedom(self) -> Count:
        """n − k: the rows left once each coefficient has used one."""
        left: Count = self.n - 2 if self.has_intercept and self.p == 1 else self.n - self.k
        return left

    @property
    def has_standard_errors(self) -> bool:
        """Whether it was fitted with a row to spare, as standard errors and adjusted R² need."""
        return self.fitted and self.degrees_of_freedom > 0

    @cached_property
    def adjusted_r_squared(self) -> Number:
        """R², marked down for each slope. It can be negative."""
        self._require_spare_rows("Adjusted R² is")
        value: Number = 1 - (1 - self.r_squared) * (self.n - 1) / (self.n - self.k)
        why = "Scale up the unexplained share, as each of the $k$ coefficients uses up a row."
        return named(r"R^2_\text{adj}", value, why, places=RATIO_PLACES, about="Adjusted R²")

    @cached_property
    def uncentred_r_squared(self) -> Number:
        """1 − SSE / Σy²: R² about zero, which statsmodels prints for a line through the origin."""
        if not self._squares_of_y:
            raise LessonError("R² about zero is undefined here: every real value is 0.")
        why = "Set the SSE against that of guessing zero, in place of guessing the mean."
        value = 1 - self.sse / self._squares_of_y
        return named("R^2_0", value, why, places=RATIO_PLACES, about="R² about zero")

    @cached_property
    def uncentred_adjusted_r_squared(self) -> Number:
        """R² about zero, marked down for each coefficient."""
        self._require_spare_rows("Adjusted R² is")
        value: Number = 1 - (1 - self.uncentred_r_squared) * self.n / self.degrees_of_freedom
        why = "Scale up the unexplained share, as each coefficient uses up a row."
        about = "Adjusted R² about zero"
        return named(r"R^2_\text{0,adj}", value, why, places=RATIO_PLACES, about=about)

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
        why = "Weigh the scatter about the line against the spread of the feature"
        why += ". Take the root." if self.p == 1 else " that the others leave. Take the root."
        return self._each(r"\text{SE}", lambda name: sqrt(variances[name]), why)

    @cached_property
    def intercept_standard_error(self) -> Number:
        """How much the intercept would vary from one sample to the next."""
        if not self.has_intercept:
            raise LessonError("This line has no intercept. For one, take - 1 out of its formula.")
        why = "Weigh the scatter by how far the rows lie from zero. Take the root."
        value = sqrt(self.residual_variance * self._leverage_at(None))
        return named(r"\text{SE}_a", value, why, about=_INTERCEPT)

    @cached_property
    def t_values(self) -> BySlope[Number]:
        """For each slope, how many standard errors it lies from zero."""
        self._require_scatter("t and p are")
        why = "Divide the slope by its standard error."
        return self._each("t", lambda name: self.slopes[name] / self.standard_errors[name], why)

    @cached_property
    def intercept_t_value(self) -> Number:
        """How many standard errors the intercept lies from zero."""
        self._require_scatter("t and p are")
        value = self.intercept / self.intercept_standard_error
        return named("t_a", value, "Divide the intercept by its standard error.", about=_INTERCEPT)

    @cached_property
    def p_values(self) -> BySlope[Number]:
        """For each slope, the chance of a t at least this far from zero if the true slope is 0."""
        t = self.t_values
        return self._each(r"p\text{-value}", lambda name: self._t.p_value(t[name]), self._look_up)

    @cached_property
    def intercept_p_value(self) -> Number:
        """The chance of a t at least this far from zero if the true intercept is 0."""
        t = self.intercept_t_value
        return named(r"p\text{-value}_a", self._t.p_value(t), self._look_up, about=_INTERCEPT)

    def interval(self, name: str | None = None, level: object = 0.95) -> Interval:
        """The 95% confidence interval of a slope, as (low, high). A lone slope needs no name."""
        name = self.slopes.name(name)
        slope, error = self.slopes[name], self.standard_errors[name]
        return Interval.around(slope, error, self._t, level, "slope", "of", name)

    def intercept_interval(self, level: object = 0.95) -> Interval:
        """The 95% confidence interval of the intercept, as (low, high)."""
        error = self.intercept_standard_error
        return Interval.around(self.intercept, error, self._t, level, "intercept")

    def mean_interval(
        self, row: object = None, /, level: object = 0.95, **values: object
    ) -> RowInterval:
        """The 95% interval for the mean y of all rows like this one, which is given as for `at`."""
        return self._row_interval(row, values, level, for_one_row=False)

    def prediction_interval(
        self, row: object = None, /, level: object = 0.95, **values: object
    ) -> RowInterval:
        """The 95% interval for the y of one new row, which is given as for `at`."""
        return self._row_interval(row, values, level, for_one_row=True)

    @cached_property
    def f(self) -> Number:
        """F: what the slopes explain for each degree of freedom, over s²."""
        self._require_scatter("F and its p value are")
        whole = named(TOT, self.node.sse) if self.has_constant else self._squares_of_y
        value = (whole - self.sse) / (
            Number.of(self.model_degrees_of_freedom) * self.residual_variance
        )
        why = "Share what the line explains among its slopes, and set that against the scatter."
        return named("F", value, why, about="The F test")

    @cached_property
    def f_p_value(self) -> Number:
        """The chance of an F at least this large if every true slope is 0."""
        f = self.f
        p = f_distribution(self.model_degrees_of_freedom, self.degrees_of_freedom).p_value(f)
        return named(r"p\text{-value}_F", p, p.label and p.label.why, about="The F test")

    @cached_property
    def log_likelihood(self) -> Number:
        """The logarithm of the rows' density under the line, with normal errors."""
        self._require_scatter("The log-likelihood and AIC are")
        pi = named(r"\pi", Number(_PI, approximate=True))
        value: Number = -(self.n / 2) * (ln(2 * pi * self.sse / self.n) + 1)
        why = "Take the errors to be normal, with the variance that fits best: the SSE over $n$."
        return named(r"\ell", value, why, places=2, about="The log-likelihood")

    @cached_property
    def aic(self) -> Number:
        """Akaike's information criterion, as statsmodels counts it. Lower is better."""
        why = "Charge two for each of the $k$ coefficients, and subtract twice the log-likelihood."
        value: Number = 2 * self.k - 2 * self.log_likelihood
        return named(r"\text{AIC}", value, why, places=2, about="AIC")

    @cached_property
    def vifs(self) -> BySlope[Number]:
        """For each slope, how many times the other features multiply its squared standard error."""
        return self._each(r"\text{VIF}", lambda _: Number.of(1), "There is no other feature.")

    @cached_property
    def leverages(self) -> Column:
        """For each row, how strongly its own y pulls its prediction: from 1/n to 1."""
        value, why = self._distances()
        if self.has_intercept:
            value = Column.apply("+", named(r"\frac{1}{n}", 1 / self.n), value)
        column = named("h_i", value, why, places=_LEVERAGE_PLACES, about="Leverages")
        return column.called("Leverage")

    @cached_property
    def left_out_residuals(self) -> Column:
        """For each row, its residual from the line fitted without it: e / (1 − h)."""
        self._require_fitted("Leave-one-out residuals are")
        return diagnostics.left_out(self._residuals, self.leverages)

    @cached_property
    def studentised(self) -> Column:
        """For each row, its residual in standard errors, as the other rows measure those."""
        self._require_scatter("Studentised residuals are")
        spare = self.degrees_of_freedom
        return diagnostics.studentised(self._residuals, self.leverages, self.sse, spare)

    @cached_property
    def cooks_distances(self) -> Column:
        """For each row, how far all the predictions move when it is left out."""
        self._require_scatter("Cook's distances are")
        variance = self.residual_variance
        return diagnostics.cooks_distances(self._residuals, self.leverages, variance, self.k)

    def _row_interval(
        self, row: Any, values: Mapping[str, object], level: object, *, for_one_row: bool
    ) -> RowInterval:
        variance, height = self.residual_variance, self.at(row, **values)
        about = height.label and height.label.about
        why = "Find the leverage that this row would have."
        h = named("h", self._leverage_at(xs := self._xs(row, values)), why, about=about)
        if for_one_row:
            why = "Add one row's own scatter to the doubt about the line. Take the root."
            error = named(r"\text{SE}_\text{new}", sqrt(variance * (1 + h)), why, about=about)
        else:
            why = "Weigh the scatter about the line by that leverage. Take the root."
            error = named(r"\text{SE}_\text{mean}", sqrt(variance * h), why, about=about)
        what = ("prediction", "of one row") if for_one_row else ("predicted mean",)
        interval = RowInterval.around(height, error, self._t, level, *what)
        interval.leverage, interval.before = h, self._before_leverage(xs)
        return interval

    def _before_leverage(self, xs: Sequence[Number]) -> tuple[object, ...]:
        """The steps that a new row's leverage needs, beyond the line's own."""
        return ()

    @cached_property
    def _residuals(self) -> Column:
        return self.score().residuals

    @cached_property
    def _squares_of_y(self) -> Number:
        why = "Square each real value, then add."
        return named(r"\text{SS}_0", total(self.node.values**2), why, about="R² about zero")

    @abstractmethod
    def _slope_variances(self) -> Iterable[Number]:
        """The square of each standard error."""

    @abstractmethod
    def _xs(self, row: Any, values: Mapping[str, object]) -> Sequence[Number]:
        """The value of each x in a row that is given as for `at`."""

    @abstractmethod
    def _leverage_at(self, xs: Sequence[Number] | None) -> Number:
        """The leverage that a row would have; for None, a row of zeros."""

    @abstractmethod
    def _distances(self) -> tuple[Column, str]:
        """What each leverage has above 1/n, and the reason for a leverage's step."""

    @property
    def _t(self) -> Distribution:
        return student_t(self.degrees_of_freedom)

    @property
    def _look_up(self) -> str:
        degrees = f"{counted(self.degrees_of_freedom, 'degree')} of freedom"
        return f"Look up the chance of a $t$ at least this far from zero, with {degrees}."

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
            used = ("an intercept and " if self.has_intercept else "") + counted(self.p, "slope")
            raise LessonError(
                f"{what} undefined here: {used} can pass through any {counted(self.n, 'row')}, "
                "so none is left to measure the scatter. Use more rows."
            )

    def _require_scatter(self, what: str) -> None:
        if not self.residual_variance:
            raise LessonError(
                f"{what} undefined here: the line passes through every row, so each standard "
                "error is 0. Report the slopes alone."
            )
