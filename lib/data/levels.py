"""The levels of a feature, and which of them each row has."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.data.field import Field, Level, places_of
from lib.data.kinds import Kind
from lib.data.numerals import as_code, quoted
from lib.data.table import Table
from lib.errors import LessonError
from lib.text import Name

MAX_LEVELS = 30
"""A feature has no more levels than this."""


class Levels(NamedTuple):
    """The levels that a table's rows have, the baseline first, and each row's place among them."""

    name: Name
    known: tuple[Level, ...]
    codes: NDArray[np.intp]

    @property
    def levels(self) -> tuple[Name, ...]:
        """Their names."""
        return tuple(level.name for level in self.known)

    @property
    def listed(self) -> str:
        """Their names, for a message."""
        return ", ".join(map(quoted, self.levels))

    def code_of(self, value: object) -> int | None:
        """The place of the level that some text or a number names, if it names one."""
        return places_of([Level.of(value)], self.known)[0]

    def codes_in(self, table: Table) -> NDArray[np.intp]:
        """The place among these levels of each row of another table."""
        theirs = _present(table, self.name, self.known)
        places = places_of(theirs.known, self.known)
        for level, place in zip(theirs.known, places, strict=True):
            if place is None:
                raise LessonError(
                    f'There is no prediction where {self.name} is "{level.name}": the model was '
                    f"fitted to no such row. It knows {self.listed}. Check the spelling. If the "
                    "level is rare, merge it with another, or leave out its rows."
                )
        return np.array(places, np.intp)[theirs.codes]


def levels_of(table: Table, name: str) -> Levels | None:
    """A feature's levels, or None if it holds numbers. One that is in doubt is refused."""
    require_settled(table, name)
    if table.kind(name) is Kind.NUMBERS:
        return None
    found = _present(table, name)
    if len(found.known) > MAX_LEVELS:
        raise _too_many(found.name, found.known)
    return found


def require_settled(table: Table, name: str) -> None:
    """Refuse a feature that is neither levels nor, apart from its missing values, numbers."""
    field, kind = _field(table, name), table.kind(name)
    if kind is Kind.LEVELS or field.texts is None:
        return
    if kind is Kind.IDENTIFIERS:
        known, _ = field.levels
        if len(known) > MAX_LEVELS:
            raise _too_many(field.name, known)
        raise LessonError(
            f'{table.source}, column "{field.name}" has a different value in every row, such as '
            f"{quoted(known[0].name)}, so a model would only learn the rows by heart. "
            f"Take it out of x.{how_to_declare(field.name)}"
        )
    if (unread := (~field.readable & ~field.missing)[table.rows]).any():
        try:
            table.take(unread)[name]
        except LessonError as error:
            is_typo = kind is Kind.NUMBERS and unread.sum() == 1
            can_declare = not is_typo and len(set(field.text(table.rows))) <= MAX_LEVELS
            remedy = how_to_declare(field.name) if can_declare else ""
            raise LessonError(f"{error}{remedy}") from None


def how_to_declare(name: str) -> str:
    """The sentence that ends the refusal of a feature in doubt."""
    return f" If its values name groups, declare that with table.categorical({as_code(name)})."


def _too_many(name: str, known: tuple[Level, ...]) -> LessonError:
    return LessonError(
        f'"{name}" has {len(known)} different values, such as {quoted(known[0].name)}, and a '
        f"feature can have at most {MAX_LEVELS} levels. Take it out of x, or merge some of them."
    )


def _present(table: Table, name: str, expected: tuple[Level, ...] = ()) -> Levels:
    field = _field(table, name)
    if field.missing[table.rows].any():
        field = field.declared(expected)  # NA is a level if the model knows it as one
        if (gaps := field.missing[table.rows]).any():
            table.take(gaps)[name]  # refuses, and names the empty cell
    known, codes = field.levels
    present, places = np.unique(codes[table.rows], return_inverse=True)
    return Levels(field.name, tuple(known[code] for code in present.tolist()), places)


def _field(table: Table, name: str) -> Field:
    return table.fields[table.names.index(table.header(name))]
