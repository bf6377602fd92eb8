"""A column of exact numbers, held as whole units over one denominator."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lib.errors import LessonError
from lib.exact.number import Number, Scale, exact, last_place
from lib.text import Name

# No two decimals of this many digits share a float.
FLOAT_DIGITS = 15
# One cell of 17 decimals shouldn't pad every other cell with zeros.
_MOST_PADDING = 4
_SHOWN_CELLS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Column(Sequence[Number]):
    """One column of a table: a sequence of exact numbers, with a name.

    Add, subtract, multiply or divide it by a number, or by a column of the same length.
    `np.array(column)` gives floats for plain numpy.

    >>> price = Column.of([0.2, 0.35, 0.25], name="Price")
    >>> price
    Price: [0.20, 0.35, 0.25]
    >>> price.total()
    0.8
    >>> price * 1000
    Price: [200, 350, 250]
    """

    name: Name
    units: NDArray[Any]
    """Each value times `denominator`: int64 where they fit, otherwise Python ints."""
    denominator: int
    scale: Scale

    def __post_init__(self) -> None:
        self.units.flags.writeable = False

    @classmethod
    def of(cls, values: object, name: str = "") -> Column:
        """A column from a list, an array or a Series. A float means its shortest decimal form."""
        if isinstance(values, Column):
            return replace(values, name=Name(name)) if name else values
        label = getattr(values, "name", None)
        name = name or (label if isinstance(label, str) else "")
        return cls.from_units(name, *_as_units(as_vector(values), name))

    @classmethod
    def from_units(cls, name: str, units: ArrayLike, denominator: int) -> Column:
        """The column of `units / denominator`, with the usual places for its spread."""
        whole = _narrow(units)
        low, high = (int(whole.min()), int(whole.max())) if len(whole) else (0, 0)
        spread = Fraction(high - low or abs(high), denominator)
        return cls(Name(name), whole, denominator, Scale.of(spread))

    def take(self, rows: ArrayLike | slice) -> Column:
        """The cells at these positions, which print as they do in the whole column."""
        return replace(self, units=self.units[as_positions(rows, len(self))])

    def min(self) -> Number:
        """The lowest value."""
        return self._cell(self._filled().min())

    def max(self) -> Number:
        """The highest value."""
        return self._cell(self._filled().max())

    def total(self) -> Number:
        """The sum of the values."""
        value = Fraction(sum(self.units.tolist()), self.denominator)
        return Number(value, self.scale.mean if self._places is None else self._places)

    def to_numpy(self) -> NDArray[np.float64]:
        """The nearest floats."""
        if max(_reach(self.units), self.denominator) <= 10**FLOAT_DIGITS:
            return self.units.astype(np.float64) / self.denominator
        return np.array([unit / self.denominator for unit in self.units.tolist()], np.float64)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.to_numpy(), dtype)

    def __len__(self) -> int:
        return len(self.units)

    @overload
    def __getitem__(self, row: int) -> Number: ...
    @overload
    def __getitem__(self, row: slice) -> Column: ...
    def __getitem__(self, row: int | slice) -> Number | Column:
        return self.take(row) if isinstance(row, slice) else self._cell(self.units[row])

    def __iter__(self) -> Iterator[Number]:
        return map(self._cell, self.units.tolist())

    def __repr__(self) -> str:
        cells = [str(cell) for cell in self[:_SHOWN_CELLS]] + ["…"] * (len(self) > _SHOWN_CELLS)
        return f"{self.name}: " * bool(self.name) + f"[{', '.join(cells)}]"

    def __add__(self, other: object) -> Column:
        units, denominator = self._operand(other)
        common = math.lcm(self.denominator, denominator)
        own = self.units.astype(object) * (common // self.denominator)
        return Column.from_units(self.name, own + units * (common // denominator), common)

    def __neg__(self) -> Column:
        return replace(self, units=_narrow(-self.units.astype(object)))

    def __sub__(self, other: object) -> Column:
        return -(-self + other)

    def __rsub__(self, other: object) -> Column:
        return -self + other

    def __mul__(self, other: object) -> Column:
        units, denominator = self._operand(other)
        product, denominator = self.units.astype(object) * units, self.denominator * denominator
        shared = math.gcd(denominator, *product)
        return Column.from_units(self.name, product // shared, denominator // shared)

    def __truediv__(self, other: object) -> Column:
        if isinstance(other, Iterable):
            return self * [1 / divisor for divisor in Column.of(other)]
        return self * (1 / Number.of(other))

    def __pow__(self, power: int) -> Column:
        return Column.of([cell**power for cell in self], self.name)

    __radd__ = __add__
    __rmul__ = __mul__

    @cached_property
    def _places(self) -> int | None:
        return last_place(Fraction(1, self.denominator))

    def _cell(self, unit: Any) -> Number:
        value = Fraction(int(unit), self.denominator)
        if self._places is None:
            return Number(value, self.scale.mean)
        if self._places > self.scale.mean + _MOST_PADDING:
            return Number.of(value)
        return Number(value, self._places, fixed=True)

    def _filled(self) -> NDArray[Any]:
        if not len(self):
            raise LessonError("The column has no values. Give it at least one.")
        return self.units

    def _operand(self, other: object) -> tuple[Any, int]:
        """The units and the denominator of a number, or of a column as long as this one."""
        if isinstance(other, str) or not isinstance(other, Iterable):
            return exact(other).as_integer_ratio()
        that = Column.of(other)
        if len(that) != len(self):
            raise LessonError(
                f"One column has {len(self)} values and the other has {len(that)}. "
                "Give one value for each row."
            )
        return that.units.astype(object), that.denominator


def as_vector(values: object) -> NDArray[Any]:
    """The values as a flat array, with none of them converted."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise LessonError(f"{values!r:.40} is not a list of values. Give one, such as [1, 3, 5].")
    if np.ma.isMaskedArray(values):
        values = np.ma.asarray(values).tolist()
    if hasattr(values, "__array__"):
        vector = np.asarray(values)
    else:
        vector = np.array(list(values), dtype=object)
    if vector.ndim == 2 and vector.shape[1] == 1:
        return vector[:, 0]
    if vector.ndim != 1:
        raise LessonError(f"These values have the shape {vector.shape}. Give a single column.")
    return vector


