"""The HTML of a widget. It is all in the page from the start, so nothing shifts as it moves."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from lib.showing.figures.chart import WIDTH, Chart
from lib.showing.figures.display import drawing, grid
from lib.showing.figures.lettering import width
from lib.showing.figures.svg import LARGEST, escape
from lib.showing.widgets.states import State
from lib.text import Markup, Shown, json_script, raw_html

SS_RES, SS_TOT = "SS<sub>RES</sub>", "SS<sub>TOT</sub>"
R_SQUARED = f"R² = 1 − {SS_RES} / {SS_TOT}"
HANDLE_ROOM = Fraction(5, 100)
"""The share of an axis that is added at an end, so that a handle stands clear of the data."""


def widget(
    kind: str,
    static: Markup,
    parts: Sequence[str],
    data: Mapping[str, object],
    below: str = "",
) -> Markup:
    """A whole widget: the figure for print, the live parts, Markdown below them, and the states."""
    live = [raw_html("".join(parts)), below]
    status = '<span class="visually-hidden" role="status"></span>'
    script = raw_html(json_script("widget-data", data) + status)
    views = _div(".widget-static", static.markdown), _div('.widget-live hidden=""', *live)
    return Markup(_div(f'.widget data-kind="{kind}"', *views, script))


def folded(workings: Sequence[Shown]) -> str:
    """A derivation for each state, in a fold."""
    hidden = (_div('.widget-state hidden=""', working.markdown) for working in workings)
    fold = raw_html('<details class="widget-fold"><summary>The working for this split</summary>')
    return "\n\n".join([fold, _div(".widget-workings", *hidden), raw_html("</details>")])


def stack(panes: Sequence[str]) -> str:
    """Markdown for each state, in a place as tall as the tallest."""
    return _div(".widget-panes", *(_div(".widget-pane", pane) for pane in panes)) * bool(panes)


def slider(label: str, states: Sequence[State]) -> str:
    """A slider between buttons for a step each way. Its stop is each state's first readout."""
    name, place = escape(label), _place("dd", [state["readouts"][0] for state in states])
    return (
        f'<dl class="widget-toolbar widget-setting"><dt>{name}</dt>{place}</dl>'
        '<div class="widget-toolbar widget-slider">'
        '<button type="button" data-by="-1" aria-label="Previous">←</button>'
        f"{_range(name, len(states) - 1)}"
        '<button type="button" data-by="1" aria-label="Next">→</button></div>'
    )


def toolbar(hint: str, features: Sequence[str] = (), **actions: str) -> str:
    """What to do, a button for each feature if there is a choice, and one for each action."""
    choice = '<button type="button" aria-pressed="false"><span class="verbatim">{}</span></button>'
    choices = "".join(choice.format(escape(name)) for name in features)
    chooser = f'<div class="widget-chooser" role="group" aria-label="Feature">{choices}</div>'
    buttons = "".join(
        f'<button type="button" data-action="{a}">{w}</button>' for a, w in actions.items()
    )
    return (
        f'<div class="widget-toolbar"><p class="widget-hint">{hint}</p>'
        f'<div class="widget-buttons">{chooser * (len(features) > 1)}{buttons}</div></div>'
    )


def readouts(tones: Mapping[str, str], states: Sequence[State], first: int = 0) -> str:
    """A labelled, toned place for each readout, as wide as its widest value."""
    places = "".join(
        f'<div style="color:var(--rw-{tone})"><dt>{label}</dt>'
        f"{_place('dd', [state['readouts'][number] for state in states])}</div>"
        for number, (label, tone) in enumerate(tones.items(), first)
    )
    return f'<dl class="widget-readouts">{places}</dl>'


def steps(reasons: Sequence[str], states: Sequence[State]) -> str:
    """A reason and a place for each chain of arithmetic, as tall as its longest."""
    return "".join(
        f'<div class="widget-step"><p class="widget-why">{why}</p>'
        f"{_place('p', [state['steps'][number] for state in states])}</div>"
        for number, why in enumerate(reasons)
    )


def stage(chart: Chart, alt: str, *handles: str, way: str = "horizontal") -> str:
    """A chart for the script to draw on, with knobs. A slider in each serves the keyboard."""
    knobs = "".join(
        f'<div class="widget-handle" data-way="{way}">{_range(escape(name))}</div>'
        for name in handles
    )
    style = f"max-width:{WIDTH * LARGEST:.0f}px"
    return f'<div class="widget-stage" style="{style}">{drawing(chart, alt)}{knobs}</div>'


def track(*stages: str) -> str:
    """The drawings that one handle moves."""
    return f'<div class="widget-track">{grid(stages, WIDTH, abreast=2)}</div>'


def _range(label: str, last: int = 100) -> str:
    """Without `autocomplete`, Back would restore its value and leave the figure at its start."""
    return f'<input type="range" max="{last}" aria-label="{label}" autocomplete="off">'


def _place(tag: str, values: list[str]) -> str:
    longest = max(map(len, values))
    widest = max((value for value in values if len(value) >= longest - 1), key=width)
    return f'<{tag} class="widget-value" data-widest="{escape(widest)}"><span></span></{tag}>'


def _div(attributes: str, *blocks: str) -> str:
    return "\n\n".join([f"::: {{{attributes}}}", *blocks, ":::"])
