"""An exact value that remembers how it was computed, and knows how it prints."""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal, InvalidOperation, localcontext
from fractions import Fraction
from functools import cached_property
from typing import Any, Union

from lib.errors import LessonError
from lib.exact.formula import EXTREMES, UFUNCS, Arithmetic, Formula, Label, as_floats, compute
from lib.exact.rounding import (
    CALCULATOR_DIGITS,
    DEFAULT_DIGITS,
    FEWEST_DIGITS,
    GRACE_PLACES,
    LARGE,
    digits,
    last_place,
    lettered,
    magnitude,
    round_to,
)
from lib.text import Markup

MAX_EXPONENT = 400
_MOST_WHOLE_DIGITS = 15
_FORMAT = re.compile(r"(?P<layout>.*?)(?P<precision>\.\d+)?(?P<type>[deEfFgG%]?)", re.DOTALL)
# Cut short and not rounded, so that a format rounds only once.
_LONG = Context(prec=2 * MAX_EXPONENT, rounding=ROUND_DOWN)
# numpy does these with Python's own operators, so they stay exact.
_EXACT_UFUNCS = (
    *("add", "subtract", "multiply", "divide", "power", "square", "negative", "absolute"),
    *("positive", "floor_divide", "remainder"),
    *("equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "minimum", "maximum"),
)

Scalar = Union["Number", float, Fraction, Decimal]


def exact(value: object) -> Fraction:
    """The rational that a value stands for. A float means its shortest decimal form."""
    if isinstance(value, Number):
        return value.exact
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    try:
        decimal = Decimal(str(value))
    except InvalidOperation:
        raise LessonError(f"{value!r} is not a number. Give a number, such as 0.35.") from None
    if not decimal.is_finite():
        raise LessonError("A value is missing or infinite. Fill it in, or leave its row out.")
    if decimal and abs(decimal.adjusted()) > MAX_EXPONENT:
        raise LessonError(f"{value} is too large or too small to work with. Change its unit.")
    return Fraction(decimal)


@dataclass(frozen=True, eq=False, repr=False)
class Number(Arithmetic[Scalar, bool]):
    """An exact result. It compares and calculates exactly, and prints right in prose and math.

    It remembers the arithmetic that made it, so `working` can write that out.
    `.exact` is the value as a `Fraction`, and `float()` gives the nearest float.

    >>> third = Number(Fraction(1, 3), places=3)
    >>> third
    0.333
    >>> third * 3 == 1
    True
    >>> Number.of(2.675).rounded(2)
    2.68
    """

    exact: Fraction
    places: int | None = None
    fixed: bool = False
    """Print exactly `places` places, as for a table's 0.20."""
    approximate: bool = False
    """Whether it comes from a root or a logarithm that never ends, and is true to 50 digits."""
    formula: Formula | None = None
    label: Label | None = None

    @classmethod
    def of(cls, value: object) -> Number:
        """A value that someone gave. If its decimals end, it prints in full.

        A float with more digits than a calculator takes was computed, so it prints as a result.
        """
        if isinstance(value, Number):
            return value
        if isinstance(value, Count) and value.number is not None:
            return value.number
        rational = exact(value)
        end = last_place(rational)
        is_long = (
            isinstance(value, float) and end and end + magnitude(rational) >= CALCULATOR_DIGITS
        )
        return cls(rational, None if is_long else end)

    @classmethod
    def apply(cls, operation: str, *operands: object) -> Number:
        """The result of an operation. A sum keeps its terms' places, and a product four digits."""
        if not all(map(_is_scalar, operands)):
            return NotImplemented  # type: ignore[no-any-return]
        parts = tuple(map(cls.of, operands))
        value, approximate = compute(operation, parts)
        if operation in EXTREMES:
            chosen = next(part for part in parts if part.exact == value)
            return cls(value, chosen.places, chosen.fixed, approximate, Formula(operation, parts))
        known = [part.places for part in parts if part.places is not None]
        keeps = operation in ("+", "-", "negative", "abs") and len(known) == len(parts)
        fixed = keeps and len(parts) == 1 and parts[0].fixed
        places = max(known) if keeps else None
        return cls(value, places, fixed, approximate, Formula(operation, parts))

    @cached_property
    def usual_places(self) -> int:
        """Where the value is rounded if it doesn't end. It is -7 for 6.899e10."""
        if self.places is not None and (self.fixed or not self.exact):
            return self.places if self.fixed else max(self.places, 0)
        first = magnitude(self.exact)
        usual = max(DEFAULT_DIGITS - 1 - first, 0) if self.places is None else self.places
        usual = max(usual, FEWEST_DIGITS - 1 - first)
        if self.approximate and first >= _MOST_WHOLE_DIGITS:
            return DEFAULT_DIGITS - 1 - first
        if usual < 0 and abs(self.exact) < LARGE:
            return 0
        # An R² of 1.000 would be read as a perfect fit.
        while -1 <= first <= 0 and abs(round_to(self.exact, usual)) == 1 != abs(self.exact):
            usual += 1
        return usual

    @cached_property
    def shown_places(self) -> int:
        """The decimal place at which the printed form ends."""
        usual, end = self.usual_places, last_place(self.exact)
        if self.fixed or end is None or (self.approximate and usual < 0):
            return usual
        if usual < 0 and end == 0 and self.exact:
            end = len(str(abs(self.exact)).rstrip("0")) - 1 - magnitude(self.exact)
        return end if end <= usual + GRACE_PLACES or not self.exact else usual

    @property
    def shown(self) -> Fraction:
        """The value of the printed form."""
        return round_to(self.exact, self.shown_places)

    @property
    def is_rounded(self) -> bool:
        """Whether the printed form is only near the value."""
        return self.approximate or self.shown != self.exact

    @property
    def text(self) -> str:
        """The printed form with a true minus sign, which suits prose, math and figures."""
        return lettered(str(self))

    @property
    def equals(self) -> Markup:
        """`= 0.35` or `≈ 0.040`, whichever is true, to follow a symbol in prose or math."""
        return Markup(f"{'≈' if self.is_rounded else '='} {self.text}")

    def rounded(self, places: int) -> Number:
        """The same exact value, printed to `places` places."""
        return replace(self, places=places, fixed=True)

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        import numpy as np  # numpy is the caller

        operation = (UFUNCS | {"log": "ln", "exp": "exp"}).get(ufunc.__name__)
        if (
            operation
            and method == "__call__"
            and not any(isinstance(x, np.ndarray | list | tuple) for x in inputs)
        ):
            return self.apply(operation, *inputs)
        if ufunc.__name__ not in _EXACT_UFUNCS:
            return getattr(ufunc, method)(*as_floats(inputs), **options)
        boxed = (np.array(x, object) if isinstance(x, Number) else x for x in inputs)
        return getattr(ufunc, method)(*boxed, **options)

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return digits(self.exact, self.shown_places)

    def __format__(self, spec: str) -> str:
        layout, precision, kind = _FORMAT.fullmatch(spec).groups("")  # type: ignore[union-attr]
        if not precision and not kind:
            return format(Decimal(str(self)), f"{layout}f") if layout else str(self)
        precision, kind = (".0", "f") if kind == "d" else (precision or ".6", kind)
        value = _LONG.divide(self.exact.numerator, self.exact.denominator)
        with localcontext(_LONG, rounding=ROUND_HALF_UP):
            is_zero = not re.search("[1-9]", format(value, precision + kind))
            return format(abs(value) if is_zero else value, layout + precision + kind)

    def __float__(self) -> float:
        return float(self.exact)

    def __int__(self) -> int:
        return int(self.exact)

    def __bool__(self) -> bool:
        return bool(self.exact)

    def __hash__(self) -> int:
        return hash(self.exact)

    def __round__(self, places: int = 0) -> Number:
        return Number(round_to(self.exact, places), max(places, 0), fixed=True)

    def _compare(self, op: Callable[[Any, Any], bool], other: Any) -> bool:
        if not _is_scalar(other):
            return NotImplemented  # type: ignore[no-any-return]
        if isinstance(other, float) and not math.isfinite(other):
            return op(0, other)
        if self.approximate or getattr(other, "approximate", False):
            return op((self - other).exact, 0)
        return op(self.exact, exact(other))


def _remembered(operation: str, name: str) -> Callable[[Count, Any], Any]:
    """int's operator of this name, as a step that a formula can show."""

    def method(count: Count, other: Any) -> Any:
        if not isinstance(other, int) or (count.number is None and operation != "/"):
            return getattr(int, name)(count, other)
        result = Number.apply(operation, *((other, count) if "__r" in name else (count, other)))
        return result if operation == "/" else Count(int(result), result)

    return method


class Count(int):
    """A number of rows, leaves or splits: an `int` with `.exact`, which divides exactly."""

    number: Number | None
    """How a formula shows it: as n, say, or as n − 2."""

    def __new__(
        cls, value: int, shown_as: str | Number | None = None, about: object = None
    ) -> Count:
        count = super().__new__(cls, value)
        if isinstance(shown_as, str):
            shown_as = Number(Fraction(value), 0, label=Label(shown_as, about=about))
        count.number = shown_as
        return count

    @property
    def exact(self) -> Fraction:
        """The count as a `Fraction`."""
        return Fraction(int(self))

    __add__, __radd__ = _remembered("+", "__add__"), _remembered("+", "__radd__")
    __sub__, __rsub__ = _remembered("-", "__sub__"), _remembered("-", "__rsub__")
    __mul__, __rmul__ = _remembered("*", "__mul__"), _remembered("*", "__rmul__")
    __truediv__, __rtruediv__ = _remembered("/", "__truediv__"), _remembered("/", "__rtruediv__")


def _is_scalar(value: object) -> bool:
    return isinstance(value, Number | numbers.Real | Decimal)
