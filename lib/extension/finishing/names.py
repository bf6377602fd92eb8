"""The names that have an entry, found without importing what they name."""

import ast
from functools import cache
from pathlib import Path

import lib

PAGE = "reference"
PACKAGES = ("figures", "widgets")
"""Used with their prefix, as in `figures.tree`."""


@cache
def public_names() -> frozenset[str]:
    """Every name that a lesson can import, dotted from `lib`."""
    inner = (f"{package}.{name}" for package in PACKAGES for name in _exports(package))
    return frozenset((*dir(lib), *inner))


def anchor(name: str) -> str:
    """The id of a name's entry."""
    return name.replace(".", "-")


def _exports(package: str) -> list[str]:
    source = Path(lib.__file__).parent / f"{package}.py"
    for statement in ast.parse(source.read_bytes()).body:
        match statement:
            case ast.Assign([ast.Name("__all__")], names):
                return list(ast.literal_eval(names))
    raise LookupError(f"{source} has no __all__.")
