"""Search the ways of rounding for one that leads to a value that a student typed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from lib.exact.carrying import (
    FIGURES,
    FINER,
    Calculation,
    Choices,
    Errors,
    Node,
    Rounding,
    in_order,
    still_open,
    unit_of,
    usual_unit,
)
from lib.exact.intervals import Interval
from lib.exact.number import Number

# For all the searches of one calculation. A browser takes a few seconds over this many.
_MOST_OPERATIONS = 16_000
# An interval of no more than this share of the value leaves little room for a slip.
_NARROW = 0.01
# A value that is out by more than this share is wild.
_WILD = 0.5


class Reach(Enum):
    """Whether rounding leads to a value."""

    YES = auto()
    PERHAPS = auto()
    """It lies in an interval so wide that a slip might too."""
    NO = auto()


class Typed(NamedTuple):
    """A value that a student gave, and the unit of its last digit."""

    value: Fraction
    unit: Fraction
    may_be_cut: bool

    @property
    def span(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest value that would be written so."""
        half, cut = self.unit / 2, self.unit if self.may_be_cut else self.unit / 2
        below, above = (half, cut) if self.value > 0 else (cut, half)
        return self.value - below, self.value + above

    def stands_for(self, value: Fraction) -> bool:
        """Whether it is this value, rounded or cut short."""
        low, high = self.span
        return low <= value <= high and abs(value - self.value) < self.unit


@dataclass
class Attempt(Calculation):
    """A calculation as one student did it, of which some values are known."""

    lenient: bool = True
    _after_slips: set[Node] = field(default_factory=set)

    def add(self, number: Number, shortcuts: Sequence[Number] = ()) -> None:
        """Take in a result, and other formulas for it, before any result that is made from it.

        A shortcut is keyed in at one go: only its named parts are written down, and they keep their
        whole digits, as it may take one large number from another.
        """
        written = self._walk(number, at_one_go=False)
        if shortcuts:
            others = (self._walk(each, at_one_go=True).operands[0] for each in shortcuts)
            ways = tuple(dict.fromkeys([*written.operands, *others]))
            written.operands = (Node("either", ways, written.value),)

    @np.errstate(all="ignore")
    def reaches(self, number: Number, typed: Typed) -> Reach:
        """Whether some rounding on the way leads to the typed value.

        Most of an interval can't be reached: a mean of 67.714 is carried as 67.7 or 67.71, and not
        as 67.705. So the rounding that matters most is tried in each of its ways, then the next,
        and the narrowest interval that still holds the value is always taken up first.
        """
        written = self._walk(number, at_one_go=False)
        [result] = written.operands
        order, (low, high) = in_order(result), _window(number, typed)
        narrow = max(_NARROW * abs(written.value), high - low)
        waiting: list[tuple[float, int, Choices, Errors]] = []

        def consider(choices: Choices, known: Errors, changed: Node | None) -> None:
            errors = self._errors(order, choices, known, changed)
            if (error := errors[result]).low <= high and error.high >= low:
                heappush(waiting, (error.radius, -self._operations, choices, errors))

        consider({}, {}, None)
        # Two thirds of the operations that are left are kept for the steps that come later.
        most, found = self._operations + (_MOST_OPERATIONS - self._operations) / 3, Reach.NO
        while waiting:
            radius, _, choices, errors = heappop(waiting)
            error, is_narrow = errors[result], 2 * radius <= narrow
            causes = [n for n in still_open(error, choices) if not (is_narrow and np.ndim(n.value))]
            # Trying them must be able to narrow it by a good part, and by a part of the last digit.
            helps = 4 * sum(error.causes[node] for node in causes) > max(radius, high - low)
            if helps and self._operations < most:
                node = causes[0]
                ways = node.operands if node.operation == "either" else self._ways(node)
                for way in ways:
                    consider({**choices, node: way}, errors, node)
            elif is_narrow:
                return Reach.YES
            # A search that was cut short is no reason to doubt that a wild value is wrong.
            elif not helps or min(abs(low), abs(high)) <= _WILD * abs(written.value):
                found = Reach.PERHAPS
        return found

    def record(self, number: Number, typed: Typed, is_slip: bool) -> None:
        """Later results go on from this typed value, or from a longer one that it stands for."""
        node = self._walk(number, at_one_go=False)
        low, high = _window(number, typed)
        least, most = self.bounds(number)
        is_true = typed.stands_for(number.exact)
        sources = [Interval()] if is_true else []
        if max(low, least) <= min(high, most):
            sources.append(Interval.between(max(low, least), min(high, most), None))
        elif not sources:
            sources.append(Interval.between(low, high, None))
        sources.append(Interval(float(typed.value - number.exact)))
        given = tuple(Node("given", (), node.value, error=error) for error in sources)
        if is_slip or (not is_true and self.follows_a_slip(number)):
            self._after_slips.add(node)
        # Nobody types 2.333 and then goes on with 2.3.
        node.unit = np.minimum(node.unit, usual_unit(number, node.value))
        node.operands, node.last_typed = (Node("either", given, node.value),), float(typed.unit)

    def follows_a_slip(self, number: Number) -> bool:
        """Whether the result is made from a typed value that no rounding leads to."""
        return not self._after_slips.isdisjoint(in_order(self._walk(number, at_one_go=False)))

    def _ways(self, node: Node) -> list[list[Rounding]]:
        """The ways to write a value down, in sets that are tried one at a time."""
        if not np.ndim(node.value):
            coarse = ([way] for way in self._roundings(node, FINER[:-2]))
            return [self._roundings(node, FINER[-2:]), *coarse]
        # Most students keep a whole column to the same places or figures. The last set is the rest.
        most = node.unit.max()
        units = [np.full_like(node.unit, most * share) for share in FINER[:-1]]
        units += [np.minimum(unit_of(node.value, FIGURES + more), most) for more in (0, 1)]
        alike = [[Rounding(unit, cuts)] for cuts in (False, True) for unit in units]
        return [self._roundings(node, FINER[-3:]), *alike, self._roundings(node)]


def _window(number: Number, typed: Typed) -> tuple[float, float]:
    """The errors at which the number would be written as it was typed."""
    low, high = (float(end - number.exact) for end in typed.span)
    slack = 1e-9 * max(abs(low), abs(high))
    # 2.4 is not cut short to 2.3, though all just under it is.
    is_open = typed.may_be_cut
    return (
        low + slack * (1 if is_open and typed.value < 0 else -1),
        high - slack * (1 if is_open and typed.value > 0 else -1),
    )
