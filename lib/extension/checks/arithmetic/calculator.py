"""Work out one numeric side, as a student would key it in."""

import math
from collections.abc import Callable, Sequence
from decimal import Context, Decimal, InvalidOperation, Overflow, Underflow
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lib.extension.checks.arithmetic.tokens import Kind, Token

# Roots and logarithms carry spare digits, so that those which are compared are all right.
_CARRIED = Context(130, Emin=-9999, Emax=9999, traps=[InvalidOperation, Overflow, Underflow])
_COMPARED = Context(100)
_FUNCTIONS = {"√": _CARRIED.sqrt, "ln": _CARRIED.ln, "exp": _CARRIED.exp}
_MAX_POWER_BITS = 100_000
_MAX_FACTORIAL = 10_000
_END = Token(Kind.STOP, "", 0)
_fraction = lru_cache(maxsize=4096)(Fraction)


class UnreadableError(Exception):
    """The side is numeric but can't be worked out. The message says why."""


class Value(NamedTuple):
    """What a side comes to."""

    amount: Fraction
    places: int | None
    """The printed places, if the side is one number."""


def evaluate(side: Sequence[Token]) -> Value:
    """The value of a side that holds no symbols."""
    calculator = _Calculator(side)
    try:
        amount = calculator.sum()
    except ZeroDivisionError:
        raise UnreadableError("it divides by zero") from None
    except (Overflow, Underflow):
        raise UnreadableError("its power is too large") from None
    except ArithmeticError:
        raise UnreadableError("a root, power or logarithm in it has no value") from None
    except ValueError:
        raise UnreadableError("a number in it has too many digits") from None
    calculator.expect(Kind.STOP)
    if calculator.cut_short:
        amount = _simplest(Fraction(decimal(amount, _COMPARED)))
    return Value(amount, places(side))


def decimal(amount: Fraction, digits: Context = _CARRIED) -> Decimal:
    """The amount, to so many significant digits."""
    return digits.divide(amount.numerator, amount.denominator)


def places(side: Sequence[Token]) -> int | None:
    """The printed places of a side that is one number."""
    match [token.text for token in side if token.text not in "−+()"]:
        case [number]:
            shift = 0
        case [number, "%"]:
            shift = 2
        case [number, "×", "10", "^", power] if power.isdigit():
            is_small = "^−" in "".join(token.text for token in side if token.text != "(")
            shift = int(power) if is_small else -int(power)
        case _:
            return None
    mantissa, _, exponent = number.partition("e")
    return len(mantissa.partition(".")[2]) + shift - int(exponent or 0)


def _simplest(amount: Fraction) -> Fraction:
    """The short fraction that has all the compared digits of this one, as ⅓ has of √(1/9)."""
    short = amount.limit_denominator(10**30)
    return short if decimal(short, _COMPARED) == decimal(amount, _COMPARED) else amount


def _count(value: Fraction) -> int:
    if value.denominator != 1 or not 0 <= value <= _MAX_FACTORIAL:
        raise UnreadableError(f"a factorial needs a whole number from 0 to {_MAX_FACTORIAL}")
    return value.numerator


class _Calculator:
    """Recursive descent, with the usual order of operations."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.rest = iter(tokens)
        self.next = next(self.rest, _END)
        self.cut_short = False

    def take(self) -> Token:
        token, self.next = self.next, next(self.rest, _END)
        return token

    def expect(self, kind: Kind) -> Token:
        if self.next.kind is not kind:
            found = self.next.text
            raise UnreadableError(
                f'"{found}" is not understood there' if found else "it breaks off"
            )
        return self.take()

    def sum(self) -> Fraction:
        value = self.product()
        while self.next.text in ("+", "−"):
            value = value + self.product() if self.take().text == "+" else value - self.product()
        return value

    def product(self) -> Fraction:
        value = self.signed()
        while True:
            if self.next.text in ("×", "/"):
                value = value * self.signed() if self.take().text == "×" else value / self.signed()
            elif self.next.kind in (Kind.OPEN, Kind.FUNCTION, Kind.CONSTANT):
                value *= self.power()
            else:
                return value

    def signed(self) -> Fraction:
        if self.next.text in ("+", "−"):
            return self.signed() if self.take().text == "+" else -self.signed()
        return self.power()

    def power(self) -> Fraction:
        value = self.atom()
        if self.next.text == "!":
            self.take()
            value = Fraction(math.factorial(_count(value)))
            if self.next.kind is Kind.NUMBER:
                return value * self.power()
        if self.next.text == "^":
            self.take()
            power = self.signed()
            bits = max(value.numerator.bit_length(), value.denominator.bit_length())
            if power.denominator == 1 and bits * abs(power) <= _MAX_POWER_BITS:
                value **= power.numerator
            else:
                value = self.carried(_CARRIED.power, value, power)
        if self.next.text == "%":
            self.take()
            value /= 100
        return value

    def atom(self) -> Fraction:
        if self.next.kind is Kind.OPEN:
            self.take()
            value = self.sum()
            self.expect(Kind.CLOSE)
            return value
        if self.next.kind is Kind.FUNCTION:
            return self.function(self.take().text)
        if self.next.kind is Kind.CONSTANT:
            text = self.take().text
            return self.carried(_CARRIED.exp, Fraction(1)) if text == "e" else Fraction(text)
        return _fraction(self.expect(Kind.NUMBER).text)

    def function(self, name: str) -> Fraction:
        """ln 2³ is the logarithm of a cube, and ln(2)³ the cube of a logarithm."""
        if name in ("max", "min", "C", "root"):
            return self.of_several(name)
        value = self.atom() if self.next.kind is Kind.OPEN else self.signed()
        if name == "abs":
            return abs(value)
        if name == "floor":
            near = Fraction(decimal(value, _COMPARED)) if self.cut_short else value
            return Fraction(math.floor(near))
        if name in _FUNCTIONS:
            return self.carried(_FUNCTIONS[name], value)
        if not (base := name.removeprefix("log")):
            raise UnreadableError("log has no base")
        return _simplest(self.carried(_CARRIED.ln, value) / Fraction(_CARRIED.ln(int(base))))

    def of_several(self, name: str) -> Fraction:
        self.expect(Kind.OPEN)
        values = [self.sum()]
        while self.next.text == ",":
            self.take()
            values.append(self.sum())
        self.expect(Kind.CLOSE)
        match name, values:
            case "C", [n, k]:
                return Fraction(math.comb(_count(n), _count(k)))
            case "root", [degree, value]:
                sign = -1 if value < 0 and degree % 2 == 1 else 1
                return sign * self.carried(_CARRIED.power, sign * value, 1 / degree)
            case "max" | "min", [_, _, *_]:
                return max(values) if name == "max" else min(values)
        raise UnreadableError(f"{name} has the wrong number of values")

    def carried(self, function: Callable[..., Decimal], *operands: Fraction) -> Fraction:
        self.cut_short = True
        return _simplest(Fraction(function(*map(decimal, operands))))
