"""Run what a student typed, within limits of time and output. It runs in the browser too."""

import contextlib
import io
import json
import linecache
import re
import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from types import FrameType
from typing import Any

import numpy as np

from . import checker
from .checker import Namespace, Spec, Stopped, Verdict

SECONDS = 5
SHOWN_CHARACTERS = 5_000
FLOOD_CHARACTERS = 500_000


class Output(io.StringIO):
    """Keeps the start of what is printed, and stops a flood."""

    written = 0

    def write(self, text: str) -> int:
        """Take some printed text."""
        super().write(text[: max(0, SHOWN_CHARACTERS - self.written)])
        self.written += len(text)
        if self.written > FLOOD_CHARACTERS:
            raise Stopped("Your code printed too much. Is there a print in a loop that never ends?")
        return len(text)

    @property
    def text(self) -> str:
        """What to show."""
        cut = "\n… the rest is left out" if self.written > SHOWN_CHARACTERS else ""
        return self.getvalue() + cut


@dataclass(frozen=True)
class Outcome:
    """All that comes of pressing Run or Check. `curve` is the student's line, if there is one."""

    verdict: Verdict
    output: str = ""
    curve: list[list[float]] = field(default_factory=list)
    alt: str = ""


def respond(request: str) -> str:
    """The browser's way in: the arguments of `attempt` as JSON, and its outcome as JSON."""
    return json.dumps(asdict(attempt(**json.loads(request))))


def attempt(action: str, name: str, codes: dict[str, str], specs: dict[str, Spec]) -> Outcome:
    """Do `action` ("run" or "check") on one exercise, given the student's code for each."""
    namespace: Namespace = {"__name__": "__main__", "np": np}
    for earlier in _mentioned(name, codes, specs[name]["after"]):
        try:
            with _limits(namespace, Output()):
                _execute(codes[earlier], specs[earlier], namespace)
        except BaseException as error:
            return Outcome(checker.blocked(earlier, checker.explain(error, earlier, namespace)))
    output = Output()
    try:
        with _limits(namespace, output):
            outcome = _try_code(action, name, codes[name], namespace, specs)
    except BaseException as error:
        outcome = Outcome(checker.explain(error, name, namespace))
    return replace(outcome, output=output.text)


def _try_code(
    action: str, name: str, code: str, namespace: Namespace, specs: dict[str, Spec]
) -> Outcome:
    verdict = None
    try:
        _execute(code, specs[name], namespace)
    except Exception as error:
        verdict = checker.explain(error, name, namespace)
    # A faulty earlier function may be what caused that error, so it is reported first.
    with contextlib.redirect_stdout(Output()), contextlib.redirect_stderr(Output()):
        verdict = checker.earlier_fault(name, namespace, specs) or verdict
    return Outcome(verdict) if verdict else _try_function(action, specs[name], namespace)


def _try_function(action: str, spec: Spec, namespace: Namespace) -> Outcome:
    function = namespace.get(spec["name"])
    if not callable(function):
        return Outcome(checker.missing(spec))
    if action == "check":
        verdict = checker.judge_alone(spec, namespace)
    else:
        verdict = _run_example(spec, function(*checker.arguments(spec, spec["cases"][0])))
    if not spec["plot"] or verdict.status in {"error", "unfinished"}:
        return Outcome(verdict)
    with contextlib.redirect_stdout(Output()):
        curve = checker.student_line(spec, function)
    if curve is None:
        return Outcome(verdict)
    start, end = (f"({x:.6g}, {y:.6g})" for x, y in curve[[0, -1]])
    alt = f"Your line runs from {start} to {end}."
    return Outcome(verdict, curve=curve.tolist(), alt=alt)


def _run_example(spec: Spec, result: object) -> Verdict:
    if result is ...:
        return checker.UNFINISHED
    facts = checker.side_by_side(spec["cases"][0], result)
    return Verdict("ran", "Your code ran", "Press Check to try it on more cases.", facts)


def _mentioned(name: str, codes: dict[str, str], after: list[str]) -> list[str]:
    """The earlier exercises to run first: a fault in one that isn't used shouldn't matter."""
    needed = [name]
    for earlier in reversed(after):
        if earlier in codes and any(re.search(rf"\b{earlier}\b", codes[each]) for each in needed):
            needed.append(earlier)
    return needed[:0:-1]


def _execute(code: str, spec: Spec, namespace: Namespace) -> None:
    file = checker.filename(spec["name"])
    linecache.cache[file] = (len(code), None, code.split("\n"), file)
    namespace.update({name: np.array(values, dtype=float) for name, values in spec["data"].items()})
    exec(compile(code, file, "exec"), namespace)


@contextlib.contextmanager
def _limits(namespace: Namespace, output: Output) -> Iterator[None]:
    """Stop an endless loop from inside, which names its line and keeps Python loaded."""
    deadline = time.monotonic() + SECONDS

    def watch(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals is not namespace:
            return None
        if time.monotonic() > deadline:
            raise Stopped(f"Your code ran for {SECONDS} seconds. Look for a loop that never ends.")
        return watch

    previous = sys.gettrace()
    with (
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(action="default"),
    ):
        sys.settrace(watch)
        try:
            yield
        finally:
            sys.settrace(previous)
