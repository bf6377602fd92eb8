"""One column as it was given: its numbers, and the cells that hold none."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from lib.data.numerals import MISSING, quoted
from lib.errors import LessonError
from lib.exact.cells import as_vector
from lib.exact.column import Column
from lib.exact.number import exact
from lib.text import Name

Mask = NDArray[np.bool_]
Texts = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Field:
    """A column whose faults wait until a lesson asks for it."""

    numbers: Column
    """Where a cell holds no number, this has a stand-in that is never handed out."""
    readable: Mask
    missing: Mask
    texts: Texts | None
    """The cells as written, or None where they were given as numbers."""
    fault: Callable[[str], str]
    """Why a cell's text is not a number, and what to do."""

    @classmethod
    def of(cls, name: str, values: object) -> Field:
        """A field from Python values, among which may be text, None and NaN."""
        cells = values if isinstance(values, Column) else as_vector(values)
        if not isinstance(cells, Column) and _holds_times(cells):
            return cls._of_mixed(
                name, np.array([cell if cell is None else str(cell) for cell in cells], object)
            )
        try:
            numbers = Column.of(cells, name)
        except LessonError:
            return cls._of_mixed(name, np.asarray(cells))
        everywhere = np.ones(len(numbers), bool)
        return cls(numbers, everywhere, ~everywhere, None, _not_a_number)

    @classmethod
    def _of_mixed(cls, name: str, cells: NDArray[Any]) -> Field:
        texts = ["" if cell is None else str(cell).strip() for cell in cells]
        readable = np.array([_is_number(cell) for cell in cells], bool)
        missing = np.array([text.casefold() in MISSING for text in texts], bool)
        numbers = spread_out(Column.of(cells[readable], name), readable)
        return cls(numbers, readable, missing, np.array(texts, StringDType()), _not_a_number)

    @property
    def name(self) -> Name:
        """The column's header."""
        return self.numbers.name

    def take(self, rows: NDArray[np.intp]) -> Field:
        """The cells at these positions."""
        texts = None if self.texts is None else self.texts[rows]
        numbers = self.numbers.take(rows)
        return Field(numbers, self.readable[rows], self.missing[rows], texts, self.fault)

    def text(self, rows: NDArray[np.intp]) -> list[str]:
        """The cells at these positions, as text."""
        if self.texts is None:
            return [number.text for number in self.numbers.take(rows)]
        return list(self.texts[rows].tolist())


def spread_out(numbers: Column, readable: Mask) -> Column:
    """The numbers put back in their own rows, with zeros between them."""
    units = np.zeros(len(readable), numbers.units.dtype)
    units[readable] = numbers.units
    return replace(
        numbers, source=numbers.cells._replace(units=units), rows=len(units), usual=numbers.scale
    )


def _holds_times(cells: NDArray[Any]) -> bool:
    """numpy counts a duration as a whole number, of whichever unit it happens to be kept in."""
    kinds = set(map(type, cells)) if cells.dtype == object else {cells.dtype.type}
    return bool(kinds & {np.timedelta64, np.datetime64})


def _is_number(value: object) -> bool:
    try:
        exact(int(value) if isinstance(value, bool | np.bool_) else value)
    except LessonError:
        return False
    return True


def _not_a_number(text: str) -> str:
    return f"{quoted(text)} is not a number. Give one such as 0.35, or a time in years or days."
