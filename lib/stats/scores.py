"""Sums of squares, R² and the loss of a set of predictions."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from lib.data.labels import require_same_labels
from lib.errors import LessonError
from lib.exact.column import Column
from lib.exact.formula import Topic
from lib.exact.functions import mean, named, sqrt, total
from lib.exact.number import Count, Number
from lib.exact.rounding import RATIO_PLACES
from lib.exact.subscripts import subscripted
from lib.stats.losses import PROBABILITY_PLACES, Loss
from lib.text import Name

RES, TOT, EXP = (rf"\text{{SS}}_\text{{{name}}}" for name in ("RES", "TOT", "EXP"))
SSE = r"\text{SSE}"
TYPICAL = Topic("The typical error", "residual")
MEAN_WHY = "Divide by the number of rows to get the mean."
RESIDUAL_WHY = "Subtract each prediction from its real value. Square, then add."


def r_squared_of(ss_res: Number, ss_tot: Number, about: object = "R²", mark: str = "") -> Number:
    """1 − SS_RES / SS_TOT, for any model. A `mark` is added to each subscript."""
    res, tot, tex = (subscripted(tex, mark) if mark else tex for tex in (RES, TOT, "R^2"))
    why = "Divide the model's squared error by that of the mean, and subtract the result from one."
    share = named(res, ss_res) / named(tot, _varying(ss_tot, "R²"))
    return named(tex, 1 - share, why, places=RATIO_PLACES, about=about)


def mse_of(sse: Number, n: int, about: object = TYPICAL) -> Number:
    """SSE / n, for any model."""
    return named(r"\text{MSE}", sse / n, "Divide the SSE by the number of rows.", about=about)


def rmse_of(sse: Number, n: int, about: object = TYPICAL) -> Number:
    """√(SSE / n), for any model."""
    why = "Divide the SSE by the number of rows. Take the root, to get back to the units of $y$."
    return named(r"\text{RMSE}", sqrt(sse / n), why, about=about)


def mean_loss_of(loss: Number, n: int, about: object) -> Number:
    """A total loss for each row, for any model."""
    return named(r"\bar L", loss / n, MEAN_WHY, about=about)


def _varying(ss_tot: Number, what: str) -> Number:
    if not ss_tot:
        raise LessonError(
            f"{what} is undefined here: every real value is the same, so SS_TOT is 0 and there "
            "is no variation to explain. Use rows whose values differ, or report the SSE."
        )
    return ss_tot


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """Predictions beside the real values, with every sum of squares that compares them."""

    real: Column
    """The real values, y."""
    predicted: Column
    """The predictions, ŷ."""
    loss: Loss = field(default=Loss.SQUARED_ERROR, kw_only=True)
    """What the model is scored by: "squared error", "log loss" or "Poisson deviance"."""

    def __repr__(self) -> str:
        if self.loss is not Loss.SQUARED_ERROR:
            return f"<Score of {self.n} predictions, by {self.loss}>"
        return f"<Score of {self.n} predictions: SS_RES {self.ss_res}>"

    @property
    def n(self) -> Count:
        """How many pairs of values there are."""
        return Count(len(self.real), "n")

    @cached_property
    def residuals(self) -> Column:
        """Each real value less its prediction."""
        errors = Column.of((self._y - self._y_hat).scaled(self.real.scale), "Residual")
        return named("e_i", errors)

    @cached_property
    def mean(self) -> Number:
        """The mean of the real values."""
        about = Topic("The mean of the real values", "total")
        return named(r"\bar y", mean(self._y), MEAN_WHY, about=about)

    @cached_property
    def ss_res(self) -> Number:
        """Σ(y − ŷ)², the error that the predictions leave."""
        about = Topic("Residual sum of squares", "residual")
        return self._sum(RES, (self._y - self._y_hat) ** 2, RESIDUAL_WHY, about)

    @cached_property
    def sse(self) -> Number:
        """SS_RES under its other name."""
        return named(SSE, self.ss_res, RESIDUAL_WHY, about=TYPICAL)

    @property
    def mse(self) -> Number:
        """SSE / n, the mean squared error."""
        return mse_of(self.sse, self.n)

    @property
    def rmse(self) -> Number:
        """√(SSE / n), a typical error in the units of y."""
        return rmse_of(self.sse, self.n)

    @cached_property
    def total_loss(self) -> Number:
        """The loss of all the rows together. For squared error, it is the SSE."""
        if self.loss is Loss.SQUARED_ERROR:
            return self.sse
        predicted = named(r"\hat y_i", self._y_hat, places=PROBABILITY_PLACES)
        terms, why = self.loss.terms(self._y, predicted)
        return named("L", total(terms), why, about=self._loss_topic)

    @property
    def mean_loss(self) -> Number:
        """The loss for each row. For squared error, it is the MSE."""
        if self.loss is Loss.SQUARED_ERROR:
            return self.mse
        return mean_loss_of(self.total_loss, self.n, self._loss_topic)

    @cached_property
    def mae(self) -> Number:
        """The mean size of the residuals."""
        sizes = total(abs(self._y - self._y_hat))
        why = "Divide the total size of the residuals by the number of rows."
        return named(r"\text{MAE}", sizes / self.n, why, about=TYPICAL)

    @cached_property
    def ss_tot(self) -> Number:
        """Σ(y − ȳ)², the error of guessing the mean."""
        why = "Subtract the mean from each real value. Square, then add."
        return self._sum(
            TOT, (self._y - self.mean) ** 2, why, Topic("Total sum of squares", "total")
        )

    @cached_property
    def ss_exp(self) -> Number:
        """Σ(ŷ − ȳ)², how far the predictions stray from the mean."""
        why = "Subtract the mean from each prediction. Square, then add."
        about = Topic("Explained sum of squares", "explained")
        return self._sum(EXP, (self._y_hat - self.mean) ** 2, why, about)

    @property
    def cross(self) -> Number:
        """2Σ(y − ŷ)(ŷ − ȳ), by which SS_EXP + SS_RES falls short of SS_TOT."""
        products = total((self._y - self._y_hat) * (self._y_hat - self.mean))
        about = Topic("The cross term", "total")
        return named("C", 2 * products, "Double the sum.", places=products.places, about=about)

    @property
    def has_r_squared(self) -> bool:
        """Whether the real values vary, as R² needs."""
        return bool(self.ss_tot)

    @property
    def r_squared(self) -> Number:
        """1 − SS_RES / SS_TOT."""
        return r_squared_of(self.ss_res, self.ss_tot)

    @property
    def explained_share(self) -> Number:
        """SS_EXP / SS_TOT, which need not equal R²."""
        share = self.ss_exp / _varying(self.ss_tot, "SS_EXP / SS_TOT")
        why, about = (
            "Divide the explained sum by the total.",
            Topic("The explained share", "explained"),
        )
        return named(r"\text{share}", share, why, places=RATIO_PLACES, about=about)

    @property
    def correlation_squared(self) -> Number:
        """The square of the correlation between real values and predictions."""
        gaps = self._y_hat - named(r"\bar{\hat y}", mean(self._y_hat))
        if not (spread := total(gaps**2)):
            raise LessonError(
                "The correlation is undefined here: every prediction is the same. "
                "Report R² or the SSE."
            )
        joint = total((self._y - self.mean) * gaps)
        ratio = joint**2 / (_varying(self.ss_tot, "The correlation") * spread)
        why = "Square the sum of the products, and divide by both spreads."
        return named("r^2", ratio, why, places=RATIO_PLACES, about="Squared correlation")

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the whole way to R², or to the mean of another loss."""
        if self.loss is not Loss.SQUARED_ERROR:
            return self.total_loss, self.mean_loss
        undefined = "R² is undefined, as the real values do not vary."
        return self.mean, self.ss_tot, self.ss_res, self.r_squared if self.ss_tot else undefined

    @property
    def _loss_topic(self) -> Topic:
        return Topic(f"The {self.loss}", "residual")

    @cached_property
    def _y(self) -> Column:
        return named("y_i", self.real.as_given())

    @cached_property
    def _y_hat(self) -> Column:
        return named(r"\hat y_i", self.predicted.as_given().scaled(self.real.scale))

    def _sum(self, tex: str, squares: Column, why: str, about: Topic) -> Number:
        return named(tex, total(squares), why, places=self.real.scale.squares, about=about)


