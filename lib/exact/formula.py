"""What a number or a column remembers: the operation that made it, and what it is called."""

from __future__ import annotations

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from typing import Any, Generic, NamedTuple, NoReturn, Self, TypeVar

from lib.errors import LessonError
from lib.exact.rounding import magnitude, round_to

CARRIED_DIGITS = 60
"""A root or a logarithm that never ends is carried this far."""
# The last of those digits are noise. A value that is short but for them, as √2 × √2 is, is short.
_TRUSTED_DIGITS, _SHORT_DIGITS = 50, 25
_MOST_POWER_BITS = 100_000
_MOST_EXPONENT = 900
_HIGHEST_ROOT = 1000
_POINT = 450  # binary places, enough for all the digits of a logarithm near zero
_DECIMAL = Context(prec=CARRIED_DIGITS)
_TRUSTED, _SHORT = (Context(n + 1, ROUND_HALF_UP) for n in (_TRUSTED_DIGITS, _SHORT_DIGITS))
EXTREMES = ("max", "min")
"""The operations whose result is one of their operands."""
UFUNCS = {"sqrt": "sqrt", "maximum": "max", "minimum": "min"}
"""numpy's names for operations that keep their working."""

Operand = TypeVar("Operand")
Verdict = TypeVar("Verdict")


class Formula(NamedTuple):
    """An operation, such as "+" or "sqrt", and the numbers or columns that it was done to."""

    operation: str
    operands: tuple[Any, ...]


class Label(NamedTuple):
    """What `named` gives a number or a column."""

    tex: str
    why: object = ""
    about: object = None


class Origin(NamedTuple):
    """Where a column's values come from: a group of rows, say, or a model."""

    about: object
    """Words, or a result that has a title."""
    tex: str = ""
    """What a Σ over these rows has under it, such as L for a left node."""
    whole: Any = None
    """The column that they were taken from, whose symbol they keep under that Σ."""


class Topic(NamedTuple):
    """What some steps are about: the title that they stand under, and its colour."""

    title: object
    colour: str = "model"


class Equations(NamedTuple):
    """Pairs of equal numbers, to be written with the `unknowns` in them left as symbols."""

    sides: tuple[tuple[Any, Any], ...]
    unknowns: tuple[Any, ...]
    why: object
    about: object


class Amount(NamedTuple):
    """A value, and whether it holds a root or a logarithm that had to be cut short."""

    exact: Fraction
    approximate: bool = False


