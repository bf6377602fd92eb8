"""Judge a student's function against an exercise's cases, and name the mistake.

A spec (see `spec.py`) holds values that were worked out beforehand, and none of the solution.
"""

import contextlib
import io
from dataclasses import replace

import numpy as np

from .cases import Function, Spec, all_cases, arguments, call
from .results import Values, agree, checksum, describe, same, unpack
from .tracebacks import explain
from .verdicts import UNFINISHED, Stopped, Verdict

_NEARLY = 0.02
_MOST_PLACES = 6
_NO_RETURN = "Your function gave nothing back. End it with return, not print."
_NO_RETURN_HERE = "For this input, your function ended without reaching a return."


def judge(spec: Spec, function: Function | None, action: str = "check") -> Verdict:
    """Check one function on every case, or "run" it on the example and show what it gives."""
    if not callable(function):
        advice = f"Keep the line “def {spec['signature']}:”, and give nothing else that name."
        return Verdict("unfinished", f"There is no function called {spec['name']}", advice)
    cases = all_cases(spec) if action == "check" else spec["cases"][:1]
    results: list[object] = []
    with contextlib.ExitStack() as quiet:
        for case in cases:
            if len(results) == len(spec["cases"]):
                # What the generated cases print would bury what the student can follow.
                quiet.enter_context(contextlib.redirect_stdout(io.StringIO()))
                quiet.enter_context(contextlib.redirect_stderr(io.StringIO()))
            try:
                results.append(call(function, arguments(spec, case["arguments"])))
            except (Exception, SystemExit, Stopped) as error:
                verdict = explain(error, spec["name"])
                return replace(verdict, facts=(*verdict.facts, ("Input", case["call"])))
    tried = list(zip(cases, results, strict=True))
    failed = [(case, result) for case, result in tried if not same(result, case["expected"])]
    # A few typed values can be followed by hand; a whole table can't.
    case, result = min(failed or tried, key=lambda pair: pair[0]["uses_data"])
    if any(part is ... for part in (result if isinstance(result, tuple) else [result])):
        return UNFINISHED
    facts = ("Input", case["call"]), ("Yours", describe(result)), ("Expected", case["shown"])
    if result is None:
        never = all(each is None for each in results)
        return Verdict("wrong", "No return", _NO_RETURN if never else _NO_RETURN_HERE, facts)
    if action == "run":
        return Verdict("ran", "Your code ran", "Press Check to try it on more cases.", facts)
    if failed:
        found = _known_mistake(spec, results) or _fault(case, result) or _pattern(cases, results)
        return Verdict("wrong", *found, facts)
    advice = f"Your {spec['name']} is right on the example and on every other case we tried."
    return Verdict("passed", "Correct", advice)


def _known_mistake(spec: Spec, results: list[object]) -> tuple[str, str] | None:
    """The mistake that gives the student's result on every case, as a few could agree by luck."""
    own = checksum(results)
    for mistake in spec["mistakes"]:
        if agree(own, mistake["checksum"]):
            return mistake["title"], mistake["advice"]
    return None


def _fault(case: Spec, result: object) -> tuple[str, str] | None:
    """What is plainly amiss with the result that is shown."""
    shape, numbers = unpack(result)
    if shape != case["expected"][0]:
        title = "Wrong shape" if shape else "Not a number"
        return title, f"Your function should return {case['wanted']}."
    if not np.isfinite(numbers).all():
        return "No finite value", "Look for a division by zero, or the mean of an empty array."
    return None


def _pattern(cases: list[Spec], results: list[object]) -> tuple[str, str]:
    """What the results of all the cases have in common."""
    unpacked = [unpack(result) for result in results]
    if all(same(result, unpacked[0]) for result in results):
        return "Always the same answer", "Work the answer out from the function's arguments."
    if [shape for shape, _ in unpacked] == [case["expected"][0] for case in cases]:
        numbers = np.concatenate([each for _, each in unpacked])
        if _is_rounded(numbers, np.concatenate([case["expected"][1] for case in cases])):
            return "Close, but not equal", "If you rounded, don't: return every digit."
    return "Not right yet", "Work this input by hand, print each step of your code, and compare."


def _is_rounded(numbers: Values, right: Values) -> bool:
    """Rounded on the way, which leaves them near, or at the end, which may not."""
    return np.allclose(numbers, right, rtol=_NEARLY) or any(
        np.allclose(numbers, numbers.round(places), rtol=0, atol=1e-12)
        and np.allclose(numbers, right, rtol=1e-8, atol=0.5 / 10**places)
        for places in range(_MOST_PLACES + 1)
    )
