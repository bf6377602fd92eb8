"""What a lesson may pass to the statistics, and what it is told when it passes something else."""

import numbers
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.number import Number
from lib.exact.rounding import last_place
from lib.text import Name

Tabular = Any
"""A Table, a DataFrame, or a dict of columns."""
Names = str | Iterable[str]


def as_table(table: Tabular) -> Table:
    """The argument as a Table with at least one row."""
    found = Table.of(table)
    if not len(found):
        raise LessonError("The table has no rows, so there is nothing to work with. Add some.")
    return found


def column(table: Table, name: object, argument: str) -> Column:
    """The one column that an argument names."""
    return table[header(table, name, argument)]


def header(table: Table, name: object, argument: str) -> Name:
    """The header that an argument names, as the table spells it."""
    if not isinstance(name, str):
        raise LessonError(
            f'{argument} takes the name of one column, in quotes: {argument}="{table.names[0]}".'
        )
    return table.header(name)


def feature_names(table: Table, x: Names, y: Column | Name) -> tuple[Name, ...]:
    """The headers of the columns to predict from, each once, in the order given."""
    if isinstance(x, set | frozenset):
        raise LessonError("The order of the columns in x settles ties. Use square brackets.")
    given = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    names = tuple(dict.fromkeys(header(table, name, "x") for name in given))
    if not names:
        raise LessonError("x is an empty list. Name at least one column to predict from.")
    if (target := y.name if isinstance(y, Column) else y) in names:
        raise LessonError(
            f'"{target}" is the column to be predicted, so it can\'t also be a feature. '
            "Take it out of x."
        )
    return names


def one_row(cells: Mapping[str, object], features: Iterable[str]) -> Table:
    """A new row as a table, with a value for each feature."""
    table = Table.of({name: [value] for name, value in cells.items()}) if cells else ()
    if absent := [name for name in features if name not in table]:
        raise LessonError(
            f'The new row needs a value for "{absent[0]}". Give one for each of: '
            f'{", ".join(features)}. A dict takes any name, as in {{"{absent[0]}": 3}}.'
        )
    return Table.of(table)


def new_row(row: Any, values: Mapping[str, object], features: Sequence[str]) -> Table:
    """The row that `at` was given: a dict, a pandas row, a table of one row, or a lone value."""
    if isinstance(row, Table) or getattr(row, "ndim", 0) == 2:
        if len(rows := Table.of(row)) != 1:
            raise LessonError(f"Give one row, not {len(rows)}. For a whole table, use .predict.")
        return Table.of(rows, **{name: [value] for name, value in values.items()})
    if row is not None and not hasattr(row, "items"):
        if isinstance(row, Iterable) and not isinstance(row, str):
            raise LessonError(f'Give one row, with its values named, as in {{"{features[0]}": 3}}.')
        row = {features[0]: row}
    return one_row({**({} if row is None else dict(row)), **values}, features)


def whole(value: object, argument: str, least: int) -> int:
    """A count, depth or seed."""
    if isinstance(value, Number) and value.exact.denominator == 1:
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise LessonError(f"{argument} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def given(value: object) -> Number:
    """A threshold or other chosen value. If its decimals end, it prints in full."""
    number = Number.of(value)
    ends = last_place(number.exact) is not None and not number.approximate
    return Number.of(number.exact) if ends else number
