"""The table that `regression_table` and `anova` give."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lib.errors import LessonError
from lib.exact.number import Number
from lib.media import medium, plain
from lib.showing.derivations.choices import choice_of
from lib.showing.derivations.layout import Block, Derivation
from lib.showing.linked import layout
from lib.showing.linked.entries import Entries, Entry, in_order
from lib.showing.tables import Grid
from lib.stats.summaries import Row, Summary
from lib.text import Shown, markdown


@dataclass(frozen=True, eq=False, repr=False)
class LinkedTable(Shown):
    """A table in which each number opens its working.

    `table["Km", "Std. error"]` is one cell, and `table["R²"]` one of those that stand alone.
    """

    summary: Summary

    @property
    def markdown(self) -> str:
        """The table for a page, followed by its workings."""
        return self._markdown

    def explain(self, row: str | None = None, heading: str | None = None) -> Derivation:
        """The working of one cell and of all that it is made from, starting from the data.

        With no heading it is that of the whole row, and with no row that of the whole table.
        """
        if row is None:
            cells = [cell for _, cell in self._titled()]
        else:
            cells = [*self._row(row).values()] if heading is None else [self[row, heading]]
        return Derivation(tuple(map(layout.block_of, self._beneath(cells))))

    def __getitem__(self, place: str | tuple[str, str]) -> Number:
        name, heading = place if isinstance(place, tuple) else (place, None)
        cells = self._row(name)
        headers = list(cells)
        return cells[headers[0] if heading is None else _find(heading, headers, f'Row "{name}"')]

    def __str__(self) -> str:
        if medium.is_for_a_page():
            return super().__str__()
        headers, (first, *_) = self.summary.sections[0]
        heading = headers[1] if first.cells[1] is None else headers[2]
        example = f'"{first.name}", "{heading}"'
        text = plain.text(layout.tables(self.summary, {}))
        return f"{text}\n\nFor a number's working, print this table's .explain({example})."

    @cached_property
    def _markdown(self) -> str:
        ordered = self._beneath([cell for _, cell in self._titled()])
        return layout.linked(self.summary, self._entries, ordered)

    @cached_property
    def _entries(self) -> Entries:
        return Entries([*self._titled(), *self.summary.inner], self.summary.sources)

    def _beneath(self, cells: Sequence[Number]) -> list[Entry]:
        return in_order(filter(None, map(self._entries.of, cells)))

    def _cells(self) -> Iterator[tuple[Row, str, Number]]:
        for headers, rows in self.summary.sections:
            for row in rows:
                pairs = zip(headers[1:], row.cells, strict=True)
                yield from ((row, header, cell) for header, cell in pairs if cell is not None)

    def _titled(self) -> Iterator[tuple[object, Number]]:
        for row, header, cell in self._cells():
            yield markdown((row.name, ":", header) if row.cells[1:] else row.name), cell

    def _row(self, asked: str) -> dict[str, Number]:
        """A row's cells by their headings. A term may have a row in two sections."""
        name = _find(asked, list(dict.fromkeys(row.name for row, *_ in self._cells())), "The table")
        return {header: cell for row, header, cell in self._cells() if row.name == name}


@choice_of.register
def _whole_working(table: LinkedTable) -> tuple[Block | Grid, ...]:
    return table.explain().parts


def _find(asked: object, names: Sequence[str], owner: str) -> str:
    """Case, spaces and punctuation don't matter, and R2 will do for R²."""

    def key(name: object) -> str:
        return "".join(filter(str.isalnum, str(name).casefold().replace("²", "2")))

    for spelt, wanted in ((list(names), asked), (list(map(key, names)), key(asked))):
        if wanted in spelt:
            return names[spelt.index(wanted)]
    known = ", ".join(f'"{name}"' for name in names)
    raise LessonError(f'{owner} has no "{asked}". Choose one of {known}.')
