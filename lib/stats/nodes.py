"""A group of rows, and its division in two at a threshold."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact import integers
from lib.exact.functions import mean, named, total
from lib.exact.integers import Rows
from lib.exact.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.models import SSE, Model
from lib.stats.scores import predictions
from lib.text import Name, Rule, counted, listed

_TOP = Count(0)
_SIDES = {"L": "Left node:", "R": "Right node:"}
# Below this level a node keeps its ancestor's colour, as more colours can't be told apart.
_COLOURED_DEPTH = 2


@dataclass(frozen=True, repr=False)
class Condition(Rule):
    """What a branch asks of a row: x > at on the left, x ≤ at on the right."""

    x: Name
    """The name of the column that is asked about."""
    at: Number
    """The threshold."""
    above: bool
    """True for x > at, and False for x ≤ at."""

    @property
    def text(self) -> str:
        """The condition as plain text."""
        return f"{self.x} {self.words[1]} {self.at.text}"

    @property
    def words(self) -> tuple[object, ...]:
        """The column, the sign and the threshold."""
        return self.x, ">" if self.above else "≤", self.at

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """The rows that meet some conditions. Its prediction for them is their mean."""

    table: Table
    """The whole table, of which the node holds some rows."""
    target: Column
    """The y column of the whole table."""
    members: Rows
    """The node's rows, in any order."""
    parent: Node | None = None
    """The node that was split to make this one; None for the root."""
    condition: Condition | None = None
    """The branch that leads here from the parent."""
    depth: Count = _TOP
    """How many splits lie between the root and this node."""
    split: Split | None = field(default=None, init=False)
    """How the node is divided; None for a leaf."""

    def __repr__(self) -> str:
        return f"<Node {self.condition or 'root'}: {self.n} rows, mean {self.mean}>"

    @property
    def y(self) -> Name:
        """The name of the column to be predicted."""
        return self.target.name

    @cached_property
    def rows(self) -> tuple[int, ...]:
        """The node's row indices, in table order."""
        return tuple(np.sort(self.members).tolist())

    @cached_property
    def values(self) -> Column:
        """The y values of the node's rows, in table order."""
        return named("y_i", self.target.take(np.sort(self.members)))

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The branches that lead here, from the root down."""
        upward = []
        node: Node | None = self
        while node and node.condition:
            upward.append(node.condition)
            node = node.parent
        return tuple(reversed(upward))

    @cached_property
    def path(self) -> str:
        """The way here from the root: "" for the root, "LR" for left and then right."""
        return "".join("L" if condition.above else "R" for condition in self.conditions)

    @property
    def colour(self) -> str:
        """The name of its colour in tables, figures and working."""
        return f"node-{self.path[:_COLOURED_DEPTH].lower()}" if self.parent else "node"

    @property
    def title(self) -> object:
        """The heading of its working."""
        if not self.parent:
            return f"The whole table: {counted(self.n, 'row')}"
        name = _SIDES.get(self.path, f"Node {self.path}:")
        return name, listed(self.conditions), ",", counted(self.n, "row")

    @property
    def n(self) -> Count:
        """How many rows the node has."""
        return Count(len(self.members), f"n_{{{self.path}}}" if self.parent else "n")

    @cached_property
    def total(self) -> Number:
        """The sum of the node's y values."""
        why = "Add the values of", self.y, "."
        return named(r"\sum y_i", total(self.values), why, about=self)

    @cached_property
    def mean(self) -> Number:
        """The mean of the node's y values."""
        tex = rf"\mu_{{{self.path}}}" if self.parent else r"\bar y"
        why = "Divide by the number of rows to get the mean."
        return named(tex, mean(self.values), why, about=self)

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared differences between the y values and their mean."""
        tex = f"{SSE}_{{{self.path}}}" if self.parent else rf"{SSE}_\text{{root}}"
        why = "Subtract the mean from each value. Square the differences, then add the squares."
        return named(tex, total((self.values - self.mean) ** 2), why, about=self)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the mean, then the SSE."""
        return self.mean, self.sse


def root_of(table: Table, y: str) -> Node:
    """The node that holds every row."""
    return Node(table, arguments.column(table, y, "y"), np.arange(len(table)))


