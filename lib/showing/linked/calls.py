"""`regression_table` and `anova`."""

from __future__ import annotations

from dataclasses import dataclass, replace

from lib.errors import LessonError, brief
from lib.exact.number import Number
from lib.showing.linked.table import LinkedTable
from lib.stats.anova import Comparison, compare
from lib.stats.coefficients import Fitted
from lib.stats.fit_summaries import summarise
from lib.stats.lines import Constant, Line
from lib.stats.statsmodels_fits import is_from_statsmodels, refit

_AGREES = "Refitted from the same rows. The estimates and standard errors agree with statsmodels."


@dataclass(frozen=True, eq=False, repr=False)
class AnovaTable(LinkedTable):
    """The table of a test between nested models, in which each number opens its working."""

    test: Comparison

    @property
    def f(self) -> Number:
        """F, for lines."""
        return self._statistic("F", "a test of deviances, which has no F. Use .chi_squared.")

    @property
    def chi_squared(self) -> Number:
        """The fall in the deviance, for logistic and Poisson models."""
        return self._statistic("Deviance", "an F test, which has no χ². Use .f.")

    @property
    def p_value(self) -> Number:
        """The chance of a statistic at least this large if the tested terms add nothing."""
        return self.test.p_value

    def _statistic(self, heading: str, otherwise: str) -> Number:
        if heading not in self.summary.sections[0].headers:
            raise LessonError(f"This is {otherwise}")
        return self.test.statistic


def regression_table(model: object, level: object = 0.95) -> LinkedTable:
    """A model's coefficients, tests, intervals and measures of fit. Each number opens its working.

    Give a line, a logistic or Poisson model, or a fitted statsmodels OLS, Logit or Poisson result.
    That is fitted again from its own rows, and refused unless the two agree.
    `table["Km", "Std. error"]` is a cell, and `table.explain("Km", "Std. error")` its working.

    >>> from lib import Table, fit_line
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> table = regression_table(fit_line(rides, x="Km", y="Fare"))
    >>> table["Km", "Std. error"], table["F"]
    (0.2828, 40.5)
    """
    if isinstance(fitted := _fitted(model), Constant):
        raise LessonError("This model has no feature, so it has no table. Add a feature.")
    return LinkedTable(summarise(fitted, level, (_AGREES,) if is_from_statsmodels(model) else ()))


def anova(model: object, larger: object = None) -> AnovaTable:
    """Test a model against the intercept alone, or against a larger one on the same rows.

    Lines get the F test, with `.f` and `.p_value`. Logistic and Poisson models get the test of
    deviances, with `.chi_squared` and `.p_value`. It takes what `regression_table` takes.

    >>> from lib import Table, fit_line
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> test = anova(fit_line(rides, x="Km", y="Fare"))
    >>> test.f, test.p_value
    (40.5, 0.02381)
    """
    test = compare(_fitted(model), None if larger is None else _fitted(larger))
    agrees = (_AGREES,) if is_from_statsmodels(model) or is_from_statsmodels(larger) else ()
    return AnovaTable(replace(test.summary, remarks=(*test.summary.remarks, *agrees)), test)


def _fitted(model: object) -> Fitted | Constant:
    if is_from_statsmodels(model):
        return refit(model)
    if isinstance(model, Line) and not model.fitted:
        raise LessonError("A line that was given has no standard errors or tests. Use fit_line.")
    if not isinstance(model, Fitted | Constant):
        raise LessonError(
            f"{brief(model)} has no coefficients with standard errors. Give the result of "
            "fit_line, fit_logistic or fit_poisson, or of statsmodels' OLS, Logit or Poisson."
        )
    return model
