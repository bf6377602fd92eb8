"""Drag one guess for every row, and watch its squares."""

import math
from fractions import Fraction

from lib import figures, stats
from lib.exact.number import Number
from lib.showing.derivations.steps import sum_step
from lib.showing.figures.axis import Axis, round_steps
from lib.showing.figures.curves import bowl
from lib.showing.figures.lettering import plain
from lib.showing.figures.plot import Plot
from lib.showing.figures.shapes import Data
from lib.showing.widgets import markup
from lib.showing.widgets.states import State, Track, frame, pixel, stroke
from lib.text import Markup

_MOST_GUESSES = 60
_MOST_SQUARES_WRITTEN = 12


def constant(table: object, *, y: str) -> Markup:
    """A guess to drag. Its squares shrink, and its SSE slides down a curve, toward the mean.

    >>> from lib import Table, widgets
    >>> widgets.constant(Table.of(y=[2, 4, 9]), y="y")
    <Markup>
    """
    best = stats.constant(table, y=y)
    data = Data.of(best)
    rows = data.x_axis()
    plot = Plot(rows.widened(Fraction(0), markup.HANDLE_ROOM), data.y_axis(), grid=False)
    data.scatter(plot)
    curve = bowl(best, Axis(f"Guess for {plot.y.name}", plot.y.low, plot.y.high))
    guesses = _guesses(best, plot.y)
    written = len(data.y) <= _MOST_SQUARES_WRITTEN
    states = []
    for guess in guesses:
        level = plot.down(guess.value)
        states.append(
            State(
                readouts=[guess.value.text, guess.sse.text],
                steps=[sum_step(guess.sse, _squares(guess) if written else _parts(guess)).plain],
                handle=pixel((plot.across(rows.high), level)),
                graph=[stroke([(plot.left, level), (plot.right, level)], "model")],
                cursors=[pixel(curve.at(guess.value, guess.sse))],
            )
        )
    curve.label("mean", "good", (curve.across(best.value), curve.down(best.sse) + 5))
    why = "Add the areas of the squares."
    if not written:
        why = "To the SSE of the mean, add the cost of missing the mean."
    parts = [
        markup.toolbar("Drag the guess up and down.", markup.button("best", "Go to the mean")),
        markup.readouts([("Guess", "model"), ("SSE", "residual")], states),
        markup.track(
            markup.stage(
                plot.finish(f"{data.text}, with the guess and a square on each residual."),
                markup.handle(f"Guess for {best.y}", upright=True),
            ),
            markup.stage(curve.finish(f"SSE against the guess for {plain(best.y)}: a bowl.")),
        ),
        markup.steps([why], states),
    ]
    track = Track(states=states, start=len(states) * 5 // 6, best=guesses.index(best))
    content = {"tracks": [track], "frames": [frame(plot, len(data.rows))]}
    return markup.widget("constant", figures.squares(best), parts, content)


def _guesses(best: stats.Constant, axis: Axis) -> list[stats.Constant]:
    """Round guesses along the axis, with the mean in place of the nearest."""
    step = next(round_steps((axis.high - axis.low) / _MOST_GUESSES))
    multiples = range(math.ceil(axis.low / step), math.floor(axis.high / step) + 1)
    nearest = min(multiples, key=lambda multiple: abs(multiple * step - best.value.exact))
    return [
        best if multiple == nearest else stats.Constant(best.node, Number.of(multiple * step))
        for multiple in multiples
    ]


def _squares(guess: stats.Constant) -> list[Number]:
    places = guess.sse.places
    return [Number((cell.exact - guess.value.exact) ** 2, places) for cell in guess.node.values]


def _parts(guess: stats.Constant) -> list[Number]:
    return [guess.node.sse, Number(guess.sse.exact - guess.node.sse.exact, guess.sse.places)]
