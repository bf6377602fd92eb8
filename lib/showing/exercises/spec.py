"""Work out what the checker needs: each case's right result, and what each mistake gives."""

import inspect
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.number import Number, exact
from lib.exact.rounding import magnitude
from lib.showing.exercises import checker
from lib.showing.exercises.checker import Function, Spec, Values
from lib.showing.exercises.source import Source

_TRUSTED_DIGITS = 12
_SHOWN_DIGITS = 6


def build(source: Source, after: Sequence[str], data: Mapping[str, Any]) -> Spec:
    """The exercise as plain data, fit for JSON. The first case is the printed example."""
    arrays = {name: _array(name, values) for name, values in data.items()}
    cases = [_case(source, given, arrays) for given in (_example(source, arrays), *source.cases)]
    spec: Spec = {
        "name": source.name,
        "signature": f"{source.name}({', '.join(inspect.signature(source.solution).parameters)})",
        "after": list(after),
        "given": source.given,
        "data": {name: array.tolist() for name, array in arrays.items()},
        "cases": cases,
    }
    for case in cases:
        right = _result(source, source.solution, spec, case)
        wanted, numbers = expected = _stored(right)
        if None in numbers:
            raise LessonError(
                f"{source.path}: {case['call']} has no finite number or list of numbers as its "
                "result. Change the case or the data."
            )
        if isinstance(right, tuple):
            wanted = f"a tuple: ({', '.join(checker.unpack(part)[0] for part in right)})"
        sign = "" if all(each.shown == each.exact for each in map(_rounded, numbers)) else "≈ "
        shown = sign + checker.describe(right, lambda value: str(_rounded(value)))
        case.update(expected=expected, wanted=wanted, shown=shown)
    spec["mistakes"] = [
        {
            "title": mistake.title,
            "advice": mistake.advice,
            "results": [_stored(_result(source, mistake.function, spec, case)) for case in cases],
        }
        for mistake in source.mistakes
    ]
    spec["plot"] = _plot(source, cases[0], data) if source.draws_line else None
    return spec


def number(value: float) -> Number:
    """A float result without the noise in its last digits: 0.35, not 0.35000000000000003."""
    return Number(exact(f"{round(value, _TRUSTED_DIGITS + 2):.{_TRUSTED_DIGITS}g}"))


def _array(name: str, values: Any) -> Values:
    if not name.isidentifier():
        raise LessonError(f"{name!r} in data= can't be a Python variable. Use a name such as x.")
    if np.ndim(values) == 2:
        return np.column_stack([_array(name, column) for column in np.transpose(values)])
    return np.array(Column.of(values), dtype=float)


def _example(source: Source, arrays: Mapping[str, Values]) -> object:
    wanted = inspect.signature(source.example).parameters
    if lacking := [name for name in wanted if name not in arrays]:
        entries = ", ".join(f'"{name}": ...' for name in lacking)
        raise LessonError(f"{source.path} needs data. In the lesson, add data={{{entries}}}.")
    return source.example(*(arrays[name] for name in wanted))


def _case(source: Source, given: object, arrays: Mapping[str, Values]) -> Spec:
    count = len(inspect.signature(source.solution).parameters)
    if not isinstance(given, tuple | list) or len(given) != count:
        raise LessonError(
            f"{source.path}: the example and each case must be a tuple of {source.name}'s "
            f"{count} arguments, but one is {checker.describe(given)}."
        )
    names = {id(array): name for name, array in arrays.items()}
    arguments = [names.get(id(each)) or _typed(source, each) for each in given]
    return {
        "arguments": arguments,
        "call": f"{source.name}({', '.join(arguments)})",
        "uses_data": any(each in arrays for each in arguments),
    }


def _typed(source: Source, argument: Any) -> str:
    """An argument as Python. The check runs this text, so a student who pastes it gets the same."""
    shape, numbers = checker.unpack(argument)
    if not shape.startswith((checker.ONE_NUMBER, "an array")) or not np.isfinite(numbers).all():
        raise LessonError(
            f"{source.path}: an argument must be a number or a list of numbers, or of rows of one "
            f"length, but one is {checker.describe(argument)}."
        )
    if isinstance(argument, int | np.integer):
        return str(argument)
    text = str(np.reshape([float(f"{each:.15g}") for each in numbers], np.shape(argument)).tolist())
    return f"np.array({text.replace('.0,', '.,').replace('.0]', '.]')})" if "[" in text else text


def _result(source: Source, function: Function, spec: Spec, case: Spec) -> object:
    place = f"{source.path}:{function.__code__.co_firstlineno}: {function.__name__}"
    try:
        with np.errstate(all="ignore"):
            result = checker.call(function, checker.arguments(spec, case))
    except Exception as error:
        found = checker.explain(error, source.name)
        raise LessonError(
            f"{place} fails on {case['call']}. Correct the function or the case.\n"
            f"{found.title}: {found.advice}"
        ) from None
    if not checker.unpack(result)[0]:
        raise LessonError(f"{place} gives no number for {case['call']}. Make it return one.")
    return result


def _stored(result: object) -> tuple[str, list[Any]]:
    """JSON has no NaN or infinity. The checker reads null as either."""
    shape, numbers = checker.unpack(result)
    return shape, [each if math.isfinite(each) else None for each in numbers.tolist()]


def _rounded(value: float) -> Number:
    whole = number(value)
    return replace(whole, places=_SHOWN_DIGITS - 1 - magnitude(whole.exact))


def _plot(source: Source, example: Spec, data: Mapping[str, Any]) -> Spec:
    if [np.ndim(data.get(each, 0)) for each in example["arguments"][:-1]][:2] != [1, 1]:
        raise LessonError(
            f"{source.path}: with DRAW_LINE, the example's arguments must begin with "
            "two columns of the lesson's data, then the x values to predict at."
        )
    x, y = (_axis(name, Column.of(data[name])) for name in example["arguments"][:2])
    rows = len(data[x["variable"]])
    return {"x": x, "y": y, "alt": f"{y['label']} against {x['label']} for {rows} rows."}


def _axis(variable: str, column: Column) -> Spec:
    low, high = column.min().exact, column.max().exact
    spread = (high - low) or exact(1)
    unit = exact(10) ** (magnitude(spread) - 1)
    step = next(size * unit for size in (2, 5, 10, 20) if spread / (size * unit) <= 5)
    ticks = [n * step for n in range(math.ceil(low / step) - 1, math.floor(high / step) + 2)]
    return {
        "variable": variable,
        "label": str(column.name or variable),
        "ticks": [{"at": float(tick), "text": Number.of(tick).text} for tick in ticks],
    }
