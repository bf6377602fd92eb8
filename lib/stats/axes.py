"""What a tree can split on: a column of numbers, or one level of a text column against the rest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lib.data import Column, Table
from lib.data.levels import Levels, levels_of
from lib.errors import LessonError
from lib.exact import integers
from lib.exact.integers import Integers, Rows
from lib.exact.number import Number
from lib.stats import arguments
from lib.stats.arguments import Names
from lib.text import Name

MAX_AXES = 200
"""A tree takes no more features than this, where each level of a text column counts as one."""


class Axis(NamedTuple):
    """Values to put a threshold among. For a level they are 1 in its rows, and 0 in the others."""

    column: Column
    text: Levels | None = None
    level: int = 0

    def between(self, row: int, next_row: int) -> Number | Name:
        """What a rule names to part two rows: the level, or the midpoint of their values."""
        if self.text:
            return self.text.levels[self.level]
        both = int(self.column.units[row]) + int(self.column.units[next_row])
        middle = Number.of(Fraction(both, 2 * self.column.denominator))
        if self.column.cells.approximate:
            return replace(middle, places=self.column.scale.mean, approximate=True)
        return middle

    def take(self, rows: Rows) -> Axis:
        """The axis for some of its rows. It still knows every level."""
        text = self.text and self.text._replace(codes=self.text.codes[rows])
        return Axis(self.column.take(rows), text, self.level)

    def is_redundant(self, rows: Rows) -> bool:
        """Whether these rows have just two levels, so that the earlier one makes the same split."""
        present = np.unique(self.text.codes[rows]).tolist() if self.text else []
        return present[1:] == [self.level]


def axes_of(table: Table, x: Names, target: Column) -> tuple[Axis, ...]:
    """The axes of the columns `x`, in the order that settles ties."""
    axes: list[Axis] = []
    for name in arguments.feature_names(table, x, target):
        if text := levels_of(table, name):
            for level in range(len(text.levels)):
                axes.append(Axis(Column.from_units(name, text.codes == level, 1), text, level))
        else:
            axes.append(Axis(table[name]))
        if len(axes) > MAX_AXES:
            raise LessonError(
                f"A tree takes at most {MAX_AXES} features, and each level of a text column "
                "counts as one. Name fewer columns in x."
            )
    return tuple(axes)


def names_of(axes: Iterable[Axis]) -> tuple[Name, ...]:
    """The columns that the axes come from, each once."""
    return tuple(dict.fromkeys(axis.column.name for axis in axes))


def feature_indices(axes: Sequence[Axis]) -> Rows:
    """For each axis, the place of its column among the features."""
    return np.asarray(np.cumsum([not axis.level for axis in axes]) - 1)


def half_units(axes: Sequence[Axis], table: Table, used: Iterable[int]) -> Integers:
    """For each axis that is used, a table's values in halves of the axis's unit, rounded up.

    A value is above the midpoint of two rows just if this is above the sum of their units.
    """
    found: list[Integers] = [np.zeros(len(table), np.int64)] * len(axes)
    codes: dict[Name, Rows] = {}
    for index in used:
        column, text, level = axes[index]
        if text:
            if text.name not in codes:
                codes[text.name] = text.codes_in(table)
            found[index] = 2 * (codes[text.name] == level)
        else:
            new = table[column.name]
            top, bottom = Fraction(2 * column.denominator, new.denominator).as_integer_ratio()
            found[index] = -integers.quotients(-integers.times(new.units, top), bottom)
    return np.stack(found)
