"""Judge each step that a student typed, at the digits that they typed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lib.exact.carrying import FIGURES, WIDEST
from lib.exact.rounding import magnitude
from lib.showing.workbench import shortcuts
from lib.showing.workbench.attempt import Attempt, Reach, Typed
from lib.showing.workbench.worked import Step

Reading = tuple[str, int]
"""What a text may mean: its digits, and how many of them are decimals."""
# From best to worst. web/src/workbench/verdict.ts has the words for each.
_VERDICTS = ("right", "rounded", "cut", "carried", "follows", "rough", "drifted", "close", "wrong")
# Past this, a calculator's own digits are in doubt.
_MOST_FIGURES = 10
_FEWEST_FIGURES = 2
_MOST_POWER = 300
# Where rounding may or may not explain a value, one this near gets the benefit of the doubt.
_NEAR = Fraction(1, 200)


def verdicts(steps: Sequence[Step], readings: Sequence[Sequence[Reading]]) -> list[str | None]:
    """A verdict for each step that has a reading. The student is credited with their best."""
    attempt = Attempt()
    for step in steps:
        attempt.add(step.value, [*shortcuts.of_sum(step.value), *step.shortcuts])
    found: list[str | None] = []
    for step, meanings in zip(steps, readings, strict=True):
        typed = dict.fromkeys(
            each for units, places in meanings for each in _typed(int(units), places)
        )
        judged = {each: _verdict(attempt, step, each) for each in typed}
        if not judged:
            found.append(None)
            continue
        best = min(judged, key=lambda t: (_VERDICTS.index(judged[t]), abs(step.value - t.value)))
        attempt.record(step.value, best, is_slip=judged[best] in ("close", "wrong"))
        found.append(judged[best])
    return found


def _typed(units: int, places: int) -> Iterator[Typed]:
    """The value at its last digit, and at any earlier one that it may end at, as 1200 may."""
    value = units / Fraction(10) ** places
    if abs(magnitude(value)) > _MOST_POWER:
        value, places = Fraction(10) ** _MOST_POWER, -_MOST_POWER
    figures = len(digits := str(abs(units)))
    zeros = figures - len(digits.rstrip("0")) if places == 0 else 0
    for fewest in (figures, FIGURES, _FEWEST_FIGURES):
        kept = max(figures - zeros, min(figures, fewest))
        last = min(places - figures + min(kept, _MOST_FIGURES), _MOST_POWER)
        may_be_cut = bool(units) and (last > 0 or kept >= FIGURES)
        yield Typed(value, Fraction(10) ** -last, may_be_cut)


def _verdict(attempt: Attempt, step: Step, typed: Typed) -> str:
    number, (value, unit, _) = step.value, typed
    if not (distance := abs(value - number.exact)):
        return "right"
    # 5 may be 5.3 or a slip, and so may 240 be 237.
    is_rough = abs(value) < unit * 10 ** ((FIGURES if unit > 1 else _FEWEST_FIGURES) - 1)
    if typed.stands_for(number.exact):
        if is_rough or step.in_full:
            return "rough"
        if distance > unit / 2:
            return "cut"
        return "rounded" if unit > Fraction(10) ** -number.usual_places else "right"
    if distance <= step.margin and not is_rough:
        return "carried"
    if (reach := attempt.reaches(number, typed)) is not Reach.NO:
        if attempt.follows_a_slip(number):
            return "follows"
        if distance > max((WIDEST if reach is Reach.YES else _NEAR) * abs(number.exact), unit):
            return "drifted"
        return "rough" if is_rough else "carried"
    has_more_digits = (number.exact / unit).denominator > 1
    is_close = distance < 3 * unit / 2 and abs(value) >= unit * 10**_FEWEST_FIGURES
    return "close" if is_close and has_more_digits and not step.in_full else "wrong"
