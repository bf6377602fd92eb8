"""Held-out error as a tree grows deeper."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from lib.data import Table
from lib.errors import LessonError
from lib.exact.number import Count, Number
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.scores import Score
from lib.stats.trees import Tree, grow_tree

USUAL_DEPTHS = range(1, 9)


@dataclass(frozen=True, eq=False, repr=False)
class DepthPoint:
    """The tree grown to one depth, and how it does on the held-out rows."""

    depth: Count
    """The depth that the tree was allowed."""
    tree: Tree
    """The tree, grown from the training rows."""
    score: Score
    """Its predictions for the held-out rows, beside the real values."""

    def __repr__(self) -> str:
        return f"<DepthPoint at depth {self.depth}>"

    @property
    def train_r_squared(self) -> Number:
        """R² on the rows that the tree was grown from."""
        return self.tree.r_squared

    @property
    def held_out_r_squared(self) -> Number:
        """R² on the held-out rows, with SS_TOT about their own mean."""
        return self.score.r_squared


@dataclass(frozen=True, eq=False, repr=False)
class DepthCurve:
    """Training and held-out R² as a tree grows deeper."""

    train: Table
    """The rows that the trees were grown from."""
    test: Table
    """The rows that are held out."""
    points: tuple[DepthPoint, ...]
    """One point for each depth, shallowest first."""

    def __repr__(self) -> str:
        return f"<DepthCurve from depth {self.points[0].depth} to {self.points[-1].depth}>"

    @property
    def best(self) -> DepthPoint:
        """The point with the highest held-out R²; in a tie, the shallowest."""
        return min(self.points, key=lambda point: point.score.ss_res)


def depths_to_try(depths: Iterable[int] | None) -> list[int]:
    """The depths that an argument lists, shallowest first."""
    depths = USUAL_DEPTHS if depths is None else depths
    listed = list(depths) if isinstance(depths, Iterable) else []
    if not listed:
        raise LessonError("depths takes a list of depths to try, such as depths=range(1, 7).")
    return sorted({arguments.whole(depth, "Each depth", least=0) for depth in listed})


def depth_curve(
    train: Tabular,
    test: Tabular,
    *,
    x: Names,
    y: str,
    depths: Iterable[int] | None = None,
    min_leaf: int = 1,
) -> DepthCurve:
    """Grow a tree on `train` to each depth (1 to 8 unless told), and score it on `test`.

    Each of `.points` has `.depth`, `.tree`, `.train_r_squared` and `.held_out_r_squared`.
    `.best` is the shallowest of those that do best on the held-out rows.

    >>> train = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> test = Table.of(Km=[1, 7], Fare=[6, 16])
    >>> curve = depth_curve(train, test, x=["Km"], y="Fare", depths=[1, 2])
    >>> [(point.train_r_squared, point.held_out_r_squared) for point in curve.points]
    [(0.833, 0.96), (1, 0.6)]
    """
    train, test, tried = arguments.as_table(train), arguments.as_table(test), depths_to_try(depths)
    deepest = grow_tree(train, x=x, y=y, max_depth=tried[-1], min_leaf=min_leaf)
    trees = {depth: deepest.cut(depth) for depth in tried}
    points = (DepthPoint(Count(depth), tree, tree.score(test)) for depth, tree in trees.items())
    return DepthCurve(train, test, tuple(points))
