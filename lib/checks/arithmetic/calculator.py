"""Work out one numeric side exactly, as a student would key it in."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from lib.checks.arithmetic.tokens import Kind, Token

_ROOT_SCALE = 10**100
_MAX_POWER_BITS = 100_000
_END = Token(Kind.STOP, "", 0)


class UnreadableError(Exception):
    """The side is numeric but can't be worked out. The message says why."""


class Value(NamedTuple):
    """What a side comes to."""

    amount: Fraction
    exact: bool
    """False if a root never ends, and was cut short."""
    places: int | None
    """The printed places, if the side is one number."""


def evaluate(side: Sequence[Token]) -> Value:
    """The value of a side that holds no symbols."""
    calculator = _Calculator(side)
    try:
        amount = calculator.sum()
    except ZeroDivisionError:
        raise UnreadableError("it divides by zero") from None
    calculator.expect(Kind.STOP)
    return Value(amount, calculator.exact, _places(side))


def rounded(amount: Fraction, places: int) -> Fraction:
    """Round half away from zero."""
    scale = Fraction(10) ** places
    size = (2 * abs(amount) * scale + 1) // 2 / scale
    return -size if amount < 0 else size


def _places(side: Sequence[Token]) -> int | None:
    match [token.text for token in side if token.text not in "−+()"]:
        case [number]:
            shift = 0
        case [number, "%"]:
            shift = 2
        case [number, "×", "10", "^", _]:
            power = next(i for i, token in enumerate(side) if token.text == "^")
            shift = -int(evaluate(side[power + 1 :]).amount)
        case _:
            return None
    mantissa, _, exponent = number.partition("e")
    return len(mantissa.partition(".")[2]) + shift - int(exponent or 0)


_fraction = lru_cache(maxsize=4096)(Fraction)


class _Calculator:
    """Recursive descent, with the usual order of operations."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.rest = iter(tokens)
        self.next = next(self.rest, _END)
        self.exact = True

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
            elif self.next.kind in (Kind.OPEN, Kind.ROOT):
                value *= self.power()
            else:
                return value

    def signed(self) -> Fraction:
        if self.next.text in ("+", "−"):
            return self.signed() if self.take().text == "+" else -self.signed()
        return self.power()

    def power(self) -> Fraction:
        value = self.atom()
        if self.next.text == "^":
            self.take()
            power = self.signed()
            if power.denominator != 1:
                raise UnreadableError("its power is not a whole number")
            bits = max(value.numerator.bit_length(), value.denominator.bit_length())
            if bits * abs(power) > _MAX_POWER_BITS:
                raise UnreadableError("its power is too large")
            value **= power.numerator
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
        if self.next.kind is Kind.ROOT:
            self.take()
            return self.root(self.atom())
        return _fraction(self.expect(Kind.NUMBER).text)

    def root(self, square: Fraction) -> Fraction:
        if square < 0:
            raise UnreadableError("it takes the root of a negative number")
        top = math.isqrt(square.numerator * square.denominator * _ROOT_SCALE**2)
        root = Fraction(top, square.denominator * _ROOT_SCALE)
        self.exact &= root * root == square
        return root
