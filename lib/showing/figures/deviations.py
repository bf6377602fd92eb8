"""Residuals, the squares on them, and the three sums of squares."""

import numpy as np
from numpy.typing import NDArray

from lib.data import Column
from lib.exact.number import Number
from lib.showing.figures import svg
from lib.showing.figures.canvas import DASHED
from lib.showing.figures.lettering import sum_of_squares
from lib.showing.figures.plot import CROWD, Plot, along, middle_first
from lib.showing.figures.shapes import (
    Data,
    Model,
    Piece,
    describe,
    draw_toned,
    features,
    heights,
    label_toned,
    outline,
    pieces,
    stated,
)
from lib.stats import Line, Score, Split
from lib.text import Markup

_MOST_LABELLED = 12
_PANEL = (240, 150)


def residuals(model: Model) -> Markup:
    """The data, a model of one feature or none, and a stroke for each residual.

    >>> from lib import Table, constant, figures
    >>> figures.residuals(constant(Table.of(y=[2, 4, 9]), y="y"))
    <Markup>
    """
    data, score = Data.of(model), model.score()
    plot = frame(data, model)
    spots, guesses = data.locate(plot), data.locate(plot, score.predicted)
    draw_gaps(plot, spots, guesses, "residual")
    graph = _draw_over(plot, data, model)
    label_toned(plot, model, graph)
    if len(spots) <= _MOST_LABELLED:
        for residual, spot, guess in zip(score.residuals, spots, guesses, strict=True):
            beyond = spot + np.array([0, 1 if residual < 0 else -1])
            words = Number(residual.exact, data.y.scale.mean).text
            plot.label(words, "residual", [beyond, (spot + guess) / 2], bold=False, needed=False)
    low, high = (
        Number(end.exact, data.y.scale.mean).text
        for end in (score.residuals.min(), score.residuals.max())
    )
    alt = f"{data.text}, with {describe(model)}. The residuals run from {low} to {high}."
    return svg.raw(plot.finish(alt))


def squares(model: Model) -> Markup:
    """A true square on each residual of a model. Their areas add up to the SSE.

    >>> from lib import Table, figures, fit_line
    >>> figures.squares(fit_line(Table.of(x=[1, 2, 3], y=[2, 4, 5]), x="x", y="y"))
    <Markup>
    """
    data, total = Data.of(model), stated("SSE", model.sse)
    plot = frame(data, model, total)
    spots, guesses = data.locate(plot), data.locate(plot, model.score().predicted)
    # Squares open away from a sloping line, and away from a split's other node.
    leftward = np.zeros(len(spots), np.bool_)
    if isinstance(model, Line):
        leftward = (spots[:, 1] < guesses[:, 1]) == (model.slope > 0)
    elif isinstance(model, Split):
        leftward = np.array([cell <= model.at for cell in data.x.take(data.rows)])
    draw_squares(plot, spots, guesses, leftward)
    label_toned(plot, model, _draw_over(plot, data, model))
    alt = f"{data.text}, with {describe(model)} and a square on each residual. {total}."
    return svg.raw(plot.finish(alt))


def three_sums(result: Score | Model) -> Markup:
    """The total, explained and residual deviations of a score or a model, on one scale.

    >>> from lib import figures, score
    >>> figures.three_sums(score([1, 3, 5, 7], [1, 5, 5, 10]))
    <Markup>
    """
    model = None if isinstance(result, Score) or len(features(result)) > 1 else result
    score = result if isinstance(result, Score) else result.score()
    data = Data.of(model) if model else Data.numbered_rows(score.real)
    x = data.x_axis()
    y = data.y_axis(score.predicted, *(heights(model, x.low, x.high) if model else []))
    mean = Column.of([score.mean]).take(np.zeros(len(data.y), np.intp))
    drawings = []
    for tone, kind, value, ends, words in [
        ("total", "TOT", score.ss_tot, (data.y, mean), "mean to data"),
        ("explained", "EXP", score.ss_exp, (score.predicted, mean), "mean to prediction"),
        ("residual", "RES", score.ss_res, (data.y, score.predicted), "prediction to data"),
    ]:
        heading = [(stated(sum_of_squares(kind), value), tone), (f"{tone}: {words}", tone)]
        plot = Plot(x, y, size=_PANEL, heading=heading, grid=False)
        level = [(plot.left, plot.down(score.mean)), (plot.right, plot.down(score.mean))]
        draw_gaps(plot, data.locate(plot, ends[0]), data.locate(plot, ends[1]), tone)
        if tone != "residual":
            plot.lines([level], "total", "mean", 1.2, DASHED)
        graph = outline(pieces(plot, model)) if model and tone != "total" else []
        if graph:
            plot.lines([graph], "model", "model", 1.6)
        elif tone != "total":
            plot.scatter(guesses := data.locate(plot, score.predicted), "model", "guesses", "D")
        if tone != "explained":
            data.scatter(plot)
        if tone != "residual":
            plot.label("mean", "total", along(level)[::-1], bold=False)
        if tone != "total":
            anchors = middle_first(along(graph)) if graph else guesses
            plot.label("prediction", "model", anchors, bold=False)
        alt = f"{data.text}, with a stroke from {words} for each. "
        drawings.append(plot.finish(alt + stated(f"The {tone} sum of squares", value) + "."))
    return svg.raw(svg.panels(drawings, _PANEL[0], abreast=3))


def frame(data: Data, model: Model, readout: str = "") -> Plot:
    """Empty axes that hold the data and the model's whole graph."""
    x = data.x_axis()
    y = data.y_axis(*heights(model, x.low, x.high))
    return Plot(x, y, readout=(readout, "residual"), grid=False)


def draw_gaps(
    plot: Plot, spots: NDArray[np.float64], guesses: NDArray[np.float64], tone: str
) -> None:
    """An upright stroke from each guess to its point."""
    gaps = [[tuple(spot), tuple(guess)] for spot, guess in zip(spots, guesses, strict=True)]
    plot.lines(gaps, tone, "gaps", 2 if len(gaps) <= CROWD else 0.6)


def draw_squares(
    plot: Plot,
    spots: NDArray[np.float64],
    guesses: NDArray[np.float64],
    leftward: NDArray[np.bool_],
) -> None:
    """A square on each gap, to its left or its right as asked if the frame allows."""
    tint, weight = square_style(len(spots))
    for (x, y), (_, guess), to_left in zip(spots, guesses, leftward, strict=True):
        side = abs(y - guess)
        starts = [x - side, x] if to_left else [x, x - side]
        inside = (start for start in starts if plot.left <= start <= plot.right - side)
        left = next(inside, plot.left)
        box = (left, min(y, guess), left + side, max(y, guess))
        plot.box(box, "residual", "square", tint, weight)
        if len(spots) <= CROWD:
            corners = [(left, y), (left + side, y), (left + side, guess), (left, guess)]
            plot.avoid(along([*corners, corners[0]]))
    draw_gaps(plot, spots, guesses, "residual")


def square_style(count: int) -> tuple[float, float]:
    """The tint and the outline with which so many squares can overlap and still be seen."""
    return (0.12, 0.6) if count <= CROWD else (0.025, 0.12)


def _draw_over(plot: Plot, data: Data, model: Model) -> list[Piece]:
    graph = pieces(plot, model)
    draw_toned(plot, graph)
    data.scatter(plot)
    return graph
