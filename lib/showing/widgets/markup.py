"""The HTML of a widget. It is all in the page from the start, so nothing shifts as it moves."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from lib.showing.figures import svg
from lib.showing.figures.canvas import WIDTH
from lib.showing.figures.lettering import plain, width
from lib.showing.widgets.states import Reading
from lib.text import Markup, json_script

SS_RES, SS_TOT = "SS<sub>RES</sub>", "SS<sub>TOT</sub>"
HANDLE_ROOM = Fraction(5, 100)
"""The share of an axis that is added at an end, so that a handle stands clear of the data."""


def widget(
    kind: str,
    static: Markup,
    parts: Sequence[str],
    data: Mapping[str, object],
    workings: Sequence[Markup] = (),
) -> Markup:
    """A whole widget: the figure for print, the live parts, any derivations, and the states."""
    script = json_script("widget-data", data)
    live = [str(svg.raw("".join(parts)))]
    if workings:
        hidden = (_div('.widget-state hidden=""', str(working)) for working in workings)
        live.append(_div(".widget-workings", *hidden))
    return Markup(
        _div(
            f'.widget data-kind="{kind}"',
            _div(".widget-static", str(static)),
            _div('.widget-live hidden=""', *live),
            str(svg.raw(script + '<span class="visually-hidden" role="status"></span>')),
        )
    )


def toolbar(hint: str, *buttons: str) -> str:
    """What to do, and the buttons."""
    return (
        f'<div class="widget-toolbar"><p class="widget-hint">{hint}</p>'
        f'<div class="widget-buttons">{"".join(buttons)}</div></div>'
    )


def button(action: str, words: str) -> str:
    """A button that jumps to one state."""
    return f'<button type="button" data-action="{action}">{words}</button>'


def chooser(features: Sequence[str]) -> str:
    """A button for each feature."""
    buttons = "".join(
        f'<button type="button" aria-pressed="false">{verbatim(name)}</button>' for name in features
    )
    return f'<div class="widget-chooser" role="group" aria-label="Feature">{buttons}</div>'


def readouts(labels: Sequence[tuple[str, str]], states: Sequence[Reading]) -> str:
    """A labelled, toned place for each readout, as wide as its widest value."""
    places = "".join(
        f'<div style="color:var(--rw-{tone})"><dt>{label}</dt>'
        f"{_place('dd', [state['readouts'][number] for state in states])}</div>"
        for number, (label, tone) in enumerate(labels)
    )
    return f'<dl class="widget-readouts">{places}</dl>'


def steps(reasons: Sequence[str], states: Sequence[Reading]) -> str:
    """A reason and a place for each chain of arithmetic, as tall as its longest."""
    return "".join(
        f'<div class="widget-step"><p class="widget-why">{why}</p>'
        f"{_place('p', [state['steps'][number] for state in states])}</div>"
        for number, why in enumerate(reasons)
    )


def handle(label: str, upright: bool) -> str:
    """A knob to drag. The unseen slider inside serves keyboards and screen readers."""
    way = "vertical" if upright else "horizontal"
    return (
        f'<div class="widget-handle" data-way="{way}">'
        f'<input type="range" aria-label="{svg.escape(plain(label))}"></div>'
    )


def stage(drawing: str, *handles: str) -> str:
    """A drawing that the script draws on, with any handles over it."""
    style = f"max-width:{svg.widest(WIDTH)}px"
    return f'<div class="widget-stage" style="{style}">{drawing}{"".join(handles)}</div>'


def track(*stages: str) -> str:
    """The drawings that one handle moves."""
    return f'<div class="widget-track">{svg.panels(stages, WIDTH, abreast=2)}</div>'


def verbatim(name: str) -> str:
    """A header, letter for letter."""
    return f'<span class="verbatim">{svg.escape(plain(name))}</span>'


def _place(tag: str, values: list[str]) -> str:
    longest = max(map(len, values))
    widest = max((value for value in values if len(value) >= longest - 1), key=width)
    return f'<{tag} class="widget-value" data-widest="{svg.escape(widest)}"><span></span></{tag}>'


def _div(attributes: str, *blocks: str) -> str:
    return "\n\n".join([f"::: {{{attributes}}}", *blocks, ":::"])
