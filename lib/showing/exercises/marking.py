"""Judge what a hand-in returned, in a Python in which no student's code has run."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from lib.showing.exercises import checker
from lib.showing.exercises.cases import Spec, all_cases
from lib.showing.exercises.verdicts import Verdict, blocked

_LONGEST_TEXT = 600
_MOST_FACTS = 4
_UNREADABLE = Verdict("error", "No results", "The code tampered with the Python that it ran in.")


@dataclass(frozen=True, repr=False)
class _Other:
    """Stands for a result that is no number."""

    text: str

    def __repr__(self) -> str:
        return self.text


def mark(spec: Spec, report: str, earlier: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """The verdict on a report from `collect.py`, given those on the earlier exercises.

    The student's code may have written every word of the report.
    """
    try:
        return asdict(_judge(spec, json.loads(report, object_hook=_restored), earlier))
    except Exception:
        return asdict(_UNREADABLE)


def _judge(spec: Spec, report: dict[str, Any], earlier: dict[str, dict[str, Any]]) -> Verdict:
    for name in spec["after"]:
        if name in report["used"] and earlier[name]["status"] != "passed":
            return blocked(name, Verdict(**earlier[name]))
    results = report["results"]
    if report["error"]:
        title, advice, facts = report["error"]
        lines = tuple((_short(label), _short(text)) for label, text in facts[:_MOST_FACTS])
        failed = [] if results is None else [("Input", all_cases(spec)[len(results)]["call"])]
        return Verdict("error", _short(title), _short(advice), (*lines, *failed))
    if not results:
        return checker.judge(spec, None)
    if len(results) != len(spec["cases"]) + len(spec["generated"]["results"]):
        return _UNREADABLE
    replies = iter(results)
    return checker.judge(spec, lambda *_: next(replies))


def _restored(value: dict[str, Any]) -> object:
    match value.get("kind"):
        case "ellipsis":
            return ...
        case "tuple":
            return tuple(value["parts"])
        case "other":
            return _Other(_short(value["text"]))
    return value


def _short(text: object) -> str:
    return str(text)[:_LONGEST_TEXT]