@dataclass(frozen=True, eq=False, repr=False)
class Split(Model):
    """A node divided in two. The rows with x > at go left."""

    x: Name
    """The name of the column that is split on."""
    at: Number
    """The threshold."""
    parent: Node
    """The node that is divided."""
    left: Node
    """The rows with x > at."""
    right: Node
    """The rows with x ≤ at."""
    ties: Sequence[Split] = ()
    """The node's other splits that are just as good, when a tree chose this one."""

    def __repr__(self) -> str:
        return f"<Split {self.rule}: SSE {self.sse}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Split):
            return NotImplemented
        return (
            self.table is other.table
            and (self.y, self.rule) == (other.y, other.rule)
            and self.parent.conditions == other.parent.conditions
        )

    def __hash__(self) -> int:
        return hash((self.y, self.rule))

    @property
    def node(self) -> Node:
        """The rows that the split divides."""
        return self.parent

    @property
    def features(self) -> tuple[Name, ...]:
        """The names of the columns that it predicts from."""
        return (self.x,)

    @property
    def rule(self) -> Condition:
        """The condition that sends a row left."""
        return Condition(self.x, self.at, above=True)

    @cached_property
    def sse(self) -> Number:
        """The left node's SSE plus the right node's."""
        return self._squares(SSE, self.left.sse + self.right.sse, "Add the SSEs of the two nodes.")

    @property
    def gain(self) -> Number:
        """How much lower the SSE is than before the split."""
        why = "Take the SSE after the split from the SSE before it."
        return self._squares(r"\text{gain}", self.parent.sse - self.sse, why)

    @property
    def title(self) -> object:
        """The heading of its working."""
        return "The split", self.rule

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: both nodes, then their total."""
        return self.left, self.right, self.sse

    def predict(self, table: Tabular) -> Column:
        """For each row of a table, the mean of the node that it falls in."""
        return leaf_means(self.parent, arguments.as_table(table), deepest=self.left.depth)

    def refit(self, table: Tabular) -> Split:
        """Other rows, split by the same rule."""
        return split(table, x=self.x, y=self.y, at=self.at)


def divide(
    node: Node, x: Name, at: Number, left: Rows, right: Rows, ties: Sequence[Split] = ()
) -> Split:
    """Give a new node its split, with these rows on each side."""
    depth = Count(node.depth + 1)
    sides = (
        Node(node.table, node.target, rows, node, Condition(x, at, above), depth)
        for rows, above in ((left, True), (right, False))
    )
    made = Split(x, at, node, next(sides), next(sides), ties)
    # A node and its split refer to each other, so one of them must be completed afterwards.
    object.__setattr__(node, "split", made)
    return made


def exceeds(column: Column, at: Number, rows: Rows) -> np.typing.NDArray[np.bool_]:
    """Which of the rows have a value greater than `at`."""
    limit = math.floor(at.exact * column.denominator)
    return np.asarray(column.units.take(rows) > limit, dtype=np.bool_)


def leaf_means(top: Node, table: Table, deepest: int) -> Column:
    """Send a table's rows down from a node, to `deepest` at most, and give each its node's mean."""
    reached: list[tuple[Fraction, Rows]] = []
    waiting: list[tuple[Node, Rows]] = [(top, np.arange(len(table)))]
    while waiting:
        node, rows = waiting.pop()
        if node.split is None or node.depth == deepest:
            units = integers.total(node.target.units.take(node.members))
            reached.append((Fraction(units, node.target.denominator * len(node.members)), rows))
            continue
        above = exceeds(table[node.split.x], node.split.at, rows)
        sides = (node.split.left, rows[above]), (node.split.right, rows[~above])
        waiting += [side for side in sides if len(side[1])]
    leaf_of_row = np.empty(len(table), np.intp)
    for leaf, (_, rows) in enumerate(reached):
        leaf_of_row[rows] = leaf
    return predictions(Column.of([value for value, _ in reached]).take(leaf_of_row), top.target)


def split(table: Tabular, *, x: str, y: str, at: object) -> Split:
    """Divide a table's rows in two: those with x > `at` go left, and the rest go right.

    `.left` and `.right` each have `.n`, `.mean` and `.sse`. The split has `.sse`, `.gain`,
    `.r_squared` and `.rule`.

    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> s = split(rides, x="Km", y="Fare", at=4)
    >>> s.rule, s.left.mean, s.right.mean, s.sse
    (Km > 4, 15, 5, 20)
    """
    root = root_of(arguments.as_table(table), y)
    feature, threshold = arguments.column(root.table, x, "x"), arguments.given(at)
    above = exceeds(feature, threshold, root.members)
    if above.all() or not above.any():
        low, high = feature.min(), feature.max()
        remedy = (
            f"Choose a threshold of at least {low.text} and less than {high.text}."
            if low != high
            else f"{feature.name} is {low.text} in every row, so split on another column."
        )
        raise LessonError(
            f"{'Every' if above.any() else 'No'} row has {feature.name} > {threshold.text}, so "
            f"the {'right' if above.any() else 'left'} node would be empty and have no mean. "
            + remedy
        )
    return divide(root, feature.name, threshold, root.members[above], root.members[~above])
