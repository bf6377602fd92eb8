"""What a model of one feature looks like: its data, and the pieces of its graph."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.number import Number
from lib.showing.colours import node_colour
from lib.showing.figures.axis import Axis
from lib.showing.figures.canvas import Point
from lib.showing.figures.lettering import counted, plain
from lib.showing.figures.plot import Plot, along, middle_first, thinned
from lib.stats import Constant, Line, Node, Split, Tree
from lib.text import Name

Model = Constant | Line | Split | Tree
_MOST_STEPS = 300
_MOST_LABELLED_STEPS = 4
_MOST_SEPARATE_STEPS = 16


class Piece(NamedTuple):
    """One straight stretch of a model's graph, in pixels."""

    start: Point
    end: Point
    tone: str
    label: str = ""


@dataclass(frozen=True)
class Data:
    """The rows under a model. Without a feature, they stand in order, numbered from 1."""

    x: Column
    y: Column
    numbered: bool = False

    @classmethod
    def of(cls, *models: Model) -> Data:
        """The first model's rows, against the feature that all the models share."""
        names = {name for model in models for name in features(model)}
        if len(names) > 1 or len({model.y for model in models}) > 1:
            used = ", ".join(f'"{name}"' for name in sorted(names | {m.y for m in models}))
            raise LessonError(
                f"This figure has room for one feature and one outcome, but got {used}. "
                "Fit on one feature, or draw a tree with figures.partition or figures.tree."
            )
        node = models[0].node
        if names:
            return cls(node.table[names.pop()].take(node.rows), node.values)
        return cls.numbered_rows(node.values)

    @classmethod
    def numbered_rows(cls, y: Column) -> Data:
        """Values with no feature to stand against."""
        return cls(Column.of(np.arange(1, len(y) + 1), "Row"), Column.of(y, y.name or "y"), True)

    @property
    def rows(self) -> NDArray[np.intp]:
        """The rows that are drawn."""
        return thinned(len(self.y))

    @property
    def text(self) -> str:
        """The data in words, for alt text."""
        against = "" if self.numbered else f" against {extent(self.x)}"
        return f"{extent(self.y)}{against}, for {counted(len(self.y), 'row')}"

    def within(self, table: Table) -> Data:
        """The same two columns of another table."""
        return Data(table[self.x.name], table[self.y.name])

    def x_axis(self, *more: object) -> Axis:
        """The axis for the feature, holding any further values too."""
        return Axis.over(self.x.name, self.x, *more, whole=self.numbered)

    def y_axis(self, *more: object) -> Axis:
        """The axis for the outcome, holding any further values too."""
        return Axis.over(self.y.name, self.y, *more)

    def locate(self, plot: Plot, heights: Column | None = None) -> NDArray[np.float64]:
        """The pixels of the drawn rows, at their own heights or at the given ones."""
        y = self.y if heights is None else heights
        return plot.locate(self.x.take(self.rows), y.take(self.rows))

    def scatter(self, plot: Plot) -> None:
        """Draw the rows, and say so if that is not all of them."""
        plot.scatter(self.locate(plot))
        plot.say_thinned(len(self.rows), len(self.y))


def extent(column: Column) -> str:
    """A column's name and range, for alt text."""
    return f"{plain(column.name)} ({column.min().text} to {column.max().text})"


def features(model: Model) -> list[Name]:
    """The features that a model's predictions depend on. A tree always has one at least."""
    match model:
        case Constant():
            return []
        case Line() | Split():
            return [model.x]
        case Tree():
            used = {split.x for split in model.splits}
            return [name for name in model.features if name in used] or [model.features[0]]
    raise LessonError(
        f"This figure draws a constant, a line, a split or a tree, not a {type(model).__name__}. "
        "Give it the result of constant, fit_line, split or grow_tree."
    )


def name(model: Model) -> str:
    """What a model's label calls it."""
    match model:
        case Constant():
            return f"{'mean' if model.value == model.node.mean else 'guess'} {model.value.text}"
        case Line():
            return "best-fit line" if model.fitted else "line"
        case Split():
            return "one split"
    return f"tree, depth {model.depth}"


