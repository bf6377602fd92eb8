"""The terms of a sum over a column, with digits that add up to its total."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from lib.exact.column import Column
from lib.exact.formula import Amount, compute
from lib.exact.number import Number
from lib.exact.rounding import (
    CALCULATOR_DIGITS,
    GRACE_PLACES,
    ends_by,
    keyable_places,
    last_place,
    magnitude,
    most_places,
    round_to,
)
from lib.showing.derivations.precision import Digits, Precision, Way
from lib.showing.derivations.printer import (
    Printed,
    Value,
    combined,
    formula_of,
    is_gap,
    is_operand,
    written,
)
from lib.showing.derivations.settle import MOST_EXTRA, attempt, reaches, settle
from lib.showing.derivations.symbols import Symbols

MAX_TERMS = 40
"""A sum of up to this many terms is written out whole."""
HEAD_TERMS = 5
"""A longer sum shows this many, and one subtotal for the rest."""

Row = list[Printed]
Terms = tuple[list[Row], Row, Number]
"""The stages of each row's term, the values that are added, and the result that they reach."""


def rows_shown(rows: int) -> int:
    """How many of these rows are written out."""
    return rows if rows <= MAX_TERMS else HEAD_TERMS


@dataclass(frozen=True)
class Sum:
    """The sum of a column. If it is to `unfold` as a table, named gaps are worked out too."""

    total: Number
    term: Column
    unfold: bool

    def settled(self, precision: Precision) -> tuple[Terms, Digits]:
        """A total that prints in full, as 0.0718875 does, is no reason to print long squares."""
        total, usual = self.total, Digits(precision)
        if total.shown_places > total.usual_places and id(total.formula) not in precision.brief:
            if laid := attempt(self._as_usual, usual):
                usual.keep()
                return laid, usual
            precision.brief.add(id(total.formula))
        return settle(precision, self._laid_out)

    def _as_usual(self, digits: Digits) -> Terms | None:
        return self._reaching(self._rows(digits), digits.result(self.total), 0, digits)

    def _laid_out(self, digits: Digits) -> Terms | None:
        """The operands are tried on unrounded terms first, so that no lucky rounding decides."""
        rows, result = self._rows(digits), digits.result(self.total)
        unrounded = compute("+", self._values(rows))
        if not reaches(Printed("", "", value=unrounded), result):
            return None
        extras = range(MOST_EXTRA if digits.is_long else CALCULATOR_DIGITS)
        return next(filter(None, (self._reaching(rows, result, n, digits) for n in extras)), None)

    def columns(self, digits: Digits, symbols: Symbols) -> tuple[tuple[str, ...], list[Row]]:
        """The headers, and each row's cells before the last: the given values, then the gaps."""

        def operand(part: Value) -> Printed:
            return digits.write(part) if isinstance(part, Number) else symbols(part, True)

        def header(column: Column) -> str:
            if not is_gap(column) and is_operand(column, self.term):
                return operand(column).tex
            name = f"{operand(column).tex} = " if column.label else ""
            return name + written(column, operand).tex

        earlier = {header(column): column for column in sorted(_columns(self.term), key=is_gap)}
        rows = range(rows_shown(len(self.term)))
        cells = [[self._cell(column, digits, row) for column in earlier.values()] for row in rows]
        return (*earlier, header(self.term)), cells

    def _cell(self, part: Value, digits: Digits, row: int) -> Printed:
        if isinstance(part, Number):
            return digits.write(part)
        if self.unfold and is_gap(part):
            gap = Printed.worked_out if digits.is_long else Printed.keyable
            return gap(written(part, lambda inner: self._cell(inner, digits, row), gap))
        return digits.cell(part, row)

    def _stages(self, digits: Digits, row: int) -> Row:
        """In a table, a term is worked from the cells beside it, which may have been rounded."""
        cell = partial(self._cell, digits=digits, row=row)
        if is_operand(self.term, self.total):
            return [cell(self.term)]
        if self.unfold:
            return [written(self.term, cell, None if digits.is_long else Printed.keyable)]
        return [written(self.term, cell, gap) for gap in (None, Printed.closed)]

    def _rows(self, digits: Digits) -> list[Row]:
        return [self._stages(digits, row) for row in range(rows_shown(len(self.term)))]

    def _values(self, stages: list[Row]) -> list[Amount]:
        return [*(first.value for first, *_ in stages if first.value), *self._rest]

    @cached_property
    def _rest(self) -> list[Amount]:
        """The subtotal of the rows that are left out, if any are."""
        if len(self.term) <= MAX_TERMS:
            return []
        head = self._rows(Digits(Precision(), MOST_EXTRA, Way.LONG_FRACTIONS))
        return [compute("-", [self.total, combined("+", [first for first, *_ in head]).value])]

    def _reaching(
        self, stages: list[Row], result: Number, extra: int, digits: Digits
    ) -> Terms | None:
        """Products get one place more than their total, and `extra` places beyond that."""
        values, places = self._values(stages), result.usual_places + 1
        end = last_place(Fraction(1, math.lcm(*(value.exact.denominator for value in values))))
        if end is not None and end <= places + GRACE_PLACES:
            places = end
        most = None if digits.is_long else most_places(result.exact)
        terms = [_term(value.exact, places, extra, most) for value in values]
        is_plain = is_operand(self.term, self.total) and not self.unfold
        for row, (first, *_) in enumerate(stages):
            if is_plain:
                terms[row] = first
            elif first.places is not None and (most is None or first.places <= most):
                # It only adds and subtracts, so it is short already.
                terms[row] = first.worked_out() if most is None else first.keyable()
        return (stages, terms, result) if reaches(combined("+", terms), result) else None


def _term(value: Fraction, places: int, extra: int, most: int | None) -> Printed:
    """A term at its places, or at its first digit if that would leave only zeros."""
    places = max(places, -magnitude(value)) if value else places
    if not ends_by(value, places):
        end = last_place(value)
        places = places + extra if end is None else min(places + extra, end)
    # Among powers of ten, a bare 0 would claim to be right to the nearest unit.
    if most is not None and (most >= 0 or round_to(value, most)):
        places = min(places, most)
    return Printed.decimal(value, places if most is None else keyable_places(value, places))


def _columns(value: Column) -> Iterator[Column]:
    """The given columns and the gaps that a column is made from, each before it is used."""
    for part in formula_of(value).operands:
        if isinstance(part, Column):
            if is_gap(part) or not is_operand(part, value):
                yield from _columns(part)
            if is_gap(part) or is_operand(part, value):
                yield part
