"""Regression trees."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.functions import named, total
from lib.exact.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.axes import axes_of, half_units, names_of
from lib.stats.growth import Limits, best_first, grow
from lib.stats.models import Model
from lib.stats.nodes import MAX_LEAVES, Node, Split, below, root_of
from lib.stats.scores import SSE, predictions
from lib.stats.search import Mask
from lib.stats.shapes import Shape
from lib.stats.weakest_links import LEAVES, Link, Schedule, schedule
from lib.text import Name, counted, listed

MAX_TREES = 1000
"""A forest has no more trees than this, and boosting no more rounds."""
MAX_TREE_ROWS = 3_000_000
"""Nor may their number times the table's rows be more than this."""
_NAMED_TIES = 3


@dataclass(frozen=True, eq=False, repr=False)
class Route:
    """The way that one row takes through a tree."""

    row: Mapping[Name, Number | Name]
    """The row's value for each of the tree's features."""
    nodes: tuple[Node, ...]
    """From the root to the leaf."""

    def __repr__(self) -> str:
        return f"<Route to a leaf at depth {self.leaf.depth}: predicts {self.prediction}>"

    @property
    def leaf(self) -> Node:
        """Where the row ends."""
        return self.nodes[-1]

    @property
    def prediction(self) -> Number:
        """The leaf's mean."""
        return self.leaf.mean


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Model):
    """Splits within splits. Each leaf predicts the mean of its rows."""

    root: Node
    """The node that holds every row."""
    shape: Shape
    limits: Limits
    """Its `max_depth`, `max_leaves` and `min_leaf`."""
    tied: tuple[int, ...] = ()
    """The places in its shape of the leaves that were passed over."""
    trims: tuple[Number | int, ...] = ()
    """What `refit` repeats after growing: each alpha it was pruned at, and depth cut to since."""

    def __repr__(self) -> str:
        return f"<Tree for {self.y}: depth {self.depth}, {self.n_leaves} leaves>"

    @property
    def node(self) -> Node:
        """The root."""
        return self.root

    @property
    def features(self) -> tuple[Name, ...]:
        """The names of the columns that the tree could split on."""
        return names_of(self.shape.axes)

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Every node, each before its left branch and that before its right."""
        return tuple(below(self.root))

    @property
    def n_leaves(self) -> Count:
        """How many leaves there are."""
        return Count(len(self.shape.inner) + 1, LEAVES)

    @cached_property
    def leaves(self) -> tuple[Node, ...]:
        """The nodes that are not split, from left to right."""
        return tuple(node for node in self.nodes if not node.split)

    @cached_property
    def splits(self) -> tuple[Split, ...]:
        """The splits, in the order of their nodes."""
        return tuple(node.split for node in self.nodes if node.split)

    @property
    def ties(self) -> tuple[Split, ...]:
        """The splits that the tie rule chose. Each lists its rivals in its own `.ties`."""
        return tuple(self._ties())

    @property
    def passed_over(self) -> tuple[Node, ...]:
        """Leaves that `max_leaves` left whole, though they tied with a leaf that was split."""
        return tuple(self.leaves[self.shape.leaves.tolist().index(node)] for node in self.tied)

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The places where it could be pruned, in the order of their nodes. Each has `.alpha`."""
        return tuple(Link(split.parent) for split in self.splits)

    @cached_property
    def weakest(self) -> tuple[Link, ...]:
        """The link with the lowest alpha, and any that tie with it."""
        lowest = min((link.alpha for link in self.links), default=None)
        return tuple(link for link in self.links if link.alpha == lowest)

    @cached_property
    def schedule(self) -> Schedule:
        """When each split is pruned. `pruning_path` gives the same as trees."""
        return schedule(self.shape)

    @cached_property
    def depth(self) -> Count:
        """The most splits between the root and a leaf."""
        return Count(self.shape.depth[self.shape.leaves].max())

    @cached_property
    def sse(self) -> Number:
        """The sum of the leaves' SSEs."""
        if self.n_leaves <= MAX_LEAVES:
            parts = [leaf.sse for leaf in self.leaves]
            return self._squares(SSE, total(parts), "Add the SSEs of the leaves.")
        column = named(f"{SSE}_j", self.shape.errors(), places=self.root.target.scale.squares)
        return self._squares(SSE, total(column), "Add the SSEs of the leaves.")

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"The tree with {counted(self.n_leaves, 'leaf', 'leaves')}"

    @property
    def remark(self) -> tuple[object, ...]:
        """Which of the tree's choices were ties, and how they were broken."""
        words: list[object] = []
        count = int(np.count_nonzero(self.shape.ties[self.shape.inner]))
        for split in islice(self._ties(), min(count, _NAMED_TIES)):
            few = len(split.ties) <= _NAMED_TIES
            rivals = (
                [t.rule for t in split.ties] if few else [counted(len(split.ties), "other split")]
            )
            words += split.rule, "tied with", listed(rivals), "."
        if count > _NAMED_TIES:
            words.append(f"Ties also arose at {counted(count - _NAMED_TIES, 'more node')}.")
        if words:
            text = any(axis.text for axis in self.shape.axes)
            then = "the lower threshold" + " or the earlier level" * text
            words.append(f"The feature listed first wins a tie, and then {then}.")
        if self.tied:
            words.append("Another leaf would have gained just as much as the last one to be split.")
        return tuple(words)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: each leaf, then their total."""
        if self.n_leaves > MAX_LEAVES:
            return self.sse, "The working inside each leaf is left out, as there are so many."
        return *self.leaves, self.sse

    def predict(self, table: Tabular) -> Column:
        """For each row of a table, the mean of the leaf that it falls in."""
        read = half_units(self.shape.axes, arguments.as_table(table), self.shape.used)
        return predictions(self.shape.means(read), self.root.target)

    def refit(self, table: Tabular) -> Tree:
        """A tree grown from other rows within the same limits, and pruned at the same alpha."""
        tree = grow_tree(table, x=self.features, y=self.y, **self.limits._asdict())
        for trim in self.trims:
            tree = tree.prune(trim) if isinstance(trim, Number) else tree.cut(trim)
        return tree

    def route(self, row: Mapping[str, object] | None = None, /, **values: object) -> Route:
        """Follow one row to its leaf: `route(Km=5)`, or `route({"Bill depth": 17})`."""
        table = arguments.one_row({**(row or {}), **values}, self.features)
        known: dict[Name, Number | Name] = {
            column.name: text.levels[text.codes_in(table)[0]] if text else table[column.name][0]
            for column, text, _ in self.shape.axes
        }
        nodes = [self.root]
        while split := nodes[-1].split:
            value = known[split.x]
            left = value > split.at if isinstance(value, Number) else value == split.at
            nodes.append(split.left if left else split.right)
        return Route(known, tuple(nodes))

    def cut(self, depth: int) -> Self:
        """The same tree with no splits below `depth`."""
        depth = arguments.whole(depth, "depth", least=0)
        tree = self._keeping(self.shape.depth < min(depth, self.depth))
        if self.trims:
            return replace(tree, trims=(*self.trims, depth))
        deepest = depth if self.limits.max_depth is None else min(depth, self.limits.max_depth)
        return replace(tree, limits=self.limits._replace(max_depth=deepest))

    def cost(self, alpha: object) -> Number:
        """SSE + alpha × leaves, where alpha is the price of a leaf."""
        cost = self.sse + named(r"\alpha", _alpha(alpha)) * self.n_leaves
        why = "Add the price of the leaves to the SSE."
        places = self.root.target.scale.squares
        return named(r"\text{cost}", cost, why, places=places, about=self.title)

    def prune(self, alpha: object) -> Self:
        """The smallest tree within this one that has the lowest SSE + alpha × leaves."""
        price, (alphas, turn) = _alpha(alpha), self.schedule
        tree = self._keeping(turn >= bisect_right(alphas, price))
        return replace(tree, trims=(*self.trims, price))

    def _ties(self) -> Iterator[Split]:
        return (node.split for node in below(self.root) if node.split and node.split.ties)

    def _keeping(self, splits: Mask) -> Self:
        if splits[self.shape.inner].all():
            return self
        shape = self.shape.keeping(splits)
        return replace(self, root=shape.root(self.table), shape=shape, tied=())


def _alpha(value: object) -> Number:
    alpha = value if isinstance(value, Number) else arguments.given(value)
    if alpha < 0:
        raise LessonError(f"alpha is the price of a leaf, so it must be 0 or more, not {value}.")
    return alpha


def tree_count(value: object, argument: str, rows: int) -> int:
    """How many trees a forest or boosting is to grow, if that is not too many."""
    count, most = arguments.whole(value, argument, least=1), min(MAX_TREES, MAX_TREE_ROWS // rows)
    if count > most:
        raise LessonError(
            f"{argument}={count} is too many: the limit is {MAX_TREES}, and {argument} times rows "
            f"may be at most {MAX_TREE_ROWS:,}. For {counted(rows, 'row')}, use {most} or fewer."
        )
    return count


def grow_tree(
    table: Tabular,
    *,
    x: Names,
    y: str,
    max_depth: int | None = None,
    max_leaves: int | None = None,
    min_leaf: int = 1,
) -> Tree:
    """Grow a regression tree: take the best split, then do the same in each new node.

    Growth stops at `max_depth`, at `max_leaves` (the leaf that gains most is split first), and
    where a side would have fewer than `min_leaf` rows. A text column is split into one level and
    the rest. The tree has `.leaves`, `.splits`, `.ties`, `.sse`, `.r_squared`, `.predict(table)`,
    `.prune(alpha)` and `.route(...)`, which follows one row to its leaf.

    >>> from lib import Table
    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> tree = grow_tree(rides, x=["Km"], y="Fare", max_leaves=3)
    >>> [leaf.mean for leaf in tree.leaves], tree.sse, tree.route(Km=7).prediction
    ([18, 12, 5], 2, 12)
    """
    root = root_of(arguments.as_table(table), y)
    axes = axes_of(root.table, x, root.target)
    limits = Limits.of(max_depth, max_leaves, min_leaf)
    [shape] = grow(axes, root.target, limits)
    shape, tied = best_first(shape, limits.max_leaves) if limits.max_leaves else (shape, ())
    return Tree(shape.root(root.table), shape, limits, tied)
