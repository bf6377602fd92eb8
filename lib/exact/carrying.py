"""Carry intervals through the formula that a number remembers, as a student carries rounded values.

A `Calculation` lists each operation once. After each comes a point at which its result may be
written down, and so rounded. The data, and sums and differences of the data, are never rounded.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from lib.exact.column import Column
from lib.exact.intervals import Floats, Interval, product, through, written_down
from lib.exact.number import Number

Value = Number | Column
FIGURES = 3
"""A student carries at least this many, or else the digits that the working prints."""
WIDEST = Fraction(1, 20)
"""The most that rounding on the way excuses, as a share of a result."""
MOST_ROWS = 40
"""Nobody works a longer column row by row."""
FINER = (1, 0.1, 0.01, 0.001, 0)
"""The units that a value may be written to, as shares of its coarsest."""
_ADDING = ("+", "-", "negative", "abs", "total")
_FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "abs": abs,
    "sqrt": lambda value: np.sqrt(np.maximum(value, 0)),
    "ln": np.log,
    "exp": np.exp,
}
_OPERATIONS = {*_ADDING, *_FUNCTIONS, "*", "/", "**", "max", "min", "round"}


class Rounding(NamedTuple):
    """One way to write a number down."""

    unit: Floats
    cuts: bool = False
    """Whether the digits past the unit are dropped, and not rounded."""


@dataclass(eq=False)
class Node:
    """An operation; or "given", "either" of its operands, or the one operand "written" down."""

    operation: str
    operands: tuple[Node, ...]
    value: Floats
    is_data: bool = False
    unit: Floats = 0.0
    """The coarsest unit that it may be written to."""
    error: Interval = field(default_factory=Interval)
    """That of a given value."""
    last_typed: float = 0.0
    """The unit of its last digit, if a student typed it."""


Choices = Mapping[object, Any]
"""For some nodes, the operand that the student took, or the roundings that they used one of."""
Errors = dict[Node, Interval]


@dataclass
class Calculation:
    """Some results, with all that they are made from."""

    lenient: bool = False
    """Whether a student may also keep just one decimal place, round whole numbers, or cut short."""
    _nodes: dict[Hashable, Node] = field(default_factory=dict)
    _operations: int = 0
    _seen: dict[int, tuple[Value, Node]] = field(default_factory=dict)

    @np.errstate(all="ignore")  # a divisor may have been rounded to zero
    def bounds(self, number: Number) -> tuple[float, float]:
        """The least and greatest error in a result, before its own rounding."""
        [result] = self._walk(number, at_one_go=False).operands
        error = self._errors(in_order(result), {}, {}, None)[result]
        return float(error.low), float(error.high)

    def _walk(self, top: Value, at_one_go: bool) -> Node:
        """The node at which the value is written down. A long sum is too deep for recursion."""
        waiting = [top]
        while waiting:
            value = waiting.pop()
            if id(value) in self._seen:
                continue
            if unseen := [part for part in _operands(value) if id(part) not in self._seen]:
                waiting += value, *unseen
            else:
                self._seen[id(value)] = value, self._node(value, at_one_go)
        return self._seen[id(top)][1]

    def _node(self, value: Value, at_one_go: bool) -> Node:
        """The same operation on the same operands is one node, however often it was done."""
        operands = tuple(self._seen[id(part)][1] for part in _operands(value))
        operation = value.formula.operation if value.formula and operands else "given"
        key = operation, operands or _identity(value)
        if key in self._nodes:
            return self._nodes[key]
        floats = value.to_numpy() if isinstance(value, Column) else np.float64(value.exact)
        if operands:
            is_data = operation in _ADDING and all(part.is_data for part in operands)
        else:
            is_data = not _is_result(value)
        node = Node("written", (Node(operation, operands, floats),), floats, is_data)
        if not (is_data or (at_one_go and not value.label) or np.size(floats) > MOST_ROWS):
            node.unit = usual_unit(value, floats)
            if self.lenient:
                node.unit = np.maximum(node.unit, np.minimum(unit_of(abs(floats).max(), 2), 0.1))
            if at_one_go:
                node.unit = np.minimum(node.unit, 1)
        if operation == "-" and isinstance(value, Column):
            # A mean year of 2011.1 is never carried as 2010.
            for part in operands:
                part.unit = np.minimum(part.unit, 1)
        self._nodes[key] = node
        return node

    def _roundings(self, node: Node, shares: Sequence[float] = FINER) -> list[Rounding]:
        """The ways to write a value to these shares of its coarsest unit."""
        units = [np.maximum(node.unit, node.last_typed) * share for share in shares]
        # A student who has typed a value may go on with it rounded, but not cut shorter.
        cut = [u for u in units if self.lenient and (not node.last_typed or u <= node.last_typed)]
        return [*map(Rounding, units), *(Rounding(unit, cuts=True) for unit in cut)]

    def _errors(
        self, order: list[Node], choices: Choices, known: Errors, changed: Node | None
    ) -> Errors:
        """The error of each node that the last is made from, once one choice has changed."""
        needed = {order[-1]}
        for node in reversed(order):
            if node in needed:
                needed.update(_taken(node, choices))
        errors, stale = dict(known), {changed}
        for node in filter(needed.__contains__, order):
            if node not in known or node in stale or not stale.isdisjoint(node.operands):
                parts = [errors[part] for part in _taken(node, choices)]
                errors[node] = self._error(node, parts, choices)
                stale.add(node)
                self._operations += 1
        return errors

    def _error(self, node: Node, parts: list[Interval], choices: Choices) -> Interval:
        if node.operation == "either" and len(parts) > 1:
            low, high = min(part.low for part in parts), max(part.high for part in parts)
            return Interval.between(low, high, node)
        if node.operation not in ("written", "either"):
            return _operate(node, parts) if any(parts) else node.error
        [error], choice = parts, choices.get(node)
        if not (node.last_typed or np.any(node.unit)):
            return error
        # Once this node's own way is chosen, the width that is left comes from further up.
        cause = node if choice is None else next(iter(still_open(error, choices)), None)
        ways = choice or self._roundings(node)
        units, cuts = (np.array(each) for each in zip(*ways, strict=True))
        if not self.lenient:
            # A whole number that came out exactly is carried as it is.
            units = units * ((node.value % 1 != 0) | (error.low != 0) | (error.high != 0))
        cuts = cuts.reshape(-1, *[1] * np.ndim(node.value))
        return written_down(node.value, error, units, cuts, cause)


def _taken(node: Node, choices: Choices) -> tuple[Node, ...]:
    """The operands that count."""
    is_chosen = node.operation == "either" and node in choices
    return (choices[node],) if is_chosen else node.operands


def still_open(error: Interval, choices: Choices) -> list[Node]:
    """The nodes that make the interval wide and are still to be chosen for, the worst first."""
    return [node for node in error.causes if isinstance(node, Node) and node not in choices]


def _operate(node: Node, errors: Sequence[Interval]) -> Interval:
    """The error of an operation's result, from those of its operands."""
    a, b = node.operands[0].value, node.operands[-1].value
    first, last = errors[0], errors[-1]
    match node.operation:
        case "+":
            return sum(errors[1:], first)
        case "-":
            return first + last * -1
        case "negative":
            return first * -1
        case "total":
            return first.total(len(a))
        case "*":
            return product(a, first, b, last)
        case "/":
            return product(a, first, 1 / b, through(np.reciprocal, b, last))
        case "max" | "min":
            pick, sign = (np.maximum, 1) if node.operation == "max" else (np.minimum, -1)
            for part, error in zip(node.operands[1:], errors[1:], strict=True):
                # The larger of two values is their mean plus half the distance between them.
                apart = through(abs, a - part.value, first + error * -1)
                a, first = pick(a, part.value), (first + error + apart * sign) * 0.5
            return first
        case "round":
            units = np.full((1, *np.shape(a)), 10.0**-b)
            return written_down(a, first, units, False, None) + Interval(a - node.value)
        case "**" if last:
            return through(
                np.exp, b * np.log(a), product(b, last, np.log(a), through(np.log, a, first))
            )
        case "**":
            return through(lambda base: base**b, a, first)
    return through(_FUNCTIONS[node.operation], a, first)


