"""Work out what the checker needs: each case's right result, and what each mistake gives."""

import inspect
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.number import Number, exact, magnitude
from lib.showing.exercises import checker
from lib.showing.exercises.checker import Spec, Values
from lib.showing.exercises.source import Function, Source

_TRUSTED_DIGITS = 12
_SHOWN_DIGITS = 6


def build(source: Source, after: Sequence[str], data: Mapping[str, Column]) -> Spec:
    """The exercise as plain data, fit for JSON. The first case is the printed example."""
    arrays = {name: np.array(column, dtype=float) for name, column in data.items()}
    cases = [_case(source, given, arrays) for given in (_example(source, arrays), *source.cases)]
    spec: Spec = {
        "name": source.name,
        "signature": f"{source.name}({', '.join(inspect.signature(source.solution).parameters)})",
        "after": list(after),
        "data": {name: array.tolist() for name, array in arrays.items()},
        "cases": cases,
        "example": f"{source.name}({', '.join(map(_runnable, cases[0]['arguments']))})",
    }
    for case in cases:
        right = _result(source, source.solution, spec, case)
        if right.ndim > 1 or not np.isfinite(right).all():
            raise LessonError(
                f"{source.path}: {case['call']} has no finite number or list of numbers as its "
                "result. Change the case or the data."
            )
        case.update(expected=right.tolist(), shown=_shown(right))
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
    arguments: list[Any] = []
    for each in given:
        values = checker.as_values(each)
        if values is None or values.ndim > 1 or not np.isfinite(values).all():
            raise LessonError(
                f"{source.path}: an argument must be a number or a list of numbers, "
                f"but one is {checker.describe(each)}."
            )
        arguments.append(next((n for n, a in arrays.items() if a is each), values.tolist()))
    return {
        "arguments": arguments,
        "call": f"{source.name}({', '.join(map(_typed, arguments))})",
        "uses_data": any(isinstance(each, str) for each in arguments),
    }


def _result(source: Source, function: Function, spec: Spec, case: Spec) -> Values:
    place = f"{source.path}:{function.__code__.co_firstlineno}: {function.__name__}"
    try:
        with np.errstate(all="ignore"):
            values = checker.as_values(function(*checker.arguments(spec, case)))
    except Exception as error:
        raise LessonError(
            f"{place} fails on {case['call']} with {error!r}. Correct the function or the case."
        ) from None
    if values is None:
        raise LessonError(f"{place} gives no number for {case['call']}. Make it return one.")
    return values


def _stored(values: Values) -> object:
    """JSON has no NaN or infinity. The checker reads null as either."""
    return np.where(np.isfinite(values), values.astype(object), np.array(None)).tolist()


def _typed(argument: str | float | list[float]) -> str:
    if isinstance(argument, list):
        return _listed([_typed(each) for each in argument])
    return argument if isinstance(argument, str) else str(Number.of(number(argument).exact))


def _runnable(argument: str | float | list[float]) -> str:
    """An argument in full, as a reader who copies the example must type it."""
    if isinstance(argument, list):
        return f"np.array([{', '.join(map(_typed, argument))}])"
    return _typed(argument)


def _shown(values: Values) -> str:
    numbers = [
        replace(each, places=_SHOWN_DIGITS - 1 - magnitude(each.exact))
        for each in map(number, values.ravel().tolist())
    ]
    text = _listed([str(each) for each in numbers]) if values.ndim else str(numbers[0])
    return text if all(each.shown == each.exact for each in numbers) else f"≈ {text}"


def _listed(texts: list[str]) -> str:
    more = f", … ({len(texts)} values)" if len(texts) > checker.LISTED else ""
    return f"[{', '.join(texts[: checker.LISTED])}{more}]"


def _plot(source: Source, example: Spec, data: Mapping[str, Column]) -> Spec:
    if [isinstance(each, str) for each in example["arguments"][:-1]] != [True, True]:
        raise LessonError(
            f"{source.path}: with DRAW_LINE, the example must give three arguments: "
            "two columns of the lesson's data, then the x values to predict at."
        )
    x, y = (_axis(name, data[name]) for name in example["arguments"][:2])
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
