"""The digits of each value in one working, and a step's trial of giving them more."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from lib.exact.column import Column
from lib.exact.number import Number
from lib.exact.rounding import (
    CALCULATOR_DIGITS,
    DEFAULT_DIGITS,
    FEWEST_DIGITS,
    ends_by,
    keyable_places,
    last_place,
    magnitude,
    most_places,
)
from lib.showing.derivations.printer import Printed

# A constant that never ends, such as ⅓, is written as a fraction up to this denominator.
_SHORT_FRACTION = 1000
# Any longer, and a fraction would fill a page.
_LONGEST_FRACTION = 10**1000

Item = TypeVar("Item")
Laid = TypeVar("Laid")


class TooManyStepsError(Exception):
    """Each step of a chain needs more digits than the next, and this one has run out of them."""


class Aside(str):
    """A note that a working gives only once."""

    __slots__ = ()


class Form(NamedTuple):
    """How a value is written."""

    places: int | None
    """None for a fraction."""
    is_derived: bool
    """Whether it has a step in this working, where the student first meets it."""


Use = tuple[Number, Column | None]
"""A number, and the column if it is a cell of one."""


@dataclass
class Precision:
    """What the steps of one working have agreed, so that a value prints the same in them all.

    Each entry moves in one direction only, so the steps always come to agree.
    """

    least: dict[Hashable, int] = field(default_factory=dict)
    """The places that some use of a value needs."""
    most: dict[Hashable, int] = field(default_factory=dict)
    """The places past which a calculator can't take the value's own step."""
    fractions: set[Hashable] = field(default_factory=set)
    derived: set[Hashable] = field(default_factory=set)
    brief: set[int] = field(default_factory=set)
    """By the id of its formula, each total that is rounded although it ends soon."""
    checks: set[int] = field(default_factory=set)
    """Likewise, each result that gives back a value that it was computed from."""
    printed: list[tuple[Use, Form]] = field(default_factory=list)
    may_give_up: bool = False
    """Whether to raise `TooManyStepsError`, and not cut a result short or pass twelve digits."""
    _cells: dict[tuple[int, int], tuple[Number, Column]] = field(default_factory=dict)

    def cell(self, column: Column, row: int) -> Number:
        """One row's value, which is made once however many trials write it."""
        if (id(column), row) not in self._cells:
            self._cells[id(column), row] = column[row], column
        return self._cells[id(column), row][0]

    def agreed(self, items: Sequence[Item], lay_out: Callable[[Item], Laid]) -> list[Laid]:
        """Lay each item out, and again whenever another has changed the digits of its values.

        The last goes first, since a result needs its digits before its operands can have theirs.
        """
        laid: dict[int, Laid] = {}
        printed: dict[int, list[tuple[Use, Form]]] = {}
        is_agreed = False
        while not is_agreed:
            is_agreed = True
            for at in reversed(range(len(items))):
                if at not in laid or any(self.form(*use) != form for use, form in printed[at]):
                    self.printed = printed[at] = []
                    laid[at], is_agreed = lay_out(items[at]), False
        return [laid[at] for at in range(len(items))]

    def key(self, number: Number, column: Column | None = None) -> Hashable:
        """Equal values are one, except where each would ask the other for more digits for ever."""
        if column is not None and column.formula:
            return column.label and column.label.tex, number.exact.as_integer_ratio()
        is_check = id(number.formula) in self.checks
        return id(number.formula) if is_check else number.exact.as_integer_ratio()

    def usual(self, number: Number) -> int:
        """Where the value is rounded until a step needs more."""
        wanted = number.usual_places if id(number.formula) in self.brief else number.shown_places
        places = keyable_places(number.exact, wanted)
        if places == wanted or number.fixed or ends_by(number.exact, places):
            return places
        first = magnitude(number.exact)
        short = DEFAULT_DIGITS - 1 - first
        return max(short, 0) if first < CALCULATOR_DIGITS - 1 else short

    def form(self, number: Number, column: Column | None = None, extra: int = 0) -> Form:
        """How the value is written now, or would be with `extra` places more than usual."""
        value, usual = number.exact, self.usual(number)
        key = self.key(number, column)
        if ends_by(value, usual):
            is_result = number.formula or (column is not None and column.formula)
            return Form(min(usual, self.most.get(key, usual)) if is_result else usual, True)
        is_derived = key in self.derived
        if _is_short_constant(number) or (key in self.fractions and not is_derived):
            return Form(None, is_derived)
        places = max(usual + extra, self.least.get(key, usual))
        if places > usual:
            end = last_place(value)
            places = min(places, most_places(value), places if end is None else end)
        return Form(min(places, self.most.get(key, places)), is_derived)


class Way(Enum):
    """How a trial writes its rounded operands, from the best way to the last resort."""

    DECIMALS = auto()
    FRACTIONS = auto()
    LONG_DECIMALS = auto()
    LONG_FRACTIONS = auto()


