"""The step for one number or column: its formula, its operands put in, and its result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lib.exact.column import Column
from lib.exact.formula import Equations
from lib.exact.number import Number
from lib.showing.derivations.printer import (
    Printed,
    Rank,
    Value,
    combined,
    formula_of,
    is_gap,
    is_operand,
    operands,
    written,
)
from lib.showing.derivations.settle import Chain, Digits, reaches, settle
from lib.showing.derivations.sums import Sum, rows_shown
from lib.showing.derivations.symbols import Symbols, is_rounded_constant


@dataclass(frozen=True)
class ColumnTable:
    """A sum as a textbook sets it: a column for each stage, and a row for each term."""

    headers: tuple[str, ...]
    rows: tuple[tuple[Printed, ...], ...]
    rest: tuple[int, Printed] | None
    """How many rows are left out, and their subtotal."""
    total: Printed


@dataclass(frozen=True)
class Step:
    """A reason, and the calculation that it explains."""

    why: object
    chains: tuple[Chain, ...]
    notes: tuple[object, ...] = ()
    table: ColumnTable | None = None


def steps_of(value: Value, table: bool, symbols: Symbols | None = None) -> Iterator[Step]:
    """The value's step, after those of the sums and predictions that only it would show."""
    symbols = symbols or Symbols(value)
    if isinstance(value, Number) and value.label and not value.formula:
        # It was looked up, or solved for, and its reason says so.
        yield Step(value.label.why, (Chain(f"{symbols(value).tex}{value.equals}", ()),))
        return
    for part in _needed(value):
        yield from steps_of(part, table, symbols)
    if isinstance(value, Column):
        yield _rows_step(value, 0, symbols)
    elif formula_of(value).operation == "total":
        yield from _sum_steps(value, table, symbols)
    else:
        yield _number_step(value, symbols)


def equations_step(equations: Equations, symbols: Symbols) -> Step:
    """The equations in symbols, and then with all but the unknowns put in."""

    def known(part: Value) -> Printed:
        is_unknown = any(part is unknown for unknown in equations.unknowns)
        return symbols(part) if is_unknown or isinstance(part, Column) else Digits(0).write(part)

    general, particular = [], []
    for left, right in equations.sides:
        general.append(f"{symbols.formula(left).tex} = {symbols(right).tex}")
        given = [p for p in (*operands(left), right) if isinstance(p, Number) and known(p).value]
        sign = r"\approx" if any(part.is_rounded for part in given) else "="
        particular.append(f"{written(left, known).tex} {sign} {known(right).tex}")
    return Step(equations.why, tuple(Chain(line, ()) for line in (*general, *particular)))


def _needed(value: Value) -> list[Number]:
    """The numbers in a formula that have no name, yet are put in as one value."""
    return [p for p in operands(value) if isinstance(p, Number) and p.formula and not p.label]


def _heading(value: Value, symbols: Symbols, why: object) -> tuple[object, str]:
    """The reason, and the formula in symbols, such as b = Sxy / Sxx."""
    sides = [symbols(value).tex] if value.label else []
    formula = symbols.formula(value)
    if formula.value is None and formula.tex not in sides:
        sides.append(formula.tex)
    sign = r" \approx " if any(map(is_rounded_constant, operands(value))) else " = "
    return (value.label and value.label.why) or why, sign.join(sides)


def _stages(value: Value, digits: Digits, row: int = 0) -> list[Printed]:
    """The formula with its operands put in, and again with its inner gaps worked out."""

    def operand(part: Value) -> Printed:
        return digits.write(part[row] if isinstance(part, Column) else part)

    return [written(value, operand, close_gaps) for close_gaps in (False, True)]


def _number_step(number: Number, symbols: Symbols) -> Step:
    sides, digits = settle(lambda d: _stages(number, d), lambda sides: reaches(sides[0], number))
    why, formula = _heading(number, symbols, "Put the values into the formula.")
    return Step(why, (Chain.of(formula, sides, number),), digits.notes)


def _rows_step(column: Column, extra: int, symbols: Symbols) -> Step:
    """A line for each row, ending in its value with `extra` more digits than usual."""
    results = [column[row].lengthened(extra) for row in range(rows_shown(len(column)))]
    rows, digits = settle(
        lambda digits: [_stages(column, digits, row)[0] for row in range(len(results))],
        lambda rows: all(map(reaches, rows, results)),
    )
    rounds = formula_of(column).operation == "round"
    usual = "Round each row's value." if rounds else "Do the same for each row."
    why, formula = _heading(column, symbols, usual)
    chains = [Chain(formula, ())]
    for row, (side, result) in enumerate(zip(rows, results, strict=True)):
        chains.append(Chain.of(symbols.of_row(column, row) if column.label else "", [side], result))
    cut = (f"Only the first {len(rows)} of the {len(column)} rows are written out.",)
    return Step(why, tuple(chains), cut * (len(rows) < len(column)) + digits.notes)


def _sum_steps(total: Number, table: bool, symbols: Symbols) -> Iterator[Step]:
    [term] = formula_of(total).operands
    is_plain = is_operand(term, total)
    worked = Sum(total, term, unfold=table and (is_gap(term) or not is_plain))
    (stages, terms, result), digits = worked.settled()
    summed = combined("+", terms).worked_out()
    unrounded = [summed] * (summed.value != (result.shown, False))
    rows, rest = rows_shown(len(term)), len(term) - rows_shown(len(term))
    notes = digits.notes
    if result is not total:
        notes += (f"With no rounding on the way, the total is exactly {total.text}.",)
    if is_plain:
        why: object = ("Add the values of", term.name, ".")
        why = why if term.name and term.is_headed and not term.formula else "Add the values."
    else:
        why = "Work out the term for each row, then add the terms."
    why, formula = _heading(total, symbols, why)
    if worked.unfold:
        headers, cells = worked.columns(digits, symbols.summing(total))
        body = tuple((*row, last) for row, last in zip(cells, terms, strict=False))
        columns = ColumnTable(headers, body, (rest, terms[-1]) if rest else None, summed)
        yield Step(why, (Chain.of(formula, unrounded, result),), notes, columns)
        return
    for part in {id(part): part for part in operands(total)}.values():
        if isinstance(part, Column) and part.formula:
            yield _rows_step(part, digits.extra, replace(symbols, step=part))
    if rest:
        cut = f"Only the first {rows} of the {len(term)} terms are written out."
        notes = (f"{cut} The last term is the sum of the other {rest}.", *notes)
    lines = [*([*stage, *terms[rows:]] for stage in zip(*stages, strict=True)), terms]
    sides = [combined("+", [each.within(Rank.OPEN) for each in line]) for line in lines]
    yield Step(why, (Chain.of(formula, [*sides, *unrounded], result),), notes)
