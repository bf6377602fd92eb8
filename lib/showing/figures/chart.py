"""The Figure and the Axes that the course's own figures are drawn on. Lengths are in points."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike, NDArray

from lib.data import Column
from lib.exact.number import Number, exact
from lib.exact.rounding import MINUS, last_place, magnitude
from lib.showing.figures.lettering import LEADING, SIZE, shorten, width, wrap
from lib.showing.figures.svg import colour

Floats = NDArray[np.float64]
Point = tuple[float, float]
POINT = 1 / 72
WIDTH = 322
"""Narrow enough that its text is legible on a phone. A wide page scales it up a little."""
WHOLE, PANEL = (WIDTH, 186), (212, 133)
"""The width of a chart and the height of its Axes."""
CROWD = 40
MARGIN = Fraction(7, 100)
_LONGEST_TICK = 7
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_STYLE: Any = {
    **dict.fromkeys(["axes.spines.left", "axes.spines.top", "axes.spines.right"], False),
    **dict.fromkeys(["axes.edgecolor", "xtick.color", "ytick.labelcolor"], colour("muted")),
    **dict.fromkeys(["grid.color", "ytick.color"], colour("rule")),
    **dict.fromkeys(["axes.linewidth", "xtick.major.width", "grid.linewidth"], 0.6),
    **dict.fromkeys(["xtick.labelsize", "ytick.labelsize"], SIZE),
    "axes.axisbelow": True,
    "axes.facecolor": "none",
    "axes.grid.axis": "y",
    "axes.titley": 1,
    "ytick.direction": "in",
    "ytick.major.pad": 5,
}


def thinned(count: int, most: int = 600) -> NDArray[np.intp]:
    """At most `most` positions out of `count`, evenly spread, the first and last among them."""
    return np.unique(np.linspace(0, count - 1, min(count, most)).round().astype(np.intp))


@dataclass(frozen=True)
class Span:
    """The exact range of an axis. It turns exact values of any size into floats to draw."""

    name: str
    low: Fraction
    high: Fraction
    whole: bool = False
    """Whether it counts things, so that ticks belong at whole numbers only."""

    @classmethod
    def over(cls, name: str, *values: object, whole: bool = False) -> Span:
        """A span that holds these numbers and columns, with a margin at each end."""
        parts = [(v.min(), v.max()) if isinstance(v, Column) else (v,) for v in values]
        ends = [exact(end) for part in parts for end in part]
        low, high = min(ends), max(ends)
        margin = (high - low) * MARGIN or (Fraction(1, 2) if whole or not high else abs(high) / 10)
        return cls(name, low - margin, high + margin, whole)

    def widened(self, below: Fraction | int, above: Fraction | int) -> Span:
        """The span with these shares of its length added at its ends."""
        length = self.high - self.low
        return Span(self.name, self.low - length * below, self.high + length * above, self.whole)

    def floats(self, values: Any) -> Floats:
        """A number or a sequence of them, as the axis counts."""
        origin, power = self._rebased
        if origin or power:
            cells = Column.of(values if np.iterable(values) else [values])
            values = (cells - origin) / Fraction(10) ** power
        return np.array(values, float, ndmin=1)

    @property
    def title(self) -> str:
        """The name, with whatever it takes to make the tick labels true."""
        origin, power = self._rebased
        shift = f" {MINUS if origin > 0 else '+'} {Number.of(abs(origin)).text}" * bool(origin)
        unit = f", in units of 10{str(power).translate(_RAISED)}" * bool(power)
        return shorten(self.name) + shift + unit

    def round_values(self, most: float) -> list[Fraction]:
        """The multiples of 1, 2 or 5 times a power of ten that cut it into `most` parts at most."""
        least = max((self.high - self.low) / Fraction(most), Fraction(self.whole))
        steps = (k * Fraction(10) ** magnitude(least) for k in (1, 2, 5, 10))
        step = next(step for step in steps if step >= least)
        return [
            k * step for k in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        ]

    def ticks(self, most: float) -> dict[float, str]:
        """Where the axis has ticks, and what they read."""
        origin, power = self._rebased
        values = [(v - origin) / Fraction(10) ** power for v in self.round_values(most)]
        places = max((last_place(value) or 0 for value in values), default=0)
        return {float(value): Number(value, places, fixed=True).text for value in values}

    @cached_property
    def _rebased(self) -> tuple[Fraction, int]:
        """The shared digits and the power of ten to take out, where tick labels would be long."""
        length, origin = self.high - self.low, Fraction(0)
        room = _LONGEST_TICK - len(f"{0:.{max(0, -magnitude(length / 8))}f}") + 1
        if max(len(str(math.floor(end))) for end in (self.low, self.high)) > room:
            if min(abs(self.low), abs(self.high)) > length * 1000:
                step = Fraction(10) ** magnitude(length)
                origin = math.ceil(self.low / step) * step
            reach = max(abs(self.low - origin), abs(self.high - origin))
            return origin, magnitude(reach) * (len(str(int(reach))) >= room)
        return origin, 0


class Sheet(Figure):
    """A figure that grows downward. It is one point square, so that its coordinates are points."""

    def __init__(self, width: int = WIDTH) -> None:
        super().__init__((POINT, POINT), dpi=1 / POINT, frameon=False)
        self.set_layout_engine("none")
        self.width, self.foot = width, 0.0

    def write(self, at: Point, lines: Sequence[str], tone: str, role: str, **style: Any) -> float:
        """Lines of text, letter for letter, downward from a point. Gives their foot's height."""
        style.update(color=colour(tone), gid=role, size=SIZE, parse_math=False, usetex=False)
        for k, line in enumerate(lines):
            self.text(at[0], at[1] - k * LEADING - SIZE - 1, line, **style)
        return at[1] - len(lines) * LEADING

    def paragraph(
        self, words: str, tone: str = "muted", role: str = "notice", **style: Any
    ) -> None:
        """Wrapped text below everything so far."""
        x = {"left": 1, "center": self.width / 2, "right": self.width - 1}[style.get("ha", "left")]
        lines = wrap(words, self.width - 2, style.get("weight") == "bold")
        self.foot = self.write((x, self.foot), lines, tone, role, **style)

    def finish(self) -> Bbox:
        """The part to save, in inches. Nothing is clipped, so the SVG needs no ids."""
        for artist in self.findobj():
            artist.set_clip_on(False)
        return Bbox.from_extents(0, round(self.foot - 3) * POINT, self.width * POINT, 0)