def describe(model: Model) -> str:
    """A model in words, for alt text."""
    match model:
        case Constant():
            return f"a flat line at the {name(model)}"
        case Line():
            slope, intercept = model.slope.text, model.intercept.text
            return f"a {name(model)} with slope {slope} and intercept {intercept}"
        case Split():
            above, below = model.left.mean.text, model.right.mean.text
            return f"two steps, at {above} where {plain(model.rule.text)} and at {below} elsewhere"
    return f"a tree of depth {model.depth} with {counted(len(model.leaves), 'step')}"


def stated(symbol: str, value: Number) -> str:
    """`SSE = 2` or `R² ≈ 0.040`, whichever is true."""
    return f"{symbol} {value.equals}"


def heights(model: Model, *xs: object) -> list[Number]:
    """The predictions that a y axis must hold besides the data, for these ends of the x axis."""
    if isinstance(model, Line):
        return [model.at(x) for x in xs]
    return [model.value] if isinstance(model, Constant) else []


def pieces(plot: Plot, model: Model) -> list[Piece]:
    """The model's graph across the whole plot, from left to right."""
    low, high = plot.x.low, plot.x.high
    if isinstance(model, Line):
        return [Piece(plot.at(low, model.at(low)), plot.at(high, model.at(high)), "model")]
    if isinstance(model, Constant):
        return [Piece(plot.at(low, model.value), plot.at(high, model.value), "model")]
    steps = list(_steps(model))
    drawn = [steps[position] for position in thinned(len(steps), _MOST_STEPS)]
    plot.say_thinned(len(drawn), len(steps), "steps")
    edges = [plot.across(low if start is None else start) for start, _ in drawn] + [plot.right]
    graph = []
    for (left, right), (_, leaf) in zip(pairwise(edges), drawn, strict=True):
        level = plot.down(leaf.mean)
        graph.append(
            Piece((left, level), (right, level), node_colour(leaf.path), f"mean {leaf.mean.text}")
        )
    return graph


def outline(graph: list[Piece]) -> list[Point]:
    """The corners of a graph, to be joined in one stroke."""
    return [corner for piece in graph for corner in (piece.start, piece.end)]


def draw_toned(plot: Plot, graph: list[Piece]) -> None:
    """A graph with each piece in its own tone, and faint risers between the steps."""
    if len(graph) > _MOST_SEPARATE_STEPS:
        # Steps this short would read as scattered dashes, so each keeps its riser.
        for shade, run in groupby(pairwise([graph[0], *graph]), key=lambda pair: pair[1].tone):
            corners = [
                corner for before, piece in run for corner in (before.end, piece.start, piece.end)
            ]
            plot.lines([corners], shade, "model", 1.5)
        return
    risers = [[before.end, after.start] for before, after in pairwise(graph)]
    plot.lines(risers, "node", "risers", 0.7)
    for shade in dict.fromkeys(piece.tone for piece in graph):
        plot.lines([[p.start, p.end] for p in graph if p.tone == shade], shade, "model")


def label_toned(plot: Plot, model: Model, graph: list[Piece]) -> None:
    """Name a lone model. A few steps are named by their means instead, each in its tone."""
    if isinstance(model, Constant | Line):
        plot.label(name(model), "model", along(outline(graph))[::-1])
    elif len(graph) > _MOST_LABELLED_STEPS:
        plot.label(name(model), "ink", along(outline(graph)))
    else:
        for piece in graph:
            plot.label(piece.label, piece.tone, middle_first(along([piece.start, piece.end])))


def _steps(model: Split | Tree) -> Iterator[tuple[Number | None, Node]]:
    """Each leaf with the threshold at which it starts, in order of the feature."""
    waiting: list[tuple[Number | None, Node]] = [(None, model.node)]
    while waiting:
        start, node = waiting.pop()
        if node.split is None or (isinstance(model, Split) and node is not model.parent):
            yield start, node
        else:
            waiting += [(node.split.at, node.split.left), (start, node.split.right)]
