"""What every model has: the rows that it was made for, a target, `predict` and a loss."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, Protocol

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.formula import Origin
from lib.exact.functions import named, total
from lib.exact.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.losses import Loss
from lib.stats.scores import RESIDUAL_WHY, SSE, Score, mse_of, r_squared_of, rmse_of, score
from lib.text import Name


class TrainingRows(Protocol):
    """What a model needs of the rows that it was made for. A `Node` has all of this."""

    @property
    def table(self) -> Table:
        """The whole table."""

    @property
    def target(self) -> Column:
        """The y column of the whole table."""

    @property
    def rows(self) -> tuple[int, ...]:
        """The positions of these rows in the table."""

    @property
    def values(self) -> Column:
        """Their y values."""

    @property
    def n(self) -> Count:
        """How many rows there are."""

    @property
    def sse(self) -> Number:
        """The sum of the squared differences between the y values and their mean."""


class Model(ABC):
    """A rule that predicts y, with the rows that it was made for."""

    @property
    @abstractmethod
    def node(self) -> TrainingRows:
        """The rows that the model was made for."""

    @abstractmethod
    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""

    @abstractmethod
    def refit(self, table: Tabular) -> Model:
        """The same kind of model, with the same settings, fitted to other rows."""

    @property
    def table(self) -> Table:
        """The table that the model was made from."""
        return self.node.table

    @property
    def y(self) -> Name:
        """The name of the column that the model predicts."""
        return self.node.target.name

    @property
    def loss(self) -> Loss:
        """What it is scored by: "squared error", "log loss" or "Poisson deviance"."""
        return Loss.SQUARED_ERROR

    def observed(self, table: Table) -> Column:
        """The real value of each row of a table, as the number that the model predicts."""
        return table[self.y]

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared residuals on the model's own rows."""
        squares = (self.node.values - self.predict(self.table)) ** 2
        return self._squares(SSE, total(squares), RESIDUAL_WHY)

    @property
    def mse(self) -> Number:
        """SSE / n, the mean squared error."""
        return mse_of(self.sse, self.node.n)

    @property
    def rmse(self) -> Number:
        """√(SSE / n), a typical error in the units of y."""
        return rmse_of(self.sse, self.node.n)

    @property
    def mae(self) -> Number:
        """The mean size of the residuals on the model's own rows."""
        return self.score().mae

    @property
    def has_r_squared(self) -> bool:
        """Whether y varies, as R² needs."""
        return bool(self.node.sse)

    @property
    def r_squared(self) -> Number:
        """1 − SSE / SS_TOT on the model's own rows."""
        return r_squared_of(self.sse, self.node.sse, about=self)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows."""
        return (self.sse,) if self.loss is Loss.SQUARED_ERROR else self.score().steps

    def score(self, table: Tabular = None) -> Score:
        """Compare the predictions with the real values: on the model's own rows, or a table's."""
        if table is None and self.node.n < len(self.table):
            table = self.table.take(self.node.rows)
        return score_of(self, table)

    def _squares(self, tex: str, value: Number, why: str) -> Number:
        return named(tex, value, why, places=self.node.target.scale.squares, about=self)


def score_of(model: Any, table: Tabular = None) -> Score:
    """The score of anything that has `.table`, `.y` and `.predict`, on its own rows or others."""
    if not all(hasattr(model, part) for part in ("table", "y", "predict")):
        raise LessonError(
            f"{model!r:.40} is not a model. Give one that has .table, .y and .predict, such as a "
            "line or a tree. For one of scikit-learn's, use fit_estimator."
        )
    rows = arguments.as_table(model.table if table is None else table)
    real = model.observed(rows) if hasattr(model, "observed") else rows[model.y]
    scored = score(real, model.predict(rows))
    return Score(scored.real, scored.predicted.coming_from(Origin(model)), loss=Loss.of(model))


def fitter(model: Any) -> Callable[[Table], Any]:
    """What fits this model to other rows: its `refit`, or itself if it is a function."""
    fit = getattr(model, "refit", model)
    if not callable(fit):
        raise LessonError(
            f"{model!r:.40} can't be fitted again. Give a model such as a line, or a function "
            "that takes a table and gives a model."
        )
    return fit  # type: ignore[no-any-return]
