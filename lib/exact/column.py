"""A column of exact numbers. Its arithmetic is remembered, and done only when it is needed."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Rational, Real
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lib.errors import LessonError
from lib.exact import integers
from lib.exact.cells import FLOAT_DIGITS, Cells, as_vector, operate
from lib.exact.formula import UFUNCS, Amount, Arithmetic, Formula, Label, Origin, as_floats, compute
from lib.exact.number import Number
from lib.exact.rounding import GRACE_PLACES, Scale, last_place
from lib.text import Name

# One cell of 17 decimals shouldn't pad every other cell with zeros.
_MOST_PADDING = 4
_SHOWN_CELLS = 10
_KEEP_SCALE = ("+", "-", "negative", "abs", "max", "min")


class _Verdicts(np.ndarray[Any, np.dtype[np.bool_]]):
    """True or False for each row: a plain array, but for its message when taken for one answer."""

    def __bool__(self) -> bool:
        if self.size == 1:
            return bool(self.item())
        raise LessonError(
            "Comparing a column gives an answer for each row, and Python wants just one here. "
            "Add .all() or .any(). For max(column, 0), write from lib import max, min first."
        )

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        return np.asarray(array)[()]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


class RowFormula(Formula):
    """An operation on each row. It keeps its result, for every renamed copy of its column."""

    @cached_property
    def cells(self) -> Cells:
        return operate(self.operation, *map(_cells, self.operands)).reduced()


@dataclass(frozen=True, eq=False, repr=False)
class Column(Arithmetic[object, NDArray[np.bool_]], Sequence[Number]):
    """One column of a table: a sequence of exact numbers, with a name.

    Add, subtract, multiply or divide it by a number, or by a column of the same length, or raise
    it to a power. A comparison gives True or False for each row. `np.array(column)` gives floats
    for plain numpy.

    >>> price = Column.of([0.2, 0.35, 0.25], name="Price")
    >>> price
    Price: [0.20, 0.35, 0.25]
    >>> price.total()
    0.80
    >>> price * 1000
    Price: [200, 350, 250]
    >>> price.take(price > 0.2)
    Price: [0.35, 0.25]
    """

    name: Name
    source: Cells | RowFormula
    rows: int
    usual: Scale | None = None
    """The places that it prints to, where they don't follow its own spread."""
    computed: bool = False
    """Whether its cells are results, which are rounded, and not data, which print in full."""
    label: Label | None = None
    is_headed: bool = True
    """Whether `name` is the header of these values, and not of those they were computed from."""
    origin: Origin | None = None

    @classmethod
    def of(cls, values: object, name: str = "") -> Column:
        """A column from a list, an array or a Series. A float means its shortest decimal form."""
        if isinstance(values, Column):
            if not name:
                return values
            given = values.as_given()
            return replace(given, name=Name(name), label=None, is_headed=True, origin=None)
        label = getattr(values, "name", None)
        name = name or (label if isinstance(label, str) else "")
        cells = Cells.read(as_vector(values), name)
        return cls(Name(name), cells, len(cells.units))

    @classmethod
    def from_units(cls, name: str, units: ArrayLike, denominator: int) -> Column:
        """The column of `units / denominator`."""
        cells = Cells.of(units, denominator).with_words()
        return cls(Name(name), cells, len(cells.units))

    @classmethod
    def apply(cls, operation: str, *operands: object) -> Column:
        """The result of an operation on each row."""
        parts = tuple(cls.of(part) if _is_many(part) else Number.of(part) for part in operands)
        first, *others = (part for part in parts if isinstance(part, Column))
        _require_same_length(first, *others)
        if operation == "ln" and len(rows := np.flatnonzero(first.units <= 0)):
            where = f"Value {rows[0] + 1}" + f' of "{first.name}"' * bool(first.name)
            raise LessonError(
                f"{where} is {first[int(rows[0])].text}, and only a number above zero has a "
                "logarithm. Leave that row out, or add a constant first, as in ln(x + 1)."
            )
        formula = RowFormula(operation, parts)
        result = cls(first.name, formula, len(first), computed=True, is_headed=False)
        if operation not in (*_KEEP_SCALE, "*") and result._factors is None:
            _ = result.cells  # so that a zero divisor, say, is reported at its own line
        return result

    @property
    def formula(self) -> Formula | None:
        """The operation that made it, if any."""
        return self.source if isinstance(self.source, Formula) else None

    @cached_property
    def cells(self) -> Cells:
        """The values, as whole numbers over one denominator."""
        return self.source if isinstance(self.source, Cells) else self.source.cells

    @property
    def units(self) -> NDArray[Any]:
        """Each value times `denominator`: int64 where they fit, otherwise Python ints."""
        return self.cells.units

    @property
    def denominator(self) -> int:
        """What the units are divided by."""
        return self.cells.denominator

    @cached_property
    def scale(self) -> Scale:
        """The usual places of a mean and of a sum of squares. They follow the column's spread."""
        if self.usual:
            return self.usual
        if self.formula and self.formula.operation in _KEEP_SCALE:
            return max(part.scale for part in self.formula.operands if isinstance(part, Column))
        low, high = (int(self.units.min()), int(self.units.max())) if len(self) else (0, 0)
        return Scale.of(Fraction(high - low or abs(high), self.denominator))

    def scaled(self, scale: Scale) -> Column:
        """The same values, printed as results on another column's scale."""
        return replace(self, usual=scale, computed=True)

    def called(self, name: str) -> Column:
        """The same column under another name."""
        return replace(self, name=Name(name), is_headed=True)

    def coming_from(self, origin: Origin) -> Column:
        """The same values, which a working can tell from others by where they come from."""
        return replace(self, origin=origin)

    def has_values_of(self, other: Column) -> bool:
        """Whether the two are equal in every row."""
        if len(self) != len(other):
            return False
        return self.source is other.source or not operate("-", self.cells, other.cells).units.any()

    def as_given(self) -> Column:
        """The same values, with no memory of how they were computed."""
        return replace(self, source=self.cells, usual=self.scale) if self.formula else self

    def take(self, rows: ArrayLike | slice) -> Column:
        """The cells at these positions, which print as they do in the whole column."""
        units = self.units[rows if isinstance(rows, slice) else as_positions(rows, len(self))]
        units.flags.writeable = False
        cells = self.cells._replace(units=units)
        return Column(
            self.name, cells, len(units), self.scale, self.computed, self.label, self.is_headed
        )

    def min(self) -> Number:
        """The lowest value."""
        return self._cell(self._filled().min())

    def max(self) -> Number:
        """The highest value."""
        return self._cell(self._filled().max())

    def total(self) -> Number:
        """The sum of the values."""
        formula = Formula("total", (self,))
        if self._factors:
            a, b = self._factors
            value, approximate = _sum_of_products(a, b)
            places = (a.scale.squares + b.scale.squares) // 2
            return Number(value, places, False, approximate, formula)
        value = Fraction(integers.total(self.units), self.denominator)
        fixed = self._places is not None
        places = self.scale.mean if self._places is None else self._places
        return Number(value, places, fixed, self.cells.approximate, formula)

    def to_numpy(self) -> NDArray[np.float64]:
        """The nearest floats."""
        return self.cells.floats()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.to_numpy(), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if ufunc.__name__ in UFUNCS and method == "__call__" and not options:
            return self.apply(UFUNCS[ufunc.__name__], *inputs)
        return getattr(ufunc, method)(*as_floats(inputs), **options)

    def __round__(self, places: int = 0) -> Column:
        formula = RowFormula("round", (self, Number.of(operator.index(places))))
        return Column(self.name, formula, len(self), is_headed=False)

    def _compare(self, op: Callable[[Any, Any], bool], other: object) -> NDArray[np.bool_]:
        right: Column | Number
        if _is_many(other):
            _require_same_length(self, right := Column.of(other))
        elif isinstance(other, Number | Rational) or _is_finite(other):
            right = Number.of(other)
        else:
            return np.full(len(self), op(Number.of(0), other), bool)
        gaps = operate("-", self.cells, _cells(right))
        found = np.array(op(gaps.units, 0), bool)
        if gaps.approximate:
            # Only a gap that is tiny beside the values can be noise. A Number knows when it is.
            size = integers.largest(self.units) * gaps.denominator // self.denominator
            tiny = (size + gaps.denominator) // 10**FLOAT_DIGITS
            for row in np.flatnonzero(abs(gaps.units) <= tiny).tolist():
                found[row] = op(self[row], right[row] if isinstance(right, Column) else right)
        return found.view(_Verdicts)

    __hash__ = object.__hash__

    def __len__(self) -> int:
        return self.rows

    @overload
    def __getitem__(self, row: int) -> Number: ...
    @overload
    def __getitem__(self, row: slice) -> Column: ...
    def __getitem__(self, row: int | slice) -> Number | Column:
        return self.take(row) if isinstance(row, slice) else self._cell(self.units[row])

    def __iter__(self) -> Iterator[Number]:
        yield from map(self._cell, self.units.tolist())

    def __repr__(self) -> str:
        cells = [str(cell) for cell in self[:_SHOWN_CELLS]] + ["…"] * (len(self) > _SHOWN_CELLS)
        return f"{self.name}: " * bool(self.name) + f"[{', '.join(cells)}]"

    @cached_property
    def _places(self) -> int | None:
        """The places at which every cell ends, if that is soon enough to print them all so."""
        end = None if self.cells.approximate else last_place(Fraction(1, self.denominator))
        room = GRACE_PLACES if self.computed else _MOST_PADDING
        return end if end is not None and end <= self.scale.mean + room else None

    @property
    def _factors(self) -> tuple[Column, Column] | None:
        match self.formula:
            case ("*", (Column() as a, Column() as b)):
                return a, b
            case ("**", (Column() as a, Number(exact=2))):
                return a, a
        return None

    def _cell(self, unit: Any) -> Number:
        value, approximate = Fraction(int(unit), self.denominator), self.cells.approximate
        if self._places is not None:
            return Number(value, self._places, fixed=True)
        if self.computed or approximate or last_place(value) is None:
            return Number(value, self.scale.mean, False, approximate)
        return Number.of(value)

    def _filled(self) -> NDArray[Any]:
        if not len(self):
            raise LessonError("The column has no values. Give it at least one.")
        return self.units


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


