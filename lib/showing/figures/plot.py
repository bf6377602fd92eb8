"""A canvas with two axes, whose labels keep clear of each other and of the data."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.data import Column
from lib.showing.figures.axis import Axis
from lib.showing.figures.canvas import WIDTH, Box, Canvas, Point
from lib.showing.figures.lettering import LEADING, width

MOST_POINTS = 600
CROWD = 40
_HEIGHT = 210
_TICK_GAP = 6
# Where a label may stand beside its anchor, the most natural side first.
_SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)])
_LABEL_GAPS = (6, 24)


def thinned(count: int, most: int = MOST_POINTS) -> NDArray[np.intp]:
    """At most `most` positions out of `count`, evenly spread, the first and last among them."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.intp))


class Plot(Canvas):
    """Axes, a grid and titles. `heading` goes above them and `readout` at their top right."""

    def __init__(
        self,
        x: Axis,
        y: Axis,
        *,
        size: tuple[int, int] = (WIDTH, _HEIGHT),
        heading: Sequence[tuple[str, str]] = (),
        readout: tuple[str, str] = ("", "ink"),
        grid: bool = True,
    ) -> None:
        super().__init__(size[0])
        self.x, self.y = x, y
        self._ink = np.empty((0, 2))
        self._labels = np.empty((0, 4))
        ticks = y.ticks(size[1], upright=True)
        for line, (words, tone) in enumerate(heading):
            self.paragraph(words, tone, "heading", bold=not line)
        self.height += 4 * bool(heading)
        self._titles(ticks.title, *readout)
        self.left = max(map(width, ticks.labels), default=0) + _TICK_GAP + 1
        self.right = self.width - 2.0
        self.top = self.height + 8
        self.bottom = self.top + size[1]
        levels = [self.down(value) for value in ticks.values]
        reach = self.right if grid else self.left + 3
        self.strokes([[(self.left, at), (reach, at)] for at in levels], "rule", "grid", 0.7)
        for level, words in zip(levels, ticks.labels, strict=True):
            self.text(self.left - _TICK_GAP, level - LEADING / 2, words, role="tick", align="right")
        self._baseline()

    def across(self, value: object) -> float:
        """The pixel at which an x value lies."""
        return self.left + self.x.share(value) * (self.right - self.left)

    def down(self, value: object) -> float:
        """The pixel at which a y value lies."""
        return self.bottom - self.y.share(value) * (self.bottom - self.top)

    def at(self, x: object, y: object) -> Point:
        """The pixels at which a pair of values lies."""
        return self.across(x), self.down(y)

    def locate(self, x: Column, y: Column) -> NDArray[np.float64]:
        """The pixels at which pairs of cells lie, a pair to a row."""
        across = self.left + self.x.shares(x) * (self.right - self.left)
        return np.column_stack([across, self.bottom - self.y.shares(y) * (self.bottom - self.top)])

    def scatter(
        self,
        points: ArrayLike,
        tone: str = "ink",
        role: str = "points",
        marker: str = "o",
        hollow: bool = False,
        among: int = 0,
    ) -> None:
        """Points, smaller and paler if they are many, or are `among` many."""
        spots = np.reshape(points, (-1, 2))
        size, opacity = 8.0 if self.width >= WIDTH else 6.8, 1.0
        if max(among, len(spots)) > CROWD:
            size, opacity = size * 0.7, 0.4 if tone == "ink" else 0.7
        self.dots(spots, tone, role, size, marker, hollow, 0.9 if hollow else opacity)
        # A hidden point is a greater loss than a hidden stretch of line.
        self.avoid(np.repeat(spots, 4, axis=0))

    def avoid(self, points: ArrayLike) -> None:
        """Keep labels off these pixels."""
        self._ink = np.vstack([self._ink, np.reshape(points, (-1, 2))])

    def lines(
        self,
        lines: Sequence[Sequence[Point]],
        tone: str,
        role: str,
        weight: float = 2.2,
        dashes: tuple[float, float] | None = None,
    ) -> None:
        """Lines that labels keep clear of."""
        self.strokes(lines, tone, role, weight, dashes)
        self._ink = np.vstack([self._ink, *map(along, lines)])

    def label(
        self, words: str, tone: str, anchors: ArrayLike, *, bold: bool = True, needed: bool = True
    ) -> None:
        """Words beside whichever anchor has the clearest space, an early one for choice.

        Where there is no room, a label that is `needed` goes below the plot, in its colour.
        """
        half = np.array([width(words, bold) / 2 + 1, LEADING / 2])
        spots = np.reshape(anchors, (-1, 2))
        spots = spots[thinned(len(spots), 30)]
        gaps = np.array(_LABEL_GAPS if needed else _LABEL_GAPS[:1])
        gap, spot, side = np.indices((len(gaps), len(spots), len(_SIDES))).reshape(3, -1)
        centres = spots[spot] + _SIDES[side] * (half + gaps[gap, None])
        # Above or below its anchor, a label may slide sideways to stay in the frame.
        slid = np.clip(centres[:, 0], self.left + half[0] + 0.1, self.right - half[0] - 0.1)
        centres[:, 0] = np.where(_SIDES[side, 0] == 0, slid, centres[:, 0])
        boxes = np.hstack([centres - half, centres + half])
        covered = self._covered(boxes)
        free = self._free(boxes, (self.left, self.top - 6, self.right, self.bottom))
        free &= needed | (covered == 0)
        if not free.any():
            if needed:
                self.paragraph(words, tone, "key", bold=bold)
            return
        cost = covered + gap * 1.5 + spot / len(spots) * 0.6 + side * 0.06
        best = np.flatnonzero(free)[cost[free].argmin()]
        if gap[best]:
            start = spots[spot[best]]
            end = np.clip(start, boxes[best, :2], boxes[best, 2:])
            self.lines([[tuple(start + (end - start) / 4), tuple(end)]], tone, "leader", 0.8)
        self._write(words, tone, boxes[best], bold)

    def label_within(self, words: str, tone: str, box: Box) -> bool:
        """Words in the clearest spot near the middle of a box. False if they don't fit."""
        half = np.array([width(words, bold=True) / 2 + 1, LEADING / 2])
        middle, room = np.add(box[:2], box[2:]) / 2, np.subtract(box[2:], box[:2]) / 2 - half
        if (room < 0).any():
            return False
        shifts = np.mgrid[-0.9:0.9:7j, -0.9:0.9:7j].reshape(2, -1).T
        boxes = np.hstack([middle + shifts * room - half, middle + shifts * room + half])
        cost = self._covered(boxes) + np.abs(shifts).sum(axis=1) / 4
        free = self._free(boxes, box)
        if free.any():
            self._write(words, tone, boxes[free][cost[free].argmin()], bold=True)
        return bool(free.any())

    def say_thinned(self, shown: int, count: int, things: str = "rows") -> None:
        """Own up, below the plot, to drawing only some of the things."""
        if shown < count:
            self.paragraph(f"Drawn: {shown} of the {count} {things}. Results use them all.")

    def _titles(self, title: str, readout: str, tone: str) -> None:
        if width(title) + width(readout, bold=True) + 20 > self.width:
            self.paragraph(readout, tone, "readout", "right", bold=True)
        elif readout:
            self.text(self.width - 1, self.height, readout, tone, "readout", "right", bold=True)
        self.paragraph(title, role="title")

    def _baseline(self) -> None:
        ticks = self.x.ticks(self.right - self.left, upright=False)
        marks = [[(self.left, self.bottom), (self.right, self.bottom)]]
        for at, words in zip(map(self.across, ticks.values), ticks.labels, strict=True):
            if self.left - _TICK_GAP < at - width(words) / 2 and at + width(words) / 2 < self.width:
                marks.append([(at, self.bottom), (at, self.bottom + 4)])
                self.text(at, self.bottom + 5, words, role="tick", align="center")
        self.strokes(marks, "muted", "axis", 0.7)
        self.height = self.bottom + LEADING + 6
        self.paragraph(ticks.title, role="title", align="right")

    def _covered(self, boxes: NDArray[np.float64]) -> NDArray[np.intp]:
        x, y = self._ink.T
        left, top, right, bottom = (boxes + np.array([-4, -2, 4, 2])).T[:, :, None]
        return np.asarray(((left < x) & (x < right) & (top < y) & (y < bottom)).sum(axis=1))

    def _free(self, boxes: NDArray[np.float64], frame: Box) -> NDArray[np.bool_]:
        inside = (boxes[:, :2] >= frame[:2]).all(axis=1) & (boxes[:, 2:] <= frame[2:]).all(axis=1)
        starts, ends = boxes[:, None, :2], boxes[:, None, 2:]
        overlap = (starts < self._labels[:, 2:]) & (ends > self._labels[:, :2])
        return np.asarray(inside & ~np.any(np.all(overlap, axis=2), axis=1))

    def _write(self, words: str, tone: str, box: NDArray[np.float64], bold: bool) -> None:
        self.text((box[0] + box[2]) / 2, box[1], words, tone, "label", "center", bold)
        self._labels = np.vstack([self._labels, box + np.array([-2, -1, 2, 1])])


def along(line: Sequence[Point]) -> NDArray[np.float64]:
    """Points a few pixels apart along a line."""
    stretches = [
        np.linspace(start, end, int(np.hypot(*np.subtract(end, start)) / 7) + 2)
        for start, end in pairwise(line)
    ]
    return np.vstack(stretches or [np.array(line)])


def middle_first(spots: NDArray[np.float64]) -> NDArray[np.float64]:
    """Anchors in order of their distance from the middle, across the page."""
    return spots[np.argsort(np.abs(spots[:, 0] - spots[:, 0].mean()), kind="stable")]
