"""The body of the reference page."""

import inspect
import re
import textwrap
from collections.abc import Container
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from typing import Any

import griffe

import lib
from lib.extension.finishing.names import PACKAGES, anchor, public_names
from lib.site.reference.examples import example, listing
from lib.text import Markup

PHONE_COLUMNS = 32
# An entry goes under the task that names most of its module, so a new one finds its own place.
_TASKS = {
    "Read and show data {#data}": ("data", "tables", "download"),
    "Write a formula {#formulas}": ("exact",),
    "Score predictions {#scores}": ("stats.scores",),
    "Fit a model {#models}": ("stats",),
    "Test on unseen rows {#validation}": ("stats.validation",),
    "Show the working {#derivations}": ("derivations", "linked"),
    "Keep the prose true {#prose}": ("prose",),
    "Draw a figure {#figures}": ("figures",),
    "Let students move a figure {#widgets}": ("widgets", "workbench"),
    "Ask a question {#questions}": ("questions", "written", "practice", "exercises"),
    "Other functions {#others}": ("",),
}
_RECORDS = "What a result holds {#records}"
_UNEXPORTED_RECORDS = (
    *("text.Name", "showing.exercises.lab.Exercise"),
    *("showing.linked.table.LinkedTable", "showing.linked.calls.AnovaTable"),
)
_PLUMBING = ("Model", "Prediction")
_PLAIN_TYPES = {"tuple", "Sequence", "Mapping", "None", "int", "bool", "Fraction", "Count"}


def reference() -> Markup:
    """Every public name, by task, with its signature, its docstring and its example's result."""
    named: dict[str, Any] = {
        name: reduce(getattr, name.split("."), lib) for name in public_names() - {*PACKAGES}
    }
    inner = [f"stats.{name}" for name in import_module("lib.stats").__all__]
    for module, _, name in (path.rpartition(".") for path in (*inner, *_UNEXPORTED_RECORDS)):
        found = getattr(import_module(f"lib.{module}"), name)
        if inspect.isclass(found) and name not in _PLUMBING:
            named[name] = found
    records = {name: named.pop(name) for name in sorted(named) if inspect.isclass(named[name])}

    sections: dict[str, dict[str, str]] = {title: {} for title in _TASKS}
    for name in sorted(named, key=lambda n: (named[n].__module__, _source(named[n]).lineno)):
        sections[_task(named[name])][name] = _function(name, named[name], records)
    sections[_RECORDS] = {name: _record(records[name], records) for name in records}

    blocks = []
    for title, entries in sections.items():
        if entries:
            blocks += [f"## {title}", ", ".join(map(_link, entries))]
            blocks += [f"### `{name}` {{#{anchor(name)}}}\n\n{entries[name]}" for name in entries]
    return Markup("\n\n".join(blocks))


def signature(name: str, function: Any) -> str:
    """The call without its annotations: on one line if a phone has room for that."""
    call = _call(name, _source(function))
    if len(call) <= PHONE_COLUMNS:
        return call
    lines = textwrap.wrap(call[len(name) + 1 : -1], PHONE_COLUMNS - 4)
    return "\n    ".join([f"{name}(", *lines]) + "\n)"


@cache
def _module(name: str) -> griffe.Module:
    # Loading the whole package would read many modules that have no entry.
    file = Path(inspect.getfile(import_module(name)))
    return griffe.visit(name, file, file.read_text(encoding="utf-8"))


def _source(documented: Any) -> Any:
    """What griffe reads in the source of a function or class."""
    return _module(documented.__module__)[documented.__name__]


def _call(name: str, function: griffe.Function) -> str:
    bare = griffe.Parameters(
        *(
            griffe.Parameter(each.name, kind=each.kind, default=each.default)
            for each in function.parameters
            if each.name not in ("self", "cls")
        )
    )
    return griffe.Function(name, parameters=bare).signature().replace("'", '"')


def _task(function: Any) -> str:
    module = function.__module__.removeprefix("lib.").removeprefix("showing.")
    return max((len(p), task) for task in _TASKS for p in _TASKS[task] if module.startswith(p))[1]


def _link(name: str) -> str:
    return f"[`{name}`](#{anchor(name)})"


def _prose(source: griffe.Object) -> str:
    return source.docstring.value.partition(">>>")[0].strip() if source.docstring else ""


def _function(name: str, function: Any, records: Container[str]) -> str:
    source = _source(function)
    result = f"Result: {_link(str(source.returns))}." if str(source.returns) in records else ""
    parts = listing(signature(name, function)), _prose(source), result, example(function)
    return "\n\n".join(filter(None, parts))


def _record(record: type, records: Container[str]) -> str:
    """Each public field, property and method that lib defines, with its first paragraph."""
    owners = [_source(c) for c in record.__mro__ if c.__module__.startswith("lib.")]
    rows: dict[str, str] = {}
    for name, member in (item for owner in owners for item in owner.members.items()):
        words = " ".join(_prose(member).partition("\n\n")[0].split())
        label = f"{record.__name__ * ('classmethod' in member.labels)}.{name}"
        if member.is_function:
            label = _call(label, member)
        elif "property" not in member.labels:
            words = _field(str(getattr(member, "annotation", "") or "?"), words, records)
        if words and name not in rows and not name.startswith("_"):
            rows[name] = f'- `{label}`{{style="white-space: normal"}}: {words}'
    parts = _prose(owners[0]), "\n".join(rows.values()), example(record)
    return "\n\n".join(filter(None, parts))


def _field(kind: str, words: str, records: Container[str]) -> str:
    """A field's docstring, or else its type. Nothing, for one of lib's inner types."""
    if not all(n in _PLAIN_TYPES or n in records for n in re.findall(r"[\w?]+", kind)):
        return ""
    parts = re.split(r"(\w+)", kind.replace("[", r"\[").replace("]", r"\]"))
    return words or "".join(_link(part) if part in records else part for part in parts)
