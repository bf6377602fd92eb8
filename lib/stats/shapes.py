"""A tree as arrays, with an entry for each node. Its nodes become objects only when asked for."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from lib.data import Column, Table
from lib.exact import integers
from lib.exact.cells import Cells
from lib.exact.integers import Integers, Rows
from lib.stats.axes import Axis, feature_indices
from lib.stats.nodes import Node, Split, divide
from lib.stats.ranking import Ranking, TiedSplits
from lib.stats.search import Mask
from lib.text import Name


def quotients(tops: Integers, bottoms: Rows, denominator: int, approximate: bool) -> Column:
    """The column of each top over its bottom, all over `denominator`."""
    distinct, place = np.unique(bottoms, return_inverse=True)
    common = math.lcm(*distinct.tolist())
    factors = Cells.of([common // each for each in distinct.tolist()], 1).units
    cells = Cells(integers.times(tops, factors[place]), common * denominator, approximate)
    return Column(Name(""), cells.reduced(), len(tops))


@dataclass(frozen=True, eq=False, repr=False)
class Shape:
    """The nodes of a tree: the root first, and each node after its parent."""

    axes: tuple[Axis, ...]
    bag: Rows | None
    """Which of the axes' rows the tree was grown from, if it is one of a forest's."""
    target: Column
    min_leaf: int
    order: Rows
    """The tree's rows, so arranged that a node's are the `size` of them from its `start`."""
    start: Rows
    size: Rows
    depth: Rows
    right: Rows
    """A node's right child, or 0 if it has none. Its left child is the next node."""
    axis: Rows
    edge: Rows
    """The two rows of the axis between which a node's threshold lies."""
    ties: Rows
    allowed: Mask | None
    """The features that each node could split on, if they were drawn."""

    def keeping(self, splits: Mask) -> Shape:
        """The tree with only these splits, which must include every split above any of them."""
        return replace(self, right=self.right * splits)

    @cached_property
    def inner(self) -> Rows:
        """The nodes that are split."""
        return np.flatnonzero(self.right)

    @cached_property
    def leaves(self) -> Rows:
        """The nodes in which rows end, from left to right."""
        children = self.right[self.inner]
        nodes = np.concatenate([[0], children, children + 1])
        leaves: Rows = nodes[self.right[nodes] == 0]
        return leaves[np.argsort(-self.start[leaves])]

    @property
    def used(self) -> list[int]:
        """The axes that the tree asks about."""
        return sorted(set(self.axis[self.inner].tolist()))

    def gains(self) -> dict[int, Fraction]:
        """By how much each split lowers the SSE, in the square of y's unit."""
        running = np.concatenate([[0], integers.running_totals(self.target.units.take(self.order))])
        totals = (running[self.start + self.size] - running[self.start]).tolist()
        sizes, gains = self.size.tolist(), {}
        for node, right in zip(self.inner.tolist(), self.right[self.inner].tolist(), strict=True):
            gains[node] = gain(*totals[right : right + 2], *sizes[right : right + 2])
        return gains

    def errors(self) -> Column:
        """Each leaf's SSE."""
        y, sizes = self.target, self.size[self.leaves]
        squares, totals = self._leaf_sums(power=2), self._leaf_sums(power=1)
        tops = integers.times(squares, sizes) - integers.times(totals, totals)
        return quotients(tops, sizes, y.denominator**2, y.cells.approximate)

    def means(self, half_units: Integers) -> Column:
        """For each row, given in half units, the mean of the leaf that it falls in."""
        reached = np.zeros(half_units.shape[1], np.intp)
        rows = np.arange(len(reached) if len(self.inner) else 0)
        while len(rows):
            nodes = reached[rows]
            above = half_units[self.axis[nodes], rows] > self._thresholds[nodes]
            reached[rows] = nodes = self.right[nodes] + above
            rows = rows[self.right[nodes] > 0]
        means, places = self._means
        return means.take(places[reached])

    def fitted(self) -> Column:
        """For each of the tree's own rows, the mean of its leaf."""
        return self._means[0].take(self._leaf_of_row)

    def root(self, table: Table) -> Node:
        """The node that holds every row, from which the others are made as they are reached."""
        return Node(table, self.target, self.order, grow=partial(self._split, 0))

    def _split(self, index: int, node: Node) -> Split | None:
        if not (right := int(self.right[index])):
            return None
        axis = self.axes[self.axis[index]]
        at, size = axis.between(*self.edge[index]), self.size[right]
        ties = self.ties[index] and TiedSplits(self._ranking(index, node), int(self.ties[index]))
        grow = partial(self._split, right + 1), partial(self._split, right)
        sides = node.members[size:], node.members[:size]
        return divide(node, axis.column.name, at, *sides, ties or (), grow)

    def _ranking(self, index: int, node: Node) -> Ranking:
        axes = self._own_axes
        if self.allowed is not None:
            axes = tuple(
                axes[i] for i in np.flatnonzero(self.allowed[index, feature_indices(axes)])
            )
        return Ranking(node, axes, self.min_leaf)

    def _leaf_sums(self, power: int) -> Integers:
        """Each leaf's sum of y's units, or of their squares."""
        units = self.target.units
        if units.dtype != object:
            most = integers.largest(units) ** power * len(units)
            units = units.astype(object) if most.bit_length() > integers.SAFE_BITS else units
        sums = np.zeros(len(self.leaves), units.dtype)
        np.add.at(sums, self._leaf_of_row, units * units if power == 2 else units)
        return sums

    @cached_property
    def _leaf_of_row(self) -> Rows:
        places = np.empty(len(self.order), np.intp)
        places[self.order[::-1]] = np.repeat(np.arange(len(self.leaves)), self.size[self.leaves])
        return places

    @cached_property
    def _own_axes(self) -> tuple[Axis, ...]:
        return self.axes if self.bag is None else tuple(axis.take(self.bag) for axis in self.axes)

    @cached_property
    def _means(self) -> tuple[Column, Rows]:
        """The leaves' means, and for each node that is a leaf, its place among them."""
        y, leaves, places = self.target, self.leaves, np.zeros(len(self.size), np.intp)
        places[leaves] = np.arange(len(leaves))
        totals, sizes = self._leaf_sums(power=1), self.size[leaves]
        return quotients(totals, sizes, y.denominator, y.cells.approximate), places

    @cached_property
    def _thresholds(self) -> Integers:
        """Each split's threshold, in halves of its axis's unit."""
        found = np.zeros(len(self.size), object)
        for axis in self.used:
            nodes = self.inner[self.axis[self.inner] == axis]
            found[nodes] = self.axes[axis].column.units[self.edge[nodes]].astype(object).sum(axis=1)
        return Cells.of(found, 1).units


def gain(total: int, other_total: int, size: int, other_size: int) -> Fraction:
    """The fall in SSE from parting two groups of rows with these totals and sizes."""
    imbalance = total * other_size - other_total * size
    return Fraction(imbalance**2, size * other_size * (size + other_size))
