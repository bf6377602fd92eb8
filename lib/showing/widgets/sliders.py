"""Slide through any states: models on shared axes, or figures and working drawn beforehand."""

from collections.abc import Mapping, Sequence

from lib.errors import LessonError
from lib.showing.figures.chart import WIDTH
from lib.showing.figures.display import drawing, grid
from lib.showing.figures.svg import escape
from lib.showing.widgets import markup
from lib.showing.widgets.scenes import Scene, models_scene, pile_scene, plot_scene
from lib.showing.widgets.states import State
from lib.showing.widgets.stops import Stop, stop, text
from lib.text import Markup, raw_html

_MOST_STOPS, _MOST_PANES = 200, 16
_ALT = "Drawn for each stop."


def slider(
    label: str,
    stops: Mapping[object, object],
    *,
    start: object = None,
    still: Sequence[object] | None = None,
    x: str | None = None,
    by: str | None = None,
    residuals: bool = False,
    trail: bool = False,
    plot: str | Sequence[str] = (),
    piled: str = "Value",
) -> Markup:
    """A slider whose stops are numbers or words. Each has a model, a figure or a `widgets.stop`.

    Models share fixed axes. `by` colours rows by a text column, `residuals` adds strokes, and
    `trail` keeps earlier stops' curves. `plot` names readouts to chart against the stops, and
    `piled` titles a pile. Print shows the stops in `still`, or else the first and the last.

    >>> from lib import Table, fit_line, widgets
    >>> tables = {last: Table.of(x=[1, 2, 3], y=[2, 4, last]) for last in (0, 6, 12)}
    >>> lines = {last: fit_line(table, x="x", y="y") for last, table in tables.items()}
    >>> widgets.slider("Last y", lines, start=6, residuals=True)
    <Markup>
    """
    states = _stops(stops)
    every, names = list(states.values()), list(states)
    first = 0 if start is None else _position(names, start)
    printed = [0, len(names) - 1] if still is None else [_position(names, at) for at in still]
    scenes = []
    if any(each.models for each in every):
        scenes.append(models_scene(every, x, by, residuals, trail))
    if any(each.pile is not None for each in every):
        scenes.append(pile_scene(every, piled))
    if plot:
        scenes.append(plot_scene(label, states, [plot] if isinstance(plot, str) else plot))
    drawings = [drawing(scene.chart, _ALT) for scene in scenes]
    titles = list(dict.fromkeys(title for each in every for title in each.readouts))
    reasons = list(dict.fromkeys(why for each in every for why in each.steps))
    pool: dict[str, int] = {}

    def pooled(layers: list[list[str]]) -> list[list[int]]:
        return [[pool.setdefault(mark, len(pool)) for mark in layer] for layer in layers]

    data: list[State] = [
        {
            "readouts": [text(at), *(text(each.readouts.get(title, "–")) for title in titles)],
            "steps": [each.steps.get(why, "") for why in reasons],
            "marks": pooled([scene.marks[k] for scene in scenes]),
            "trail": pooled(scenes[0].trails[k : k + 1] if scenes else []),
            "alts": [scene.alts[k] for scene in scenes],
        }
        for k, (at, each) in enumerate(states.items())
    ]
    tones = {escape(title): "ink" for title in titles}
    parts = [markup.slider(label, data), markup.readouts(tones, data, first=1) * bool(titles)]
    parts += [markup.track(*drawings)] if drawings else []
    parts.append(markup.steps(list(map(escape, reasons)), data))
    stills = []
    for k in printed:
        readings = zip([label, *titles], data[k]["readouts"], strict=True)
        lead, *rest = (escape(f"{title}: {value}") for title, value in readings)
        heading = f"<p><strong>{lead}.</strong> {'; '.join(rest)}</p>"
        steps = (f"<p>{escape(f'{why}: {step}')}</p>" for why, step in every[k].steps.items())
        drawn = _still(scenes, drawings, k) if scenes else ""
        stills += [raw_html(heading + drawn + "".join(steps)), every[k].pane]
    panes = [each.pane for each in every] if any(each.pane for each in every) else []
    content = {"states": data, "start": first, "marks": list(pool)}
    return markup.widget("slider", Markup("\n\n".join(stills)), parts, content, markup.stack(panes))


def _stops(stops: Mapping[object, object]) -> dict[object, Stop]:
    if not isinstance(stops, Mapping) or len(stops) < 2:
        raise LessonError("A slider needs a dict of two stops or more, as in {1: line, 2: tree}.")
    states = {
        at: it if isinstance(it, Stop) else stop(*it if isinstance(it, list | tuple) else [it])
        for at, it in stops.items()
    }
    most = _MOST_PANES if any(each.pane for each in states.values()) else _MOST_STOPS
    if len(states) > most:
        raise LessonError(
            f"A slider has room for {_MOST_STOPS} stops, or {_MOST_PANES} with figures or "
            f"working, and this has {len(states)}. Give fewer."
        )
    return states


def _position(names: list[object], wanted: object) -> int:
    if wanted not in names:
        raise LessonError(
            f"The slider has no stop {text(wanted)}. Give start= and still= keys of its dict, "
            f"such as {text(names[0])}."
        )
    return names.index(wanted)


def _still(scenes: list[Scene], drawings: list[str], k: int) -> str:
    """The charts as the script would draw them at a stop."""
    drawn = []
    for scene, empty in zip(scenes, drawings, strict=True):
        marks = [*(mark for trail in scene.trails[:k] for mark in trail), *scene.marks[k]]
        titled = empty.replace(_ALT, escape(scene.alts[k]), 1)
        drawn.append(f"{titled.removesuffix('</svg>')}{''.join(marks)}</svg>")
    return grid(drawn, WIDTH, abreast=2)
