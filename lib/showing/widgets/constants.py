"""Drag one guess for every row, and watch its squares."""

from lib import figures, stats
from lib.exact.functions import total
from lib.exact.number import Number
from lib.showing.derivations import plain_step
from lib.showing.figures.chart import Chart
from lib.showing.figures.curves import bowl
from lib.showing.figures.models import Data
from lib.showing.widgets import markup
from lib.showing.widgets.states import frame, pixels, stroke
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
    data, written = Data.of(best), best.node.n <= _MOST_SQUARES_WRITTEN
    rows = data.x_span()
    chart = Chart(rows.widened(0, markup.HANDLE_ROOM), data.y_span(), grid=False)
    data.scatter(chart)
    curve = bowl(best, chart.y, "mean")
    # Round guesses along the axis, with the mean in place of the nearest.
    guesses = [
        stats.Constant(best.node, Number.of(at)) for at in chart.y.round_values(_MOST_GUESSES)
    ]
    nearest = min(range(len(guesses)), key=lambda k: guesses[k].sse)
    guesses[nearest] = best
    states = [
        {
            "readouts": [guess.value.text, guess.sse.text],
            "steps": [plain_step(total(_terms(guess, written)))],
            "handle": pixels(chart, chart.at(rows.high, guess.value))[0],
            "graph": [stroke(chart, chart.at([chart.x.low, chart.x.high], guess.value), "model")],
            "cursors": pixels(curve, curve.at(guess.value, guess.sse)),
        }
        for guess in guesses
    ]
    why = "Add the areas of the squares."
    if not written:
        why = "To the SSE of the mean, add the cost of missing the mean."
    alt = f"{data.text}, with the guess and a square on each residual."
    parts = [
        markup.toolbar("Drag the guess up and down.", best="Go to the mean"),
        markup.readouts({"Guess": "model", "SSE": "residual"}, states),
        markup.track(
            markup.stage(chart, alt, f"Guess for {best.y}", way="vertical"),
            markup.stage(curve, f"SSE against the guess for {best.y}: a bowl."),
        ),
        markup.steps([why], states),
    ]
    track = {"states": states, "start": len(states) * 5 // 6, "best": nearest}
    content = {"tracks": [track], "frames": [frame(chart, len(data.y))]}
    return markup.widget("constant", figures.squares(best), parts, content)


def _terms(guess: stats.Constant, every_square: bool) -> list[Number]:
    node, places = guess.node, guess.sse.places
    if every_square:
        return [Number((cell.exact - guess.value.exact) ** 2, places) for cell in node.values]
    return [node.sse, Number(guess.sse.exact - node.sse.exact, places)]
