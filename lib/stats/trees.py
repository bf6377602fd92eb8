"""Regression trees."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.functions import named, total
from lib.exact.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.growth import Growth, Limits
from lib.stats.models import SSE, Model
from lib.stats.nodes import Node, Split, divide, leaf_means, root_of
from lib.text import Name, counted, listed

MAX_LEAVES = 8
"""A tree's working names each leaf only if it has no more than this many."""
_NAMED_TIES = 3


@dataclass(frozen=True, eq=False, repr=False)
class Route:
    """The way that one row takes through a tree."""

    row: Mapping[Name, Number]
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
    features: tuple[Name, ...]
    """The names of the columns that the tree could split on."""
    limits: Limits
    """Its `max_depth`, `max_leaves` and `min_leaf`."""
    passed_over: tuple[Node, ...] = ()
    """Leaves that `max_leaves` left whole, though they tied with a leaf that was split."""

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
        parts = [leaf.sse for leaf in self.leaves]
        if len(parts) <= MAX_LEAVES:
            return self._squares(SSE, total(parts), "Add the SSEs of the leaves.")
        column = named(f"{SSE}_j", Column.of(parts), places=self.root.target.scale.squares)
        return self._squares(SSE, total(column), "Add the SSEs of the leaves.")

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"The tree with {counted(len(self.leaves), 'leaf', 'leaves')}"

    @property
    def remark(self) -> tuple[object, ...]:
        """Which of the tree's choices were ties, and how they were broken."""
        words: list[object] = []
        for split in self.ties[:_NAMED_TIES]:
            few = len(split.ties) <= _NAMED_TIES
            rivals = (
                [t.rule for t in split.ties] if few else [counted(len(split.ties), "other split")]
            )
            words += split.rule, "tied with", listed(rivals), "."
        if len(self.ties) > _NAMED_TIES:
            words.append(
                f"Ties also arose at {counted(len(self.ties) - _NAMED_TIES, 'more node')}."
            )
        if words:
            words.append("The feature listed first wins a tie, and then the lower threshold.")
        if self.passed_over:
            words.append("Another leaf would have gained just as much as the last one to be split.")
        return tuple(words)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: each leaf, then their total."""
        if len(self.leaves) > MAX_LEAVES:
            return self.sse, "The working inside each leaf is left out, as there are so many."
        return *self.leaves, self.sse

    def predict(self, table: Tabular) -> Column:
        """For each row of a table, the mean of the leaf that it falls in."""
        return leaf_means(self.root, arguments.as_table(table), deepest=self.depth)

    def refit(self, table: Tabular) -> Tree:
        """A tree grown from other rows, within the same limits."""
        return grow_tree(table, x=self.features, y=self.y, **self.limits._asdict())

    def route(self, row: Mapping[str, object] | None = None, /, **values: object) -> Route:
        """Follow one row to its leaf: `route(Km=5)`, or `route({"Bill depth": 17})`."""
        cells = {**({} if row is None else row), **values}
        table = Table.of({name: [value] for name, value in cells.items()})
        for name in self.features:
            if name not in table:
                raise LessonError(
                    f'The new row needs a value for "{name}". '
                    f"Give route one for each of: {', '.join(self.features)}."
                )
        known = {name: table[name][0] for name in self.features}
        nodes = [self.root]
        while split := nodes[-1].split:
            nodes.append(split.left if known[split.x] > split.at else split.right)
        return Route(known, tuple(nodes))

    def cut(self, depth: int) -> Tree:
        """The same tree with no splits below `depth`."""
        depth = arguments.whole(depth, "depth", least=0)
        limits = self.limits._replace(max_depth=min(depth, self.limits.max_depth or depth))
        if depth >= self.depth:
            return replace(self, limits=limits)
        root = replace(self.root)
        waiting = [(self.root, root)]
        while waiting:
            original, copy = waiting.pop()
            if (old := original.split) and original.depth < depth:
                new = divide(copy, old.x, old.at, old.left.members, old.right.members, old.ties)
                waiting += (old.left, new.left), (old.right, new.right)
        return Tree(root, self.features, limits)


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
    limits = Limits(
        None if max_depth is None else arguments.whole(max_depth, "max_depth", least=0),
        None if max_leaves is None else arguments.whole(max_leaves, "max_leaves", least=1),
        arguments.whole(min_leaf, "min_leaf", least=1),
    )
    passed_over = Growth(root, columns, limits).run()
    return Tree(root, tuple(column.name for column in columns), limits, passed_over)
