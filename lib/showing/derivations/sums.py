"""The terms of a sum over a column, with digits that add up to its total."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from lib.errors import LessonError
from lib.exact.column import Column
from lib.exact.formula import Amount, compute
from lib.exact.number import Number
from lib.exact.rounding import GRACE_PLACES, last_place, magnitude
from lib.showing.derivations.printer import (
    Printed,
    Value,
    combined,
    formula_of,
    is_gap,
    is_operand,
    written,
)
from lib.showing.derivations.settle import MOST_EXTRA_FOR_A_ROOT, Digits, reaches, settle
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

    def settled(self) -> tuple[Terms, Digits]:
        """A total that prints in full, as 0.0718875 does, is no reason to print long squares."""
        total, usual = self.total, Digits(0)
        if total.shown_places > total.usual_places:
            with suppress(LessonError):
                laid = self._terms(self._rows(usual), total, 0)
                if reaches(combined("+", laid[1]), total):
                    return laid, usual
            total = total.rounded(total.usual_places)

        def works(laid: Terms) -> bool:
            return reaches(combined("+", laid[1]), total)

        # The operands are settled on unrounded terms, so that no lucky rounding decides.
        (rows, *_), digits = settle(
            lambda d: self._terms(self._rows(d), total, MOST_EXTRA_FOR_A_ROOT), works
        )
        return settle(lambda d: self._terms(rows, total, d.extra), works)[0], digits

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
            return written(part, lambda inner: self._cell(inner, digits, row)).worked_out()
        return digits.write(part[row])

    def _stages(self, digits: Digits, row: int) -> Row:
        cell = partial(self._cell, digits=digits, row=row)
        if is_operand(self.term, self.total):
            return [cell(self.term)]
        return [written(self.term, cell, close_gaps) for close_gaps in (False, True)]

    def _rows(self, digits: Digits) -> list[Row]:
        return [self._stages(digits, row) for row in range(rows_shown(len(self.term)))]

    def _terms(self, stages: list[Row], result: Number, extra: int) -> Terms:
        """Products get one place more than their total, and `extra` places beyond that."""
        values = [first.value for first, *_ in stages if first.value]
        if len(values) < len(self.term):
            head = [
                self._stages(Digits(MOST_EXTRA_FOR_A_ROOT), row)[0] for row in range(len(values))
            ]
            values.append(compute("-", [result, combined("+", head).value]))
        places = result.usual_places + 1
        end = last_place(Fraction(1, math.lcm(*(value.exact.denominator for value in values))))
        if end is not None and end <= places + GRACE_PLACES:
            places = end
        terms = [Digits(extra).write(_term(value, places)) for value in values]
        for row, (first, *_) in enumerate(stages):
            if first.places is not None:  # it only adds and subtracts, so it is short already
                terms[row] = first.worked_out()
        return stages, terms, result


def _term(value: Amount, places: int) -> Number:
    """A term at its places, or at its first digit if that would leave only zeros."""
    places = max(places, -magnitude(value.exact)) if value.exact else places
    return Number(value.exact, places, fixed=True, approximate=value.approximate)


def _columns(value: Column) -> Iterator[Column]:
    """The given columns and the gaps that a column is made from, each before it is used."""
    for part in formula_of(value).operands:
        if isinstance(part, Column):
            if is_gap(part) or not is_operand(part, value):
                yield from _columns(part)
            if is_gap(part) or is_operand(part, value):
                yield part
