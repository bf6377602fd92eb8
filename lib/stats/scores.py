"""Sums of squares and R² for a set of predictions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact import integers
from lib.exact.number import RATIO_PLACES, Count, Number, Origin, exact
from lib.stats.columns import computed, cross_products, mean, products


def share_of(part: Fraction, ss_tot: Fraction, what: str = "R²") -> Fraction:
    """A sum of squares as a share of SS_TOT."""
    if not ss_tot:
        raise LessonError(
            f"{what} is undefined here: every real value is the same, so SS_TOT is 0 and there "
            "is no variation to explain. Use rows whose values differ, or report the SSE."
        )
    return part / ss_tot


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """Predictions beside the real values, with every sum of squares that compares them."""

    real: Column
    """The real values, y."""
    predicted: Column
    """The predictions, ŷ."""

    def __repr__(self) -> str:
        return f"<Score of {self.n} predictions: SS_RES {self.ss_res}>"

    @property
    def n(self) -> Count:
        """How many pairs of values there are."""
        return Count(len(self.real))

    @cached_property
    def residuals(self) -> Column:
        """Each real value less its prediction."""
        real, predicted = self.real, self.predicted
        units = (
            real.units.astype(object) * predicted.denominator
            - predicted.units.astype(object) * real.denominator
        )
        return computed("Residual", units, real.denominator * predicted.denominator, real)

    @cached_property
    def mean(self) -> Number:
        """The mean of the real values."""
        return Number(mean(self.real), self.real.scale.mean, origin=Origin(self, "mean"))

    @cached_property
    def ss_res(self) -> Number:
        """Σ(y − ŷ)², the error that the predictions leave."""
        y, guess = self.real, self.predicted
        value = products(y, y) - 2 * products(y, guess) + products(guess, guess)
        return self._squares(value, "ss_res")

    @cached_property
    def ss_tot(self) -> Number:
        """Σ(y − ȳ)², the error of guessing the mean."""
        return self._squares(cross_products(self.real, self.real), "ss_tot")

    @cached_property
    def ss_exp(self) -> Number:
        """Σ(ŷ − ȳ)², how far the predictions stray from the mean."""
        bias = mean(self.predicted) - self.mean.exact
        spread = cross_products(self.predicted, self.predicted)
        return self._squares(spread + self.n * bias**2, "ss_exp")

    @property
    def cross(self) -> Number:
        """2Σ(y − ŷ)(ŷ − ȳ), by which SS_EXP + SS_RES falls short of SS_TOT."""
        return self._squares(self.ss_tot.exact - self.ss_exp.exact - self.ss_res.exact, "cross")

    @property
    def has_r_squared(self) -> bool:
        """Whether the real values vary, as R² needs."""
        return bool(self.ss_tot)

    @property
    def r_squared(self) -> Number:
        """1 − SS_RES / SS_TOT."""
        return self._ratio(1 - share_of(self.ss_res.exact, self.ss_tot.exact), "r_squared")

    @property
    def explained_share(self) -> Number:
        """SS_EXP / SS_TOT, which need not equal R²."""
        share = share_of(self.ss_exp.exact, self.ss_tot.exact, "SS_EXP / SS_TOT")
        return self._ratio(share, "explained_share")

    @property
    def correlation_squared(self) -> Number:
        """The square of the correlation between real values and predictions."""
        spread = cross_products(self.predicted, self.predicted)
        if not spread:
            raise LessonError(
                "The correlation is undefined here: every prediction is the same. "
                "Report R² or the SSE."
            )
        shared = cross_products(self.real, self.predicted) ** 2 / spread
        value = share_of(shared, self.ss_tot.exact, "The correlation")
        return self._ratio(value, "correlation_squared")

    def _squares(self, value: Fraction, field: str) -> Number:
        return Number(value, self.real.scale.squares, origin=Origin(self, field))

    def _ratio(self, value: Fraction, field: str) -> Number:
        return Number(value, RATIO_PLACES, origin=Origin(self, field))


def _is_one_number(value: object) -> bool:
    return not np.iterable(value)


def score(y_real: Any, y_predicted: Any) -> Score:
    """Compare predictions with the real values. One number stands for that guess in every row.

    The result has `.residuals`, `.mean`, `.ss_res`, `.ss_tot`, `.ss_exp`, `.cross`,
    `.r_squared`, `.explained_share` and `.correlation_squared`.

    >>> s = score([1, 3, 5, 7], [1, 5, 5, 10])
    >>> s.ss_tot, s.ss_exp, s.ss_res, s.cross
    (20, 47, 13, -40)
    """
    real = Column.of(y_real)
    if not len(real):
        raise LessonError("There are no values to compare. Give at least one real value.")
    if _is_one_number(y_predicted):
        guess = exact(y_predicted)
        units: integers.Integers = np.full(len(real), guess.numerator, dtype=object)
        return Score(real, computed("Predicted", units, guess.denominator, real))
    predicted = Column.of(y_predicted)
    if len(real) != len(predicted):
        raise LessonError(
            f"The two lists differ in length: {len(real)} real and {len(predicted)} predicted. "
            "Give one prediction for each real value."
        )
    return Score(real, predicted)


def sq_err(y_a: Any, y_b: Any) -> Number:
    """The sum of the squared differences between two lists, arrays, Series or columns.

    Either may be one number, such as the mean.

    >>> sq_err([1, 3, 5, 7], [1, 4, 5, 8])
    2
    >>> sq_err([1, 3, 5, 7], 4)
    20
    """
    return (score(y_b, y_a) if _is_one_number(y_a) else score(y_a, y_b)).ss_res


def r_squared(y_real: Any, y_predicted: Any) -> Number:
    """R² = 1 − SS_RES / SS_TOT. The real values come first. It is negative for bad predictions.

    >>> r_squared([1, 3, 5, 7], [1, 5, 5, 10])
    0.35
    >>> r_squared([1, 2, 3], [3, 2, 1])
    -3
    """
    return score(y_real, y_predicted).r_squared
