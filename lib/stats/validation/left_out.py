"""Each row predicted by the model fitted without it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.functions import named
from lib.stats import arguments
from lib.stats.inference import LeastSquares
from lib.stats.lines import Line
from lib.stats.losses import Loss
from lib.stats.models import fitter, score_of
from lib.stats.scores import Score, predictions

MAX_LEFT_OUT = 2000
"""A model is fitted again for each of no more rows than this."""
_MOST_LINES_SHOWN = 12


@dataclass(frozen=True, eq=False, repr=False)
class LeftOut(Score):
    """The score of predicting each row by the model fitted without it."""

    model: Any
    """The model fitted to every row."""

    @cached_property
    def models(self) -> tuple[Any, ...]:
        """For each row, the model fitted without it."""
        return tuple(model for model, _ in _refits(self.model))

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


def _refits(model: Any) -> list[tuple[Any, Any]]:
    """For each row, the model without it, and that model's prediction for it."""
    table: Table = arguments.as_table(model.table)
    if not 2 <= len(table) <= MAX_LEFT_OUT:
        raise LessonError(
            f"leave_one_out takes from 2 to {MAX_LEFT_OUT} rows, and this table has {len(table)}. "
            "For a large table, use cross_validate."
        )
    fit, found = fitter(model), []
    for row in range(len(table)):
        try:
            refitted = fit(table.take(np.arange(len(table)) != row))
            found.append((refitted, *refitted.predict(table.take([row]))))
        except LessonError as error:
            raise LessonError(f"Without row {row + 1}, it can't be predicted. {error}") from None
    return found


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
        guesses = Column.of([guess for _, guess in _refits(model)])
    return LeftOut(real, predictions(guesses, real), model, loss=Loss.of(model))