class Arithmetic(ABC, Generic[Operand, Verdict]):
    """Python's operators, each of which hands its work to `apply` or to `_compare`."""

    @classmethod
    @abstractmethod
    def apply(cls, operation: str, *operands: object) -> Self:
        """The result of an operation, which remembers it."""

    @abstractmethod
    def _compare(self, op: Callable[[Any, Any], bool], other: Any) -> Verdict: ...

    def __eq__(self, other: object) -> Verdict:  # type: ignore[override]
        return self._compare(operator.eq, other)

    def __ne__(self, other: object) -> Verdict:  # type: ignore[override]
        return self._compare(operator.ne, other)

    def __lt__(self, other: object) -> Verdict:
        return self._compare(operator.lt, other)

    def __le__(self, other: object) -> Verdict:
        return self._compare(operator.le, other)

    def __gt__(self, other: object) -> Verdict:
        return self._compare(operator.gt, other)

    def __ge__(self, other: object) -> Verdict:
        return self._compare(operator.ge, other)

    def __add__(self, other: Operand) -> Self:
        return self.apply("+", self, other)

    def __radd__(self, other: Operand) -> Self:
        # Python's `sum` starts from a zero that is no part of the formula.
        return self if type(other) is int and not other else self.apply("+", other, self)

    def __sub__(self, other: Operand) -> Self:
        return self.apply("-", self, other)

    def __rsub__(self, other: Operand) -> Self:
        return self.apply("-", other, self)

    def __mul__(self, other: Operand) -> Self:
        return self.apply("*", self, other)

    def __rmul__(self, other: Operand) -> Self:
        return self.apply("*", other, self)

    def __truediv__(self, other: Operand) -> Self:
        return self.apply("/", self, other)

    def __rtruediv__(self, other: Operand) -> Self:
        return self.apply("/", other, self)

    def __floordiv__(self, other: Operand) -> Self:
        return self.apply("floor", self / other)

    def __rfloordiv__(self, other: Operand) -> Self:
        return self.apply("floor", other / self)

    def __mod__(self, other: Operand) -> Self:
        whole = self // other
        return whole.apply("-", self, whole.apply("*", other, whole))

    def __rmod__(self, other: Operand) -> Self:
        return other - self.apply("*", self, other // self)

    def __pow__(self, power: Operand) -> Self:
        is_root = isinstance(power, float | Fraction) and power * 2 == 1
        return self.apply("sqrt", self) if is_root else self.apply("**", self, _as_typed(power))

    def __rpow__(self, base: Operand) -> Self:
        return self.apply("**", base, self)

    def __pos__(self) -> Self:
        return self

    def __neg__(self) -> Self:
        return self.apply("negative", self)

    def __abs__(self) -> Self:
        return self.apply("abs", self)

    def __xor__(self, power: object) -> NoReturn:
        raise LessonError("In Python a power is written with **, as in e**2, and not with ^.")

    __rxor__ = __xor__

    def __array_function__(self, function: Any, _: object, given: Any, options: Any) -> Any:
        return function(*as_floats(given), **{k: as_floats(v) for k, v in options.items()})


def _as_typed(power: object) -> object:
    """Python turns the 1/3 of x ** (1/3) into a float before we see it."""
    if isinstance(power, float) and math.isfinite(power):
        short = Fraction(power).limit_denominator(_HIGHEST_ROOT)
        return short if float(short) == power else power
    return power


def as_floats(value: Any) -> Any:
    """The same arguments for numpy, with floats in place of numbers and columns."""
    if type(value) in (list, tuple):
        return type(value)(map(as_floats, value))
    if isinstance(value, Arithmetic):
        return value.to_numpy() if hasattr(value, "to_numpy") else float(value)  # type: ignore[arg-type]
    return value


def compute(operation: str, operands: Sequence[Any]) -> Amount:
    """Do an operation to values that each have `.exact` and `.approximate`."""
    values = [operand.exact for operand in operands]
    if operation in EXTREMES:
        result = Fraction(_OPERATIONS[operation](*values))
        return Amount(result, all(x.approximate for x in operands if x.exact == result))
    found, approximate = evaluate(operation, values, any(each.approximate for each in operands))
    return Amount(Fraction(found) if isinstance(found, Decimal) else found, approximate)


def evaluate(
    operation: str, values: Sequence[Fraction], approximate: bool
) -> tuple[Fraction | Decimal, bool]:
    """The result, and whether it is approximate. A Decimal is one that was cut short."""
    try:
        result = _OPERATIONS[operation](*values)
    except ZeroDivisionError:
        raise LessonError("This divides by zero, so it has no value.") from None
    if isinstance(result, Decimal):
        trusted = _TRUSTED.plus(result)
        return trusted if trusted == _SHORT.plus(result) else result, True
    if not approximate or operation in ("round", "floor"):
        return result, False
    first = magnitude(max(map(abs, values)) if operation in ("+", "-") else result)
    short = round_to(result, _TRUSTED_DIGITS - first)
    return short if short == round_to(result, _SHORT_DIGITS - first) else result, True


def carried(value: Fraction) -> Decimal:
    """The value to as many digits as a root has."""
    return _DECIMAL.divide(value.numerator, value.denominator)


def _sqrt(value: Fraction) -> Fraction | Decimal:
    top, bottom = value.as_integer_ratio()
    if top < 0:
        raise LessonError("A negative number has no square root.")
    if (low := math.isqrt(bottom)) ** 2 == bottom and (high := math.isqrt(top)) ** 2 == top:
        return Fraction(high, low)
    return _DECIMAL.sqrt(carried(value))


def _ln(value: Fraction) -> Fraction | Decimal:
    top, bottom = value.as_integer_ratio()
    if top <= 0:
        raise LessonError("Only a number above zero has a logarithm.")
    if top == bottom:
        return Fraction()
    binary = _binary()
    units = int(binary.ldexp(binary.ln(binary.fdiv(top, bottom)), _POINT))
    return _DECIMAL.divide(units, 1 << _POINT)


@cache
def _binary() -> Any:
    """mpmath's logarithm takes a third of the time of Decimal's, but it is slow to import."""
    import mpmath

    context = mpmath.mp.clone()
    context.dps = CARRIED_DIGITS + 5
    return context


def _exp(value: Fraction) -> Fraction | Decimal:
    if abs(value) > _MOST_EXPONENT:
        raise LessonError("This power is too large or too small to work with.")
    return _DECIMAL.exp(carried(value)) if value else Fraction(1)


def _power(base: Fraction, power: Fraction) -> Fraction | Decimal:
    if abs(power) * max(map(int.bit_length, base.as_integer_ratio())) > _MOST_POWER_BITS:
        raise LessonError("This power is too large or too small to work with.")
    if power.denominator == 1 or base in (0, 1):
        return base**power.numerator
    if base < 0:
        raise LessonError("A negative number can be raised only to a whole power.")
    return _DECIMAL.power(carried(base), carried(power))


_OPERATIONS: dict[str, Callable[..., Fraction | Decimal]] = {
    "+": lambda first, *rest: sum(rest, first),
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": _power,
    "negative": operator.neg,
    "abs": abs,
    "max": max,
    "min": min,
    "round": lambda value, places: round_to(value, int(places)),
    "floor": lambda value: Fraction(math.floor(value)),
    "sqrt": _sqrt,
    "ln": _ln,
    "exp": _exp,
}
