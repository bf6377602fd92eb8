"""Models drawn over their data."""

from collections.abc import Mapping
from dataclasses import replace

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.number import Number
from lib.showing.figures import svg
from lib.showing.figures.axis import Axis
from lib.showing.figures.canvas import DASHED, DOTTED, Box
from lib.showing.figures.lettering import counted, plain, shorten
from lib.showing.figures.plot import Plot, along
from lib.showing.figures.shapes import (
    Data,
    Model,
    describe,
    draw_toned,
    heights,
    label_toned,
    name,
    outline,
    pieces,
    stated,
)
from lib.stats import Constant, Line
from lib.text import Markup

_STEP_TONES = ("node-ll", "node-r", "node-rr", "node-rl")
_LINE_DASHES = (None, DASHED, DOTTED)
_GALLERY_PANEL = (172, 120)


def fit(*models: Model, beyond: object = None, test: object = None) -> Markup:
    """The data with one or more models of the same feature, each labelled.

    `beyond` is a value of the feature outside the data, at which to show each prediction.
    `test` is a table of held-out rows, which are drawn hollow.

    >>> from lib import Table, figures, fit_line, grow_tree
    >>> table = Table.of(x=[1, 2, 3, 4], y=[2, 4, 5, 9])
    >>> line = fit_line(table, x="x", y="y")
    >>> figures.fit(line, grow_tree(table, x=["x"], y="y", max_depth=1), beyond=6)
    <Markup>
    """
    if not models:
        raise LessonError("There is no model to draw. Give one, as in figures.fit(line).")
    data = Data.of(*models)
    if data.numbered and not (beyond is None and test is None):
        raise LessonError("A constant has no feature for beyond= or test=. Add a line or a tree.")
    far = [] if beyond is None else [Number.of(beyond)]
    held = [] if test is None else [data.within(Table.of(test))]
    x = data.x_axis(*far, *(rows.x for rows in held))
    reach = [height for model in models for height in heights(model, x.low, x.high)]
    plot = Plot(x, data.y_axis(*reach, *(rows.y for rows in held)))
    alt = f"{data.text}, with {' and '.join(map(describe, models))}."
    empty = [_beyond(plot, data.x, at) for at in far if not data.x.min() <= at <= data.x.max()]
    for box in empty:
        plot.box(box, "node", "beyond", tint=0.09)
    data.scatter(plot)
    for rows in held:
        plot.scatter(rows.locate(plot), "held-out", "held-out", hollow=True, among=len(data.rows))
        plot.say_thinned(len(rows.rows), len(rows.y), "held-out rows")
        alt += f" Hollow points show {counted(len(rows.y), 'held-out row')}."
    graphs, looks = [pieces(plot, model) for model in models], _looks(models)
    if len(models) == 1:
        draw_toned(plot, graphs[0])
    else:
        for graph, (tone, dashes) in zip(graphs, looks, strict=True):
            plot.lines([outline(graph)], tone, "model", 2, dashes)
    for value in far:
        for model, (tone, _) in zip(models, looks, strict=True):
            guess = model.predict(Table.of({data.x.name: [value]}))[0]
            guess = Number(guess.exact, data.y.scale.mean)
            shade = tone if len(models) > 1 else graphs[0][-1 if value > data.x.min() else 0].tone
            plot.scatter(plot.at(value, guess), shade, "prediction", "D")
            plot.label(f"predicts {guess.text}", shade, plot.at(value, guess))
            alt += f" At {value.text}, the {name(model)} predicts {guess.text}."
    for box in empty:
        plot.label_within("no data", "muted", box)
    if len(models) == 1:
        label_toned(plot, models[0], graphs[0])
    else:
        for model, graph, (tone, _) in zip(models, graphs, looks, strict=True):
            plot.label(name(model), tone, along(outline(graph))[::-1])
    for rows in held:
        plot.label("held out", "held-out", rows.locate(plot))
    return svg.raw(plot.finish(alt))


def gallery(lines: Mapping[str, Line]) -> Markup:
    """Small plots on shared axes, each with its title, its line and its R².

    >>> from lib import Table, figures, fit_line
    >>> table = Table.of(x=[1, 2, 3], a=[2, 4, 5], b=[1, 5, 4])
    >>> figures.gallery({y: fit_line(table, x="x", y=y) for y in ("a", "b")})
    <Markup>
    """
    if not lines:
        raise LessonError('There is no line to draw. Give some, as in {"Set A": line}.')
    sets = [Data.of(line) for line in lines.values()]
    x = Axis.over("", *(data.x for data in sets))
    reach = [height for line in lines.values() for height in heights(line, x.low, x.high)]
    y = Axis.over("", *(data.y for data in sets), *reach)
    drawings = []
    for (title, line), data in zip(lines.items(), sets, strict=True):
        r_squared = stated("R²", line.r_squared) if line.has_r_squared else "R² undefined"
        plot = Plot(
            replace(x, name=shorten(data.x.name)),
            replace(y, name=shorten(data.y.name)),
            size=_GALLERY_PANEL,
            heading=[(shorten(str(title)), "ink")],
            readout=(r_squared, "model"),
        )
        draw_toned(plot, pieces(plot, line))
        data.scatter(plot)
        alt = f"{plain(str(title))}: {data.text}, with {describe(line)}. {r_squared}."
        drawings.append(plot.finish(alt))
    return svg.raw(svg.panels(drawings, _GALLERY_PANEL[0], abreast=2))


def _looks(models: tuple[Model, ...]) -> list[tuple[str, tuple[float, float] | None]]:
    """A tone and a dash for each model. Lines keep the model's colour; steps take turns."""
    looks: list[tuple[str, tuple[float, float] | None]] = []
    lines = steps = 0
    for model in models:
        if isinstance(model, Constant):
            looks.append(("total", DASHED))
        elif isinstance(model, Line):
            looks.append(("model", _LINE_DASHES[lines % len(_LINE_DASHES)]))
            lines += 1
        else:
            looks.append((_STEP_TONES[steps % len(_STEP_TONES)], None))
            steps += 1
    return looks


def _beyond(plot: Plot, x: Column, value: Number) -> Box:
    """The part of the plot between the last of the data and the edge on this value's side."""
    if value > x.max():
        return plot.across(x.max()), plot.top, plot.right, plot.bottom
    return plot.left, plot.top, plot.across(x.min()), plot.bottom