class Chart(Axes):
    """Axes on a sheet of their own. `heading` goes above them and `readout` at their top right."""

    def __init__(
        self,
        x: Span,
        y: Span,
        size: tuple[int, int] = WHOLE,
        heading: tuple[Sequence[str], str] = ((), "ink"),
        readout: tuple[str, str] = ("", "ink"),
        grid: bool = True,
    ) -> None:
        self.x, self.y, self.sheet = x, y, (sheet := Sheet(size[0]))
        self.wanted: list[tuple[str, str, Line2D]] = []
        """The words, tone and mark of each label, to be placed once all is drawn."""
        self.taken: list[Bbox] = []
        for line, words in enumerate(heading[0]):
            sheet.paragraph(words, heading[1], "heading", weight="normal" if line else "bold")
        sheet.foot = top = sheet.foot - 4 * bool(heading[0])
        sheet.paragraph(*readout, "readout", ha="right", weight="bold")
        if width(y.title) + width(readout[0], bold=True) + 18 < sheet.width:
            sheet.foot = top
        sheet.paragraph(y.title, role="title")
        levels = y.ticks(size[1] / 24)
        left, bottom = max(map(width, levels.values())) + 7, sheet.foot - 7 - size[1]
        with rc_context({**_STYLE, "axes.grid": grid, "ytick.left": not grid}):
            super().__init__(sheet, (left, bottom, sheet.width - left - 2, size[1]))
            self.set(xlim=x.floats([x.low, x.high]), ylim=y.floats([y.low, y.high]))
            for axis, ticks in ((self.xaxis, self._ticks_across()), (self.yaxis, levels)):
                axis.set_ticks(list(ticks), ticks.values())
                # The sheet holds the titles. This spares matplotlib from measuring for its own.
                axis.set_label_coords(0, 0)
        sheet.add_axes(self)
        sheet.foot = bottom - LEADING - 5
        sheet.paragraph(x.title, role="title", ha="right")

    def at(self, x: object, y: object) -> Floats:
        """Exact numbers or columns as data coordinates, a point to a row."""
        return np.column_stack(np.broadcast_arrays(self.x.floats(x), self.y.floats(y)))

    def line(self, points: ArrayLike, tone: str, role: str = "", **style: Any) -> None:
        """A line through the points. A `label` is written beside it, where there is room."""
        words, (x, y) = style.pop("label", ""), np.reshape(points, (-1, 2)).T
        style = {"lw": 2, "solid_capstyle": "butt", "gid": role or None, **style}
        mark = self.add_line(Line2D(x, y, color=colour(tone), **style))
        self.wanted += [(words, tone, mark)] * bool(words)

    def level(self, height: object, tone: str, role: str, label: str = "") -> None:
        """A dashed line right across."""
        ends = self.at([self.x.low, self.x.high], height)
        self.line(ends, tone, role, lw=1.1, dashes=(3, 2.5), label=label)

    def dots(self, points: ArrayLike, tone: str, role: str, among: int = 0, **style: Any) -> None:
        """Markers, smaller and paler if they are many, or are `among` many."""
        size, alpha = 7 if self.sheet.width >= WIDTH else 6, None
        if max(among, np.size(points) // 2) > CROWD:
            size, alpha = 5, 0.4 if tone == "ink" else 0.7
        look = {"marker": "o", "ms": size, "mec": colour("paper"), "mew": size / 10, "alpha": alpha}
        self.line(points, tone, role, ls="none", **look | style)

    def rings(self, points: ArrayLike, tone: str, role: str, ms: float = 12, **style: Any) -> None:
        """Hollow markers."""
        look = {"marker": "o", "ms": ms, "mew": ms / 6, "mfc": "none"}
        self.line(points, tone, role, ls="none", **look | style)

    def say_thinned(self, shown: int, count: int, things: str = "rows") -> None:
        """Own up, below the Axes, to drawing only some of the things."""
        if shown < count:
            self.sheet.paragraph(f"Drawn: {shown} of the {count} {things}. Results use them all.")

    def _ticks_across(self) -> dict[float, str]:
        """As many as keep their labels apart, less any whose label would stick out."""
        longest = max(map(width, self.x.ticks(self.bbox.width / 37).values()), default=0)
        ticks = self.x.ticks(self.bbox.width / max(18 if self.x.whole else 37, longest + 9))
        places = np.interp(list(ticks), self.get_xlim(), self.bbox.intervalx)
        margins = np.minimum(places - self.bbox.x0 + 5, self.sheet.width - places)
        room = dict(zip(ticks, margins, strict=True))
        return {value: words for value, words in ticks.items() if width(words) / 2 < room[value]}
