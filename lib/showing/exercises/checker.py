"""Judge a student's function against an exercise's cases, and name the mistake.

This one source runs in the build, in the browser and in the notebook, so it imports only numpy.
A spec (see `spec.py`) holds values that were worked out beforehand, and none of the solution.
"""

import dis
import linecache
import re
import reprlib
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from types import CodeType, FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

Spec = dict[str, Any]
Namespace = dict[str, Any]
Values = NDArray[np.float64]

# Right methods differ in their last few digits; no mistake worth naming is this small.
_RELATIVE, _ABSOLUTE = 1e-6, 1e-9
_NEARLY = 0.02
LISTED = 8
_FRAMES = 3
_TIPS = {
    r"bitwise_xor|for \^": "In Python, a power is written ** and not ^.",
    r"float\d*' (object is not (iterable|subscriptable)|has no len)|index to scalar": "One number "
    "stands where an array is needed. np.full(length, number) makes an array of it.",
    "'list' and|multiply sequence": "A plain list can't do arithmetic. Wrap it in np.array(...).",
    "ellipsis": "A ... is still waiting for your code.",
    "cannot access local variable": "Does a variable have the name of a function that you call? "
    "If so, rename the variable.",
}


class Stopped(BaseException):
    """A limit was passed. Not an Exception, so that `except Exception` doesn't swallow it."""


@dataclass(frozen=True)
class Verdict:
    """What to tell the student. `facts` are labelled values, and `line` is in their own code."""

    status: str
    title: str
    advice: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    line: int | None = None

    def __str__(self) -> str:
        facts = [f"  {label}: {text}" for label, text in self.facts]
        return "\n".join(filter(None, [self.title, self.advice, *facts]))


UNFINISHED = Verdict("unfinished", "Not finished yet", "Replace each ... with your own code.")


def judge(name: str, namespace: Namespace, specs: dict[str, Spec]) -> Verdict:
    """Check the function called `name`, after the earlier functions that it leans on."""
    return earlier_fault(name, namespace, specs) or judge_alone(specs[name], namespace)


def earlier_fault(name: str, namespace: Namespace, specs: dict[str, Spec]) -> Verdict | None:
    """What is wrong with the first earlier function that this one uses, if anything is."""
    used = _names_used(namespace.get(name), namespace)
    for earlier in specs[name]["after"]:
        if earlier in used and earlier in specs:
            verdict = judge_alone(specs[earlier], namespace)
            if verdict.status != "passed":
                return blocked(earlier, verdict)
    return None


def blocked(earlier: str, verdict: Verdict) -> Verdict:
    """Send the student back to an earlier exercise."""
    state = "isn't finished" if verdict.status == "unfinished" else "doesn't pass its check"
    advice = f"This exercise uses your {earlier}, which {state} yet."
    if verdict is not UNFINISHED:
        advice += f"\n{verdict.title}: {verdict.advice}"
    return Verdict("blocked", f"Go back to {earlier} first", advice, verdict.facts)


def arguments(spec: Spec, case: Spec) -> list[Any]:
    """Fresh arguments, so that a function that changes them spoils nothing."""
    given = (spec["data"][each] if isinstance(each, str) else each for each in case["arguments"])
    return [np.array(each, dtype=float)[()] for each in given]


def as_values(result: object) -> Values | None:
    """The result as floats, or None if it isn't a number or a list of numbers."""
    try:
        cells = np.asarray(result)
        if cells.dtype.kind in "iufO":
            return np.array([float(cell) for cell in cells.flat]).reshape(cells.shape)
    except (TypeError, ValueError, OverflowError):
        pass
    return None


def describe(result: object) -> str:
    """A student's result, short enough to read."""
    values = as_values(result)
    if values is None:
        return "..." if result is ... else reprlib.repr(result)
    if values.ndim > 1:
        return f"an array of shape {values.shape}"
    listed = ", ".join(f"{value + 0:.8g}" for value in values.flat[:LISTED])
    if values.size > LISTED:
        listed += f", … ({values.size} values)"
    return f"[{listed}]" if values.ndim else listed


def side_by_side(case: Spec, result: object) -> tuple[tuple[str, str], ...]:
    """A case's input, the student's value and the right one."""
    return ("Input", case["call"]), ("Yours", describe(result)), ("Expected", case["shown"])


