"""What a practice file can't use if it is to run in a student's browser."""

import ast
import sys
from collections.abc import Iterator

from lib.errors import LessonError

_PACKAGES = {"lib", "numpy", *sys.stdlib_module_names}
# These read the course's files, or need matplotlib or scikit-learn.
_OF_LIB = {"load", "download", "exercise", "practice", "figures", "widgets", "fit_estimator"}
_FITS = {"fit_line", "fit_ridge", "fit_lasso", "fit_logistic", "fit_poisson"}


def require_portable(path: str, code: str) -> None:
    """Refuse code that would work while the course is built, and fail for every student."""
    for node in ast.walk(ast.parse(code)):
        for name in _absent(node):
            raise LessonError(
                f"{path}:{getattr(node, 'lineno', 1)}: {name} won't work in a student's browser, "
                "which has no files and draws no figures. Make the numbers with Dice, and use "
                "only lib, numpy and the standard library."
            )
        if _gives_a_formula(node):
            raise LessonError(
                f"{path}:{getattr(node, 'lineno', 1)}: a formula won't work in a student's "
                "browser, which has no pandas. Name the columns with x= and y=, and add any others "
                "with table.with_column."
            )


def _gives_a_formula(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), given, options) if name in _FITS:
            return len(given) > 1 or any(option.arg == "formula" for option in options)
    return False


def _absent(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(aliases):
            names = [alias.name for alias in aliases]
        case ast.ImportFrom(module, aliases):
            names = [f"{module}.{alias.name}" for alias in aliases]
        case ast.Attribute(ast.Name("lib"), attribute):
            names = [f"lib.{attribute}"]
        case ast.Call(ast.Name("open")):
            names = ["open"]
        case _:
            names = []
    for name in names:
        package, *inner = name.split(".")
        if package not in _PACKAGES or (package == "lib" and _OF_LIB.intersection(inner[:1])):
            yield name
