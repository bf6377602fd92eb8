"""Printed arithmetic, and the choice of digits that lets a calculator reproduce it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from lib.exact.number import MINUS, Number, digits, last_place, lettered, round_to

MAX_EXTRA_DIGITS = 4
# A stacked fraction can't wrap, so one with more characters than this is written with a slash.
_WIDEST_STACK = 22


def lengthened(number: Number, extra: int) -> Number:
    """The number with up to `extra` more digits than usual, if it has them."""
    usual, end = number.shown_places, last_place(number.exact)
    return number.rounded(usual + extra if end is None else max(usual, min(usual + extra, end)))


@dataclass(frozen=True)
class Printed:
    """A piece of arithmetic as it stands on the page, with the exact value of what is written."""

    value: Fraction
    tex: str
    plain: str
    needs_brackets: bool = False

    @classmethod
    def decimal(cls, value: Fraction, places: int) -> Printed:
        """The value rounded to `places`."""
        text, shown = digits(value, places), round_to(value, places)
        front, _, power = text.partition("e")
        tex = rf"{{{front} \times 10^{{{power}}}}}" if power else front
        return cls(shown, tex, lettered(text), needs_brackets=shown < 0)

    @classmethod
    def in_full(cls, value: Fraction) -> Printed:
        """The value with nothing lost: all its decimals, or a fraction if they never end."""
        end = last_place(value)
        if end is not None:
            return cls.decimal(value, end)
        size = cls.decimal(Fraction(abs(value.numerator)), 0).over(
            cls.decimal(Fraction(value.denominator), 0)
        )
        if value > 0:
            return replace(size, needs_brackets=True)
        return cls(value, "-" + size.tex, MINUS + size.plain, needs_brackets=True)

    @classmethod
    def of(cls, number: Number, extra: int = 0) -> Printed:
        """The number at its usual places, or lengthened."""
        return cls.decimal(number.exact, lengthened(number, extra).shown_places)

    def bracketed(self) -> Printed:
        """In brackets."""
        opening, closing = (r"\left(", r"\right)") if "frac" in self.tex else "()"
        return Printed(self.value, f"{opening}{self.tex}{closing}", f"({self.plain})")

    def operand(self) -> Printed:
        """Fit to follow an operator: a negative value, a sum or a fraction gets brackets."""
        return self.bracketed() if self.needs_brackets else self

    def unit(self) -> Printed:
        """Fit to divide by, or to square: a product gets brackets too."""
        return self.bracketed() if "×" in self.plain else self.operand()

    def minus(self, other: Printed) -> Printed:
        """self − other."""
        left, right = self.operand(), other.operand()
        return Printed(
            self.value - other.value,
            f"{left.tex} - {right.tex}",
            f"{left.plain} {MINUS} {right.plain}",
            needs_brackets=True,
        )

    def times(self, other: Printed) -> Printed:
        """self × other."""
        left, right = self.operand(), other.operand()
        return Printed(
            self.value * other.value,
            rf"{left.tex} \times {right.tex}",
            f"{left.plain} × {right.plain}",
        )

    def over(self, other: Printed) -> Printed:
        """self / other."""
        top, bottom = self.operand(), other.unit()
        stacks = max(len(self.plain), len(other.plain)) <= _WIDEST_STACK
        tex = rf"\frac{{{self.tex}}}{{{other.tex}}}" if stacks else f"{top.tex} / {bottom.tex}"
        return Printed(self.value / other.value, tex, f"{top.plain} / {bottom.plain}")

    def squared(self) -> Printed:
        """self²."""
        base = self.unit()
        return Printed(self.value**2, f"{base.tex}^2", f"{base.plain}²")


def added(terms: Sequence[Printed]) -> Printed:
    """The terms with plus signs between. Braces keep a line from breaking inside a term."""
    if len(terms) == 1:
        return terms[0]
    operands = [term.operand() for term in terms]
    return Printed(
        sum((term.value for term in terms), Fraction()),
        " + ".join(f"{{{term.tex}}}" for term in operands),
        " + ".join(term.plain for term in operands),
        needs_brackets=True,
    )


@dataclass(frozen=True)
class Chain:
    """One step: the operands put into a formula, any lines between, and the result."""

    result: Number
    sides: tuple[Printed, ...]
    notes: tuple[str, ...]
    extra: int | None
    """How many more digits than usual the operands needed; None if they needed fractions."""

    def links(self) -> Iterator[tuple[str, Printed]]:
        """Each side with the sign before it. The first sign ties the side to the true value."""
        yield _sign(self.result.exact, self.sides[0].value), self.sides[0]
        for left, right in pairwise(self.sides):
            yield _sign(left.value, right.value), right

    @property
    def plain(self) -> str:
        """The step as one line of text, such as `1 − 13 / 20 = 0.35`."""
        rest = (f" {sign} {side.plain}" for sign, side in list(self.links())[1:])
        return self.sides[0].plain + "".join(rest)


Writer = Callable[[Number], Printed]
"""Writes an operand with the digits under trial."""


def settle(result: Number, lines: Callable[[Writer], Sequence[Printed]]) -> Chain:
    """Write a step with the fewest digits from which a calculator reaches the printed result.

    `lines` lays the step out; its lines are all equal in value. Operands start at their usual
    places and gain one digit at a time. Fractions come last, and they always work.
    """
    # An exact 1 prints with no places, yet 0.6 would be a poor way to reach it.
    places = max(result.shown_places, result.places or 0)
    answer = Printed.of(result)
    for extra in range(MAX_EXTRA_DIGITS + 1):
        trial = _Trial(extra)
        try:
            sides = lines(trial.write)
        except ZeroDivisionError:  # a divisor was rounded to zero
            continue
        if round_to(sides[0].value, places) == round_to(result.exact, places):
            break
    else:
        trial = _Trial(None)
        sides = lines(trial.write)
    return Chain(result, _without_repeats([*sides, answer]), trial.notes(), trial.extra)


class _Trial:
    """One choice of extra digits (None for fractions), and the operands that it changed."""

    def __init__(self, extra: int | None) -> None:
        self.extra = extra
        self.changed: dict[str, str] = {}

    def write(self, number: Number) -> Printed:
        usual = Printed.of(number)
        if usual.value == number.exact or self.extra == 0:
            return usual
        if self.extra is None:
            printed = Printed.in_full(number.exact)
        else:
            printed = Printed.of(number, self.extra)
        self.changed[printed.plain] = usual.plain
        return printed

    def notes(self) -> tuple[str, ...]:
        if not self.changed:
            return ()
        why = "so that a calculator gets the last digit right."
        if len(self.changed) == 1:
            [(longer, usual)] = self.changed.items()
            return (f"Here {usual} is written as {longer}, {why}",)
        how = "are written exactly" if self.extra is None else "carry more digits"
        return (f"Rounded values {how} here, {why}",)


def _sign(left: Fraction, right: Fraction) -> str:
    return "=" if left == right else "≈"


def _without_repeats(sides: Sequence[Printed]) -> tuple[Printed, ...]:
    kept = [a for a, b in pairwise(sides) if a.plain != b.plain]
    return (*kept, sides[-1])
