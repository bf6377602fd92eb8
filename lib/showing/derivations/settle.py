"""The choice of digits that lets a calculator reproduce a step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from lib.errors import LessonError
from lib.exact.number import Number
from lib.exact.rounding import CALCULATOR_DIGITS, keyable_places, round_to
from lib.showing.derivations.precision import Digits, Precision, Way
from lib.showing.derivations.printer import Printed

MOST_EXTRA = 40
"""Past a calculator's digits, a root has no fraction to fall back on, and gains this many."""
# The operands of a longer formula keep pace with one another.
_MOST_TO_TRIM = 6

Laid = TypeVar("Laid")


@dataclass(frozen=True)
class Chain:
    """A formula in symbols, then its sides in numbers, of which the last is the result."""

    formula: str
    sides: tuple[Printed, ...]
    from_rounded: bool = False
    """Whether the first side holds rounded operands, and so is only near the formula."""

    @classmethod
    def of(cls, formula: str, sides: Sequence[Printed], result: Number) -> Chain:
        """The sides and then the result, with no side said twice."""
        every = [*sides, Printed.decimal(result.exact, result.shown_places)]
        kept = [a for a, b in pairwise(every) if a.plain != b.plain]
        is_true = every[0].value == (result.exact, result.approximate)
        return cls(formula, (*kept, every[-1]), not is_true)

    def links(self) -> Iterator[tuple[str, Printed]]:
        """Each side with the sign before it."""
        yield "≈" if self.from_rounded else "=", self.sides[0]
        for left, right in pairwise(self.sides):
            yield "=" if left.value == right.value else "≈", right

    @property
    def plain(self) -> str:
        """The numbers as one line of text, such as `1 − 13 / 20 = 0.35`."""
        return " ".join(f"{sign} {side.plain}" for sign, side in self.links())[2:]


def reaches(side: Printed, result: Number) -> bool:
    """Whether a calculator, given this side, arrives at the printed result."""
    assert side.value
    places = {result.shown_places}
    if result.usual_places > result.shown_places:
        # An exact 1 prints with no places, yet 0.6 would be a poor way to reach it.
        places.add(keyable_places(result.exact, result.usual_places))
    return all(round_to(side.value.exact, p) == round_to(result.exact, p) for p in places)


def attempt(lay_out: Callable[[Digits], Laid | None], digits: Digits) -> Laid | None:
    """The step with these digits, if they reach its result."""
    with suppress(LessonError):  # a divisor, say, was rounded to zero
        return lay_out(digits)
    return None


def settle(
    precision: Precision, lay_out: Callable[[Digits], Laid | None], evenly: bool = False
) -> tuple[Laid, Digits]:
    """Lay a step out with the fewest digits that work. `lay_out` gives None for any that don't.

    Operands gain one digit at a time. Unless they are to do so `evenly`, each then gives back
    what it can, since its own step would have to supply them.
    """
    for way, shift in _resorts():
        for extra in range(MOST_EXTRA * (way is Way.LONG_FRACTIONS), MOST_EXTRA + 1):
            digits = Digits(precision, extra, way, shift)
            if (laid := attempt(lay_out, digits)) is not None:
                if not evenly and 1 < len(digits.lengths) <= _MOST_TO_TRIM:
                    laid, digits = _trimmed(lay_out, laid, digits)
                digits.keep()
                return laid, digits
            if not digits.can_gain:
                break
    raise LessonError(
        "No number of digits lets a calculator reach this result, as it lies just where the "
        "rounding changes. Give it one more place: named(..., places=...)."
    )


def _resorts() -> Iterator[tuple[Way, int]]:
    """Fractions, or one more place, get past a tie. Fewer get past a loss of digits."""
    yield from ((Way.DECIMALS, 0), (Way.FRACTIONS, 0), (Way.DECIMALS, 1))
    yield from ((Way.DECIMALS, -lost) for lost in range(1, CALCULATOR_DIGITS - 1))
    yield from ((Way.LONG_DECIMALS, 0), (Way.LONG_FRACTIONS, 0))


def _trimmed(
    lay_out: Callable[[Digits], Laid | None], laid: Laid, digits: Digits
) -> tuple[Laid, Digits]:
    for operand in sorted(digits.lengths, key=digits.lengths.__getitem__, reverse=True):
        while operand in digits.lengths:
            fewer = {**digits.fewer, operand: digits.fewer.get(operand, digits.extra) - 1}
            trial = Digits(digits.precision, digits.extra, digits.way, digits.shift, fewer)
            if (shorter := attempt(lay_out, trial)) is None:
                break
            laid, digits = shorter, trial
    return laid, digits
