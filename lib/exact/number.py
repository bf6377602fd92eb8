"""An exact value that knows how it prints."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from lib.errors import LessonError
from lib.text import Markup

MINUS = "\N{MINUS SIGN}"
RATIO_PLACES = 3
MAX_EXPONENT = 400
# A value that ends this soon after its usual places prints in full: 0.29125, not 0.291.
_GRACE_PLACES = 2
_FEWEST_DIGITS = 2
_DEFAULT_DIGITS = 4
# With this spread, a sum of squares has more digits than a calculator, and takes a power of ten.
_LARGE = 10**4
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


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


def round_to(value: Fraction, places: int) -> Fraction:
    """Round half away from zero, as people do by hand."""
    return Fraction(_units(value, places), 10 ** max(places, 0))


def digits(value: Fraction, places: int) -> str:
    """The value rounded to `places` and written out, as in 0.267 or 6.899e10. Never -0.000."""
    units = _units(value, places)
    text = str(abs(units)).rjust(places + 1, "0")
    if places > 0:
        text = f"{text[:-places]}.{text[-places:]}"
    elif places < 0 and units:
        text = f"{text[0]}.{text[1:places]}".rstrip(".") + f"e{len(text) - 1}"
    return f"-{text}" if units < 0 else text


def lettered(written: str) -> str:
    """`digits` as a book prints them: −0.267 or 6.899×10¹⁰."""
    front, _, power = written.replace("-", MINUS).partition("e")
    return f"{front}×10{power.translate(_RAISED)}" if power else front


def _units(value: Fraction, places: int) -> int:
    """The rounded value without its decimal point. Integers are much quicker than Fractions."""
    coarse: int = 10 ** max(-places, 0)
    top: int = abs(value.numerator) * 10 ** max(places, 0)
    bottom = value.denominator * coarse
    whole = (2 * top + bottom) // (2 * bottom) * coarse
    return whole if value.numerator >= 0 else -whole


def last_place(value: Fraction) -> int | None:
    """The decimal place at which the value ends, or None if it goes on for ever."""
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1
    rest >>= twos
    fives = 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None


def magnitude(value: Fraction) -> int:
    """The power of ten of the first digit: 2 for 350, -1 for 0.35, and 0 for zero."""
    if not value:
        return 0
    top, bottom = abs(value.numerator), value.denominator
    guess = math.floor(math.log10(top) - math.log10(bottom))
    near = (guess + 1, guess, guess - 1)
    return next(p for p in near if top * 10 ** max(-p, 0) >= bottom * 10 ** max(p, 0))


class Scale(NamedTuple):
    """The usual places for results about one column. They follow the column's spread."""

    mean: int
    squares: int

    @classmethod
    def of(cls, spread: Fraction) -> Scale:
        """Means show the spread to three digits; sums of squares keep pace with them."""
        places = 1 - magnitude(spread)
        squares = 2 * places + 1
        return cls(max(0, places + 1), squares if spread >= _LARGE else max(0, squares))


class Origin(NamedTuple):
    """The record and the field that a number came from, so that `working` can derive it."""

    record: object
    field: str


@dataclass(frozen=True, eq=False, repr=False)
class Number:
    """An exact result. It compares and calculates exactly, and prints right in prose and math.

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
    origin: Origin | None = None

    @classmethod
    def of(cls, value: object) -> Number:
        """A value that someone gave. If its decimals end, it prints in full."""
        if isinstance(value, Number):
            return value
        rational = exact(value)
        return cls(rational, last_place(rational))

    @cached_property
    def shown_places(self) -> int:
        """The decimal place at which the printed form ends. It is -7 for 6.899e10."""
        if self.fixed and self.places is not None:
            return self.places
        first = magnitude(self.exact)
        usual = max(_DEFAULT_DIGITS - 1 - first, 0) if self.places is None else self.places
        usual = max(usual, _FEWEST_DIGITS - 1 - first)
        end = last_place(self.exact)
        if usual < 0 and abs(self.exact) < _LARGE:
            usual = 0
        elif usual < 0 and end == 0:
            end = len(str(abs(self.exact)).rstrip("0")) - 1 - first
        return end if end is not None and end <= usual + _GRACE_PLACES else usual

    @property
    def shown(self) -> Fraction:
        """The value of the printed form."""
        return round_to(self.exact, self.shown_places)

    @property
    def text(self) -> str:
        """The printed form with a true minus sign, which suits prose, math and figures."""
        return lettered(str(self))

    @property
    def equals(self) -> Markup:
        """`= 0.35` or `≈ 0.040`, whichever is true, to follow a symbol in prose or math."""
        return Markup(f"{'=' if self.shown == self.exact else '≈'} {self.text}")

    def rounded(self, places: int) -> Number:
        """The same exact value, printed to `places` places."""
        return replace(self, places=places, fixed=True)

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return digits(self.exact, self.shown_places)

    def __format__(self, spec: str) -> str:
        if spec.endswith("f") and "." in spec:
            places = int(spec[spec.index(".") + 1 : -1])
            return format(Decimal(digits(self.exact, places)), spec)
        return (
            format(float(self), spec)
            if spec[-1:].isalpha() or "%" in spec
            else format(str(self), spec)
        )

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

    def __neg__(self) -> Number:
        return Number(-self.exact, self.places, self.fixed)

    def __abs__(self) -> Number:
        return Number(abs(self.exact), self.places, self.fixed)

    def __pow__(self, power: int) -> Number:
        if exact(power).denominator != 1:
            raise LessonError("Only whole powers are exact. For a root, use float(x) ** 0.5.")
        return self._product(operator.pow, power)

    def _sum(self, op: Callable[[Fraction, Fraction], Fraction], other: Any) -> Number:
        if not _is_scalar(other):
            return NotImplemented  # type: ignore[no-any-return]
        that = Number.of(other)
        known = [n.places for n in (self, that) if n.places is not None]
        return Number(op(self.exact, that.exact), max(known) if len(known) == 2 else None)

    def _product(self, op: Callable[[Fraction, Fraction], Any], other: Any) -> Number:
        if not _is_scalar(other):
            return NotImplemented  # type: ignore[no-any-return]
        try:
            return Number(op(self.exact, exact(other)))
        except ZeroDivisionError:
            raise LessonError("This divides by zero, so it has no value.") from None

    def _compare(self, op: Callable[[Any, Any], bool], other: Any) -> bool:
        if not _is_scalar(other):
            return NotImplemented  # type: ignore[no-any-return]
        if isinstance(other, float) and not math.isfinite(other):
            return op(0, other)
        return op(self.exact, exact(other))

    def __add__(self, other: object) -> Number:
        return self._sum(operator.add, other)

    def __sub__(self, other: object) -> Number:
        return self._sum(operator.sub, other)

    def __rsub__(self, other: object) -> Number:
        return self._sum(lambda a, b: b - a, other)

    def __mul__(self, other: object) -> Number:
        return self._product(operator.mul, other)

    def __truediv__(self, other: object) -> Number:
        return self._product(operator.truediv, other)

    def __rtruediv__(self, other: object) -> Number:
        return self._product(lambda a, b: b / a, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return self._compare(operator.eq, other)

    def __lt__(self, other: object) -> bool:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> bool:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> bool:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> bool:
        return self._compare(operator.ge, other)


class Count(int):
    """A number of rows, leaves or splits: an `int` that has `.exact` like any other result."""

    __slots__ = ()

    @property
    def exact(self) -> Fraction:
        """The count as a `Fraction`."""
        return Fraction(int(self))


def _is_scalar(value: object) -> bool:
    return isinstance(value, Number | numbers.Real | Decimal)
