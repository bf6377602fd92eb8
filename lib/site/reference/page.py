"""The body of the reference page."""

import ast
import dataclasses
import inspect
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property, reduce
from importlib import import_module
from itertools import pairwise
from typing import Any

import lib
from lib.publishing.names import PACKAGES, anchor, public_names
from lib.site.reference.examples import example, listing
from lib.text import Markup

PHONE_COLUMNS = 32
# An entry goes under the task that names its module, so a new function finds its own place.
_TASKS = {
    "Read and show data {#data}": ("data", "tables"),
    "Score predictions {#scores}": ("stats.scores",),
    "Fit a model {#models}": ("stats.lines", "stats.nodes", "stats.ranking", "stats.trees"),
    "Test on unseen rows {#validation}": ("stats.validation",),
    "Show the working {#derivations}": ("derivations",),
    "Keep the prose true {#prose}": ("prose",),
    "Draw a figure {#figures}": ("figures",),
    "Let students move a figure {#widgets}": ("widgets",),
    "Ask a question {#questions}": ("questions", "exercises"),
    "Other functions {#others}": ("",),
}
_RECORDS = "What a result holds {#records}"
_UNEXPORTED_RECORDS = {"text": ("Name",), "showing.exercises.lab": ("Exercise",)}
_WRAPS = '{style="white-space: normal"}'
_PLUMBING = ("Model", "Prediction")
_PLAIN_TYPES = {"tuple", "Sequence", "Mapping", "None", "int", "bool", "Fraction", "Count"}


def reference() -> Markup:
    """Every public name, by task, with its signature, its docstring and its example's result."""
    named: dict[str, Any] = {
        name: reduce(getattr, name.split("."), lib) for name in public_names() - {*PACKAGES}
    }
    records = {name: named[name] for name in sorted(named) if inspect.isclass(named[name])}
    for module, names in {
        "stats": import_module("lib.stats").__all__,
        **_UNEXPORTED_RECORDS,
    }.items():
        found = {name: getattr(import_module(f"lib.{module}"), name) for name in names}
        records |= {n: r for n, r in found.items() if inspect.isclass(r) and n not in _PLUMBING}

    sections: dict[str, dict[str, str]] = {title: {} for title in _TASKS}
    for name in sorted(named.keys() - records.keys(), key=lambda name: _place(named[name])):
        title = list(_TASKS)[_place(named[name])[0]]
        sections[title][name] = _function(name, named[name], records)
    sections[_RECORDS] = {name: _record(records[name], records) for name in sorted(records)}

    blocks = []
    for title, entries in sections.items():
        if entries:
            blocks += [f"## {title}", ", ".join(map(_link, entries))]
            blocks += [f"### `{name}` {{#{anchor(name)}}}\n\n{entries[name]}" for name in entries]
    return Markup("\n\n".join(blocks))


def signature(name: str, function: Any) -> str:
    """The call without its annotations: on one line if a phone has room for that."""
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    inside = str(inspect.Signature(bare))[1:-1].replace("'", '"')
    if len(f"{name}({inside})") <= PHONE_COLUMNS:
        return f"{name}({inside})"
    lines = textwrap.wrap(inside, PHONE_COLUMNS, initial_indent="    ", subsequent_indent="    ")
    return "\n".join([f"{name}(", *lines, ")"])


def _place(function: Any) -> tuple[int, int, str, int]:
    """Its task, its module within the task, and its line within the module."""
    module = function.__module__.removeprefix("lib.").removeprefix("showing.")
    return next(
        (task, order, module, inspect.unwrap(function).__code__.co_firstlineno)
        for task, prefixes in enumerate(_TASKS.values())
        for order, prefix in enumerate(prefixes)
        if module.startswith(prefix)
    )


def _link(name: str) -> str:
    return f"[`{name}`](#{anchor(name)})"


def _prose(documented: Any) -> str:
    return (inspect.getdoc(documented) or "").partition(">>>")[0].strip()


def _function(name: str, function: Any, records: dict[str, Any]) -> str:
    returned = function.__annotations__.get("return")
    gives = getattr(returned, "__name__", returned)
    result = f"Result: {_link(gives)}." if gives in records else ""
    parts = listing(signature(name, function)), _prose(function), result, example(function)
    return "\n\n".join(filter(None, parts))


def _record(record: type, records: dict[str, Any]) -> str:
    members = dict(_fields(record, records)) | dict(_members(record))
    rows = "\n".join(
        f"- `{name}`{_WRAPS}: {' '.join(words.split())}" for name, words in members.items()
    )
    return "\n\n".join(filter(None, (_prose(record), rows, example(record))))


def _fields(record: type, records: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Each field with its docstring, or else its type. Those of lib's inner types are left out."""
    if not dataclasses.is_dataclass(record):
        return
    [definition] = ast.parse(inspect.getsource(record)).body
    assert isinstance(definition, ast.ClassDef)
    for statement, below in pairwise([*definition.body, None]):
        if not isinstance(statement, ast.AnnAssign):
            continue
        name, kind = (
            ast.unparse(statement.target),
            ast.unparse(statement.annotation).replace("'", ""),
        )
        if name.startswith("_") or not set(re.findall(r"\w+", kind)) <= {*_PLAIN_TYPES, *records}:
            continue
        match below:
            case ast.Expr(ast.Constant(str(words))):
                yield f".{name}", words
            case _:
                parts = re.split(r"(\w+)", kind.replace("[", r"\[").replace("]", r"\]"))
                yield f".{name}", "".join(_link(p) if p in records else p for p in parts)


def _members(record: type) -> Iterator[tuple[str, str]]:
    """Each public property and method that lib defines, with the first paragraph about it."""
    for owner in reversed(record.__mro__):
        for name, member in vars(owner).items():
            if name.startswith("_") or not owner.__module__.startswith("lib."):
                continue
            words = (
                _prose(getattr(record, name)).partition("\n\n")[0] if hasattr(record, name) else ""
            )
            if isinstance(member, property | cached_property):
                yield f".{name}", words
            elif inspect.isfunction(member) or isinstance(member, classmethod):
                prefix = record.__name__ if isinstance(member, classmethod) else ""
                call = signature(f"{prefix}.{name}", getattr(record, name))
                yield re.sub(r"\(\s+", "(", " ".join(call.split())).replace(" )", ")"), words