def _is_many(value: object) -> bool:
    return np.iterable(value) and not isinstance(value, str)


def _is_finite(value: object) -> bool:
    return isinstance(value, Real | Decimal) and math.isfinite(value)


def _require_same_length(first: Column, *others: Column) -> None:
    for other in others:
        if len(other) != len(first):
            raise LessonError(
                f"One column has {len(first)} values and the other has {len(other)}. "
                "Give one value for each row."
            )


def _cells(value: Column | Number) -> Cells:
    if isinstance(value, Column):
        return value.cells
    return Cells.of([value.exact.numerator], value.exact.denominator, value.approximate)


def _sum_of_products(a: Column, b: Column) -> Amount:
    """Σab, multiplied out, so that Σ(y − ȳ)² needs only sums over y's own small integers."""
    products, rights = [], _terms(b)
    for left, x in rights if a is b else _terms(a):
        for right, y in rights:
            used = [cells for cells in (x, y) if cells]
            whole = integers.dot(*(cells.units for cells in used)) if used else len(a)
            top = left.exact.numerator * right.exact.numerator * whole
            bottom = left.exact.denominator * right.exact.denominator
            bottom *= math.prod(cells.denominator for cells in used)
            approximate = left.approximate or right.approximate or any(c.approximate for c in used)
            products.append(Amount(Fraction(top, bottom), approximate))
    return compute("+", products)


def _terms(value: Column | Number) -> list[tuple[Amount, Cells | None]]:
    """The value as a sum of multiples of columns, and of constants."""
    if isinstance(value, Number):
        return [(Amount(value.exact, value.approximate), None)]
    match value.formula:
        case ("+", (a, b)):
            return [*_terms(a), *_terms(b)]
        case ("-", (a, b)):
            return [*_terms(a), *((compute("negative", [k]), cells) for k, cells in _terms(b))]
        case ("*", (Number() as factor, a) | (a, Number() as factor)):
            return [(compute("*", [factor, k]), cells) for k, cells in _terms(a)]
    return [(Amount(Fraction(1)), value.cells)]
