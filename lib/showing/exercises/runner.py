"""Run what a student typed: their function, its plot, and the lines that try it out.

This runs in the build, in the browser and in the notebook. So it imports only numpy, and those of
its neighbours that do the same.
"""

import builtins
import json
import linecache
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from . import cases, checker, look_ups, try_outs
from .cases import Function, Namespace, Spec
from .limits import Output, within_limits
from .results import unpack
from .returns import misplaced_return
from .tracebacks import NO_PANDAS, explain, filename
from .verdicts import Stopped, Verdict, blocked

# A slow function is drawn through the most points that it finishes in its share of the time.
_PLOT_POINTS, _PLOT_SHARE = (2, 21, 201), 0.4
_TOO_SLOW = "Your function is too slow to draw. Work out each mean or slope once, outside any loop."
_NO_LINE = "There is no line to draw, as your function doesn't give a number for each new x value."


@dataclass(frozen=True)
class Outcome:
    """All that comes of pressing Run or Check.

    `used` names the earlier exercises that ran, and `definitions` has the part that was judged of
    their code and of this one's. `alt` describes the curve, or says why there is none. `note` is
    about lines that have no bearing on the verdict.
    """

    verdict: Verdict
    output: str
    used: list[str]
    definitions: dict[str, str]
    curve: list[list[float]] = field(default_factory=list)
    alt: str = ""
    note: Verdict | None = None


@dataclass
class Workspace:
    """A student's exercises, each with names of its own. `find` fetches an earlier function."""

    codes: dict[str, str]
    specs: dict[str, Spec]
    find: Callable[[str], Function]
    namespaces: dict[str, Namespace] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)

    def define(self, name: str) -> Any:
        """Run an exercise's code, less the lines that try it out, and give its function."""
        code, file = self.codes[name], filename(name)
        linecache.cache[file] = (len(code), None, code.split("\n"), file)
        namespace = self.namespaces[name] = self._fresh_names(self.specs[name])
        self.definitions[name] = try_outs.definition(name, code, namespace)
        exec(compile(self.definitions[name], file, "exec"), namespace)
        return namespace.get(name)

    def try_out(self, name: str) -> None:
        """Run the rest of its code, under the editor's line numbers."""
        head = self.definitions[name]
        rest = "\n" * head.count("\n") + self.codes[name].removeprefix(head)
        exec(compile(rest, filename(name), "exec"), self.namespaces[name])

    def _fresh_names(self, spec: Spec) -> Namespace:
        """What is given to an earlier exercise is on the page above, so it can be called too."""
        related = [*(self.specs[each] for each in self.specs if each in spec["after"]), spec]
        given = {name: code for each in related for name, code in each["given"].items()}
        helpers = _common_names([*given, *spec["after"]])
        exec("\n".join(given.values()), helpers)
        finders = {name: partial(helpers.__getitem__, name) for name in given}
        finders |= {name: partial(self.find, name) for name in spec["after"]}
        ready = {name: cases.ready_made(name, find) for name, find in finders.items()}
        return helpers | ready | {"__name__": "__main__"} | cases.variables(spec)


def respond(request: str) -> str:
    """The browser's way in: the arguments of `attempt` as JSON, and its outcome as JSON."""
    return json.dumps(asdict(attempt(**json.loads(request))))


def attempt(action: str, name: str, codes: dict[str, str], specs: dict[str, Spec]) -> Outcome:
    """Do `action` ("run" or "check") on one exercise, given the student's code for each."""
    earlier: list[str] = []
    faults: list[Verdict] = []

    def examine(each: str, action: str, output: Output) -> Verdict:
        try:
            with within_limits(output):
                return checker.judge(specs[each], work.define(each), action)
        except BaseException as error:
            return explain(error, each)

    def find(each: str) -> Function:
        """An earlier function is checked when it is first called, and only then."""
        if each not in earlier:
            earlier.append(each)
            if (found := examine(each, "check", Output())).status != "passed":
                faults.append(blocked(each, found))
        if faults:
            raise Stopped(faults[0].title, faults[0].advice)
        function: Function = work.namespaces[each][each]
        return function

    work, output = Workspace(codes, specs, find), Output()
    verdict = examine(name, action, output)
    verdict, note = faults[0] if faults else verdict, misplaced_return(codes[name])
    outcome = Outcome(verdict, "", list(earlier), dict(work.definitions))
    if specs[name]["plot"] and verdict.status in {"passed", "ran", "wrong"}:
        curve, alt = _line(specs[name], work.namespaces[name][name])
        outcome = replace(outcome, curve=curve, alt=alt)
    if verdict.status not in {"error", "blocked"}:
        try:
            with within_limits(output):
                work.try_out(name)
        except BaseException as error:
            found = explain(error, name)
            note = note or replace(
                found, status="note", title=f"Below your function: {found.title}"
            )
    return replace(outcome, output=output.getvalue(), note=note)


def _line(spec: Spec, function: Function) -> tuple[list[list[float]], str]:
    """The student's predictions along the plot's x axis, and words for them."""
    x, y, _, *more = cases.arguments(spec, spec["cases"][0]["arguments"])
    curve, reason = [], _NO_LINE
    try:
        with within_limits(Output(), _PLOT_SHARE):
            for count in _PLOT_POINTS:
                along = np.linspace(x.min(), x.max(), count)
                shape, heights = unpack(cases.call(function, [x, y, along, *more]))
                if shape != unpack(along)[0] or not np.isfinite(heights).all():
                    return [], _NO_LINE
                curve = np.column_stack([along, heights]).tolist()
    except Stopped:
        reason = _TOO_SLOW
    except (Exception, SystemExit):
        curve = []
    if not curve:
        return [], reason
    start, end = (f"({x:.6g}, {y:.6g})" for x, y in (curve[0], curve[-1]))
    return curve, f"Your line runs from {start} to {end}."


def _common_names(ready: list[str]) -> Namespace:
    """What any exercise's code starts with. It has its own `np`, as `np.mean = ...` gets typed."""
    numpy = ModuleType("numpy")
    vars(numpy).update(vars(np))

    def import_(name: str, *details: Any, **options: Any) -> Any:
        if distributions := look_ups.imported(name, *details):
            return distributions
        if name.partition(".")[0] not in {"numpy", *sys.stdlib_module_names}:
            advice = "Exercises have only numpy and Python's standard library."
            if name in ready:
                advice = f"{name} is ready to call."
            elif name == "pandas":
                advice = NO_PANDAS
            elif name == "lib":
                advice = look_ups.ADVICE
            raise Stopped(f"Can't import {name}", f"{advice} Delete this line.")
        module = __import__(name, *details, **options)
        return numpy if module is np else module

    def input_(prompt: object = "") -> str:
        raise Stopped("No input here", "Delete input(), and use your function's arguments.")

    own = {"__import__": import_, "input": input_, "exit": sys.exit, "quit": sys.exit}
    return {"__builtins__": vars(builtins) | own, "np": numpy}
