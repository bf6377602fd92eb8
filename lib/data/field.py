"""One column as it was given: its numbers, and the cells that hold none."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from lib.data.kinds import Kind, kind_of
from lib.data.numerals import MISSING, quoted, tidied
from lib.errors import LessonError
from lib.exact.cells import as_vector
from lib.exact.column import Column
from lib.exact.number import exact
from lib.text import Name

Mask = NDArray[np.bool_]
Texts = NDArray[Any]


class Level(NamedTuple):
    """One of a column's different values."""

    name: Name
    number: Fraction | None
    """Its value if it is a number, so that 2 and 2.0 are one level."""

    @classmethod
    def of(cls, value: object) -> Level:
        """The level that some text or a number names."""
        return cls(Name(tidied(str(value))), _number(value))


def places_of(levels: Sequence[Level], among: Sequence[Level]) -> list[int | None]:
    """Where each level stands among some others, if it does: by its name, or else by its value."""
    names = {level.name: place for place, level in enumerate(among)}
    numbers = {level.number: place for place, level in enumerate(among) if level.number is not None}
    return [
        names.get(name, None if number is None else numbers.get(number)) for name, number in levels
    ]


@dataclass(frozen=True, eq=False)
class Field:
    """A column. A bad cell is reported only when a lesson asks for the column."""

    numbers: Column
    """Where a cell holds no number, this has a stand-in that is never handed out."""
    readable: Mask
    missing: Mask
    texts: Texts | None
    """The cells as written, or None where they were given as numbers."""
    fault: Callable[[str], str]
    """Why a cell's text is not a number, and what to do."""
    order: tuple[Level, ...] | None = None
    """If it was declared as levels, those that come first. Any others follow in sorted order."""
    whole: Field | None = None
    """The field that these cells were taken from."""

    @classmethod
    def of(cls, name: str, values: Any) -> Field:
        """A field from Python values, among which may be text, None and NaN."""
        categories = getattr(getattr(values, "dtype", None), "categories", None)
        if categories is not None:
            # pandas gives a missing value the code −1, which picks the None.
            each = cls._of_mixed(name, np.fromiter([*categories, None], object))
            codes = np.asarray(getattr(values, "cat", values).codes, np.intp)
            return each.declared(tuple(map(Level.of, categories))).take(codes % len(each.missing))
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
        keys = list(zip(map(type, cells), texts, strict=True))
        examples = dict(zip(keys, cells, strict=True))
        numeric = {key for key, cell in examples.items() if _number(cell) is not None}
        readable = np.array([key in numeric for key in keys], bool)
        missing = np.array([text.casefold() in MISSING for text in texts], bool)
        numbers = spread_out(Column.of(cells[readable], name), readable)
        return cls(numbers, readable, missing, np.array(texts, StringDType()), _not_a_number)

    @property
    def name(self) -> Name:
        """The column's header."""
        return self.numbers.name

    @cached_property
    def kind(self) -> Kind:
        """What it holds. The whole column decides, so that every fold and resample agrees."""
        if self.order is not None:
            return Kind.LEVELS
        if self.whole:
            return self.whole.kind
        if not len(unread := np.flatnonzero(~self.readable & ~self.missing)):
            return Kind.NUMBERS
        units = self.numbers.units[self.readable]
        return kind_of(self.text(unread), len(units), bool((units != units[:1]).any()))

    @cached_property
    def levels(self) -> tuple[tuple[Level, ...], NDArray[np.intp]]:
        """Its different values in order, and each cell's place among them: −1 if it is missing."""
        numbers = np.flatnonzero(self.readable)
        words = np.flatnonzero(~self.readable & ~self.missing)
        units, first, places = np.unique(
            self.numbers.units[numbers], return_index=True, return_inverse=True
        )
        found = [
            Level(Name(text), Fraction(unit, self.numbers.denominator))
            for unit, text in zip(units.tolist(), self.text(numbers[first]), strict=True)
        ]
        cells = self.text(words)
        names = {cell: tidied(cell) for cell in set(cells)}
        texts = sorted(set(names.values()), key=lambda text: (text.casefold(), text))
        place_of = {text: place for place, text in enumerate(texts, start=len(found))}
        found += [Level(Name(text), None) for text in texts]
        codes = np.full(len(self.missing), -1, np.intp)
        codes[numbers], codes[words] = places, [place_of[names[cell]] for cell in cells]
        if not self.order:
            return tuple(found), codes
        ranks = places_of(found, self.order)
        ranked = np.argsort([len(self.order) if r is None else r for r in ranks], kind="stable")
        return tuple(found[i] for i in ranked), np.append(np.argsort(ranked), -1)[codes]

    def declared(self, order: tuple[Level, ...]) -> Field:
        """The field as levels. A mark such as NA is no longer missing if the order names it."""
        missing = self.missing.copy()
        for level in order:
            if level.name and level.name.casefold() in MISSING:
                missing &= self.texts != str(level.name)
        return replace(self, order=order, missing=missing)

    def take(self, rows: NDArray[np.intp]) -> Field:
        """The cells at these positions."""
        texts = None if self.texts is None else self.texts[rows]
        numbers = self.numbers.take(rows)
        readable, missing, whole = self.readable[rows], self.missing[rows], self.whole or self
        return Field(numbers, readable, missing, texts, self.fault, self.order, whole)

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


def _number(value: object) -> Fraction | None:
    with contextlib.suppress(LessonError):
        return exact(int(value) if isinstance(value, bool | np.bool_) else value)
    return None


def _not_a_number(text: str) -> str:
    return (
        f"{quoted(text)} is not a number. Give a plain one such as 1500 or 0.35, with no unit. "
        "For a date or a time, count the years or days since the first."
    )
