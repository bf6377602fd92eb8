"""What a widget can show, in the form that `web/src/widgets/states.ts` reads."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from lib.showing.figures.canvas import Point
from lib.showing.figures.deviations import square_style
from lib.showing.figures.plot import Plot


class Reading(TypedDict):
    """The words of one state."""

    readouts: list[str]
    steps: list[str]
    """Chains of arithmetic. The build checks every string under this key."""


class Stroke(TypedDict):
    """Part of a model's graph."""

    corners: list[Point]
    tone: str


class State(Reading):
    """One stop of a handle. Positions are in the pixels of the drawing that they belong to."""

    handle: Point
    graph: list[Stroke]
    cursors: list[Point]
    """Where the state lies on the second drawing's curves."""
    sides: NotRequired[list[int]]
    """For each drawn row, which stroke of the graph predicts it."""


class Track(TypedDict):
    """The stops of one handle, in order, with the one to start at and the best."""

    states: list[State]
    start: int
    best: int


class Frame(TypedDict):
    """The edges of a plot's data area, and how to draw squares in it."""

    left: float
    top: float
    right: float
    bottom: float
    tint: float
    weight: float


def pixel(point: Point) -> Point:
    """A position as precise as those of the drawing under it."""
    return round(float(point[0]), 1), round(float(point[1]), 1)


def stroke(corners: Sequence[Point], tone: str) -> Stroke:
    """A stroke through these corners."""
    return Stroke(corners=list(map(pixel, corners)), tone=tone)


def frame(plot: Plot, rows: int) -> Frame:
    """The frame of a plot that holds so many rows."""
    (left, top), (right, bottom) = pixel((plot.left, plot.top)), pixel((plot.right, plot.bottom))
    tint, weight = square_style(rows)
    return Frame(left=left, top=top, right=right, bottom=bottom, tint=tint, weight=weight)
