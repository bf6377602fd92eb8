"""Models drawn over their data."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.number import Number
from lib.showing.figures.chart import Chart
from lib.showing.figures.display import drawing, panels, show
from lib.showing.figures.labels import label_within
from lib.showing.figures.lettering import plain, shorten
from lib.showing.figures.models import Data, Model, describe, draw, graph, is_stepped, name, scored
from lib.showing.figures.outcomes import as_drawn, rows_as_drawn
from lib.showing.figures.scatter import group_looks, scatter_groups
from lib.showing.figures.slices import by_level
from lib.showing.figures.span import Span
from lib.showing.figures.svg import colour
from lib.stats import score_of
from lib.stats.losses import Loss
from lib.text import Markup, counted

_GALLERY_PANEL = (152, 106)


def fit(*models: Model, x: str | None = None, beyond: object = None, test: object = None) -> Markup:
    """The data with one or more models of the same feature, each labelled.

    `beyond` is a value of the feature outside the data, at which to show each prediction.
    `test` is a table of held-out rows, which are drawn hollow. A model that also has one text
    feature gets a curve for each level. A model of two classes is drawn as a probability, and one
    with an exposure as a rate.

    >>> from lib import Table, figures, fit_line, grow_tree
    >>> table = Table.of(x=[1, 2, 3, 4], y=[2, 4, 5, 9])
    >>> line = fit_line(table, x="x", y="y")
    >>> figures.fit(line, grow_tree(table, x=["x"], y="y", max_depth=1), beyond=6)
    <Markup>
    """
    if not models:
        raise LessonError("There is no model to draw. Give one, as in figures.fit(line).")
    tables = [] if test is None else [rows_as_drawn(models[0], test)]
    far = [] if beyond is None else [Number.of(beyond)]
    whole = [as_drawn(model) for model in models]
    curves, by = by_level(whole, x, far)
    models = tuple(curve for each in curves for curve in each.values())
    data = Data.of(*models, x=x)
    if data.numbered and not (beyond is None and test is None):
        raise LessonError("A constant has no feature for beyond= or test=. Add a line or a tree.")
    held = [Data(table[data.x.name], table[data.y.name]) for table in tables]
    guesses = [Column.of(data.predictions(model, far)) for model in models if far]
    reach = [*guesses, *(scored(model).predicted for model in whole), *(rows.y for rows in held)]
    chart = Chart(data.x_span(*far, *(rows.x for rows in held)), data.y_span(*reach))
    alt = f"{data.text}, with {' and '.join(map(describe, models))}."
    cells = Table.of(models[0].table).text(by) if by else ()
    if by:
        alt += f" Groups by {plain(by)}: {scatter_groups(chart, data, cells, by)}."
    else:
        data.scatter(chart)
    for rows in held:
        rows.hollow(chart, len(data.y))
        alt += f" Hollow points show {counted(len(rows.y), 'held-out row')}."
    if by:
        tones = _draw_levels(chart, curves, group_looks(cells, by))
    elif len(models) > 1:
        tones = _draw_each(chart, models)
    else:
        steps = draw(chart, models[0], graph(chart, models[0]))
        tones = [steps[-1 if value > data.x.min() else 0] for value in far]
    for value in far:
        for model, tone, [cell] in zip(models, tones, guesses, strict=True):
            words = f"predicts {Number(cell.exact, data.y.scale.mean).text}"
            chart.dots(chart.at(value, cell), tone, "prediction", marker="D", label=words)
            alt += f" At {value.text}, the {name(model)} {words}."
        if not data.x.min() <= value <= data.x.max():
            ends = (
                [data.x.max(), chart.x.high]
                if value > data.x.max()
                else [chart.x.low, data.x.min()]
            )
            empty = chart.at(ends, [chart.y.low, chart.y.high])
            chart.axvspan(*empty[:, 0], color=colour("node"), alpha=0.09, lw=0, gid="beyond")
            label_within(chart, "no data", "muted", empty)
    return show(chart, alt=alt)


def gallery(lines: Mapping[str, Model], x: str | None = None) -> Markup:
    """Small plots on shared axes, each with its title, its model and its R² or mean loss.

    >>> from lib import Table, figures, fit_line
    >>> table = Table.of(x=[1, 2, 3], a=[2, 4, 5], b=[1, 5, 4])
    >>> figures.gallery({y: fit_line(table, x="x", y=y) for y in ("a", "b")})
    <Markup>
    """
    if not lines:
        raise LessonError('There is no line to draw. Give some, as in {"Set A": line}.')
    models = list(map(as_drawn, lines.values()))
    sets, scores = [Data.of(model, x=x) for model in models], list(map(scored, models))
    across = Span.over("", *(data.x for data in sets))
    up = Span.over("", *(column for s in scores for column in (s.real, s.predicted)))
    drawings = []
    for title, model, data, score in zip(lines, models, sets, scores, strict=True):
        if (loss := Loss.of(lines[title])) is Loss.SQUARED_ERROR:
            verdict = f"R² {score.r_squared.equals if score.has_r_squared else 'undefined'}"
        else:
            mean = score_of(lines[title]).mean_loss
            verdict = f"mean {loss.removeprefix('Poisson ')} {mean.equals}"
        spans = replace(across, name=data.x.name), replace(up, name=data.y.name)
        chart = Chart(*spans, _GALLERY_PANEL, ([shorten(str(title))], "ink"), (verdict, "model"))
        draw(chart, model, graph(chart, model), named=False)
        data.scatter(chart)
        alt = f"{plain(str(title))}: {data.text}, with {describe(model)}. {verdict}."
        drawings.append(drawing(chart, alt))
    return panels(drawings, _GALLERY_PANEL[0], abreast=2)


def _draw_levels(
    chart: Chart, curves: list[dict[str, Model]], looks: dict[str, tuple[str, str]]
) -> list[str]:
    """A level's curve takes the tone of its rows, and each model has a dash. Gives the tones."""
    tones = []
    for levels, dash in zip(curves, cycle(("-", "--", ":"))):
        for level, model in levels.items():
            tones.append(tone := looks[level][0] if level in looks else "model")
            label = name(model) * (level not in looks)
            chart.line(graph(chart, model), tone, "model", lw=1.8, ls=dash, label=label)
    return tones


def _draw_each(chart: Chart, models: tuple[Model, ...]) -> list[str]:
    """Curves keep the model's tone and differ in dash; steps take turns. Gives the tones."""
    curves = cycle(("model", dash) for dash in ("-", "--", ":"))
    steps = cycle((tone, "-") for tone in ("node-ll", "node-r", "node-rr", "node-rl"))
    tones = []
    for model in models:
        corners = graph(chart, model)
        looks = steps if is_stepped(corners) else curves
        tone, dash = next(looks) if len(corners) > 2 else ("total", "--")
        chart.line(corners, tone, "model", lw=1.8, ls=dash, label=name(model))
        tones.append(tone)
    return tones
