"""The order in which a tree's leaves are split, and when to stop."""

import heapq
import itertools
from fractions import Fraction
from typing import NamedTuple

from lib.data import Column
from lib.stats.nodes import Node, divide
from lib.stats.ranking import Ranking, RunnersUp, midpoint
from lib.stats.search import Cut, Search


class Limits(NamedTuple):
    """Where a tree stops growing."""

    max_depth: int | None
    max_leaves: int | None
    min_leaf: int


class _Offer(NamedTuple):
    """A leaf that could be split. The least offer gains most, and in a tie is the oldest."""

    loss: Fraction | int
    made: int
    leaf: Node
    cut: Cut


class Growth:
    """A tree in the making, with the leaves that could be split next."""

    def __init__(self, root: Node, columns: tuple[Column, ...], limits: Limits) -> None:
        self._columns = columns
        self._max_depth, self._max_leaves, self._min_leaf = limits
        self._search = Search(columns, root.target, limits.min_leaf)
        self._offers: list[_Offer] = []
        self._clock = itertools.count()
        self._offer(root, slice(0, len(root.members)))

    def run(self) -> tuple[Node, ...]:
        """Split leaves until a limit is reached. Gives those that lost a tie and stayed whole."""
        leaves, last_taken = 1, {}
        while self._offers and leaves != self._max_leaves:
            offer = heapq.heappop(self._offers)
            last_taken[offer.loss] = next(self._clock)
            self._split(offer.leaf, offer.cut)
            leaves += 1
        return tuple(o.leaf for o in sorted(self._offers) if last_taken.get(o.loss, -1) > o.made)

    def _split(self, leaf: Node, cut: Cut) -> None:
        column, order = self._columns[cut.feature], self._search.orders[cut.feature]
        edge = cut.span.start + cut.size
        at = midpoint(column, order[edge - 1], order[edge])
        ties = RunnersUp(Ranking(leaf, self._columns, self._min_leaf), cut.ties) if cut.ties else ()
        right, left = slice(cut.span.start, edge), slice(edge, cut.span.stop)
        # Later partitions reorder a span but keep its rows, so a node can hold a view of one.
        made = divide(leaf, column.name, at, order[left], order[right], ties)
        if made.left.depth != self._max_depth:
            self._search.partition(cut)
            self._offer(made.left, left)
            self._offer(made.right, right)

    def _offer(self, leaf: Node, span: slice) -> None:
        if leaf.depth != self._max_depth and (cut := self._search.best(span)):
            # Without a limit on leaves every offer is taken, so their order doesn't matter.
            loss = -self._search.gain(cut) if self._max_leaves else 0
            heapq.heappush(self._offers, _Offer(loss, next(self._clock), leaf, cut))
