"""An exercise's cases, read from its spec (see `spec.py`), and the way to call a function."""

import ast
from collections.abc import Callable
from typing import Any

import numpy as np

from .results import describe, shape_in_words, unpack

Spec = dict[str, Any]
Namespace = dict[str, Any]
Function = Callable[..., Any]


def inputs(spec: Spec) -> list[list[str]]:
    """Each case's arguments, as Python: the author's own cases, then the generated ones."""
    generated = (ast.literal_eval(f"[{text}]") for text in spec["generated"]["arguments"])
    typed = [case["arguments"] for case in spec["cases"]]
    return [*typed, *([as_python(each) for each in arguments] for arguments in generated)]


def all_cases(spec: Spec) -> list[Spec]:
    """The cases in the order of `inputs`, with the generated ones filled out like the others."""
    found = list(spec["cases"])
    for texts, text in zip(inputs(spec)[len(found) :], spec["generated"]["results"], strict=True):
        right = ast.literal_eval(text)
        expected = {"expected": unpack(right), "wanted": shape_in_words(right)}
        found.append(case_of(spec, texts) | expected | {"shown": describe(right)})
    return found


def case_of(spec: Spec, texts: list[str]) -> Spec:
    """A case with these arguments, as yet without its result."""
    return {
        "arguments": texts,
        "call": f"{spec['name']}({', '.join(texts)})",
        "uses_data": any(text in spec["data"] for text in texts),
    }


def as_python(argument: object) -> str:
    """The check runs this text, so a student who pastes it gets the same result."""
    if not isinstance(argument, list):
        return str(argument)
    floats = str(np.array(argument, dtype=float).tolist())
    return f"np.array({floats.replace('.0,', '.,').replace('.0]', '.]')})"


def variables(spec: Spec) -> Namespace:
    """A fresh copy of the lesson's data."""
    return {name: np.array(values, dtype=float) for name, values in spec["data"].items()}


def arguments(spec: Spec, texts: list[str]) -> list[Any]:
    """Fresh arguments, made from the very text that the student is shown."""
    data = variables(spec) if set(texts) & set(spec["data"]) else {}
    return [eval(text, {"np": np, **data}) for text in texts]


def call(function: Function, given: list[Any]) -> Any:
    """Call it on read-only arrays, so that a line that would change one fails there and then."""
    for each in given:
        if isinstance(each, np.ndarray):
            each.flags.writeable = False
    return function(*given)


def ready_made(name: str, find: Callable[[], Function]) -> Function:
    """An earlier or a given function, as the student calls it. `find` fetches it at each call.

    It was written for arrays, so a list of numbers becomes one. It gets copies, to spoil none.
    """

    def function(*given: object, **named: object) -> object:
        return find()(*map(_own_array, given), **{k: _own_array(v) for k, v in named.items()})

    function.__name__ = function.__qualname__ = name
    return function


def _own_array(argument: object) -> object:
    if isinstance(argument, np.ndarray):
        return argument.copy()
    if isinstance(argument, list | tuple | range) and unpack(argument)[0].startswith("an array"):
        return np.array(argument, dtype=float)
    return argument
