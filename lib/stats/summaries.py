"""A table of results, as a record: what `regression_table` and `anova` fill in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from lib.exact.number import Number


class Row(NamedTuple):
    """A name, and a number under each heading. None leaves a cell empty."""

    name: str
    cells: tuple[Number | None, ...]


class Section(NamedTuple):
    """Rows under headings, of which the first is over their names."""

    headers: tuple[str, ...]
    rows: tuple[Row, ...]


class Source(NamedTuple):
    """What a number that has no formula was looked up from, or solved from."""

    value: Number
    needs: tuple[object, ...]
    words: str = ""
    """What a link to them says, if not their symbols."""


@dataclass(frozen=True, eq=False)
class Summary:
    """Sections of results under one title."""

    title: object
    sections: tuple[Section, ...]
    remarks: tuple[object, ...] = ()
    sources: tuple[Source, ...] = ()
    inner: tuple[tuple[str, Number], ...] = ()
    """Numbers that the cells are made from, each with a title for its working."""
