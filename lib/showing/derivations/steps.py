"""The step for one number or column: its formula, its operands put in, and its result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lib.exact.column import Column
from lib.exact.formula import Equations
from lib.exact.number import Number
from lib.showing.derivations.precision import Digits
from lib.showing.derivations.printer import (
    Printed,
    Rank,
    Value,
    beneath,
    combined,
    formula_of,
    is_gap,
    is_operand,
    operands,
    written,
)
from lib.showing.derivations.settle import Chain, attempt, reaches, settle
from lib.showing.derivations.sums import Sum, rows_shown
from lib.showing.derivations.symbols import Symbols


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
    """The value's step, after those of the sums and predictions that only it would show.

    With no `symbols`, these steps are a working by themselves.
    """
    if symbols is None:
        alone = Symbols(value)
        yield from alone.precision.agreed([value], lambda v: list(steps_of(v, table, alone)))[0]
    elif isinstance(value, Number) and value.label and not value.formula:
        yield _stated_step(value, value.label.why, symbols)
    else:
        for part in _needed(value):
            yield from steps_of(part, table, symbols)
        if isinstance(value, Column):
            yield _rows_step(value, symbols)
        elif formula_of(value).operation == "total":
            yield from _sum_steps(value, table, symbols)
        else:
            yield _number_step(value, symbols)


def equations_step(equations: Equations, symbols: Symbols) -> Step:
    """The equations in symbols, and then with all but the unknowns put in."""

    def known(part: Value) -> Printed:
        is_unknown = any(part is unknown for unknown in equations.unknowns)
        return symbols(part) if is_unknown or isinstance(part, Column) else symbols.in_digits(part)

    general, particular = [], []
    for left, right in equations.sides:
        general.append(f"{symbols.formula(left).tex} = {symbols(right).tex}")
        given = [p for p in (*operands(left), right) if isinstance(p, Number) and known(p).value]
        sign = r"\approx" if any(map(symbols.is_rounded, given)) else "="
        particular.append(f"{written(left, known).tex} {sign} {known(right).tex}")
    return Step(equations.why, tuple(Chain(line, ()) for line in (*general, *particular)))


def _needed(value: Value) -> list[Number]:
    """The numbers in a formula that have no name, yet are put in as one value."""
    return [p for p in operands(value) if isinstance(p, Number) and p.formula and not p.label]


def _heading(value: Value, symbols: Symbols, why: object) -> tuple[object, str]:
    """The reason, and the formula in symbols, such as b = Sxy / Sxx."""
    # A check has fewer digits than the value that it confirms, so it leaves the symbol to that.
    confirmed = _origins(value) if id(value.formula) in symbols.precision.checks else []
    taken = [number.label.tex for number in confirmed if number.label]
    sides = [symbols(value).tex] if value.label and value.label.tex not in taken else []
    formula = symbols.formula(value)
    if formula.value is None and formula.tex not in sides:
        sides.append(formula.tex)
    sign = r" \approx " if any(map(symbols.is_rounded_constant, operands(value))) else " = "
    return (value.label and value.label.why) or why, sign.join(sides)


def _stages(value: Value, digits: Digits, row: int = 0) -> list[Printed]:
    """The formula with its operands put in, and again with its inner gaps worked out."""

    def operand(part: Value) -> Printed:
        return digits.cell(part, row) if isinstance(part, Column) else digits.write(part)

    return [written(value, operand, gap) for gap in (None, Printed.closed)]


def _stated_step(number: Number, why: object, symbols: Symbols) -> Step:
    """It was looked up, or solved for, and its reason says so."""
    symbols.precision.derived.add(symbols.precision.key(number))
    sign = "≈" if symbols.is_rounded(number) else "="
    return Step(why, (Chain(f"{symbols(number).tex}{sign} {symbols.in_digits(number).tex}", ()),))


def _number_step(number: Number, symbols: Symbols) -> Step:
    def lay_out(digits: Digits) -> tuple[list[Printed], Number] | None:
        result, sides = digits.result(number), _stages(number, digits)
        return (sides, result) if reaches(sides[0], result) else None

    precision = symbols.precision
    is_longer = precision.key(number) in precision.least
    if is_longer and not attempt(lay_out, Digits(precision)) and _origins(number):
        precision.checks.add(id(number.formula))
    (sides, result), digits = settle(precision, lay_out, evenly=is_gap(number))
    why, formula = _heading(number, symbols, "Put the values into the formula.")
    return Step(why, (Chain.of(formula, sides, result),), digits.notes)


def _origins(value: Value) -> list[Number]:
    """The equal numbers that it was computed from, if it is a check that gives one of them back."""
    earlier = beneath(*operands(value))
    return [part for part in earlier if isinstance(part, Number) and part == value]


def _rows_step(column: Column, symbols: Symbols) -> Step:
    """A line for each row."""
    cells = [symbols.precision.cell(column, row) for row in range(rows_shown(len(column)))]

    def lay_out(digits: Digits) -> tuple[list[Printed], list[Number]] | None:
        results = [digits.result(cell, column) for cell in cells]
        rows = [_stages(column, digits, row)[0] for row in range(len(cells))]
        return (rows, results) if all(map(reaches, rows, results)) else None

    (rows, results), digits = settle(symbols.precision, lay_out)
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
    (stages, terms, result), digits = worked.settled(symbols.precision)
    summed = combined("+", terms).worked_out()
    is_told = summed.value != (result.shown, False) and summed.keyable().value == summed.value
    unrounded = [summed] if is_told else []
    rows, rest = rows_shown(len(term)), len(term) - rows_shown(len(term))
    notes = digits.notes
    if result.is_rounded and not total.is_rounded and id(total.formula) in symbols.precision.brief:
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
            yield _rows_step(part, replace(symbols, step=part))
    if rest:
        cut = f"Only the first {rows} of the {len(term)} terms are written out."
        notes = (f"{cut} The last term is the sum of the other {rest}.", *notes)
    lines = [*([*stage, *terms[rows:]] for stage in zip(*stages, strict=True)), terms]
    sides = [combined("+", [each.within(Rank.OPEN) for each in line]) for line in lines]
    yield Step(why, (Chain.of(formula, [*sides, *unrounded], result),), notes)
