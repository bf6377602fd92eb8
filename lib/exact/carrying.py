"""Carry intervals through the formula that a number remembers, as a student carries rounded values.

A `Calculation` lists each operation once. After each comes a point at which its result may be
written down, and so rounded. The data, and sums and differences of the data, are never rounded.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from lib.exact.column import Column
from lib.exact.intervals import Floats, Interval, product, through, written_down
from lib.exact.number import Number

Value = Number | Column
FIGURES = 3
"""A student carries at least this many, or else the digits that the working prints."""
MOST_ROWS = 40
"""Nobody works a longer column row by row."""
_MOST_TRIALS = 150
_FINER = np.array([1, 0.1, 0.01, 0.001, 0])
_ADDING = ("+", "-", "negative", "abs", "total")
_FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "abs": abs,
    "sqrt": lambda value: np.sqrt(np.maximum(value, 0)),
    "ln": np.log,
    "exp": np.exp,
}
_OPERATIONS = {*_ADDING, *_FUNCTIONS, "*", "/", "**"}


class Rounding(NamedTuple):
    """One way to write a number down."""

    unit: float
    cuts: bool = False
    """Whether the digits past the unit are dropped, and not rounded."""


class Typed(NamedTuple):
    """A value that a student gave, and the unit of its last digit."""

    value: Fraction
    unit: Fraction
    may_be_cut: bool


@dataclass(eq=False)
class _Node:
    """An operation; or "given", "either" of its operands, or the one operand "written" down."""

    operation: str
    operands: tuple[_Node, ...]
    value: Floats
    is_data: bool = False
    unit: Floats = 0.0
    """The coarsest unit that it may be written to."""
    exact: Fraction = Fraction()
    typed: Typed | None = None
    is_slip: bool = False


_Choices = Mapping[object, int]
"""For some nodes, which of their operands or roundings the student took."""
_Errors = dict[_Node, Interval]


@dataclass
class Calculation:
    """Some results, with all that they are made from."""

    lenient: bool = False
    """Whether a student may also keep just one decimal place, round whole numbers, or cut short."""
    _nodes: dict[Hashable, _Node] = field(default_factory=dict)
    _seen: dict[int, tuple[Value, _Node]] = field(default_factory=dict)

    def add(self, number: Number, shortcuts: Sequence[Number] = ()) -> None:
        """Take in a result, and other formulas for it, before any result that is made from it.

        A shortcut is keyed in at one go: only its named parts are written down.
        """
        written = self._walk(number, at_one_go=False)
        if shortcuts:
            ways = [self._walk(each, at_one_go=True).operands[0] for each in shortcuts]
            written.operands = (_Node("either", (*written.operands, *ways), written.value),)

    def bounds(self, number: Number) -> tuple[float, float]:
        """The least and greatest error in a result, before its own rounding."""
        result = self._walk(number, at_one_go=False).operands[0]
        errors = self._errors(_in_order(result), {}, {}, None)
        assert errors is not None
        return float(errors[result].low), float(errors[result].high)

    def reaches(self, number: Number, typed: Typed) -> bool:
        """Whether some rounding on the way leads to the typed value.

        Most of an interval can't be reached: a mean of 67.714 is carried as 67.7 or 67.71, and not
        as 67.705. So the rounding that matters most is tried in each of its ways, then the next.
        """
        written = self._walk(number, at_one_go=False)
        result = written.operands[0]
        order, (low, high) = _in_order(result), _window(written, typed)
        waiting: list[tuple[_Choices, _Errors, object]] = [({}, {}, None)]
        for _ in range(_MOST_TRIALS):
            if not waiting:
                return False
            choices, known, changed = waiting.pop()
            errors = self._errors(order, choices, known, changed)
            if errors is None or (error := errors[result]).high < low or error.low > high:
                continue
            cause = next((node for node in error.causes if self._is_open(node, choices)), None)
            if cause is None or 4 * error.radius < high - low:
                if np.isfinite(error.radius + error.middle):
                    return True
                continue
            assert isinstance(cause, _Node)
            ways = range(len(cause.operands if cause.operation == "either" else self._ways(cause)))
            waiting += (({**choices, cause: way}, errors, cause) for way in reversed(ways))
        return bool(waiting)

    def record(self, number: Number, typed: Typed, is_slip: bool) -> None:
        """Later results go on from this typed value, or from a longer one that it stands for."""
        node = self._walk(number, at_one_go=False)
        node.typed, node.is_slip = typed, is_slip

    def _walk(self, top: Value, at_one_go: bool) -> _Node:
        """The node at which the value is written down. A long sum is too deep for recursion."""
        waiting = [top]
        while waiting:
            value = waiting.pop()
            if id(value) in self._seen:
                continue
            if unseen := [part for part in _operands(value) if id(part) not in self._seen]:
                waiting += value, *unseen
            else:
                self._seen[id(value)] = value, self._node(value, at_one_go and not value.label)
        return self._seen[id(top)][1]

    def _node(self, value: Value, stays_in_calculator: bool) -> _Node:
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
        node = _Node("written", (_Node(operation, operands, floats),), floats, is_data)
        if isinstance(value, Number):
            node.exact = value.exact
        if not (is_data or stays_in_calculator or np.size(floats) > MOST_ROWS):
            node.unit = self._coarsest(value, floats)
        if operation == "-" and isinstance(value, Column):
            # A mean year of 2011.1 is never carried as 2010.
            for part in operands:
                part.unit = np.minimum(part.unit, 1)
        self._nodes[key] = node
        return node

    def _coarsest(self, value: Value, floats: Floats) -> Floats:
        unit = _unit(floats, FIGURES)
        if (printed := _printed_place(value)) is not None:
            unit = np.maximum(unit, 10.0**-printed)
        if self.lenient:
            return np.maximum(unit, np.minimum(_unit(np.abs(floats).max(), 2), 0.1))
        return unit

    def _ways(self, node: _Node) -> list[tuple[Rounding, ...]]:
        """The ways to write a value down, in sets that are tried one at a time."""
        unit = np.maximum(node.unit, float(node.typed.unit)) if node.typed else node.unit
        units = [unit * share for share in _FINER]
        if node.typed and units[-2] > node.typed.unit:
            units.insert(0, float(node.typed.unit))
        cuts = (False, True) if self.lenient else (False,)
        finest = tuple(Rounding(unit, cut) for unit in units[-2:] for cut in cuts)
        return [finest, *((Rounding(unit, cut),) for cut in cuts for unit in units[:-2])]

    def _is_open(self, node: object, choices: _Choices) -> bool:
        """A student may round each cell of a column in another way, so it stays an interval."""
        return isinstance(node, _Node) and node not in choices and np.ndim(node.value) == 0

    def _errors(
        self, order: list[_Node], choices: _Choices, known: _Errors, changed: object
    ) -> _Errors | None:
        """Each node's error; or None if these choices don't lead to the values that were typed."""
        errors, stale = dict(known), {changed}
        with np.errstate(all="ignore"):
            for node in order:
                if node in known and node not in stale and stale.isdisjoint(node.operands):
                    continue
                if (error := self._error(node, errors, choices)) is None:
                    return None
                errors[node] = error
                stale.add(node)
        return errors

    def _error(self, node: _Node, errors: _Errors, choices: _Choices) -> Interval | None:
        parts, choice = [errors[part] for part in node.operands], choices.get(node)
        if node.operation == "either":
            if choice is not None:
                return parts[choice]
            low, high = min(part.low for part in parts), max(part.high for part in parts)
            return Interval.between(low, high, node)
        if node.operation != "written":
            return _operate(node, parts) if any(parts) else Interval()
        [error] = parts
        # Once this node's own way is chosen, the width that is left comes from further up.
        earlier = (cause for cause in error.causes if self._is_open(cause, choices))
        cause = node if choice is None else next(earlier, None)
        if node.typed:
            low, high = _window(node, node.typed)
            if node.is_slip:
                return Interval.between(low, high, None)
            if error.high < low or error.low > high:
                return None
            error = error.within(low, high, cause)
        elif not np.any(node.unit):
            return error
        sets = self._ways(node)
        ways = [way for each in sets for way in each] if choice is None else sets[choice]
        units, cuts = (np.array(each) for each in zip(*ways, strict=True))
        if not self.lenient:
            # A whole number that came out exactly is carried as it is.
            units = units * ((node.value % 1 != 0) | (error.low != 0) | (error.high != 0))
        cuts = cuts.reshape(-1, *[1] * np.ndim(node.value))
        return written_down(node.value, error, units, cuts, cause)


def _operate(node: _Node, errors: Sequence[Interval]) -> Interval:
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
        case "**" if last:
            return through(
                np.exp, b * np.log(a), product(b, last, np.log(a), through(np.log, a, first))
            )
        case "**":
            return through(lambda base: base**b, a, first)
    return through(_FUNCTIONS[node.operation], a, first)


def _window(node: _Node, typed: Typed) -> tuple[float, float]:
    """The errors at which the node's value would be written as it was typed."""
    below = above = typed.unit / 2
    if typed.may_be_cut:
        below, above = (below, typed.unit) if typed.value > 0 else (typed.unit, above)
    slack = 1e-9 * float(typed.unit) + 1e-13 * abs(float(typed.value - node.exact))
    error = typed.value - node.exact
    return float(error - below) - slack, float(error + above) + slack


def _in_order(top: _Node) -> list[_Node]:
    """The node and all that it is made from, each after its operands."""
    done: dict[_Node, None] = {}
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


def _printed_place(value: Value) -> int | None:
    """Where the working rounds the value, if it does."""
    rounded = (cell.shown_places for cell in _cells(value) if cell.is_rounded)
    return next(rounded, None) if value.label else None


def _unit(floats: Floats, figures: int) -> Floats:
    """The unit of the last of so many significant figures."""
    size = np.abs(floats)
    return 10.0 ** (np.floor(np.log10(np.where(size > 0, size, 1))) + 1 - figures) * (size > 0)
