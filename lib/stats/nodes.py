"""A group of rows, and its division in two by a rule."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from lib.data import Column, Table
from lib.data.levels import Levels, levels_of
from lib.errors import LessonError
from lib.exact.formula import Origin
from lib.exact.functions import named, total
from lib.exact.integers import Rows
from lib.exact.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.models import Model
from lib.stats.scores import MEAN_WHY, SSE, predictions
from lib.text import Name, Rule, counted, listed

MAX_LEAVES = 8
"""Working names each leaf of a tree only if there are no more than this many."""
_TOP = Count(0)
_SIDES = {"L": "Left node:", "R": "Right node:"}
# Below this level a node keeps its ancestor's colour, as more colours can't be told apart.
_COLOURED_DEPTH = 2


@dataclass(frozen=True, repr=False)
class Condition(Rule):
    """What a branch asks of a row: x > at on the left, x ≤ at on the right.

    Of a text column it asks "x is at" on the left, and "x is not at" on the right.
    """

    x: Name
    """The name of the column that is asked about."""
    at: Number | Name
    """The threshold, or the level of a text column."""
    above: bool
    """True on the left, and False on the right."""

    @property
    def text(self) -> str:
        """The condition as plain text."""
        return f"{self.x} {self.words[1]} {self.at if isinstance(self.at, Name) else self.at.text}"

    @property
    def words(self) -> tuple[object, ...]:
        """The column, the sign, and the threshold or level."""
        signs = ("is not", "is") if isinstance(self.at, Name) else ("≤", ">")
        return self.x, signs[self.above], self.at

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
    grow: Grow | None = None
    """What makes its split when that is first asked for, if the node is part of a tree."""

    def __repr__(self) -> str:
        return f"<Node {self.condition or 'root'}: {self.n} rows, mean {self.mean}>"

    @cached_property
    def split(self) -> Split | None:
        """How the node is divided; None for a leaf."""
        return self.grow(self) if self.grow else None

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
        values = self.target.take(np.sort(self.members) if self.parent else slice(None))
        if self.parent:
            values = values.coming_from(Origin(self, self.path + self._round, self.target))
        return named(self._y_i, values)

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
        return Count(len(self.members), f"n_{{{self.path}}}{self._round}" if self.parent else "n")

    @cached_property
    def total(self) -> Number:
        """The sum of the node's y values."""
        why = "Add the values of", self.y, "."
        sign = rf"\sum_{{{self.path}{self._round}}}" if self.parent else r"\sum"
        return named(f"{sign} {self._y_i}", total(self.values), why, about=self)

    @cached_property
    def mean(self) -> Number:
        """The mean of the node's y values."""
        tex = rf"\mu_{{{self.path}}}" if self.parent else rf"\bar {self._y_i.partition('_')[0]}"
        value, places = total(self.values) / self.n, self.values.scale.mean
        return named(tex + self._round, value, MEAN_WHY, places=places, about=self)

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared differences between the y values and their mean."""
        tex = f"{SSE}_{{{self.path}}}" if self.parent else rf"{SSE}_\text{{root}}"
        why = "Subtract the mean from each value. Square the differences, then add the squares."
        return named(tex + self._round, total((self.values - self.mean) ** 2), why, about=self)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the mean, then the SSE."""
        return self.mean, self.sse

    @property
    def _y_i(self) -> str:
        """yᵢ, unless the target has a symbol of its own, as boosting's residuals do."""
        return self.target.label.tex if self.target.label else "y_i"

    @property
    def _round(self) -> str:
        """The raised number of a round of boosting, which the node takes from its residuals."""
        return self._y_i.partition("_i")[2]


Grow = Callable[[Node], "Split | None"]


def below(top: Node) -> Iterator[Node]:
    """A node and all under it, each before its left branch and that before its right."""
    waiting = [top]
    while waiting:
        yield (node := waiting.pop())
        if node.split:
            waiting += node.split.right, node.split.left


def root_of(table: Table, y: str) -> Node:
    """The node that holds every row."""
    return Node(table, arguments.column(table, y, "y"), _every_row(len(table)))


@lru_cache(maxsize=2)
def _every_row(rows: int) -> Rows:
    """One array, which the models of a thousand resamples share."""
    positions = np.arange(rows)
    positions.flags.writeable = False
    return positions


@dataclass(frozen=True, eq=False, repr=False)
class Split(Model):
    """A node divided in two. The rows that meet its rule go left."""

    x: Name
    """The name of the column that is split on."""
    at: Number | Name
    """The threshold, or the level of a text column."""
    parent: Node
    """The node that is divided."""
    left: Node
    """The rows with x > at, or whose text is `at`."""
    right: Node
    """The other rows."""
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
        left = _goes_left(self.table, self.x, self.at, arguments.as_table(table))
        means = Column.of([self.right.mean, self.left.mean])
        return predictions(means.take(left.astype(np.intp)), self.parent.target)

    def refit(self, table: Tabular) -> Split:
        """Other rows, split by the same rule."""
        return split(table, x=self.x, y=self.y, at=self.at)


def divide(
    node: Node,
    x: Name,
    at: Number | Name,
    left: Rows,
    right: Rows,
    ties: Sequence[Split] = (),
    grow: tuple[Grow | None, Grow | None] = (None, None),
) -> Split:
    """Give a new node its split, with these rows on each side."""
    depth = Count(node.depth + 1)
    sides = (
        Node(node.table, node.target, rows, node, Condition(x, at, above), depth, further)
        for rows, above, further in zip((left, right), (True, False), grow, strict=True)
    )
    made = Split(x, at, node, next(sides), next(sides), ties)
    # A node and its split refer to each other, so one of them must be completed afterwards.
    object.__setattr__(node, "split", made)
    return made


def _goes_left(own: Table, x: Name, at: Number | Name, table: Table) -> NDArray[np.bool_]:
    """Which of a table's rows meet a rule that was made for the table `own`."""
    if isinstance(at, Number):
        column = table[x]
        return np.asarray(column.units > math.floor(at.exact * column.denominator), np.bool_)
    text = levels_of(own, x)
    assert text
    return np.asarray(text.codes_in(table) == text.code_of(at))


def _level(text: Levels, at: object) -> Name:
    """The level that `at` names, if it leaves some rows on each side."""
    if len(text.levels) == 1:
        raise LessonError(
            f'{text.name} is "{text.levels[0]}" in every row, so split on another column.'
        )
    if (code := text.code_of(at)) is None:
        raise LessonError(f'{text.name} is never "{at}". Give at= one of {text.listed}.')
    return text.levels[code]


def split(table: Tabular, *, x: str, y: str, at: object) -> Split:
    """Divide a table's rows in two: those with x > `at` go left, and the rest go right.

    For a text column, `at` is a level, and the rows that have it go left.
    `.left` and `.right` each have `.n`, `.mean` and `.sse`. The split has `.sse`, `.gain`,
    `.r_squared` and `.rule`.

    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> s = split(rides, x="Km", y="Fare", at=4)
    >>> s.rule, s.left.mean, s.right.mean, s.sse
    (Km > 4, 15, 5, 20)
    """
    root = root_of(arguments.as_table(table), y)
    if isinstance(x, str) and (text := levels_of(root.table, x)):
        level = _level(text, at)
        has = text.codes == text.levels.index(level)
        return divide(root, text.name, level, root.members[has], root.members[~has])
    feature, threshold = arguments.column(root.table, x, "x"), arguments.given(at)
    above = _goes_left(root.table, feature.name, threshold, root.table)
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
