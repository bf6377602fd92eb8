"""Cost-complexity pruning: the trees that are best as the price of a leaf rises."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lib.errors import LessonError
from lib.exact.functions import named
from lib.exact.number import Count, Number
from lib.stats.nodes import MAX_LEAVES
from lib.stats.ranking import LazyList
from lib.stats.scores import SSE
from lib.stats.trees import Tree
from lib.stats.weakest_links import LEAVES
from lib.text import counted, listed, markdown


@dataclass(frozen=True, eq=False, repr=False)
class PruningPath:
    """A tree pruned weakest link first, until only its root is left."""

    tree: Tree
    """The tree before any pruning."""

    def __repr__(self) -> str:
        return f"<PruningPath of {counted(len(self.trees), 'tree')}>"

    @cached_property
    def alphas(self) -> tuple[Number, ...]:
        """The least alpha at which each of the trees is best: 0, and then rising."""
        shape, (alphas, turn) = self.tree.shape, self.tree.schedule
        lost = np.bincount(turn[shape.inner], minlength=1).tolist()
        sse, leaves, found = self.tree.sse, int(self.tree.n_leaves) - lost[0], alphas[:1]
        places = shape.target.scale.squares
        why = "Divide the rise in SSE by the number of leaves that are lost."
        for step, (alpha, fewer) in enumerate(zip(alphas[1:], lost[1:], strict=True), start=1):
            risen = Number(sse.exact + alpha.exact * fewer, places, False, alpha.approximate)
            rise = named(_after(SSE), risen) - named(_before(SSE), sse)
            fall = Count(leaves, _before(LEAVES)) - Count(leaves - fewer, _after(LEAVES))
            found.append(named(rf"\alpha_{{{step}}}", rise / fall, why, places=places))
            sse, leaves = risen, leaves - fewer
        return tuple(found)

    @cached_property
    def trees(self) -> Sequence[Tree]:
        """The tree pruned at each of the alphas. Each lies within the one before."""
        return _Pruned(self.tree, self.tree.schedule.alphas, {})

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: each tree's links, and which of them is the weakest."""
        small = [tree for tree in self.trees[-MAX_LEAVES:] if tree.n_leaves <= MAX_LEAVES]
        notes = []
        if len(small) < len(self.trees):
            notes.append(f"The working starts once the tree is down to {_size(small[0])}.")
        elif small[0].n_leaves < self.tree.n_leaves:
            notes.append(f"Links that save nothing go at once, which leaves {_size(small[0])}.")
        rounds = [step for i, tree in enumerate(small[:-1], 1) for step in _round(tree, i)]
        return *notes, *(rounds or ["There is no link left to prune."])


@dataclass(frozen=True, eq=False, repr=False)
class _Pruned(LazyList[Tree]):
    tree: Tree
    alphas: list[Number]
    built: dict[int, Tree]

    def __len__(self) -> int:
        return len(self.alphas)

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'tree')}>"

    def _build(self, index: int) -> Tree:
        if index not in self.built:
            self.built[index] = self.tree.prune(self.alphas[index])
        return self.built[index]


def _round(tree: Tree, number: int) -> Iterator[object]:
    """Each link's alpha, under the one heading of their tree, and the verdict."""
    about = f"Round {number}: the links of the tree with {_size(tree)}"
    for link in (replace(link, round=number) for link in tree.links):
        yield _under(about, link.sse, f"Add the SSEs of the leaves below {link.name}.")
        yield _under(about, link.alpha)
    where = markdown(listed(link.name for link in tree.weakest))
    if len(tree.weakest) > 1:
        yield f"The links at {where} tie for the lowest alpha, so they are pruned together."
    else:
        yield f"The weakest link is at {where}, so that becomes a leaf."


def _under(about: str, number: Number, why: object = None) -> Number:
    assert number.label
    return named(number.label.tex, number, why or number.label.why, about=about)


def _size(tree: Tree) -> str:
    return counted(tree.n_leaves, "leaf", "leaves")


def _before(tex: str) -> str:
    return rf"{tex}_\text{{before}}"


def _after(tex: str) -> str:
    return rf"{tex}_\text{{after}}"


def pruning_path(tree: Tree) -> PruningPath:
    """Prune a tree's weakest link again and again, until only the root is left.

    `.alphas` start at 0 and rise, in units of SSE. Each of `.trees` is `tree.prune` of its alpha,
    and has the lowest SSE + alpha × leaves from there to the next. Links that tie go together.

    >>> from lib import Table, grow_tree
    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> path = pruning_path(grow_tree(rides, x="Km", y="Fare"))
    >>> path.alphas, [tree.n_leaves for tree in path.trees]
    ((0, 2, 18, 100), [4, 3, 2, 1])
    """
    if not isinstance(tree, Tree):
        raise LessonError("pruning_path takes the result of grow_tree. Give it one.")
    return PruningPath(tree)