def in_order(top: Node) -> list[Node]:
    """The node and all that it is made from, each after its operands."""
    done: dict[Node, None] = {}
    waiting = [top]
    while waiting:
        if unseen := [part for part in waiting[-1].operands if part not in done]:
            waiting += unseen
        else:
            done[waiting.pop()] = None
    return list(done)


def _operands(value: Value) -> tuple[Value, ...]:
    """Any other operation counts as a value that is looked up."""
    formula = value.formula
    return formula.operands if formula and formula.operation in _OPERATIONS else ()


def _identity(given: Value) -> Hashable:
    """`named` copies a column, and the copies share their cells."""
    if isinstance(given, Column):
        return id(given.source)
    return given.exact, given.label and given.label.tex


def _cells(value: Value) -> Iterator[Number]:
    if isinstance(value, Number):
        yield value
    elif len(value) <= MOST_ROWS:
        yield from value


def _is_result(value: Value) -> bool:
    """Whether a value with no formula was solved for or looked up, and not given."""
    is_explained = isinstance(value, Number) and value.label and value.label.why
    return bool(is_explained) or any(cell.is_rounded for cell in _cells(value))


def usual_unit(value: Value, floats: Floats) -> Floats:
    """That of three figures, or of the place where the working rounds it, if that is coarser."""
    printed = (
        10.0**-cell.shown_places for cell in _cells(value) if value.label and cell.is_rounded
    )
    return np.maximum(unit_of(floats, FIGURES), next(printed, 0))


def unit_of(floats: Floats, figures: int) -> Floats:
    """The unit of the last of so many significant figures."""
    size = np.abs(floats)
    return 10.0 ** (np.floor(np.log10(np.where(size > 0, size, 1))) + 1 - figures) * (size > 0)
