"""Work out what the checker needs: each case's right result, and what each mistake gives."""

import inspect
import io
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.number import Number, exact
from lib.exact.rounding import magnitude
from lib.showing.exercises import cases
from lib.showing.exercises.cases import Function, Spec
from lib.showing.exercises.results import (
    ONE_NUMBER,
    Values,
    checksum,
    describe,
    shape_in_words,
    unpack,
)
from lib.showing.exercises.source import Source
from lib.showing.exercises.tracebacks import explain

GENERATED = 40
_MOST_DRAWS = 1000
_TRUSTED_DIGITS = 12
_STORED_DIGITS = 9
_SHOWN_DIGITS = 6


def build(source: Source, after: Sequence[str], data: Mapping[str, Any]) -> Spec:
    """The exercise as plain data, fit for JSON. The first case is the printed example."""
    arrays = {name: _array(name, values) for name, values in data.items()}
    spec: Spec = {
        "name": source.name,
        "signature": f"{source.name}({', '.join(inspect.signature(source.solution).parameters)})",
        "after": list(after),
        "given": source.given,
        "data": {name: array.tolist() for name, array in arrays.items()},
    }
    typed = (_example(source, arrays), *source.cases)
    spec["cases"] = [_case(source, spec, given, arrays) for given in typed]
    spec["generated"] = _generated(source, spec)
    inputs = cases.inputs(spec)
    spec["mistakes"] = [
        {
            "title": mistake.title,
            "advice": mistake.advice,
            "checksum": checksum(_result(source, mistake.function, spec, each) for each in inputs),
        }
        for mistake in source.mistakes
    ]
    spec["plot"] = _plot(source, spec["cases"][0], data) if source.draws_line else None
    return spec


@contextmanager
def quietly() -> Iterator[None]:
    """Keep out of the lesson what an author's function warns of or prints on some case."""
    with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
        yield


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


def _case(source: Source, spec: Spec, given: object, arrays: Mapping[str, Values]) -> Spec:
    names = {id(array): name for name, array in arrays.items()}
    texts = [
        names.get(id(each)) or cases.as_python(_argument(source, each))
        for each in _arguments(source, given)
    ]
    case, right = cases.case_of(spec, texts), _result(source, source.solution, spec, texts)
    shape, numbers = unpack(right)
    if not np.isfinite(numbers).all():
        raise LessonError(
            f"{source.path}: {case['call']} has no finite number or list of numbers as its "
            "result. Change the case or the data."
        )
    sign = "" if all(each.shown == each.exact for each in map(_rounded, numbers.tolist())) else "≈ "
    shown = sign + describe(right, lambda value: str(_rounded(value)))
    expected = shape, numbers.tolist()
    return case | {"expected": expected, "wanted": shape_in_words(right), "shown": shown}


def _generated(source: Source, spec: Spec) -> dict[str, list[str]]:
    """The cases that `random_case` draws, shortest first, and in the least text that holds them."""
    found: dict[str, str] = {}
    rng = np.random.default_rng(list(source.name.encode()))
    for _ in range(_MOST_DRAWS if source.random_case else 0):
        if (given := _draw(source, rng)) is None:
            continue
        arguments = [_argument(source, each) for each in _arguments(source, given)]
        right = _result(source, source.solution, spec, list(map(cases.as_python, arguments)))
        if np.isfinite(unpack(right)[1]).all():
            found[",".join(map(_compact, arguments))] = _written(right)
        if len(found) == GENERATED:
            break
    if source.random_case and len(found) < GENERATED:
        raise LessonError(
            f"{source.path}: random_case gave only {len(found)} different cases with a finite "
            f"result, and {GENERATED} are needed. Draw its arguments from rng, over a wider range."
        )
    shortest = sorted(found, key=len)
    return {"arguments": shortest, "results": [found[text] for text in shortest]}


def _draw(source: Source, rng: np.random.Generator) -> object:
    try:
        with quietly():
            return source.random_case and source.random_case(rng)
    except Exception as error:
        raise LessonError(
            f"{source.path}: random_case(rng) fails. It should return one case's arguments, drawn "
            f"from rng, a numpy Generator.\n{type(error).__name__}: {error}"
        ) from None


def _compact(argument: object) -> str:
    """A list becomes an array of floats anyway, so its whole numbers need no point."""
    return str(argument).replace(" ", "").replace(".0,", ",").replace(".0]", "]")


def _written(result: Any) -> str:
    """A result as a Python literal."""
    if unpack(result)[0] == ONE_NUMBER:
        return f"{float(result):.{_STORED_DIGITS}g}"
    parts = ",".join(map(_written, result))
    return f"({parts},)" if isinstance(result, tuple) else f"[{parts}]"


def _arguments(source: Source, given: object) -> Sequence[object]:
    count = len(inspect.signature(source.solution).parameters)
    if not isinstance(given, tuple | list) or len(given) != count:
        raise LessonError(
            f"{source.path}: the example and each case must be a tuple of {source.name}'s "
            f"{count} arguments, but one is {describe(given)}."
        )
    return given


def _argument(source: Source, argument: Any) -> object:
    """An int, a float, or a list of floats or of rows of them."""
    shape, numbers = unpack(argument)
    if not shape.startswith((ONE_NUMBER, "an array")) or not np.isfinite(numbers).all():
        raise LessonError(
            f"{source.path}: an argument must be a number or a list of numbers, or of rows of one "
            f"length, but one is {describe(argument)}."
        )
    if isinstance(argument, int | np.integer):
        return int(argument)
    return np.reshape([float(f"{each:.15g}") for each in numbers], np.shape(argument)).tolist()


def _result(source: Source, function: Function, spec: Spec, texts: list[str]) -> object:
    place = f"{source.path}:{function.__code__.co_firstlineno}: {function.__name__}"
    call = cases.case_of(spec, texts)["call"]
    try:
        with quietly():
            result = cases.call(function, cases.arguments(spec, texts))
    except Exception as error:
        found = explain(error, source.name)
        raise LessonError(
            f"{place} fails on {call}. Correct the function or the case.\n"
            f"{found.title}: {found.advice}"
        ) from None
    if not unpack(result)[0]:
        raise LessonError(f"{place} gives no number for {call}. Make it return one.")
    return result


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
