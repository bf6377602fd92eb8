"""How a prediction's miss is measured: by its square, by log loss, or by Poisson deviance."""

from __future__ import annotations

from enum import StrEnum

import numpy as np

from lib.errors import LessonError
from lib.exact.column import Column
from lib.exact.floats import FloatColumn
from lib.exact.functions import ln, named

PROBABILITY_PLACES = 4


class Loss(StrEnum):
    """What a model is scored by. Less is better."""

    SQUARED_ERROR = "squared error"
    LOG_LOSS = "log loss"
    POISSON_DEVIANCE = "Poisson deviance"

    @classmethod
    def of(cls, model: object) -> Loss:
        """A model's `.loss`, or squared error if it names none."""
        given = getattr(model, "loss", cls.SQUARED_ERROR)
        if given not in list(cls):
            known = ", ".join(f'"{loss}"' for loss in cls)
            raise LessonError(f"A model's .loss must be one of {known}, and not {given!r:.40}.")
        return cls(given)

    def terms(self, y: Column, predicted: Column) -> tuple[Column, str]:
        """Each row's loss, and the reason for the step that adds them."""
        if self is Loss.SQUARED_ERROR:
            return (y - predicted) ** 2, "Square each residual, then add."
        y, predicted = FloatColumn.like(y), FloatColumn.like(predicted)
        if self is Loss.LOG_LOSS:
            is_class = np.isin(y.units, (0, y.denominator)).all()
            if not (is_class and 0 <= predicted.min() <= predicted.max() <= 1):
                raise LessonError(
                    "Log loss takes real values that are 0 or 1, and predictions between 0 and 1. "
                    "Predict probabilities, or use another loss."
                )
            chances = chances_of(y, predicted)
            _require_possible(chances, self)
            return -ln(chances), "Take minus the logarithm of each $q_i$, then add."
        if y.min() < 0:
            raise LessonError("Poisson deviance takes no negative count. Use another loss.")
        _require_possible(predicted, self)
        counts, note = above_zero(y)
        terms = 2 * (y * ln(counts / predicted) - y + predicted)
        return terms, f"Compare each count with its prediction, then add.{note}"


def chances_of(y: Column, p: Column) -> Column:
    """The probability that each row's own class was given."""
    why = "Find the probability that each row's own class was given."
    return named("q_i", y * p + (1 - y) * (1 - p), why, places=PROBABILITY_PLACES)


def above_zero(y: Column) -> tuple[Column, str]:
    """Counts that y ln(y) can take, as that term is 0 where y is; and a sentence that says so."""
    if y.units.all():
        return y, ""
    counts = Column.from_units("", np.where(y.units == 0, y.denominator, y.units), y.denominator)
    note = " Zero has no logarithm, so $u_i$ is the count, or one where that is zero."
    return FloatColumn.like(named("u_i", counts)), note


def _require_possible(chances: Column, loss: Loss) -> None:
    if len(rows := np.flatnonzero(chances.units <= 0)):
        what = "a probability" if loss is Loss.LOG_LOSS else "an expected count"
        raise LessonError(
            f"The {loss} has no value here: what happened in row {rows[0] + 1} was given {what} "
            "of zero, which has no logarithm. Use a model whose predictions are less extreme."
        )
