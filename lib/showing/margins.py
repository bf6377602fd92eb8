"""What a question accepts besides its answer. The page, the key and the quizzes all use this."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from lib.exact.carrying import FIGURES, WIDEST, Calculation
from lib.exact.number import Number
from lib.exact.rounding import magnitude, round_to

# Float error must neither open a margin nor decide a tie.
_DIGITS_OF_ERROR = 9


class Margin(NamedTuple):
    """The replies from `low` to `high` are right, and so are both of those."""

    low: Fraction
    high: Fraction
    carried: bool
    """Whether it allows for rounding on the way. If not, it is the author's tolerance."""
    stated: tuple[Fraction, Fraction]
    """Its ends as a key gives them."""

    @property
    def note(self) -> str:
        """The sentence that states it, as Markdown."""
        low, high = (Number.of(end).text for end in self.stated)
        why = ", to allow for rounding on the way" if self.carried else ""
        return f"[Answers from {low} to {high} are accepted{why}.]{{.note}}"


def margin_of(
    answer: Number, places: int, whole: bool, slips: Sequence[Number], tolerance: Fraction | None
) -> Margin | None:
    """The margin of an answer that is asked to these places, if it lets in any other reply."""
    value, unit = answer.exact, Fraction(10) ** -places
    key = round_to(value, places)
    if tolerance is None:
        # Where a whole number is asked for, a student may well type the 14.01 that they got.
        stated = max(FIGURES - magnitude(value), 1) if whole else places
        reach = max(abs(value) * WIDEST, unit / 2 if whole else unit)
        low, high = _carried(answer)
        low, high = max(low, value - reach), min(high, value + reach)
        low = min(low, round_to(low, places), round_to(low, stated))
        high = max(high, round_to(high, places), round_to(high, stated))
    else:
        stated = max(places, Number.of(tolerance).shown_places)
        low, high = min(value, key) - tolerance, max(value, key) + tolerance
    fine = stated + 1
    low, high = _down(low, fine), _up(high, fine)
    for slip in slips if low < high else ():
        # A mistake keeps the nearer half of the way, and whatever its own rounding gives.
        ends = [*_carried(slip), round_to(slip.exact, FIGURES - 1 - magnitude(slip.exact))]
        ends += [round_to(end, 1 if whole else places) for end in ends]
        halfway, step = (value + slip.exact) / 2, Fraction(10) ** -fine
        if max(ends) > value:
            high = min(high, _up(min(halfway, min(ends) - unit / 2), fine) - step)
        if min(ends) < value:
            low = max(low, _down(max(halfway, max(ends) + unit / 2), fine) + step)
    low, high = min(low, key), max(high, key)
    first, last = _up(low, stated), _down(high, stated)
    if first == last or (not whole and max(key - low, high - key) < unit / 2):
        return None
    return Margin(low, high, tolerance is None, (first, last))


def _carried(number: Number) -> tuple[Fraction, Fraction]:
    """The least and the most that the number comes to with rounding on the way."""
    try:
        errors = Calculation().bounds(number) if number.formula else (0.0, 0.0)
    except OverflowError:  # it is past the range of a float
        errors = 0.0, 0.0
    places = _DIGITS_OF_ERROR + max(number.usual_places, 0)
    low, high = (round_to(Fraction(e), places) if math.isfinite(e) else 0 for e in errors)
    return number.exact + low, number.exact + high


def _up(value: Fraction, places: int) -> Fraction:
    unit = Fraction(10) ** -places
    return math.ceil(value / unit) * unit


def _down(value: Fraction, places: int) -> Fraction:
    return -_up(-value, places)
