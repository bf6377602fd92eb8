"""Residuals, the squares on them, and the three sums of squares."""

import numpy as np
from matplotlib.collections import PolyCollection

from lib.data import Column, Table
from lib.exact.number import Number
from lib.showing.figures import models
from lib.showing.figures.chart import CROWD, PANEL, Chart
from lib.showing.figures.display import drawing, panels, show
from lib.showing.figures.lettering import LOWERED
from lib.showing.figures.models import Data, Model, describe, graph, scored
from lib.showing.figures.outcomes import as_drawn, deviance_residuals, require_squared_error
from lib.showing.figures.span import Floats
from lib.showing.figures.svg import colour
from lib.stats import Score, score_of
from lib.stats.losses import Loss
from lib.text import Markup

_MOST_LABELLED = 12


def residuals(model: Model, x: str | None = None) -> Markup:
    """The data, a model of one feature or none, and a stroke for each residual.

    >>> from lib import Table, constant, figures
    >>> figures.residuals(constant(Table.of(y=[2, 4, 9]), y="y"))
    <Markup>
    """
    model = as_drawn(model)
    data, score = Data.of(model, x=x), scored(model)
    chart, places = data.chart(score.predicted), data.y.scale.mean
    spots, guesses = data.on(chart), data.on(chart, score.predicted)
    _gaps(chart, spots, guesses, "residual")
    models.draw(chart, model, graph(chart, model))
    data.scatter(chart)
    if len(spots) <= _MOST_LABELLED:
        for residual, spot, guess in zip(score.residuals, spots, guesses, strict=True):
            words = Number(residual.exact, places).text
            chart.line([spot, (spot + guess) / 2], "residual", "optional", ls="none", label=words)
    ends = score.residuals.min(), score.residuals.max()
    low, high = (Number(end.exact, places).text for end in ends)
    alt = f"{data.text}, with {describe(model)}. The residuals run from {low} to {high}."
    return show(chart, alt=alt)


def residual_plot(model: Model, x: str | None = None) -> Markup:
    """A model's residuals against its predictions, or against the column `x`. Any model will do.

    For a model of classes or counts, these are its deviance residuals.

    >>> from lib import Table, figures, fit_line
    >>> figures.residual_plot(fit_line(Table.of(x=[1, 2, 3], y=[2, 4, 5]), x="x", y="y"))
    <Markup>
    """
    models.features(model)
    if Loss.of(model) is Loss.SQUARED_ERROR:
        score = scored(model)
        heights = Column.of(score.residuals, "Residual")
    else:
        score = score_of(model)
        heights = Column.of(deviance_residuals(score), "Deviance residual")
    across = (
        Table.of(models.own_rows(model))[x]
        if x
        else Column.of(score.predicted, f"Predicted {model.y}")
    )
    data = Data(across, heights)
    # Zero stands in the middle, so that a lopsided pattern looks lopsided.
    chart = data.chart(-data.y.min(), -data.y.max())
    chart.level(0, "model", "zero")
    spots = data.on(chart)
    if len(spots) <= CROWD:
        _gaps(chart, spots, data.on(chart, data.y * 0), "residual")
    data.scatter(chart)
    return show(chart, alt=f"{data.text}, about a level line at zero.")


def squares(model: Model, x: str | None = None) -> Markup:
    """A true square on each residual of a model. Their areas add up to the SSE.

    >>> from lib import Table, figures, fit_line
    >>> figures.squares(fit_line(Table.of(x=[1, 2, 3], y=[2, 4, 5]), x="x", y="y"))
    <Markup>
    """
    require_squared_error(model)
    data, score = Data.of(model, x=x), scored(model)
    total = f"SSE {score.ss_res.equals}"
    chart = data.chart(score.predicted, readout=(total, "residual"))
    spots, guesses, corners = data.on(chart), data.on(chart, score.predicted), graph(chart, model)
    (across, real), guess, (low, high) = spots.T, guesses[:, 1], chart.get_xlim()
    sides = abs(real - guess) / chart.get_data_ratio() * chart.bbox.height / chart.bbox.width
    # Squares open away from a slope, and away from a split's other node, if the frame allows.
    leftward = (real > guess) == (np.interp(across, corners[:, 0], np.gradient(corners[:, 1])) > 0)
    if models.is_stepped(corners):
        leftward = (across < np.median(corners[:, 0]) + (high - low) / 1000) & (len(corners) > 2)
    leftward = (leftward | (across + sides > high)) & (across - sides >= low)
    left = np.maximum(np.minimum(across - sides * leftward, high - sides), low)
    boxes = np.array([[left, real], [left + sides, real], [left + sides, guess], [left, guess]])
    tone, (tint, weight) = colour("residual"), square_style(len(spots))
    shapes = list(boxes.transpose(2, 0, 1))
    chart.add_collection(PolyCollection(shapes, fc=(tone, tint), ec=tone, lw=weight, gid="square"))
    _gaps(chart, spots, guesses, "residual")
    models.draw(chart, model, corners)
    data.scatter(chart)
    alt = f"{data.text}, with {describe(model)} and a square on each residual. {total}."
    return show(chart, alt=alt)


def three_sums(result: Score | Model, x: str | None = None) -> Markup:
    """The total, explained and residual deviations of a score or a model, on one scale.

    >>> from lib import figures, score
    >>> figures.three_sums(score([1, 3, 5, 7], [1, 5, 5, 10]))
    <Markup>
    """
    require_squared_error(result)
    model = None if isinstance(result, Score) or len(models.features(result, x)) > 1 else result
    score = result if isinstance(result, Score) else scored(result)
    data = Data.of(model, x=x) if model else Data.numbered_rows(score.real)
    drawings = []
    for tone, value, start, end in [
        ("total", score.ss_tot, "mean", "data"),
        ("explained", score.ss_exp, "mean", "prediction"),
        ("residual", score.ss_res, "prediction", "data"),
    ]:
        heading = [f"SS{LOWERED}{tone[:3].upper()} {value.equals}", f"{tone}: {start} to {end}"]
        chart = data.chart(score.predicted, size=PANEL, heading=(heading, tone))
        ends = {"data": data.on(chart), "prediction": data.on(chart, score.predicted)}
        ends["mean"] = ends["data"] * (1, 0) + (0, *chart.y.floats(score.mean))
        _gaps(chart, ends[end], ends[start], tone)
        if start == "mean":
            chart.level(score.mean, "total", "mean", label="mean")
        if tone != "total" and model:
            chart.line(graph(chart, model), "model", "model", lw=1.4, label="prediction")
        elif tone != "total":
            chart.dots(ends["prediction"], "model", "guesses", marker="D", label="prediction")
        if end == "data":
            data.scatter(chart)
        alt = f"{data.text}, with a stroke from {start} to {end} for each. "
        drawings.append(drawing(chart, f"{alt}The {tone} sum of squares {value.equals}."))
    return panels(drawings, PANEL[0], abreast=3)


def square_style(count: int) -> tuple[float, float]:
    """The tint and the outline with which so many squares can overlap and still be seen."""
    return (0.12, 0.5) if count <= CROWD else (0.025, 0.1)


def _gaps(chart: Chart, spots: Floats, guesses: Floats, tone: str) -> None:
    strokes = np.stack([spots, guesses, spots * np.nan], axis=1)
    chart.line(strokes, tone, "gaps", lw=1.8 if len(spots) <= CROWD else 0.5)
