"""Grow trees a level at a time, and say when to stop."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lib.data import Column
from lib.exact.integers import Integers, Rows
from lib.stats import arguments
from lib.stats.axes import Axis
from lib.stats.search import Mask, Search, spans
from lib.stats.shapes import Shape, gain

Draw = Callable[[Rows, Mask], Mask]
"""From each node's tree and the features that vary in it, the features that it may split on."""


class Limits(NamedTuple):
    """Where a tree stops growing."""

    max_depth: int | None
    max_leaves: int | None
    min_leaf: int

    @classmethod
    def of(cls, max_depth: object, max_leaves: object, min_leaf: object) -> Limits:
        """The limits that a lesson gave."""
        return cls(
            None if max_depth is None else arguments.whole(max_depth, "max_depth", least=0),
            None if max_leaves is None else arguments.whole(max_leaves, "max_leaves", least=1),
            arguments.whole(min_leaf, "min_leaf", least=1),
        )


class _Nodes(NamedTuple):
    number: Rows
    start: Rows
    """Where its rows start, among the rows of all the trees."""
    size: Rows
    depth: Rows


class _Splits(NamedTuple):
    number: Rows
    right: Rows
    axis: Rows
    edge: Rows
    ties: Rows
    allowed: Mask


def grow(
    axes: tuple[Axis, ...],
    target: Column,
    limits: Limits,
    bags: Rows | None = None,
    draw: Draw | None = None,
) -> Iterator[Shape]:
    """The tree of all the rows, or one for each bag. `best_first` then applies `max_leaves`."""
    n = len(target)
    search = Search(axes, target.units, min(limits.min_leaf, n), bags)
    order, roots = np.arange(len(search.y)), np.arange(len(search.sizes))
    level = _Nodes(roots, roots * n, search.sizes, 0 * roots)
    nodes, splits, count = [level], [], len(roots)
    leaf_limit = _LeafLimit(limits.max_leaves) if limits.max_leaves else None
    for depth in itertools.count(1) if limits.max_depth != 0 else ():
        allowed = draw(level.start // n, search.varying()) if draw else None
        cuts, ties = search.best(allowed)
        number, start, size, _ = (each[cuts.node] for each in level)
        rows = search.rows(cuts)
        order[spans(start, size)] = rows
        # Each split has a pair of children, right and then left.
        numbers = count + np.arange(2 * len(number)).reshape(-1, 2)
        starts = np.column_stack([start, start + cuts.size])
        sizes = np.column_stack([cuts.size, size - cuts.size])
        children = _Nodes(numbers, starts, sizes, np.full_like(sizes, depth))
        nodes.append(_Nodes(*(each.ravel() for each in children)))
        edge = order[starts[:, 1:] + [-1, 0]]
        offered = np.ones((len(number), 0), np.bool_) if allowed is None else allowed[cuts.node]
        splits.append(_Splits(number, numbers[:, 0], cuts.axis, edge, ties, offered))
        count += numbers.size
        kept = (sizes >= 2 * min(limits.min_leaf, n)) & (depth != limits.max_depth)
        if leaf_limit and kept.any():
            kept &= leaf_limit.may_be_taken(number, children, search.y[rows])[:, None]
        if not kept.any():
            break
        search.descend(rows, sizes, kept)
        level = _Nodes(*(each.T[kept.T] for each in children))

    _, start, size, depths = map(np.concatenate, zip(*nodes, strict=True))
    right, axis, ties = np.zeros((3, count), np.intp)
    edge = np.zeros((count, 2), np.intp)
    offered = np.zeros((count, splits[0].allowed.shape[1] if splits else 0), np.bool_)
    for number, *facts in splits:
        right[number], axis[number], edge[number], ties[number], offered[number] = facts
    by_tree = np.argsort(start // n, kind="stable")
    renumbered = np.zeros(count, np.intp)
    for tree, own in enumerate(np.split(by_tree, np.cumsum(np.bincount(start // n))[:-1])):
        renumbered[own] = np.arange(len(own))
        bag = None if bags is None else bags[tree]
        yield Shape(
            axes,
            bag,
            target if bag is None else target.take(bag),
            limits.min_leaf,
            order[tree * n : (tree + 1) * n] - tree * n,
            start[own] - tree * n,
            size[own],
            depths[own],
            renumbered[right[own]],
            axis[own],
            edge[own] if bags is None else bags.take(edge[own]),
            ties[own],
            offered[own] if draw else None,
        )


class _LeafLimit:
    """Which splits may yet be among the few that `max_leaves` allows.

    A split's bound is the least gain on the way down to it. The best-first order takes splits by
    falling bound, so nothing below a split matters once enough others have a higher bound.
    """

    def __init__(self, max_leaves: int) -> None:
        self._places = max_leaves - 1
        self._inherited: dict[int, Fraction] = {}
        self._leading: list[Fraction] = []

    def may_be_taken(self, parents: Rows, children: _Nodes, y: Integers) -> Mask:
        sizes = children.size.ravel()
        totals = np.add.reduceat(y.astype(object), np.cumsum(sizes) - sizes).reshape(-1, 2)
        bounds = []
        for parent, pair, sums, rows in zip(
            *(each.tolist() for each in (parents, children.number, totals, children.size)),
            strict=True,
        ):
            own = gain(*sums, *rows)
            bounds.append(min(own, self._inherited.get(parent, own)))
            self._inherited.update(dict.fromkeys(pair, bounds[-1]))
        self._leading = heapq.nlargest(self._places, self._leading + bounds)
        if len(self._leading) < self._places:
            return np.ones(len(bounds), np.bool_)
        return np.array([bool(self._places) and bound >= self._leading[-1] for bound in bounds])


def best_first(shape: Shape, max_leaves: int) -> tuple[Shape, tuple[int, ...]]:
    """The tree made by always splitting the leaf that gains most, and the leaves that lost a tie.

    In a tie the oldest leaf is split.
    """
    gains, counter = shape.gains(), itertools.count()
    queue = [(-gains[0], next(counter), 0)] if gains else []
    taken, last_taken = np.zeros(len(shape.size), np.bool_), {}
    for _ in range(min(max_leaves - 1, len(gains))):
        loss, _, node = heapq.heappop(queue)
        taken[node], last_taken[loss] = True, next(counter)
        for child in (int(shape.right[node]) + 1, int(shape.right[node])):
            if child in gains:
                heapq.heappush(queue, (-gains[child], next(counter), child))
    tied = (node for loss, made, node in sorted(queue) if last_taken.get(loss, -1) > made)
    return shape.keeping(taken), tuple(tied)
