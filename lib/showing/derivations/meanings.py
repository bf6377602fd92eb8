"""Say what each renamed symbol stands for, in the fewest words that tell it from its rivals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from lib.exact.column import Column
from lib.exact.formula import Topic
from lib.showing.derivations.layout import Block
from lib.showing.derivations.printer import Value, beneath
from lib.showing.derivations.steps import Step
from lib.showing.derivations.symbols import Renaming, Use
from lib.showing.tables import Grid
from lib.stats import Model
from lib.text import counted, listed, markdown

_FIRST_VALUES = 3


def explained(
    parts: Iterable[Block | Grid], renamings: Iterable[Renaming]
) -> Iterator[Block | Grid]:
    """The parts, with a note on each new symbol under the first step that has it."""
    waiting = {tex: meaning for tex, meaning in reversed(list(renamings)) if meaning}

    def with_notes(step: Step, topic: Topic) -> Step:
        lines = [chain.formula for chain in step.chains]
        text = " ".join([*lines, *(step.table.headers if step.table else ())])
        alike: dict[str, list[str]] = {}
        for tex in sorted((tex for tex in waiting if tex in text), key=text.index):
            alike.setdefault(waiting.pop(tex), []).append(f"${tex}$")
        alike.pop(_for([topic]), None)  # the title above has said so
        notes = (
            markdown((listed(symbols), "are" if symbols[1:] else "is", meaning, "."))
            for meaning, symbols in alike.items()
        )
        return replace(step, notes=(*notes, *step.notes))

    for part in parts:
        if waiting and isinstance(part, Block):
            yield replace(part, steps=tuple(with_notes(step, part.topic) for step in part.steps))
        else:
            yield part


def meanings(uses: Sequence[Use]) -> list[str]:
    """For each use, the Markdown that follows "is". A fact is told if it sets more uses apart."""
    known = [_facts(use) for use in uses]
    told: list[tuple[str, ...]] = [()] * len(uses)
    for said in zip(*known, strict=True):
        longer = [(*before, more) for before, more in zip(told, said, strict=True)]
        if len(set(longer)) > len(set(told)):
            told = longer
    chosen = (
        [*filter(None, some)] or [next(filter(None, every))]
        for some, every in zip(told, known, strict=True)
    )
    return [", ".join(dict.fromkeys(facts)) for facts in chosen]


def its_values(value: Value) -> str:
    """What a value is, where nothing else is known of it."""
    if isinstance(value, Column):
        return f"the column of {counted(len(value), 'value')} {_first_values(value)}"
    if is_row_count(value):
        return f"the size of the group of {counted(int(value), 'row')}"
    return f"the value {'near ' if value.is_rounded else ''}{value.text}"


def topic_of(about: Any) -> Topic:
    """The title and the colour of whatever a step is about."""
    if about is None or isinstance(about, str):
        return Topic(about)
    return Topic(
        getattr(about, "title", about if isinstance(about, tuple) else None),
        getattr(about, "colour", "model"),
    )


def title_of(about: object) -> str:
    """The Markdown of that title, with what a model predicts from if its title doesn't say."""
    title = markdown(topic_of(about).title or "")
    features = getattr(about, "features", ()) if isinstance(about, Model) else ()
    if any(markdown(feature) not in title for feature in features):
        return markdown((title, "on", listed(features)))
    return title


def models_of(value: Value) -> list[object]:
    """The model that a value belongs to, or else those that it was computed from."""
    own, deep = _abouts(value), (about for part in beneath(value) for about in _abouts(part))
    return [a for a in own if isinstance(a, Model)] or [a for a in deep if isinstance(a, Model)]


def is_row_count(value: Value) -> bool:
    """Whether it is the n of some rows."""
    return not value.formula and bool(value.label and value.label.tex.partition("_")[0] == "n")


def _facts(use: Use) -> tuple[str, ...]:
    """All that could be said of a use, with the most telling first. Some of it is empty."""
    value = use.rows.whole if use.rows and use.rows.whole is not None else use.value
    data = [part for part in beneath(value) if isinstance(part, Column) and not part.formula]
    headers = dict.fromkeys(column.name for column in data if column.name and column.is_headed)
    sizes = {len(column) for column in data}
    groups = [column.origin.about for column in data if column.origin]
    is_given = not value.formula
    return (
        markdown(listed(headers)) if is_given else "",
        _for(models_of(value)),
        _for(_abouts(value)),
        _for(groups) if len(set(map(title_of, groups))) == 1 else "",
        "" if _abouts(value) else _for(_abouts(use.step)),
        markdown(("computed from", listed(headers))) if headers and not is_given else "",
        f"for the {counted(min(sizes), 'row')}" if len(sizes) == 1 and not is_given else "",
        _for_rows(data) if not is_given else "",
        its_values(value),
    )


def _for_rows(data: Iterable[Column]) -> str:
    """Two tables of one size and with the same headers differ only in their cells."""
    for column in data:
        if column.name and column.is_headed:
            return markdown(("for the rows whose", column.name, "is", _first_values(column)))
    return ""


def _first_values(column: Column) -> str:
    shown = ", ".join(cell.text for cell in column[:_FIRST_VALUES])
    return f"{shown} and so on" if len(column) > _FIRST_VALUES else shown


def _abouts(value: Value) -> list[object]:
    origin = value.origin if isinstance(value, Column) else None
    return [each.about for each in (value.label, origin) if each and each.about is not None]


def _for(abouts: Iterable[object]) -> str:
    """A title that begins with "the" fits into a sentence. Any other is quoted."""
    titles = dict.fromkeys(map(title_of, {id(about): about for about in abouts}.values()))
    words = [f"t{t[1:]}" if t.startswith(("The ", "the ")) else f"“{t}”" for t in titles if t]
    return markdown(("for", listed(words))) if words else ""