@dataclass
class Digits:
    """One trial of a step's digits. Nothing is agreed until it is kept."""

    precision: Precision
    extra: int = 0
    way: Way = Way.DECIMALS
    shift: int = 0
    """The places that the results gain or lose, where no operands reach them as they are."""
    fewer: Mapping[Hashable, int] = field(default_factory=dict)
    """The operands that do with less than `extra`. A column's cells go together."""
    lengths: dict[Hashable, int] = field(default_factory=dict)
    """The significant digits of each operand that this trial has made longer."""
    can_gain: bool = False
    """Whether some operand has room for another digit."""
    _operands: list[tuple[Use, int | None]] = field(default_factory=list)
    _written: dict[tuple[int, int], Printed] = field(default_factory=dict)
    _results: list[tuple[Use, int]] = field(default_factory=list)

    @property
    def is_long(self) -> bool:
        """Whether it allows more digits than a calculator takes."""
        return self.way in (Way.LONG_DECIMALS, Way.LONG_FRACTIONS)

    def write(self, number: Number, column: Column | None = None) -> Printed:
        """An operand at its agreed places, or with more, or as a fraction."""
        if (use := (id(number), id(column))) not in self._written:
            places = self._places(number, column)
            self._operands.append(((number, column), places))
            self._written[use] = Printed.in_full(number.exact, places)
        return self._written[use]

    def cell(self, column: Column, row: int) -> Printed:
        """The same for one row of a column."""
        return self.write(self.precision.cell(column, row), column)

    def result(self, number: Number, column: Column | None = None) -> Number:
        """A step's result, at the places that its uses need."""
        self.precision.derived.add(self.precision.key(number, column))
        places = self.precision.form(number, column).places
        assert places is not None
        value = number.exact
        if self.shift < 0:
            fewest = FEWEST_DIGITS - 1 - magnitude(value) if value else 0
            places = max(places + self.shift, min(places, fewest))
        elif self.shift and not ends_by(value, places):
            most = self.precision.most.get(self.precision.key(number, column), places + 1)
            places = min(places + 1, most, most_places(value))
        self._results.append(((number, column), places))
        is_usual = places == number.shown_places and self.shift >= 0
        return number if is_usual else number.rounded(places)

    def keep(self) -> None:
        """Hold the rest of the working to these digits."""
        agreed = self.precision
        if agreed.may_give_up and (self.is_long or self._cuts_short):
            raise TooManyStepsError
        for use, places in [*self._results, *([] if self.is_long else self._operands)]:
            key, value = agreed.key(*use), use[0].exact
            if places is None:
                agreed.fractions.add(key)
            elif not ends_by(value, places) or places > agreed.usual(use[0]):
                agreed.least[key] = max(places, agreed.least.get(key, places))
        if self.shift < 0:
            agreed.most |= {agreed.key(*use): places for use, places in self._results}
        for use, places in [*self._results, *self._operands]:
            form = agreed.form(*use)
            is_final = self.is_long or self.shift < 0
            agreed.printed.append((use, form if is_final else Form(places, form.is_derived)))

    @property
    def notes(self) -> tuple[str, ...]:
        """What to tell a student who has seen these operands with fewer digits."""
        if self.is_long and any(_is_too_long(n, places) for (n, _), places in self._operands):
            return ("This step needs more digits than a pocket calculator takes.",)
        changed = {}
        for (number, column), places in self._operands:
            form, usual = self.precision.form(number, column), self.precision.usual(number)
            met = form.places if form.is_derived else usual
            if places != met and usual == number.shown_places and not _is_short_constant(number):
                earlier = Printed.in_full(number.exact, met).plain
                changed[Printed.in_full(number.exact, places).plain] = earlier
        why = "so that a calculator gets the last digit right."
        if len(changed) == 1:
            [(longer, usual_text)] = changed.items()
            return (Aside(f"Here {usual_text} is written as {longer}, {why}"),)
        how = "are written exactly" if all("/" in t for t in changed) else "carry more digits"
        return (Aside(f"Rounded values {how} here, {why}"),) if changed else ()

    @property
    def _cuts_short(self) -> bool:
        return self.shift < 0 and any(
            places < min(self.precision.usual(number), DEFAULT_DIGITS - 1 - magnitude(number.exact))
            for (number, _), places in self._results
        )

    def _places(self, number: Number, column: Column | None) -> int | None:
        agreed, value = self.precision, number.exact
        form = agreed.form(number, column)
        if form.places is None or ends_by(value, form.places):
            return form.places
        if self.way is Way.LONG_DECIMALS or (self.is_long and not _has_fraction(number)):
            places, end = form.places + self.extra, last_place(value)
            self.can_gain = True
            return places if end is None else min(places, end)
        if self.is_long:
            return last_place(value)
        if self.way is Way.FRACTIONS and not form.is_derived and _has_keyable_fraction(number):
            return None
        group = agreed.key(number) if column is None else id(column.source)
        extra = self.fewer.get(group, self.extra)
        gained = agreed.form(number, column, extra).places if extra else form.places
        assert gained is not None
        if gained > form.places:
            self.lengths[group] = gained + magnitude(value) + 1
        self.can_gain |= agreed.usual(number) + extra < most_places(value)
        return gained


def as_agreed(precision: Precision, number: Number) -> Printed:
    """A value that no calculation depends on here, written as it is elsewhere."""
    digits = Digits(precision)
    written = digits.write(number)
    digits.keep()
    return written


def _is_too_long(number: Number, places: int | None) -> bool:
    if places is None:
        return not _has_keyable_fraction(number)
    return keyable_places(number.exact, places) != places


def _is_short_constant(number: Number) -> bool:
    is_constant = number.places is None and not (number.formula or number.label)
    is_short = not number.approximate and number.exact.denominator <= _SHORT_FRACTION
    return is_constant and is_short and _has_keyable_fraction(number)


def _has_fraction(number: Number) -> bool:
    return not number.approximate and number.exact.denominator < _LONGEST_FRACTION


def _has_keyable_fraction(number: Number) -> bool:
    top, bottom = abs(number.exact).as_integer_ratio()
    is_short = top * bottom < 10 ** (CALCULATOR_DIGITS - 1)
    return is_short and not number.approximate and last_place(number.exact) is None
