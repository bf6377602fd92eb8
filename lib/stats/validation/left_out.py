"""Each row predicted by the model fitted without it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.functions import named
from lib.exact.number import Number
from lib.media.progress import progress
from lib.stats import arguments
from lib.stats.inference import LeastSquares
from lib.stats.lines import Line
from lib.stats.losses import Loss
from lib.stats.models import fitter, score_of
from lib.stats.scores import Score, predictions
from lib.stats.validation.limits import fits_in, most_refits

MAX_LEFT_OUT = 2000
"""A model is fitted again for each of no more rows than this."""
_MOST_LINES_SHOWN = 12
Kept = TypeVar("Kept")


@dataclass(frozen=True, eq=False, repr=False)
class LeftOut(Score):
    """The score of predicting each row by the model fitted without it."""

    model: Any
    """The model fitted to every row."""

    @cached_property
    def models(self) -> tuple[Any, ...]:
        """For each row, the model fitted without it."""
        return tuple(_refits(self.model, lambda model, _: model))

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: a line's predictions on a few rows, then the way to RMSE."""
        remark = "Each row is predicted by the model fitted without it."
        if self.loss is not Loss.SQUARED_ERROR:
            return *super().steps, remark
        if not isinstance(self.model, Line) or self.n > _MOST_LINES_SHOWN:
            return self.sse, self.rmse, remark
        scale, places = self.real.scale, self.model.slope.usual_places
        a = named("a_i", Column.of([line.intercept for line in self.models]), places=scale.mean + 1)
        b = named("b_i", Column.of([line.slope for line in self.models]), places=places)
        guesses = (a + b * named("x_i", self.model.feature)).scaled(scale)
        why = "Fit the line without row $i$, for its $a_i$ and $b_i$. Then predict that row."
        return named(r"\hat y_i", guesses, why, about="Each row left out"), self.sse, self.rmse


def _refits(model: Any, keep: Callable[[Any, Number], Kept]) -> list[Kept]:
    """For each row, what is kept of the model without it and of that model's prediction for it."""
    table: Table = arguments.as_table(model.table)
    _require_within_limits(model, n := len(table))
    fit, found = fitter(model), []
    with progress("Rows left out", n) as report:
        for row in range(n):
            try:
                refitted = fit(table.take(np.arange(n) != row))
                found.append(keep(refitted, *refitted.predict(table.take([row]))))
            except LessonError as error:
                message = f"Without row {row + 1}, it can't be predicted. {error}"
                raise LessonError(message) from None
            report(row + 1)
    return found


def _require_within_limits(model: Any, n: int) -> None:
    most = bisect_left(range(1, MAX_LEFT_OUT + 1), True, key=lambda k: k > most_refits(model, k))
    if not 2 <= n <= most:
        has_many = most < MAX_LEFT_OUT
        raise LessonError(
            f"leave_one_out takes from 2 to {most} rows"
            + f" for a model of {fits_in(model)} trees" * has_many
            + f", and this table has {n}. For a large table, use cross_validate."
        )


def leave_one_out(model: Any) -> LeftOut:
    """Predict each row by the model fitted again without that row, and score those predictions.

    A best-fit line needs no fitting again, as its leverages give the same answer.
    `.mean_loss` goes by the model's loss, such as log loss for a logistic regression.

    >>> from lib import fit_line
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> leave_one_out(fit_line(rides, x="Km", y="Fare")).rmse
    1.536
    """
    real = score_of(model).real
    if isinstance(model, LeastSquares) and model.fitted:
        guesses = (real - model.left_out_residuals).as_given()
    else:
        guesses = Column.of(_refits(model, lambda _, guess: guess))
    return LeftOut(real, predictions(guesses, real), model, loss=Loss.of(model))
