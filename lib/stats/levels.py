"""Whether a column is text, and if so, which of its levels each row has."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.data import Table
from lib.data.field import Field
from lib.errors import LessonError
from lib.text import Name

MAX_LEVELS = 30
"""A text feature has no more than this many different values."""


class Levels(NamedTuple):
    """A text column as its different values, in sorted order, and each row's place among them."""

    name: Name
    levels: tuple[Name, ...]
    codes: NDArray[np.intp]

    def codes_in(self, table: Table) -> NDArray[np.intp]:
        """The place among these levels of each row of another table."""
        found, codes = _distinct(table, self.name)
        for level in found:
            if level not in self.levels:
                known = ", ".join(f'"{each}"' for each in self.levels)
                raise LessonError(
                    f'There is no prediction where {self.name} is "{level}": the model was fitted '
                    f"to no such row. It knows {known}."
                )
        return np.array([self.levels.index(level) for level in found], np.intp)[codes]


def levels_of(table: Table, name: str) -> Levels | None:
    """The levels of a text column, or None for a column of numbers.

    A column is text if most of its filled cells hold no number. So a mistyped number doesn't
    make it text, and `table[name]` names that cell. The whole column decides, even for a table
    that is some of its rows, so that every fold agrees.
    """
    field = _field(table, name)
    numbers = np.count_nonzero(field.readable)
    if numbers >= np.count_nonzero(~field.readable & ~field.missing):
        return None
    levels, codes = _distinct(table, name)
    if len(levels) > MAX_LEVELS:
        raise LessonError(
            f'"{field.name}" is text with {len(levels)} different values, such as "{levels[0]}", '
            f"and a text feature can have at most {MAX_LEVELS}. Take it out of x, or group its "
            "values. If it should hold numbers, write them as plain numbers."
        )
    return Levels(field.name, levels, codes)


def _distinct(table: Table, name: str) -> tuple[tuple[Name, ...], NDArray[np.intp]]:
    field = _field(table, name)
    if (gaps := field.missing[table.rows]).any():
        table.take(gaps)[name]  # refuses, and names the empty cell
    cells = field.text(table.rows)
    levels = sorted(set(cells), key=lambda level: (level.casefold(), level))
    places = {level: place for place, level in enumerate(levels)}
    return tuple(map(Name, levels)), np.array([places[cell] for cell in cells], np.intp)


def _field(table: Table, name: str) -> Field:
    return table.fields[table.names.index(table.header(name))]
