"""Targets that are not amounts: one of two classes, or a count."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.data import Column, Table
from lib.data.kinds import Kind
from lib.data.levels import Levels, levels_of
from lib.data.numerals import quoted
from lib.errors import LessonError
from lib.stats import arguments
from lib.text import Name


class Classes(NamedTuple):
    """The two values of a column, and which of them counts as 1."""

    levels: Levels
    code: int

    @classmethod
    def of(cls, table: Table, name: str, positive: object = None, argument: str = "y") -> Classes:
        """Unless `positive` names it, 1 is the second level: the higher, or the later in order."""
        header = arguments.header(table, name, argument)
        is_numeric = table.kind(header) is Kind.NUMBERS
        count = len(np.unique(table[header].units)) if is_numeric else 0
        levels = None if count > 2 else levels_of(table.categorical(header), header)
        if not levels or len(levels.known) > 2:
            has = f"the values {levels.listed}" if levels else f"{count} different values"
            raise LessonError(
                f'"{header}" has {has}, and {argument} takes a column with two, such as 0 and 1, '
                "or no and yes. Merge the values into two classes, or keep the rows of two."
            )
        if len(levels.known) == 1:
            raise LessonError(
                f"{header} is {levels.listed} in every row, so there are no two classes to "
                "compare. Add rows of the other class."
            )
        code = 1 if positive is None else levels.code_of(positive)
        if code is None:
            raise LessonError(
                f"{header} is never {quoted(str(positive))}. Name one of {levels.listed}."
            )
        return cls(levels, code)

    @property
    def positive(self) -> Name:
        """The class that counts as 1."""
        return self.levels.levels[self.code]

    @property
    def negative(self) -> Name:
        """The class that counts as 0."""
        return self.levels.levels[1 - self.code]

    @property
    def key(self) -> tuple[object, ...]:
        """The words that say what counts as 1."""
        return "$y = 1$ stands for the rows where", self.levels.name, "is", self.positive, "."

    def column(self, table: Table) -> Column:
        """0 or 1 for each row of any table."""
        ones = self.levels.codes_in(table) == self.code
        return Column.from_units(self.levels.name, ones.astype(np.int64), 1)


def counts(table: Table, name: str, argument: str = "y", hint: str = "") -> Column:
    """A column of whole numbers, none of them negative."""
    column = arguments.column(table, name, argument)
    require_rows(table, column, column.units < 0, "A count can't be negative. Correct that cell.")
    if column.denominator > 1:
        is_fraction = column.units.astype(object) % column.denominator != 0
        require_rows(table, column, is_fraction, f"A count must be a whole number.{hint}")
    return column


def require_rows(table: Table, column: Column, is_bad: NDArray[np.bool_], remedy: str) -> None:
    """Refuse the first row that is marked, by the number that a spreadsheet gives it."""
    if len(rows := np.flatnonzero(is_bad)):
        row = int(rows[0])
        raise LessonError(
            f'{table.source}, row {table.row_numbers[table.rows[row]]}, column "{column.name}" '
            f"is {column[row].text}. {remedy}"
        )
