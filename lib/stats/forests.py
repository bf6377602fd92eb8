"""A forest: the mean of many trees, each grown from its own resample of the rows."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.functions import mean, named, total
from lib.exact.integers import Rows
from lib.exact.number import Count, Number
from lib.media.progress import progress
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.axes import axes_of, half_units, names_of
from lib.stats.draws import resample
from lib.stats.growth import Limits, grow
from lib.stats.models import Model
from lib.stats.nodes import MAX_LEAVES, Node, root_of
from lib.stats.scores import Score, predictions
from lib.stats.search import Mask
from lib.stats.shapes import quotients
from lib.stats.trees import Tree, tree_count
from lib.text import Name, counted

# Trees grow side by side, in batches of about this many cells.
_BATCH_CELLS = 1 << 19
_WORKED_ROWS, _HEAD_ROWS = 12, 3


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BaggedTree(Tree):
    """One of a forest's trees. Its `.table` is its bag, in which a row may stand several times."""

    source: Table
    """The forest's table."""

    @property
    def drawn(self) -> tuple[int, ...]:
        """The positions of the rows that it drew, counted from zero: in order, with repeats."""
        return tuple(np.asarray(self.shape.bag).tolist())

    @property
    def left_out(self) -> tuple[int, ...]:
        """The positions of the rows that it never drew."""
        return tuple(self._unseen[0].tolist())

    @cached_property
    def _unseen(self) -> tuple[Rows, Column]:
        """The rows that it never drew, and its predictions for them."""
        shape = self.shape
        rows = np.flatnonzero(np.bincount(np.asarray(shape.bag), minlength=len(self.source)) == 0)
        return rows, shape.means(half_units(shape.axes, self.source.take(rows), shape.used))


@dataclass(frozen=True, eq=False, repr=False)
class Votes:
    """What some of a forest's trees predict for one row."""

    trees: tuple[Count, ...]
    """Which trees they are, counted from one."""
    predictions: tuple[Number, ...]
    """Each tree's prediction."""
    title: str = "The forest's prediction"
    """The heading of its working."""
    row: int | None = None
    """The row's position in the forest's table, counted from zero, if it is one of those."""

    def __repr__(self) -> str:
        return f"<Votes of {counted(len(self.trees), 'tree')}: predicts {self.prediction}>"

    @cached_property
    def prediction(self) -> Number:
        """The mean of the trees' predictions."""
        each, places = zip(self.trees, self.predictions, strict=True), self.predictions[0].places
        row = "" if self.row is None else f",{self.row + 1}"
        if len(self.trees) <= MAX_LEAVES:
            votes = [named(f"T_{{{tree}{row}}}", value) for tree, value in each]
            average = mean(votes) if votes[1:] else total(votes)
        else:
            column = named(f"T_{{j{row}}}", Column.of(self.predictions), places=places)
            average = column.total() / Count(len(column), f"B_{{{row[1:]}}}" if row else "B")
        if self.row is None:
            why = "Take the mean of the trees' predictions."
            return named(r"\hat y", average, why, places=places, about=self)
        why = (
            "For each row, take the mean of the predictions of the trees that never drew it. "
            "Here $T_{j,i}$ is tree $j$'s prediction for row $i$."
        )
        return named(rf"\hat y_{{{self.row + 1}}}", average, why, places=places, about=self)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the mean."""
        return (self.prediction,)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OutOfBag(Score):
    """The score of each row, predicted by only those trees that never drew it."""

    forest: Forest
    """The forest that is scored."""
    rows: tuple[int, ...]
    """The positions of the rows that are scored, counted from zero."""

    @property
    def in_every_bag(self) -> Count:
        """How many rows every tree drew. They have no such prediction, and are not scored."""
        return Count(len(self.forest.table) - len(self.rows))

    def votes(self, row: int) -> Votes:
        """The predictions for the row at this position, by the trees that never drew it."""
        if arguments.whole(row, "row", least=0) not in self.rows:
            raise LessonError(
                f"No tree left out a row at position {row}, counting from zero. "
                "Choose one of out_of_bag.rows."
            )
        found = {
            Count(number): _vote(values, int(rows.searchsorted(row)), self.real)
            for number, (rows, values) in enumerate((t._unseen for t in self.forest.trees), 1)
            if row in rows
        }
        return Votes(tuple(found), tuple(found.values()), "Out-of-bag predictions", int(row))

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: each row's prediction, then the squared error."""
        few = len(self.rows) <= _WORKED_ROWS and len(self.forest.trees) <= MAX_LEAVES
        shown = self.rows if few else self.rows[:_HEAD_ROWS]
        notes = []
        if len(shown) < len(self.rows):
            notes.append(f"Only the first {len(shown)} of {len(self.rows)} rows are written out.")
        if self.in_every_bag:
            count = counted(self.in_every_bag, "row is", "rows are")
            notes.append(f"{count} in every bag, and so not scored.")
        return *map(self.votes, shown), *notes, self.ss_res


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Model):
    """Trees grown from resamples of one table. It predicts the mean of their predictions."""

    root: Node
    """The node that holds every row."""
    trees: tuple[BaggedTree, ...]
    """The trees, each with the rows that it drew."""
    seed: int
    """The seed of the draws."""
    features_per_split: Count
    """How many of the features each split could choose from."""

    def __repr__(self) -> str:
        return f"<Forest for {self.y}: {counted(len(self.trees), 'tree')}>"

    @property
    def node(self) -> Node:
        """The root."""
        return self.root

    @property
    def features(self) -> tuple[Name, ...]:
        """The names of the columns that the trees could split on."""
        return self.trees[0].features

    @property
    def name(self) -> str:
        """What a figure calls it."""
        return f"forest of {counted(len(self.trees), 'tree')}"

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"The {self.name}"

    @cached_property
    def out_of_bag(self) -> OutOfBag:
        """The score of each row, predicted by only those trees that never drew it."""
        rows, means = _averaged([tree._unseen for tree in self.trees], len(self.table))
        real = self.root.target.take(rows)
        return OutOfBag(real, predictions(means, real), forest=self, rows=tuple(rows.tolist()))

    def predict(self, table: Tabular) -> Column:
        """For each row of a table, the mean of the trees' predictions."""
        table = arguments.as_table(table)
        parts = ((slice(None), column) for column in self._each(table))
        return predictions(_averaged(parts, len(table))[1], self.root.target)

    def votes(self, row: Mapping[str, object] | None = None, /, **values: object) -> Votes:
        """Each tree's prediction for one row, and their mean: `votes(Km=5)`."""
        each = self._each(arguments.one_row({**(row or {}), **values}, self.features))
        found = tuple(_vote(column, 0, self.root.target) for column in each)
        return Votes(tuple(map(Count, range(1, len(found) + 1))), found)

    def first(self, trees: int) -> Forest:
        """The forest of the first so many trees, which is what the same seed would grow."""
        if arguments.whole(trees, "trees", least=1) > len(self.trees):
            raise LessonError(f"This is a {self.name}. Ask for no more than that, or grow more.")
        return replace(self, trees=self.trees[: int(trees)])

    def refit(self, table: Tabular) -> Forest:
        """A forest grown from other rows, with the same settings and seed."""
        limits = self.trees[0].limits
        return grow_forest(
            table,
            x=self.features,
            y=self.y,
            trees=len(self.trees),
            seed=self.seed,
            features_per_split=self.features_per_split,
            max_depth=limits.max_depth,
            min_leaf=limits.min_leaf,
        )

    def _each(self, table: Table) -> Iterable[Column]:
        shapes = [tree.shape for tree in self.trees]
        read = half_units(shapes[0].axes, table, {axis for shape in shapes for axis in shape.used})
        return (shape.means(read) for shape in shapes)


