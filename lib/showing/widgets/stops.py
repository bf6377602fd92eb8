"""What a slider shows at one of its stops."""

from collections.abc import Mapping
from dataclasses import dataclass

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.number import Number
from lib.showing.derivations import plain_step
from lib.showing.figures.lettering import plain
from lib.showing.figures.models import Model
from lib.showing.figures.piles import values_of
from lib.text import Shown, markdown


@dataclass(frozen=True, eq=False, repr=False)
class Stop:
    """One state of a slider. `widgets.stop` makes it."""

    models: list[tuple[str, Model]]
    pane: str
    test: Table | None
    readouts: Mapping[str, object]
    steps: Mapping[str, str]
    pile: Column | None

    def __repr__(self) -> str:
        return "<Stop>"


def stop(
    *shown: object,
    readouts: Mapping[str, object] | None = None,
    steps: Mapping[str, object] | None = None,
    test: object = None,
    pile: object = None,
) -> Stop:
    """One state of a `slider`: models to draw, and any figures, working or Markdown to go below.

    Name models with a dict. `readouts` are named results, `steps` are computed numbers under
    their reasons, `test` is a table of held-out rows, and `pile` is values to pile up.

    >>> from lib import Table, fit_line, widgets
    >>> line = fit_line(Table.of(x=[1, 2, 3], y=[2, 4, 9]), x="x", y="y")
    >>> widgets.stop(line, readouts={"SSE": line.sse}, steps={"The slope": line.slope})
    <Stop>
    """
    models, blocks = [], []
    for part in shown:
        if isinstance(part, Mapping):
            models += [(str(name), model) for name, model in part.items()]
        elif isinstance(part, Shown | str):
            blocks.append(markdown(part))
        else:
            models.append(("", part))
    return Stop(
        models,
        "\n\n".join(blocks),
        None if test is None else Table.of(test),
        _named(readouts, "readouts"),
        {why: _step(why, value) for why, value in _named(steps, "steps").items()},
        None if pile is None else values_of(pile),
    )


def text(value: object) -> str:
    """A stop's name or a readout, as it prints."""
    return plain(value) if isinstance(value, str) else Number.of(value).text


def _named(results: Mapping[str, object] | None, option: str) -> Mapping[str, object]:
    if not isinstance(results, Mapping | None):
        raise LessonError(f'Give {option}= a dict of results, as in {{"Slope": line.slope}}.')
    return results or {}


def _step(why: str, value: object) -> str:
    if not (isinstance(value, Number) and value.formula):
        raise LessonError(
            f'The step "{why}" has no arithmetic to show. Give a computed number, such as '
            "line.sse / line.n, or move it to readouts=."
        )
    return plain_step(value)
