"""Every value that a table's cells are made from, each once, with the values that it uses."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from lib.exact.column import Column
from lib.exact.formula import Equations
from lib.exact.number import Number
from lib.showing.derivations.meanings import title_of
from lib.showing.derivations.printer import Value, operands
from lib.stats.summaries import Source
from lib.text import markdown

Worked = Number | Column | Equations


@dataclass(eq=False)
class Entry:
    """A value that has a working."""

    value: Worked
    title: object = None
    fellows: list[Number] = field(default_factory=list)
    """Other numbers that were solved for with it, and are stated beside it."""
    uses: dict[Entry, str] = field(default_factory=dict)
    """The operands that have a working of their own, each with the words of a link to it."""
    data: dict[str, Column] = field(default_factory=dict)
    """The columns of the data that it reads, by their symbols."""

    @property
    def is_stated(self) -> bool:
        """Whether it was looked up or solved for, and so has no formula."""
        return isinstance(self.value, Number) and not self.value.formula


class Entries:
    """Models make a value afresh each time it is asked for, so values are matched by formula."""

    def __init__(self, titled: Iterable[tuple[object, Number]], sources: Iterable[Source]) -> None:
        self._shapes: dict[Hashable, int] = {}
        self._known: dict[int, tuple[Worked, int]] = {}
        self._entries: dict[int, Entry] = {}
        self._stated: dict[tuple[str, str], Entry] = {}
        self._sources: dict[int, list[Source]] = defaultdict(list)
        self._linked: set[int] = set()
        for source in sources:
            self._sources[self._shape(source.value)].append(source)
        for title, value in titled:
            if _has_working(value):
                self._entries.setdefault(self._shape(value), Entry(value, title))

    def of(self, value: Worked) -> Entry | None:
        """The value's entry, linked to all that lie beneath it. A given number has none."""
        shape = self._shape(value)
        if shape not in self._entries and _has_working(value):
            self._entries[shape] = self._new(value)
        entry = self._entries.get(shape)
        if entry and shape not in self._linked:
            self._linked.add(shape)
            self._link(entry, _named_parts(entry.value))
            for source in self._sources[shape]:
                self._link(entry, source.needs, source.words)
        return entry

    def _new(self, value: Worked) -> Entry:
        if not isinstance(value, Number) or value.formula or not value.label:
            return Entry(value)
        reason = markdown(value.label.why), title_of(value.label.about)
        entry = self._stated.setdefault(reason, Entry(value))
        if entry.value is not value:
            entry.fellows.append(value)
        return entry

    def _link(self, entry: Entry, parts: Iterable[object], words: str = "") -> None:
        for value in parts:
            assert isinstance(value, Worked)
            if (used := self.of(value)) and used is not entry:
                entry.uses.setdefault(used, words or _symbols(_tex(value), used))
            elif isinstance(value, Column) and value.name and value.is_headed:
                entry.data.setdefault(_tex(value), value)

    def _shape(self, value: Worked) -> int:
        """A number that values share if they were computed alike, whatever they are called."""
        if id(value) not in self._known:
            shape = self._shapes.setdefault(self._outline(value), len(self._shapes))
            # The value is kept, so that its id stays taken.
            self._known[id(value)] = value, shape
        return self._known[id(value)][1]

    def _outline(self, value: Worked) -> Hashable:
        if isinstance(value, Equations):
            return tuple(self._shape(side) for sides in value.sides for side in sides)
        if value.formula:
            operation, parts = value.formula
            return operation, *((_tex(part), self._shape(part)) for part in parts)
        if isinstance(value, Column):
            return _tex(value), value.name, value.denominator, tuple(value.units.tolist())
        return _tex(value), value.exact


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """The entries and all that they use, each once and after its operands."""
    ordered: list[Entry] = []
    seen: set[Entry] = set()
    waiting = list(entries)

    def visit(entry: Entry) -> None:
        if entry not in seen:
            seen.add(entry)
            for used in entry.uses:
                # A slope's check has the slope for an operand, and so comes later.
                (waiting.append if entry in used.uses and entry.is_stated else visit)(used)
            ordered.append(entry)

    for entry in waiting:
        visit(entry)
    return ordered


def _has_working(value: Worked) -> bool:
    if isinstance(value, Equations):
        return True
    is_stated = isinstance(value, Number) and value.label and value.label.why
    return bool(value.label and (value.formula or is_stated))


def _tex(value: Worked) -> str:
    return "" if isinstance(value, Equations) or not value.label else value.label.tex


def _symbols(tex: str, entry: Entry) -> str:
    """A value may have two symbols, as SSE has, and then a link gives both."""
    own = _tex(entry.value)
    return f"${tex}$" if tex == own or entry.fellows else f"${tex} = {own}$"


def _named_parts(value: Worked) -> Iterator[Value]:
    """What its working writes as a symbol. A part with no name is worked within it."""
    if isinstance(value, Equations):
        parts = [part for left, right in value.sides for part in (*operands(left), right)]
        parts = [part for part in parts if not any(part is each for each in value.unknowns)]
    else:
        parts = operands(value) if value.formula else []
    for part in parts:
        yield from [part] if part.label else _named_parts(part)