def predictions(values: Column, target: Column, why: str = "") -> Column:
    """A model's predictions, which print to the usual places of the column that they are about."""
    column = replace(values.scaled(target.scale), name=Name("Predicted"), is_headed=False)
    return named(r"\hat y_i", column, why)


def score(y_real: Any, y_predicted: Any) -> Score:
    """Compare predictions with the real values. One number stands for that guess in every row.

    The result has `.residuals`, `.mean`, `.ss_res`, `.ss_tot`, `.ss_exp`, `.cross`,
    `.r_squared`, `.rmse`, `.mae`, `.explained_share` and `.correlation_squared`.

    >>> s = score([1, 3, 5, 7], [1, 5, 5, 10])
    >>> s.ss_tot, s.ss_exp, s.ss_res, s.cross
    (20, 47, 13, -40)
    """
    require_same_labels(y_real, y_predicted)
    real = Column.of(y_real)
    if not len(real):
        raise LessonError("There are no values to compare. Give at least one real value.")
    if not np.iterable(y_predicted):
        return Score(real, predictions(repeated(y_predicted, len(real)), real))
    predicted = Column.of(y_predicted)
    if len(real) != len(predicted):
        raise LessonError(
            f"The two lists differ in length: {len(real)} real and {len(predicted)} predicted. "
            "Give one prediction for each real value."
        )
    return Score(real, predicted)


def repeated(value: object, rows: int) -> Column:
    """A column that has the same value in every row."""
    return Column.of([value]).take(np.zeros(rows, np.intp))


def sq_err(y_a: Any, y_b: Any) -> Number:
    """The sum of the squared differences between two lists, arrays, Series or columns.

    Either may be one number, such as the mean.

    >>> sq_err([1, 3, 5, 7], [1, 4, 5, 8])
    2
    >>> sq_err([1, 3, 5, 7], 4)
    20
    """
    return (score(y_a, y_b) if np.iterable(y_a) else score(y_b, y_a)).ss_res


def r_squared(y_real: Any, y_predicted: Any) -> Number:
    """R² = 1 − SS_RES / SS_TOT. The real values come first. It is negative for bad predictions.

    >>> r_squared([1, 3, 5, 7], [1, 5, 5, 10])
    0.35
    >>> r_squared([1, 2, 3], [3, 2, 1])
    -3
    """
    return score(y_real, y_predicted).r_squared
