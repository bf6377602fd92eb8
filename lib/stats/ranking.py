"""Every split of a node, best first."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeVar, overload

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact import integers
from lib.exact.integers import Integers, Rows
from lib.exact.number import Count
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.axes import Axis, axes_of, names_of
from lib.stats.nodes import Node, Split, divide, root_of
from lib.stats.search import gain_keys
from lib.text import Name

Item = TypeVar("Item")


class LazyList(Sequence[Item]):
    """A list that builds each item only when it is asked for."""

    @abstractmethod
    def _build(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Item, ...]: ...

    def __getitem__(self, index: int | slice) -> Item | tuple[Item, ...]:
        chosen = range(len(self))[index]
        return tuple(map(self._build, chosen)) if isinstance(chosen, range) else self._build(chosen)


class Splits(LazyList[Split]):
    """A list of splits, each built when it is asked for."""

    def __repr__(self) -> str:
        return f"<{len(self)} splits, the first {self[0].rule}>" if self else "<no splits>"


class _Cuts(NamedTuple):
    """Every candidate, by feature and then by threshold."""

    orders: list[Rows]
    """For each feature, the rows from its least value to its greatest."""
    feature: Rows
    size: Rows
    """How many rows go right."""
    gain_key: Integers


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(Splits):
    """Splits from best to worst. In a tie, the feature listed first, then the lower threshold."""

    node: Node
    """The rows that are split."""
    axes: tuple[Axis, ...]
    min_leaf: int = 1
    """The fewest rows that a side may have."""

    def __len__(self) -> int:
        return len(self._cuts.size)

    @property
    def table(self) -> Table:
        """The table that is split."""
        return self.node.table

    @property
    def y(self) -> Name:
        """The name of the column to be predicted."""
        return self.node.y

    @property
    def columns(self) -> tuple[Column, ...]:
        """The columns that were tried. A text column gives one of 0s and 1s for each level."""
        return tuple(axis.column for axis in self.axes)

    @property
    def features(self) -> tuple[Name, ...]:
        """The names of the columns that were tried."""
        return names_of(self.axes)

    @property
    def n(self) -> Count:
        """How many splits there are."""
        return Count(len(self))

    @property
    def best(self) -> Split:
        """The split that a tree would choose."""
        return self[0]

    @property
    def ties(self) -> Sequence[Split]:
        """All the splits that share the lowest SSE, the best among them."""
        return Selection(self, np.flatnonzero(self._cuts.gain_key == self._cuts.gain_key.max()))

    def rank(self, split: Split) -> Count:
        """A split's place: one more than the number of splits with a lower SSE."""
        if split.parent.n != self.node.n or split.parent.sse != self.node.sse:
            raise LessonError(
                "This split is of other rows or another y, so it has no place in the ranking. "
                "Give split and rank_splits the same table and y."
            )
        gain_key = split.gain.exact * self.node.target.denominator**2 * int(self.node.n) ** 5
        return Count(1 + int(np.count_nonzero(self._cuts.gain_key > math.floor(gain_key))))

    def on(self, x: str) -> Sequence[Split]:
        """One feature's splits, from the lowest threshold to the highest, or level by level."""
        name = self.table.header(x)
        if name not in self.features:
            raise LessonError(f'"{name}" was not ranked. Add it to x in rank_splits.')
        own = np.array([column.name == name for column in self.columns])
        return Selection(self, np.flatnonzero(own[self._cuts.feature]))

    def candidate(self, index: int) -> Split:
        """A split by its position among all candidates, by feature and then by threshold."""
        if index not in self._built:
            feature, size = self._cuts.feature[index], self._cuts.size[index]
            axis, order = self.axes[feature], self._cuts.orders[feature]
            at = axis.between(order[size - 1], order[size])
            parent = replace(self.node)
            self._built[index] = divide(parent, axis.column.name, at, order[size:], order[:size])
        return self._built[index]

    def _build(self, index: int) -> Split:
        return self.candidate(int(self._best_first[index]))

    @cached_property
    def _built(self) -> dict[int, Split]:
        return {}

    @cached_property
    def _cuts(self) -> _Cuts:
        members, n = self.node.members, int(self.node.n)
        orders, sizes, scores = [], [], []
        for axis in self.axes:
            order, levels = integers.sort(axis.column.units.take(members))
            size = np.flatnonzero(levels[1:] != levels[:-1]) + 1
            size = size[(size >= self.min_leaf) & (n - size >= self.min_leaf)]
            size = size[:0] if axis.is_redundant(members) else size
            orders.append(members.take(order))
            totals = integers.running_totals(self.node.target.units.take(orders[-1]))
            sizes.append(size)
            scores.append(gain_keys(totals[size - 1], size, int(totals[-1]), n))
        feature = np.repeat(np.arange(len(sizes)), [len(size) for size in sizes])
        return _Cuts(orders, feature, np.concatenate(sizes), np.concatenate(scores))

    @cached_property
    def _best_first(self) -> Rows:
        return integers.sort(-self._cuts.gain_key)[0]


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Splits):
    """Some of a ranking's candidates."""

    ranking: Ranking
    candidates: Rows

    def __len__(self) -> int:
        return len(self.candidates)

    def _build(self, index: int) -> Split:
        return self.ranking.candidate(int(self.candidates[index]))


@dataclass(frozen=True, eq=False, repr=False)
class TiedSplits(Splits):
    """The splits that tie with a ranking's best. Nothing is ranked until one is asked for."""

    ranking: Ranking
    n: int

    def __len__(self) -> int:
        return self.n

    def _build(self, index: int) -> Split:
        return self.ranking[index + 1]


def rank_splits(table: Tabular, *, x: Names, y: str) -> Ranking:
    """Every split on the columns `x`, from the lowest SSE to the highest.

    Thresholds are the midpoints between neighbouring values, and a text column sets each level
    against the rest. In a tie, the feature listed first comes first, and then the lower threshold.
    The result has `.n`, `.best`, `.ties`, `.rank(split)` and `.on(feature)`.

    >>> ranking = rank_splits(Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18]), x=["Km"], y="Fare")
    >>> [s.at for s in ranking], ranking.best.sse
    ([4, 7.5, 1.5], 20)
    """
    root = root_of(arguments.as_table(table), y)
    ranking = Ranking(root, axes_of(root.table, x, root.target))
    if not ranking:
        raise LessonError(
            f"There is no split to rank: all rows agree on {', '.join(ranking.features)}. "
            "Choose a column whose values differ."
        )
    return ranking
