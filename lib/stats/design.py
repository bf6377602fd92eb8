"""The columns that a line multiplies by its slopes: numbers as they are, and text as indicators."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lib.data import Column, Table
from lib.data.kinds import Kind
from lib.data.levels import Levels, how_to_declare, levels_of
from lib.errors import LessonError
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.text import Name, counted

MAX_SLOPES = 40
"""A line has no more slopes than this, counting one for each indicator."""


@dataclass(frozen=True, eq=False)
class Design:
    """A line's features, each with its levels if it is text."""

    levels: dict[Name, Levels | None]

    @classmethod
    def of(cls, table: Table, features: tuple[Name, ...]) -> Design:
        """The design for these columns, if the table has the rows for it."""
        levels = {name: levels_of(table, name) for name in features}
        for text in levels.values():
            if text and len(text.levels) == 1:
                raise unvarying(text.name, f'"{text.levels[0]}"')
        slopes = sum(len(text.levels) - 1 if text else 1 for text in levels.values())
        each = " A text column has one for each level but the first." * any(levels.values())
        if slopes > MAX_SLOPES:
            raise LessonError(
                f"This line would have {slopes} slopes, and the most is {MAX_SLOPES}.{each} "
                "Use fewer features."
            )
        if len(table) <= slopes:
            raise LessonError(
                f"An intercept and {counted(slopes, 'slope')} need at least {slopes + 1} rows, and "
                f"the table has {len(table)}.{each} Use fewer features, or more rows."
            )
        return cls(levels)

    def columns(self, table: Table) -> tuple[Column, ...]:
        """For the rows of any table, one column for each slope."""
        found: list[Column] = []
        for name, text in self.levels.items():
            found += _indicators(text, table) if text else [Column.of(table[name], name)]
        return tuple(found)


def _indicators(text: Levels, table: Table) -> list[Column]:
    codes = text.codes_in(table)
    return [
        Column.from_units(f"{text.name}: {level}", (codes == code).astype(np.int64), 1)
        for code, level in enumerate(text.levels[1:], start=1)
    ]


def unvarying(name: str, value: str, nearly: str = "") -> LessonError:
    """The refusal of a feature that has one value."""
    return LessonError(
        f"{name} is {value} in every row{nearly}, so no slope fits better than another. "
        f"A line needs at least two different values of {name}."
    )


def indicators(table: Tabular, name: str) -> Table:
    """The table with a column of 0 and 1 for each level of a text column but the first.

    These are the columns that `fit_line` makes of it.

    >>> indicators(Table.of(Zone=["City", "Airport", "Port"]), "Zone").names
    ('Zone', 'Zone: City', 'Zone: Port')
    """
    data = arguments.as_table(table)
    # To ask for indicators is to declare the levels, unless the column holds numbers.
    declared = data if data.kind(name) is Kind.NUMBERS else data.categorical(name)
    if not (text := levels_of(declared, name)):
        header = data.header(name)
        raise LessonError(
            f'"{header}" holds numbers. Name a column of text.{how_to_declare(header)}'
        )
    return Table.of(data, **{column.name: column for column in _indicators(text, data)})
