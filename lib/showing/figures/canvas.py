"""A matplotlib figure addressed in pixels from its top left corner, and coloured by tone."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from lib.showing.figures import svg
from lib.showing.figures.lettering import LEADING, SIZE, wrap

WIDTH = 364
"""Narrow enough that its text is legible on a phone. A wide page scales it up a little."""
DASHED, DOTTED = (3.0, 2.5), (1.0, 2.0)

Align = Literal["left", "center", "right"]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

_POINTS_PER_INCH = 72
_BASELINE = 12.5


class Canvas:
    """A drawing of fixed width, whose `height` grows as paragraphs are added below."""

    def __init__(self, width: int = WIDTH) -> None:
        self.width = width
        self.height = 0.0
        self._figure = Figure(dpi=_POINTS_PER_INCH, frameon=False)
        self._palette = svg.Palette()
        self._downward = Affine2D().scale(1, -1)

    def strokes(
        self,
        lines: Sequence[Sequence[Point]],
        tone: str,
        role: str,
        weight: float = 1.0,
        dashes: tuple[float, float] | None = None,
    ) -> None:
        """Lines, each through its points."""
        if not lines:
            return
        outline = PathPatch(
            Path.make_compound_path(*map(Path, lines)),
            fill=False,
            edgecolor=self._palette[tone],
            linewidth=weight,
            linestyle=(0, dashes) if dashes else "solid",
            joinstyle="round",
        )
        self._add(outline, role)

    def box(
        self, box: Box, tone: str, role: str, tint: float, weight: float = 0, radius: float = 0
    ) -> None:
        """A tinted rectangle, outlined if it has a weight."""
        left, top, right, bottom = box
        colour = self._palette[tone]
        rectangle = FancyBboxPatch(
            (left, top),
            right - left,
            bottom - top,
            boxstyle=f"round,pad=0,rounding_size={radius}" if radius else "square,pad=0",
            facecolor=(colour, tint),
            edgecolor=colour,
            linewidth=weight,
        )
        self._add(rectangle, role)

    def dots(
        self,
        points: ArrayLike,
        tone: str,
        role: str,
        size: float = 8,
        marker: str = "o",
        hollow: bool = False,
        opacity: float = 1,
    ) -> None:
        """Markers. A rim of paper keeps filled ones apart where they overlap."""
        colour = self._palette[tone]
        xs, ys = np.reshape(points, (-1, 2)).T
        markers = Line2D(
            xs,
            ys,
            linestyle="none",
            marker=marker,
            markersize=size,
            markerfacecolor="none" if hollow else colour,
            markeredgecolor=colour if hollow else self._palette["paper"],
            markeredgewidth=size / (6 if hollow else 10),
            alpha=opacity,
        )
        self._add(markers, role)

    def text(
        self,
        x: float,
        top: float,
        words: str,
        tone: str = "muted",
        role: str = "note",
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """One line of text, letter for letter. It lies over everything else."""
        line = Text(
            x,
            top + _BASELINE,
            words,
            color=self._palette[tone],
            horizontalalignment=align,
            fontsize=SIZE,
            fontweight="bold" if bold else "normal",
            parse_math=False,
            usetex=False,
        )
        self._add(line, role, layer=2)

    def paragraph(
        self,
        words: str,
        tone: str = "muted",
        role: str = "note",
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """Wrapped text below everything so far."""
        x = {"left": 1, "center": self.width / 2, "right": self.width - 1}[align]
        for line in wrap(words, self.width - 2, bold):
            self.text(x, self.height, line, tone, role, align, bold)
            self.height += LEADING

    def finish(self, alt: str) -> str:
        """The drawing as SVG."""
        height = round(self.height) + 4
        self._figure.set_size_inches(self.width / _POINTS_PER_INCH, height / _POINTS_PER_INCH)
        self._downward.translate(0, height)
        return svg.inline(self._figure, self._palette, alt)

    def _add(self, artist: Artist, role: str, layer: int = 1) -> None:
        artist.set_transform(self._downward)
        artist.set_gid(role)
        artist.set_zorder(layer)
        self._figure.add_artist(artist)