def _vote(values: Column, row: int, target: Column) -> Number:
    value = values[row]
    return Number(value.exact, target.scale.mean, False, value.approximate)


def _averaged(parts: Iterable[tuple[Rows | slice, Column]], n: int) -> tuple[Rows, Column]:
    """The rows that have any value, and the mean of each one's values."""
    sums, counts, common, approximate = np.zeros(n, object), np.zeros(n, np.intp), 1, False
    for rows, column in parts:
        if common % column.denominator:
            wider = math.lcm(common, column.denominator)
            sums, common = sums * (wider // common), wider
        sums[rows] += column.units.astype(object) * (common // column.denominator)
        counts[rows] += 1
        approximate |= column.cells.approximate
    if not len(rows := np.flatnonzero(counts)):
        raise LessonError(
            "Every tree drew every row, so there is no out-of-bag score. "
            "Grow more trees, or use more rows."
        )
    return rows, quotients(sums[rows], counts[rows], common, approximate)


def _draw(streams: Sequence[random.Random], most: int, trees: Rows, varying: Mask) -> Mask:
    """For each node, so many of the features that vary in it, by its own tree's stream."""
    each = np.repeat(trees, varying.shape[1]).tolist()
    lots = np.reshape([streams[tree].random() for tree in each], varying.shape) - varying
    return np.asarray(lots.argsort(kind="stable").argsort() < most)


def grow_forest(
    table: Tabular,
    *,
    x: Names,
    y: str,
    trees: int = 100,
    seed: int = 0,
    features_per_split: int | None = None,
    max_depth: int | None = None,
    min_leaf: int = 1,
) -> Forest:
    """Grow each tree from n rows drawn with replacement, and predict the mean of the trees.

    Each split chooses among `features_per_split` features drawn afresh, or among all of them.
    The forest has `.trees`, `.predict(table)`, `.votes(...)` for one row, `.out_of_bag` (a score)
    and `.first(k)`. A seed grows the same forest on every computer.

    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> forest = grow_forest(rides, x="Km", y="Fare", trees=3)
    >>> forest.trees[0].drawn, forest.votes(Km=4).predictions
    ((1, 1, 3, 3), (8, 8, 6))
    """
    root = root_of(arguments.as_table(table), y)
    table, n = root.table, len(root.table)
    count, seed = tree_count(trees, "trees", n), arguments.whole(seed, "seed", least=0)
    axes, limits = axes_of(table, x, root.target), Limits.of(max_depth, None, min_leaf)
    width = most = len(names_of(axes))
    if features_per_split is not None:
        most = arguments.whole(features_per_split, "features_per_split", least=1)
    if most > width:
        raise LessonError(
            f"features_per_split is {most}, but x names only {counted(width, 'column')}. "
            "Lower it, or leave it out to use them all."
        )
    grown, batch = [], max(_BATCH_CELLS // (n * len(axes)), 1)
    with progress("Trees", count) as report:
        for first in range(0, count, batch):
            numbers = range(first, min(first + batch, count))
            streams = [random.Random(seed << 32 | tree) for tree in numbers]
            bags = np.sort([resample(stream, n) for stream in streams])
            draw = partial(_draw, streams, most) if most < width else None
            for bag, shape in zip(bags, grow(axes, root.target, limits, bags, draw), strict=True):
                grown.append(BaggedTree(shape.root(table.take(bag)), shape, limits, source=table))
            report(len(grown))
    return Forest(root, tuple(grown), seed, Count(most))