def explain(error: BaseException, name: str, namespace: Namespace) -> Verdict:
    """An error, with the student's own lines and none from numpy or from this file."""
    places = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is namespace
    ]
    message = str(error)[:500]
    if isinstance(error, SyntaxError) and error.lineno and not places:
        places, message = [(str(error.filename), error.lineno, "<module>")], error.msg
    facts = {
        f"Line {line}" + ("" if within[0] == "<" else f", in {within}"): (
            linecache.getline(file, line).strip()[:200]
        )
        for file, line, within in places[-_FRAMES:]
    }
    own = [line for file, line, _ in places if file == filename(name)]
    tips = [tip for signs, tip in _TIPS.items() if re.search(signs, message)]
    if own and places[-1][0] != filename(name):
        tips += [f"Your {places[-1][2]} may be fine: see what line {own[-1]} passes to it."]
    advice = "\n".join([message, *tips]).strip()
    title = type(error).__name__
    return Verdict("error", title, advice, tuple(facts.items()), own[-1] if own else None)


def filename(name: str) -> str:
    """What tracebacks call the editor of an exercise."""
    return f"your {name}"


def missing(spec: Spec) -> Verdict:
    """The code ran, but left no function to call."""
    advice = f"Keep the line “def {spec['signature']}:”, and give nothing else that name."
    return Verdict("unfinished", f"There is no function called {spec['name']}", advice)


def student_line(spec: Spec, function: Callable[..., object]) -> Values | None:
    """The student's predictions along the plot's x axis, or None if they can't be drawn."""
    x, y, _ = arguments(spec, spec["cases"][0])
    along = np.linspace(x.min(), x.max(), 41)
    heights = as_values(function(x, y, along.copy()))
    if heights is None or heights.shape != along.shape or not np.isfinite(heights).all():
        return None
    return np.column_stack([along, heights])


def judge_alone(spec: Spec, namespace: Namespace) -> Verdict:
    """Check one function on every case."""
    function = namespace.get(spec["name"])
    if not callable(function):
        return missing(spec)
    results = []
    for case in spec["cases"]:
        try:
            results.append(function(*arguments(spec, case)))
        except (Exception, Stopped) as error:
            verdict = explain(error, spec["name"], namespace)
            return replace(verdict, facts=(*verdict.facts, ("Input", case["call"])))
    tried = list(zip(spec["cases"], results, strict=True))
    failed = [(case, result) for case, result in tried if not _same(result, case["expected"])]
    if not failed:
        advice = f"Your {spec['name']} is right on the example and on every other case we tried."
        return Verdict("passed", "Correct", advice)
    # A few typed values can be followed by hand; a whole table can't.
    case, result = min(failed, key=lambda pair: pair[0]["uses_data"])
    if result is ...:
        return UNFINISHED
    title, advice = _known_mistake(spec, results) or _diagnose(result, case["expected"], results)
    return Verdict("wrong", title, advice, side_by_side(case, result))


def _known_mistake(spec: Spec, results: list[object]) -> tuple[str, str] | None:
    """The mistake that gives the student's result on every case: one match could be luck."""
    for mistake in spec["mistakes"]:
        if all(map(_same, results, mistake["results"])):
            return mistake["title"], mistake["advice"]
    return None


def _diagnose(result: object, expected: object, results: list[object]) -> tuple[str, str]:
    """The mistakes that can be made in any exercise."""
    values, right = as_values(result), np.array(expected, dtype=float)
    wanted = f"an array of length {len(right)}" if right.ndim else "one number"
    if result is None:
        return "No return", "Your function gave nothing back. End it with return, not print."
    if values is None:
        return "Not a number", f"Your function should return {wanted}."
    if values.shape != right.shape:
        return "Wrong shape", f"Your function should return {wanted}."
    if not np.isfinite(values).all():
        return "No finite value", "Look for a division by zero, or the mean of an empty array."
    if all(_same(other, values) for other in results):
        return "Always the same answer", "Work the answer out from the function's arguments."
    if np.allclose(values, right, rtol=_NEARLY, atol=0):
        return "Close, but not equal", "If you rounded, don't: return every digit."
    return "Not right yet", "Work this input by hand, print each step of your code, and compare."


def _same(result: object, expected: object) -> bool:
    values, right = as_values(result), np.array(expected, dtype=float)
    # Shapes first: numpy would broadcast a column against a row, or a number against an array.
    if values is None or values.shape != right.shape:
        return False
    finite = np.where(np.isfinite(values), values, np.nan)
    return np.allclose(finite, right, rtol=_RELATIVE, atol=_ABSOLUTE, equal_nan=True)


def _names_used(function: object, namespace: Namespace) -> set[str]:
    """The global names that a function reads, itself or through the student's other functions."""
    used: set[str] = set()
    waiting = [function]
    while waiting:
        each = waiting.pop()
        if isinstance(each, FunctionType) and each.__globals__ is namespace:
            new = set(_globals_read(each.__code__)) - used
            used |= new
            waiting += [namespace.get(name) for name in new]
    return used


def _globals_read(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _globals_read(inner)
