"""What each method gives the page, and the helpers that they share."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from lib.data import Table
from lib.data.levels import levels_of
from lib.exact.formula import Topic
from lib.exact.functions import named
from lib.exact.number import Number
from lib.showing.tables import Grid
from lib.showing.workbench.pictures import Picture


class Step(NamedTuple):
    """A result that a student can type. Its words give away no answer."""

    words: object
    value: Number
    final: bool = False
    in_full: bool = False
    """Whether rounding it would make another answer, as it would of a threshold."""
    shortcuts: tuple[Number, ...] = ()
    margin: Fraction = Fraction(0)
    """How far rounding on the way may move a result that is found by iteration."""


class Worked(NamedTuple):
    """All that the page shows of one method on one table."""

    title: object
    answer: list[object]
    """Sentences, and tables of results."""
    picture: Picture
    rows: Grid
    results: list[object]
    """What `working` is to show. A table or a sentence among them stands as it is."""
    steps: list[Step]
    hint: str = ""
    """What a student must know to read the steps."""


def under(topic: Topic, *values: Any) -> list[object]:
    """The same results, with their working under another title."""
    return [named(value.label.tex, value, value.label.why, about=topic) for value in values]


def baselines(table: Table, features: Iterable[str]) -> Iterator[tuple[object, ...]]:
    """For each text feature, a sentence that names the level with no slope of its own."""
    for name in features:
        if text := levels_of(table, name):
            compared = "The slope of each other level is its difference from that one."
            yield "The baseline of", text.name, "is", text.levels[0], ".", compared


def symbol(number: Number) -> str:
    """The TeX of its symbol."""
    return number.label.tex if number.label else ""


def stated(number: Number) -> str:
    """The braces keep it on one line."""
    return f"${{{symbol(number)} {number.equals}}}$"
