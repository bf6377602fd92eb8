"""Drag the two ends of a line, and watch R² rise toward the best fit or fall through zero."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from lib import figures
from lib.exact.number import RATIO_PLACES, Number, magnitude, round_to
from lib.showing.derivations.steps import r_squared_step
from lib.showing.figures.canvas import DASHED, WIDTH
from lib.showing.figures.plot import Plot, along
from lib.showing.figures.shapes import Data, heights
from lib.showing.widgets import markup
from lib.showing.widgets.states import Reading, frame, pixel
from lib.stats import Line, fit_line
from lib.text import Markup

_LEVELS = 32


@dataclass(frozen=True)
class Grid:
    """Where a line's two ends stand, and the heights at which each can stop."""

    best: Line
    ends: tuple[Fraction, Fraction]
    levels: list[Fraction]

    @classmethod
    def on(cls, plot: Plot, best: Line, ends: tuple[Fraction, Fraction]) -> Grid:
        """Levels that include the mean, so that the flat line with an R² of zero is a state."""
        rough, mean = (plot.y.high - plot.y.low) / _LEVELS, best.y_mean.exact
        step = round_to(rough, 1 - magnitude(rough))
        lowest, highest = (plot.y.low - mean) / step, (plot.y.high - mean) / step
        levels = [mean + k * step for k in range(math.ceil(lowest), math.floor(highest) + 1)]
        return cls(best, ends, levels)

    def reading(self, left: Fraction, right: Fraction) -> Reading:
        """The readouts for the line with its ends at these heights."""
        best, (start, end) = self.best, self.ends
        slope = (right - left) / (end - start)
        # Any line's SS_RES is the best line's, plus a cost for its tilt and one for its lift.
        tilt = slope - best.slope.exact
        lift = left + slope * (best.x_mean.exact - start) - best.y_mean.exact
        ss_res = best.sse.exact + tilt**2 * best.sxx.exact + lift**2 * best.n
        r_squared = Number(1 - ss_res / best.node.sse.exact, RATIO_PLACES)
        return _reading(Number(ss_res, best.sse.places), r_squared, best)


def line(table: object, *, x: str, y: str) -> Markup:
    """A line to drag by its ends, with its squares, SS_RES, SS_TOT and R².

    It starts flat at the mean, where R² is zero. A button goes to the exact best fit.

    >>> from lib import Table, widgets
    >>> widgets.line(Table.of(x=[1, 2, 3], y=[2, 4, 9]), x="x", y="y")
    <Markup>
    """
    best = fit_line(table, x=x, y=y)
    fitted, data = _reading(best.sse, best.r_squared, best), Data.of(best)
    axis = data.x_axis()
    y_axis = data.y_axis(*heights(best, axis.low, axis.high))
    roomy = axis.widened(markup.HANDLE_ROOM, markup.HANDLE_ROOM)
    plot = Plot(roomy, y_axis, size=(WIDTH, 240), grid=False)
    mean = [(plot.left, plot.down(best.y_mean)), (plot.right, plot.down(best.y_mean))]
    plot.lines([mean], "total", "mean", 1.2, DASHED)
    data.scatter(plot)
    plot.label("mean", "total", along(mean)[7:-7], bold=False)
    grid = Grid.on(plot, best, (axis.low, axis.high))
    states = [[grid.reading(left, right) for right in grid.levels] for left in grid.levels]
    every = [fitted, *(state for row in states for state in row)]
    parts = [
        markup.toolbar(
            "Drag either end of the line.",
            markup.button("flat", "Flat at the mean"),
            markup.button("best", "Best fit"),
        ),
        markup.readouts(
            [(markup.SS_RES, "residual"), (markup.SS_TOT, "total"), ("R²", "model")], every
        ),
        markup.track(
            markup.stage(
                plot.finish(f"{data.text}, with the line and a square on each residual."),
                markup.handle("Height of the line's left end", upright=True),
                markup.handle("Height of the line's right end", upright=True),
            )
        ),
        markup.steps([f"R² = 1 − {markup.SS_RES} / {markup.SS_TOT}"], every),
    ]
    places = data.y.scale.mean
    content = {
        "frame": frame(plot, len(data.rows)),
        "stops": [[pixel(plot.at(end, level)) for level in grid.levels] for end in grid.ends],
        "heights": [Number(level, places).text for level in grid.levels],
        "flat": grid.levels.index(best.y_mean.exact),
        "states": states,
        "best": {
            **fitted,
            "ends": [pixel(plot.at(end, best.at(end))) for end in grid.ends],
            "heights": [Number(best.at(end).exact, places).text for end in grid.ends],
        },
    }
    return markup.widget("line", figures.squares(best), parts, content)


def _reading(ss_res: Number, r_squared: Number, best: Line) -> Reading:
    ss_tot = best.node.sse
    return Reading(
        readouts=[ss_res.text, ss_tot.text, r_squared.text],
        steps=[r_squared_step(r_squared, ss_res, ss_tot).plain],
    )
