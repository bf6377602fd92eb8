"""Scoring a model on rows that it has not seen."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.functions import mean, named
from lib.exact.integers import Rows
from lib.exact.number import Count, Number, exact
from lib.exact.rounding import RATIO_PLACES
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.lines import fit_line
from lib.stats.models import Model, score_of
from lib.stats.scores import Score, predictions
from lib.stats.trees import Tree, grow_tree
from lib.text import Name

MAX_LEFT_OUT = 2000
"""`leave_one_out` fits a model for each row, so it takes no more rows than this."""
USUAL_DEPTHS = range(1, 9)


@dataclass(frozen=True, eq=False, repr=False)
class HoldOut:
    """A table in two parts: rows to fit a model to, and rows to test it on."""

    train: Table
    """The rows to fit a model to."""
    test: Table
    """The rows that are held out."""
    train_rows: tuple[int, ...]
    """The training rows' positions in the table, counted from zero."""
    test_rows: tuple[int, ...]
    """The held-out rows' positions in the table, counted from zero."""

    def __repr__(self) -> str:
        return f"<HoldOut: {len(self.train)} training rows, {len(self.test)} held out>"

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: how many rows are left to train on."""
        test = Count(len(self.test), r"n_\text{test}")
        left = Count(len(self.train) + len(self.test), "n") - test
        why = "Set the test rows aside. The rest are for training."
        return (named(r"n_\text{train}", left, why, about="Holding rows out"),)


@dataclass(frozen=True, eq=False, repr=False)
class DepthPoint:
    """The tree grown to one depth, and how it does on the held-out rows."""

    depth: Count
    """The depth that the tree was allowed."""
    tree: Tree
    """The tree, grown from the training rows."""
    score: Score
    """Its predictions for the held-out rows, beside the real values."""

    def __repr__(self) -> str:
        return f"<DepthPoint at depth {self.depth}>"

    @property
    def train_r_squared(self) -> Number:
        """R² on the rows that the tree was grown from."""
        return self.tree.r_squared

    @property
    def held_out_r_squared(self) -> Number:
        """R² on the held-out rows, with SS_TOT about their own mean."""
        return self.score.r_squared


@dataclass(frozen=True, eq=False, repr=False)
class DepthCurve:
    """Training and held-out R² as a tree grows deeper."""

    train: Table
    """The rows that the trees were grown from."""
    test: Table
    """The rows that are held out."""
    points: tuple[DepthPoint, ...]
    """One point for each depth, shallowest first."""

    def __repr__(self) -> str:
        return f"<DepthCurve from depth {self.points[0].depth} to {self.points[-1].depth}>"

    @property
    def best(self) -> DepthPoint:
        """The point with the highest held-out R²; in a tie, the shallowest."""
        return min(self.points, key=lambda point: point.score.ss_res)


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
                "Use fewer folds (a smaller k), or more rows."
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

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: each fold's R², then their mean."""
        average = self.r_squared
        return *self._folds, average

    @cached_property
    def _folds(self) -> list[Number]:
        why = "Fit without each fold in turn, and score on that fold."
        scores = enumerate(self.scores, 1)
        return [named(f"R^2_{{{i}}}", each.r_squared, why, about=self) for i, each in scores]


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """A line and trees of several depths, each scored on the same folds."""

    features: tuple[Name, ...]
    """The names of the columns that the models predict from."""
    y: Name
    """The name of the column that they predict."""
    folds: tuple[HoldOut, ...]
    """Each fold as `.test`, with the other rows as `.train`."""
    trees: tuple[Trial, ...]
    """One trial for each depth, shallowest first."""

    def __repr__(self) -> str:
        return f"<CrossValidation for {self.y}: {self.k} folds, {len(self.trees)} depths>"

    @property
    def k(self) -> Count:
        """How many folds there are."""
        return Count(len(self.folds))

    @cached_property
    def line(self) -> Trial | None:
        """The best-fit line's trial, or None if there are several features."""
        if len(self.features) > 1:
            return None
        return self.trial("Line", partial(fit_line, x=self.features[0], y=self.y))

    def trial(self, name: object, model: Any) -> Trial:
        """Score another model on the same folds: one that has `refit`, or a function of a table."""
        models = tuple(_fitter(model)(fold.train) for fold in self.folds)
        scores = (score_of(each, fold.test) for each, fold in zip(models, self.folds, strict=True))
        return Trial(name, models, tuple(scores))

    @property
    def best(self) -> Trial:
        """The tree with the highest mean held-out R²; in a tie, the shallowest."""
        return max(self.trees, key=lambda trial: trial.r_squared)


def _fitter(model: Any) -> Callable[[Table], Any]:
    fit = getattr(model, "refit", model)
    if not callable(fit):
        raise LessonError(
            f"{model!r:.40} can't be fitted again. Give a model such as a line, or a function "
            "that takes a table and gives a model."
        )
    return fit  # type: ignore[no-any-return]


def _shuffled(n: int, seed: int) -> Rows:
    # Python promises that `random()` repeats for a seed in every version. It promises that of
    # nothing else in its `random` module, and numpy's Generator promises nothing.
    draw = random.Random(arguments.whole(seed, "seed", least=0)).random
    return np.argsort([draw() for _ in range(n)], kind="stable")


