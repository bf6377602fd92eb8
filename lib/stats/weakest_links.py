"""What each branch of a tree saves for each leaf that it adds, and so when it is pruned."""

from __future__ import annotations

import heapq
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lib.data import Column
from lib.exact.functions import named, total
from lib.exact.integers import Rows
from lib.exact.number import Count, Number
from lib.stats.nodes import MAX_LEAVES, Node, below
from lib.stats.scores import SSE
from lib.stats.shapes import Shape
from lib.text import counted

LEAVES = r"\text{leaves}"
_KEY_BITS = 32
_Key = tuple[int, Fraction]


@dataclass(frozen=True, eq=False, repr=False)
class Link:
    """A node that is split, with all that hangs below it. Pruning it makes the node a leaf."""

    node: Node
    """The node that would become a leaf."""
    round: int | None = None
    """Which round of pruning it is weighed in, if a working shows several."""

    def __repr__(self) -> str:
        return f"<Link at {self.name}: alpha {self.alpha}>"

    @property
    def name(self) -> str:
        """Where it is: "the root" or "node LR"."""
        return f"node {self.node.path}" if self.node.parent else "the root"

    @cached_property
    def leaves(self) -> tuple[Node, ...]:
        """The leaves below the node, from left to right."""
        return tuple(node for node in below(self.node) if not node.split)

    @cached_property
    def sse(self) -> Number:
        """The sum of those leaves' SSEs."""
        parts, places = [leaf.sse for leaf in self.leaves], self.node.target.scale.squares
        many = len(parts) > MAX_LEAVES
        each = self._symbol(SSE, f"{self._place},j")
        added = total(named(each, Column.of(parts), places=places) if many else parts)
        why = "Add the SSEs of the leaves below the node."
        tex = self._symbol(SSE, rf"\text{{below }}{self._place}")
        return named(tex, added, why, places=places, about=self)

    @cached_property
    def alpha(self) -> Number:
        """(SSE of the node − SSE of its leaves) / (leaves − 1)."""
        leaves = Count(len(self.leaves), self._symbol(LEAVES, self._place))
        saving = (self.node.sse - self.sse) / Number.of(leaves - 1)
        tex = self._symbol(r"\alpha", self._place)
        why = "Divide the SSE that these leaves save by the number of leaves that they add."
        return named(tex, saving, why, places=self.node.target.scale.squares, about=self)

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"The link at {self.name}, above {counted(len(self.leaves), 'leaf', 'leaves')}"

    @property
    def colour(self) -> str:
        """The name of its node's colour."""
        return self.node.colour

    @property
    def _place(self) -> str:
        return self.node.path or r"\text{root}"

    def _symbol(self, tex: str, subscript: str) -> str:
        return f"{tex}_{{{subscript}}}" + (f"^{{({self.round})}}" if self.round else "")

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the leaves' SSE, then alpha."""
        return self.sse, self.alpha


class Schedule(NamedTuple):
    """When each split of a tree is pruned."""

    alphas: list[Number]
    """Rising and distinct, from zero."""
    turn: Rows
    """For each node that is split, the place among them of the alpha that prunes it."""


def schedule(shape: Shape) -> Schedule:
    """The order of weakest-link pruning, found in one pass up the tree and one down.

    Each node passes up its groups of splits that go together, strongest first. A group that
    would outlast the split above it can't, so it joins that split's group.
    """
    gains, right = shape.gains(), shape.right.tolist()
    groups: dict[int, list[tuple[_Key, int]]] = {}
    # Each alpha is negated, as a heap gives its least entry first.
    losses = {}
    for node in reversed(gains):
        fewer, heap = sorted((groups.pop(right[node] + side, []) for side in (0, 1)), key=len)
        for group in fewer:
            heapq.heappush(heap, group)
        loss, splits = _key(-gains[node].numerator, gains[node].denominator), 1
        while heap and heap[0][0] < loss:
            (_, other), more = heapq.heappop(heap)
            (a, b), (c, d) = loss[1].as_integer_ratio(), other.as_integer_ratio()
            loss = _key(a * d * splits + c * b * more, b * d * (splits + more))
            splits += more
        heapq.heappush(heap, (loss, splits))
        groups[node], losses[node] = heap, loss
    for node in gains:
        for child in {right[node], right[node] + 1} & losses.keys():
            losses[child] = max(losses[child], losses[node])
    y, turn = shape.target, np.zeros(len(right), np.intp)
    distinct, last = [Number.of(0)], _key(0, 1)
    for node in sorted(losses, key=losses.__getitem__, reverse=True):
        if losses[node] != last:
            last = losses[node]
            value = Number(
                last[1] / -(y.denominator**2), y.scale.squares, False, y.cells.approximate
            )
            if value != distinct[-1]:
                distinct.append(value)
        turn[node] = len(distinct) - 1
    return Schedule(distinct, turn)


def _key(top: int, bottom: int) -> _Key:
    """A fraction behind a whole number that rises with it, and is far quicker to compare."""
    return (top << _KEY_BITS) // bottom, Fraction(top, bottom)
