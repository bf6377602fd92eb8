"""Cross-validation: each fold is scored by a model fitted to the others."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from lib.data.kinds import Kind
from lib.errors import LessonError
from lib.exact.formula import Origin, Topic
from lib.exact.functions import mean, named, total
from lib.exact.number import Count, Number
from lib.exact.rounding import RATIO_PLACES
from lib.media.progress import progress
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.lines import fit_line
from lib.stats.losses import Loss
from lib.stats.models import Model, fitter, score_of
from lib.stats.scores import SSE, Score, mean_loss_of, mse_of, r_squared_of, rmse_of
from lib.stats.validation.depths import depth_curve, depths_to_try
from lib.stats.validation.hold_outs import HoldOut, hold_out_rows, shuffled
from lib.text import Name


@dataclass(frozen=True, eq=False, repr=False)
class Trial:
    """One kind of model, fitted and scored once for each fold."""

    name: object
    """What the model is called in a table."""
    models: tuple[Any, ...]
    """For each fold, the model fitted to the other folds."""
    scores: tuple[Score, ...]
    """For each fold, that model's score on the fold."""
    depth: Count | None = None
    """The depth that the models were allowed, if they are the trees of `cross_validate`."""

    def __repr__(self) -> str:
        return f"<Trial: {self.name}>"

    @property
    def title(self) -> object:
        """The heading of its working."""
        return self.name, ", cross-validated"

    @property
    def has_r_squared(self) -> bool:
        """Whether y varies within every fold, as R² needs."""
        return all(score.has_r_squared for score in self.scores)

    @cached_property
    def r_squared(self) -> Number:
        """The mean of the folds' held-out R²."""
        if not self.has_r_squared:
            raise LessonError(
                f"R² is undefined here: {self.models[0].y} is the same in every row of a fold. "
                "Use fewer folds (a smaller k) or more rows, or report .rmse."
            )
        why = "Take the mean of the scores."
        return named(r"R^2_\text{CV}", mean(self._folds), why, places=RATIO_PLACES, about=self)

    @cached_property
    def train_r_squared(self) -> Number:
        """The mean of the models' R² on their own training rows."""
        own = (model if isinstance(model, Model) else score_of(model) for model in self.models)
        scores = [named(f"R^2_{{{i}}}", each.r_squared) for i, each in enumerate(own, 1)]
        why = "Take the mean of the scores on the training rows."
        return named(r"R^2_\text{train}", mean(scores), why, places=RATIO_PLACES, about=self)

    @cached_property
    def fold_sses(self) -> tuple[Number, ...]:
        """For each fold, the SSE of its predictions."""
        why = "Predict this fold by the model fitted to the others. Square each residual, then add."
        return tuple(
            named(f"{SSE}_{{{i}}}", fold.ss_res, why, about=Topic(f"Fold {i}", "residual"))
            for i, fold in enumerate(self._marked, 1)
        )

    @property
    def loss(self) -> Loss:
        """What the model is scored by: "squared error", "log loss" or "Poisson deviance"."""
        return self.scores[0].loss

    @cached_property
    def fold_losses(self) -> tuple[Number, ...]:
        """For each fold, the total loss of its predictions."""
        found = []
        for i, fold in enumerate(self._marked, 1):
            try:
                value = fold.total_loss
            except LessonError as error:
                raise LessonError(f"With fold {i} held out: {error}") from None
            assert value.label
            why = "Predict this fold by the model fitted to the others.", value.label.why
            found.append(named(f"L_{{{i}}}", value, why, about=Topic(f"Fold {i}", "residual")))
        return tuple(found)

    @cached_property
    def total_loss(self) -> Number:
        """The loss of every row, each predicted while its fold was held out."""
        return named("L", total(self.fold_losses), f"Add the {self.loss} of each fold.", about=self)

    @property
    def mean_loss(self) -> Number:
        """The held-out loss for each row. Of two models, the one with less is better."""
        return mean_loss_of(self.total_loss, self.n, about=self)

    @cached_property
    def sse(self) -> Number:
        """The squared error of every row, each predicted while its fold was held out."""
        return named(SSE, total(self.fold_sses), "Add the SSEs of the folds.", about=self)

    @property
    def n(self) -> Count:
        """How many rows the folds have in all."""
        return Count(sum(len(each.real) for each in self.scores), "n")

    @property
    def mse(self) -> Number:
        """SSE / n."""
        return mse_of(self.sse, self.n, about=self)

    @property
    def rmse(self) -> Number:
        """√(SSE / n), a typical error on new rows. Folds of any size have it."""
        return rmse_of(self.sse, self.n, about=self)

    @property
    def mae(self) -> Number:
        """The mean size of the held-out residuals."""
        sizes = (total(abs(each.residuals)) for each in self.scores)
        parts = [named(f"A_{{{i}}}", size) for i, size in enumerate(sizes, 1)]
        why = "Add each fold's total size of residuals, and divide by the number of rows."
        return named(r"\text{MAE}", total(parts) / self.n, why, about=self)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: each fold's R² and their mean, or else the way to the loss."""
        if self.loss is not Loss.SQUARED_ERROR:
            return *self.fold_losses, self.total_loss, self.mean_loss
        if self.has_r_squared:
            return *self._folds, self.r_squared
        undefined = "R² is undefined, as a fold's real values do not vary."
        return *self.fold_sses, self.sse, self.rmse, undefined

    @cached_property
    def _marked(self) -> list[Score]:
        """The scores, with columns that a working can tell apart by their fold."""
        found = []
        for i, each in enumerate(self.scores, 1):
            rows = Origin((self.name, f", fold {i}"), rf"\text{{fold {i}}}")
            real, predicted = each.real.coming_from(rows), each.predicted.coming_from(rows)
            found.append(replace(each, real=real, predicted=predicted))
        return found

    @cached_property
    def _folds(self) -> list[Number]:
        why = "Fit without each fold in turn, and score on that fold."
        return [
            named(f"R^2_{{{i}}}", r_squared_of(s.ss_res, s.ss_tot, mark=str(i)), why, about=self)
            for i, s in enumerate(self.scores, 1)
        ]


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """A line and trees of several depths, each scored on the same folds."""

    features: tuple[Name, ...]
    """The names of the columns that the models predict from."""
    y: Name
    """The name of the column that they predict."""
    folds: tuple[HoldOut, ...]
    """Each fold as `.test`, with the other rows as `.train`."""
    depths: tuple[int, ...]
    """The depths that the trees are allowed."""
    min_leaf: int
    """The fewest rows that a leaf may have."""

    def __repr__(self) -> str:
        return f"<CrossValidation for {self.y}: {self.k} folds, {len(self.depths)} depths>"

    @property
    def k(self) -> Count:
        """How many folds there are."""
        return Count(len(self.folds))

    @cached_property
    def trees(self) -> tuple[Trial, ...]:
        """One trial for each depth, shallowest first."""
        grow = partial(
            depth_curve, x=self.features, y=self.y, depths=self.depths, min_leaf=self.min_leaf
        )
        return tuple(
            Trial(
                f"Tree of depth {points[0].depth}",
                tuple(point.tree for point in points),
                tuple(point.score for point in points),
                points[0].depth,
            )
            for points in zip(*(grow(f.train, f.test).points for f in self.folds), strict=True)
        )

    @cached_property
    def line(self) -> Trial:
        """The trial of the best-fit line on all the features."""
        return self.trial("Line", partial(fit_line, x=self.features, y=self.y))

    @property
    def has_line(self) -> bool:
        """Whether a line can be fitted and scored on every fold."""
        try:
            return bool(self.line)
        except LessonError:
            return False

    def trial(self, name: object, model: Any) -> Trial:
        """Score another model on the same folds: one that has `refit`, or a function of a table."""
        fit, models, scores = fitter(model), [], []
        with progress("Folds", len(self.folds)) as report:
            for number, fold in enumerate(self.folds, start=1):
                try:
                    models.append(fit(fold.train))
                    scores.append(score_of(models[-1], fold.test))
                except LessonError as error:
                    raise LessonError(f"With fold {number} held out: {error}") from None
                report(number)
        return Trial(name, tuple(models), tuple(scores))

    @property
    def best(self) -> Trial:
        """The tree with the highest mean held-out R²; in a tie, the shallowest."""
        return max(self.trees, key=lambda trial: trial.r_squared)


