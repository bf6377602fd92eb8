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
CALCULATOR_DIGITS = 12
"""The most that a student can key in for one number."""
DEFAULT_DIGITS, FEWEST_DIGITS = 4, 2
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# A value as small as this may take a power of ten. 1.2×10⁻¹ would be no help to anyone.
_SMALL_MAGNITUDE = -4


def round_to(value: Fraction, places: int) -> Fraction:
    """Round half away from zero, as people do by hand."""
    return Fraction(_units(value, places), 10 ** max(places, 0))


def digits(value: Fraction, places: int) -> str:
    """The value rounded to `places` and written out, as in 0.267 or 6.899e10. Never -0.000.

    Where zeros would make it too long for a calculator, a power of ten stands for them.
    """
    units = _units(value, places)
    text = str(abs(units))
    if places == 0 and len(text) > CALCULATOR_DIGITS and units == value:
        zeros = len(text) - len(text.rstrip("0"))
        places = -zeros if len(text) - zeros <= CALCULATOR_DIGITS else 0
    power = len(text) - 1 - max(places, 0)
    if places < 0 or (places >= CALCULATOR_DIGITS and power <= _SMALL_MAGNITUDE):
        front = f"{text[0]}.{text[1 : power + places + 1]}".rstrip(".")
        text = f"{front}e{power}" if units else "0"
    elif places > 0:
        text = text.rjust(places + 1, "0")
        text = f"{text[:-places]}.{text[-places:]}"
    return f"-{text}" if units < 0 else text


def lettered(written: str) -> str:
    """`digits` as a book prints them: −0.267 or 6.899×10¹⁰."""
    front, _, power = written.partition("e")
    return front.replace("-", MINUS) + (f"×10{power.translate(RAISED)}" if power else "")


def ends_by(value: Fraction, places: int) -> bool:
    """Whether the value loses nothing by being rounded there."""
    if places < 0:
        return value.denominator == 1 and not value.numerator % 10**-places
    return not 10**places % value.denominator


def most_places(value: Fraction) -> int:
    """The last place at which a calculator still takes the value."""
    first = magnitude(value)
    rounded = str(abs(_units(value, CALCULATOR_DIGITS - 1 - first)))
    if len(rounded) > max(CALCULATOR_DIGITS, first + 1):  # 9.99… has gained a digit in front
        first += 1
    return CALCULATOR_DIGITS - 1 - (0 if _SMALL_MAGNITUDE < first < 0 else first)


def keyable_places(value: Fraction, places: int) -> int:
    """These places; or if a calculator can't take so many, as many as it can, less any padding."""
    if 0 <= places < CALCULATOR_DIGITS and abs(_units(value, places)) < 10**CALCULATOR_DIGITS:
        return places
    if places <= (most := most_places(value)):
        return places
    if not ends_by(value, most):
        return most
    end = last_place(value) or 0
    return end if most >= 0 else len(str(abs(value)).rstrip("0")) - 1 - magnitude(value)


def _units(value: Fraction, places: int) -> int:
    """The rounded value without its decimal point. Integers are much quicker than Fractions."""
    top, bottom = value.as_integer_ratio()
    fine, coarse = (10**places, 1) if places >= 0 else (1, 10**-places)
    whole: int = (2 * abs(top) * fine + bottom * coarse) // (2 * bottom * coarse) * coarse
    return whole if top >= 0 else -whole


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
    top, bottom = value.as_integer_ratio()
    if not (top := abs(top)):
        return 0
    # The logarithms are floats, so the guess may be one out.
    power = math.floor(math.log10(top) - math.log10(bottom)) + 1
    while top < bottom * 10**power if power >= 0 else top * 10**-power < bottom:
        power -= 1
    return power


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
