"""Run a hand-in on an exercise's cases, and give back what it returned. `marking.py` judges that.

This shares a Python with the student's code. So it is told no right result, and decides nothing.
"""

import json
from typing import Any

import numpy as np

from . import cases
from .cases import Function, Spec
from .limits import Output, within_limits
from .results import describe, unpack
from .runner import Workspace
from .tracebacks import explain
from .verdicts import Stopped

MOST_CHARACTERS = 2_000_000
_TOO_LARGE = "Too large", "The function returns far more numbers than were asked for."


def respond(request: str) -> str:
    """The browser's way in: the arguments of `collect` as JSON, and its report as JSON."""
    return json.dumps(collect(**json.loads(request)))


def collect(name: str, codes: dict[str, str], tasks: dict[str, Spec]) -> dict[str, Any]:
    """Each case's result until one fails, that error, and the earlier exercises that ran.

    The results are None if the code failed before any case was tried.
    """
    earlier: dict[str, Function] = {}
    used: set[str] = set()

    def find(each: str) -> Function:
        used.add(each)
        if each not in earlier:
            earlier[each] = work.define(each)
        return earlier[each]

    work = Workspace(codes, tasks, find)
    results: list[object] | None = None
    error, size = None, 0
    try:
        with within_limits(Output()):
            function, results = work.define(name), []
            for texts in cases.inputs(tasks[name]) if callable(function) else []:
                result = _plain(cases.call(function, cases.arguments(tasks[name], texts)))
                if (size := size + len(json.dumps(result))) > MOST_CHARACTERS:
                    raise Stopped(*_TOO_LARGE)
                results.append(result)
    except BaseException as raised:
        verdict = explain(raised, name)
        error = [verdict.title, verdict.advice, verdict.facts]
    return {"results": results, "error": error, "used": sorted(used)}


def _plain(result: Any) -> object:
    """The result in JSON's terms, such that the checker says the same of it."""
    if result is None or isinstance(result, bool):
        return result
    if result is ...:
        return {"kind": "ellipsis"}
    if isinstance(result, tuple | list):
        parts = [_plain(part) for part in result]
        return {"kind": "tuple", "parts": parts} if isinstance(result, tuple) else parts
    if np.size(result) > MOST_CHARACTERS:
        raise Stopped(*_TOO_LARGE)
    shape, numbers = unpack(result)
    if shape:
        return numbers.reshape(np.shape(result)).tolist()
    return {"kind": "other", "text": describe(result)}