def cross_validate(
    table: Tabular,
    *,
    x: Names,
    y: str,
    depths: Iterable[int] | None = None,
    k: int = 5,
    seed: int = 0,
    min_leaf: int = 1,
) -> CrossValidation:
    """Shuffle the rows into `k` folds, and score each fold by models fitted to the others.

    `.line` and each of `.trees` (depths 1 to 8 unless told) has `.r_squared`, the mean over the
    folds, and `.rmse`. `.best` is the shallowest of the best trees. `.trial(name, model)` scores
    any other model on the same folds, and its `.mean_loss` goes by that model's loss.
    Nothing is fitted until it is asked for.

    >>> from lib import Table
    >>> zones = Table.of(Km=[1, 2, 3, 4] * 6, Fare=[4, 4, 20, 20] * 6)
    >>> result = cross_validate(zones, x="Km", y="Fare", k=3)
    >>> result.best.depth, result.best.r_squared, result.line.r_squared < 0.8
    (1, 1, True)
    """
    table, tried, k = (
        arguments.as_table(table),
        depths_to_try(depths),
        arguments.whole(k, "k", least=2),
    )
    target = arguments.header(table, y, "y")
    if table.kind(target) is not Kind.LEVELS:
        arguments.column(table, target, "y")  # refuses a cell that holds no number
    features = arguments.feature_names(table, x, target)
    if len(table) < k:
        raise LessonError(
            f"Each fold needs a row, so k={k} needs {k} rows, and the table has {len(table)}. "
            "Use a smaller k, or more rows."
        )
    folds = tuple(
        hold_out_rows(table, rows) for rows in np.array_split(shuffled(len(table), seed), k)
    )
    least = arguments.whole(min_leaf, "min_leaf", least=1)
    return CrossValidation(features, target, folds, tuple(tried), least)
