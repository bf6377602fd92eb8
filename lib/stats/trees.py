"""Regression trees."""

from __future__ import annotations

import heapq
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from lib.data import Column, Table
from lib.errors import LessonError
from lib.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.models import Model
from lib.stats.nodes import Node, Split, divide, leaf_means, root_of
from lib.stats.ranking import Ranking, RunnersUp, midpoint
from lib.stats.search import Cut, Search
from lib.text import Name


@dataclass(frozen=True, eq=False, repr=False)
class Route:
    """The way that one row takes through a tree."""

    row: Mapping[Name, Number]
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
    features: tuple[Name, ...]
    passed_over: tuple[Node, ...] = ()
    """Leaves that `max_leaves` left whole, though they offered as much gain as one that was split."""

    def __repr__(self) -> str:
        return f"<Tree for {self.y}: depth {self.depth}, {len(self.leaves)} leaves>"

    @property
    def node(self) -> Node:
        """The root."""
        return self.root

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Every node, each before its left branch and that before its right."""
        found, waiting = [], [self.root]
        while waiting:
            found.append(node := waiting.pop())
            if node.split:
                waiting += node.split.right, node.split.left
        return tuple(found)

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
        return tuple(split for split in self.splits if split.ties)

    @cached_property
    def depth(self) -> Count:
        """The most splits between the root and a leaf."""
        return max(leaf.depth for leaf in self.leaves)

    @cached_property
    def sse(self) -> Number:
        """The sum of the leaves' SSEs."""
        return self._squares(sum((leaf.sse.exact for leaf in self.leaves), Fraction()), "sse")

    def predict(self, table: Tabular) -> Column:
        """For each row of a table, the mean of the leaf that it falls in."""
        return leaf_means(self.root, arguments.as_table(table), deepest=self.depth)

    def route(self, row: Mapping[str, object] | None = None, /, **values: object) -> Route:
        """Follow one row to its leaf: `route(Km=5)`, or `route({"Bill depth": 17})`."""
        cells = {**({} if row is None else row), **values}
        if not cells:
            raise LessonError(f"Give route a value for each of: {', '.join(self.features)}.")
        table = Table.of({name: [value] for name, value in cells.items()})
        known = {name: table[name][0] for name in self.features}
        nodes = [self.root]
        while split := nodes[-1].split:
            nodes.append(split.left if known[split.x] > split.at else split.right)
        return Route(known, tuple(nodes))

    def cut(self, depth: int) -> Tree:
        """The same tree with no splits below `depth`."""
        depth = arguments.whole(depth, "depth", least=0)
        if depth >= self.depth:
            return self
        root = replace(self.root)
        waiting = [(self.root, root)]
        while waiting:
            original, copy = waiting.pop()
            if (old := original.split) and original.depth < depth:
                new = divide(copy, old.x, old.at, old.left.members, old.right.members, old.ties)
                waiting += (old.left, new.left), (old.right, new.right)
        return Tree(root, self.features)


class _Growth:
    """A tree in the making, with the leaves that could be split next."""

    def __init__(
        self, root: Node, columns: tuple[Column, ...], max_depth: float, min_leaf: int
    ) -> None:
        self._columns, self._max_depth, self._min_leaf = columns, max_depth, min_leaf
        self._search = Search(columns, root.target, min_leaf)
        self._offers: list[tuple[Fraction, int, Node, Cut]] = []
        self._clock: Iterator[int] = itertools.count()
        self._last_taken: dict[Fraction, int] = {}
        self._offer(root, slice(0, root.n))

    def split_best_leaf(self) -> bool:
        """Split the leaf that gains most (in a tie, the oldest). False if none can be split."""
        if not self._offers:
            return False
        _, _, node, cut = heapq.heappop(self._offers)
        self._last_taken[cut.gain] = next(self._clock)
        column, order = self._columns[cut.feature], self._search.orders[cut.feature]
        left, right = self._search.partition(cut)
        at = midpoint(column, order[left.start - 1], order[left.start])
        ties = RunnersUp(Ranking(node, self._columns, self._min_leaf), cut.ties) if cut.ties else ()
        # Later partitions reorder a span but keep its rows, so a node can hold a view of one.
        members = self._search.orders[0]
        made = divide(node, column.name, at, members[left], members[right], ties)
        self._offer(made.left, left)
        self._offer(made.right, right)
        return True

    def passed_over(self) -> tuple[Node, ...]:
        """The leaves that lost a tie to another leaf and were never split."""
        return tuple(
            node
            for _, since, node, cut in sorted(self._offers)
            if self._last_taken.get(cut.gain, -1) > since
        )

    def _offer(self, node: Node, span: slice) -> None:
        if node.depth < self._max_depth and (cut := self._search.best(span)):
            heapq.heappush(self._offers, (-cut.gain, next(self._clock), node, cut))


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
    where a side would have fewer than `min_leaf` rows. The tree has `.leaves`, `.splits`, `.ties`,
    `.sse`, `.r_squared`, `.predict(table)` and `.route(...)`, which follows one row to its leaf.

    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> tree = grow_tree(rides, x=["Km"], y="Fare", max_leaves=3)
    >>> [leaf.mean for leaf in tree.leaves], tree.sse, tree.route(Km=7).prediction
    ([18, 12, 5], 2, 12)
    """
    root = root_of(arguments.as_table(table), y)
    columns = arguments.features(root.table, x, root.target)
    deepest = math.inf if max_depth is None else arguments.whole(max_depth, "max_depth", least=0)
    most = root.n if max_leaves is None else arguments.whole(max_leaves, "max_leaves", least=1)
    growth = _Growth(root, columns, deepest, arguments.whole(min_leaf, "min_leaf", least=1))
    leaves = 1
    while leaves < most and growth.split_best_leaf():
        leaves += 1
    return Tree(root, tuple(column.name for column in columns), growth.passed_over())