def _holding(table: Table, rows: Rows) -> HoldOut:
    held = np.zeros(len(table), np.bool_)
    held[rows] = True
    train, test = tuple(np.flatnonzero(~held).tolist()), tuple(np.flatnonzero(held).tolist())
    return HoldOut(table.take(train), table.take(test), train, test)


def _depths(depths: Iterable[int] | None) -> list[int]:
    depths = USUAL_DEPTHS if depths is None else depths
    listed = list(depths) if isinstance(depths, Iterable) else []
    if not listed:
        raise LessonError("depths takes a list of depths to try, such as depths=range(1, 7).")
    return sorted({arguments.whole(depth, "Each depth", least=0) for depth in listed})


def hold_out(table: Tabular, share: object = 0.25, seed: int = 0) -> HoldOut:
    """Set aside a random `share` of the rows, rounded up, as `.test`. The rest are `.train`.

    A seed picks the same rows on every computer.

    >>> parts = hold_out(Table.of(Km=[1, 2, 3, 4, 5, 6, 7, 8]), share=0.25, seed=0)
    >>> list(parts.test["Km"]), parts.train.n
    ([4, 8], 6)
    """
    table = arguments.as_table(table)
    if not 0 < exact(share) < 1:
        raise LessonError(f"share must lie between 0 and 1, not {share}. A quarter is share=0.25.")
    held = math.ceil(exact(share) * len(table))
    if held == len(table):
        raise LessonError(
            f"With share={share}, every row is held out and none is left to train on. "
            "Use a smaller share, or more rows."
        )
    return _holding(table, _shuffled(len(table), seed)[:held])


def depth_curve(
    train: Tabular,
    test: Tabular,
    *,
    x: Names,
    y: str,
    depths: Iterable[int] | None = None,
    min_leaf: int = 1,
) -> DepthCurve:
    """Grow a tree on `train` to each depth (1 to 8 unless told), and score it on `test`.

    Each of `.points` has `.depth`, `.tree`, `.train_r_squared` and `.held_out_r_squared`.
    `.best` is the shallowest of those that do best on the held-out rows.

    >>> train = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> test = Table.of(Km=[1, 7], Fare=[6, 16])
    >>> curve = depth_curve(train, test, x=["Km"], y="Fare", depths=[1, 2])
    >>> [(point.train_r_squared, point.held_out_r_squared) for point in curve.points]
    [(0.833, 0.96), (1, 0.6)]
    """
    train, test, tried = arguments.as_table(train), arguments.as_table(test), _depths(depths)
    deepest = grow_tree(train, x=x, y=y, max_depth=tried[-1], min_leaf=min_leaf)
    trees = {depth: deepest.cut(depth) for depth in tried}
    points = (DepthPoint(Count(depth), tree, tree.score(test)) for depth, tree in trees.items())
    return DepthCurve(train, test, tuple(points))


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
    folds. `.best` is the shallowest of the best trees.

    >>> zones = Table.of(Km=[1, 2, 3, 4] * 6, Fare=[4, 4, 20, 20] * 6)
    >>> result = cross_validate(zones, x="Km", y="Fare", k=3)
    >>> result.best.depth, result.best.r_squared, result.line.r_squared < 0.8
    (1, 1, True)
    """
    table, tried, k = arguments.as_table(table), _depths(depths), arguments.whole(k, "k", least=2)
    target = arguments.column(table, y, "y")
    features = arguments.feature_names(table, x, target)
    if len(table) < 2 * k:
        raise LessonError(
            f"R² needs at least 2 rows in each fold, so k={k} needs {2 * k} rows, and the table "
            f"has {len(table)}. Use a smaller k, or more rows."
        )
    folds = tuple(_holding(table, rows) for rows in np.array_split(_shuffled(len(table), seed), k))
    curves = [
        depth_curve(fold.train, fold.test, x=features, y=y, depths=tried, min_leaf=min_leaf)
        for fold in folds
    ]
    trees = (
        Trial(
            f"Tree of depth {points[0].depth}",
            tuple(point.tree for point in points),
            tuple(point.score for point in points),
            points[0].depth,
        )
        for points in zip(*(curve.points for curve in curves), strict=True)
    )
    return CrossValidation(features, target.name, folds, tuple(trees))


def leave_one_out(model: Any) -> Score:
    """Predict each row by the model fitted again without that row, and score those predictions.

    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> leave_one_out(fit_line(rides, x="Km", y="Fare")).ss_res
    9.4
    """
    real, fit = score_of(model).real, _fitter(model)
    table = arguments.as_table(model.table)
    if not 2 <= len(table) <= MAX_LEFT_OUT:
        raise LessonError(
            f"leave_one_out takes from 2 to {MAX_LEFT_OUT} rows, and this table has {len(table)}. "
            "For a large table, use cross_validate."
        )
    guesses = []
    for row in range(len(table)):
        try:
            refitted = fit(table.take(np.arange(len(table)) != row))
            guesses += list(refitted.predict(table.take([row])))
        except LessonError as error:
            raise LessonError(f"Without row {row + 1}, it can't be predicted. {error}") from None
    return Score(real, predictions(Column.of(guesses), real))
