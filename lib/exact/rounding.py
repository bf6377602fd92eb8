"""Round a fraction as people do by hand, and write out its digits."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

MINUS = "\N{MINUS SIGN}"
RATIO_PLACES = 3
GRACE_PLACES = 2
"""A value that ends this soon after its usual places prints in full: 0.29125, not 0.291."""
LARGE = 10**4
"""With this spread, a sum of squares outgrows a calculator's display, and takes a power of ten."""
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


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
    return f"{front}×10{power.translate(RAISED)}" if power else front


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
        return cls(max(0, places + 1), squares if spread >= LARGE else max(0, squares))