def as_positions(rows: ArrayLike | slice, length: int) -> NDArray[np.intp]:
    """Row positions from a slice, a list of positions, or a True or False for each row."""
    if isinstance(rows, slice):
        return np.arange(*rows.indices(length))
    chosen = np.asarray(rows)
    if chosen.dtype == bool and chosen.shape == (length,):
        return np.flatnonzero(chosen)
    if chosen.ndim != 1 or (chosen.size and chosen.dtype.kind not in "iu"):
        raise LessonError("Give the rows as a list of positions, such as [0, 2, 5].")
    if chosen.size and not -length <= chosen.min() <= chosen.max() < length:
        raise LessonError(f"There are {length} rows. Give positions from 0 to {length - 1}.")
    return chosen.astype(np.intp, copy=False)


def _as_units(vector: NDArray[Any], name: str) -> tuple[ArrayLike, int]:
    if vector.dtype.kind in "biu":
        return vector, 1
    if vector.dtype == np.float64 and (short := _short_decimals(vector)):
        return short
    values = []
    for position, value in enumerate(vector, start=1):
        try:
            values.append(exact(int(value) if isinstance(value, np.bool_) else value))
        except LessonError as error:
            where = f"Value {position}" + f' of "{name}"' * bool(name)
            raise LessonError(f"{where}: {error}") from None
    denominator = math.lcm(*{value.denominator for value in values})
    return [value.numerator * (denominator // value.denominator) for value in values], denominator


def _short_decimals(floats: NDArray[np.float64]) -> tuple[ArrayLike, int] | None:
    """The floats as units, found all at once, if their shortest forms are short enough."""
    for places in range(FLOAT_DIGITS + 1):
        units = np.rint(floats * 10.0**places)
        if not (np.abs(units) < 10.0**FLOAT_DIGITS).all():
            break
        if (units / 10.0**places == floats).all():
            return units.astype(np.int64), 10**places
    return None


def _narrow(units: ArrayLike) -> NDArray[Any]:
    whole = units if isinstance(units, np.ndarray) else np.array(units, dtype=object)
    return whole.astype(np.int64 if _reach(whole) <= np.iinfo(np.int64).max else object)


def _reach(units: NDArray[Any]) -> int:
    return max(-int(units.min()), int(units.max())) if len(units) else 0
