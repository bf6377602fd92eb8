"""Read an exercise file into its parts."""

import ast
import builtins
import inspect
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lib.errors import LessonError
from lib.showing.exercises import look_ups
from lib.showing.exercises.cases import Function

_GUIDE = "Any file in lessons/exercises/ shows the form."


@dataclass(frozen=True)
class Mistake:
    """A wrong solution. Its docstring gives the title, then the advice."""

    title: str
    advice: str
    function: Function
    code: str


@dataclass(frozen=True)
class Source:
    """One exercise as its author wrote it. Each piece of code is as a student would type it."""

    path: Path
    name: str
    solution: Function
    solution_code: str
    starter_code: str
    example: Function
    cases: Sequence[Sequence[object]]
    random_case: Function | None
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    draws_line: bool
    given: Mapping[str, str]


def read(path: Path, earlier: Mapping[str, Function], given: Sequence[str] = ()) -> Source:
    """Read the file, giving it the earlier exercises' solutions and the `given` files beside it."""
    module, codes, imported = _parse(path, ["starter", "example"], [*earlier, *given])
    if lacking := [name for name in imported if name not in earlier and name not in given]:
        raise LessonError(
            f"{path}:{imported[lacking[0]]}: this exercise uses {lacking[0]}. In the lesson, show "
            f'that exercise first and list it in after=[...], or add given=["{lacking[0]}"].'
        )
    helpers = _helpers(path, given)
    names: dict[str, Any] = {**earlier, "__builtins__": vars(builtins) | {"__import__": _import}}
    exec("\n".join(helpers.values()), names)
    exec(compile(module, str(path), "exec"), names)
    for part in ("CASES", "HINTS"):
        if not names.get(part) or not isinstance(names[part], list | tuple):
            raise LessonError(f"{path} needs a list called {part}, with at least one. {_GUIDE}")
    return Source(
        path=path,
        name=path.stem,
        solution=names[path.stem],
        solution_code=codes[path.stem],
        starter_code=codes["starter"],
        example=names["example"],
        cases=names["CASES"],
        random_case=names.get("random_case"),
        hints=names["HINTS"],
        mistakes=[_mistake(path, names[n], codes[n]) for n in codes if n.startswith("mistake_")],
        draws_line=bool(names.get("DRAW_LINE")),
        given=helpers,
    )


def _import(name: str, *details: Any, **options: Any) -> Any:
    """The solution looks values up as a student's code will."""
    return look_ups.imported(name, *details) or __import__(name, *details, **options)


def _parse(
    path: Path, needed: Sequence[str] = (), known: Sequence[str] = ()
) -> tuple[ast.Module, dict[str, str], dict[str, int]]:
    """The file less its imports of other exercises, each function's code, and those imports."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        module = ast.parse(text, str(path))
    except (OSError, UnicodeDecodeError):
        raise LessonError(
            f"Can't read the exercise {path}. Save it as UTF-8, and give its path from the "
            "course's folder, such as lessons/exercises/sq_err.py."
        ) from None
    except SyntaxError as error:
        raise LessonError(f"{path}:{error.lineno}: {error.msg}. Correct that line.") from None
    imported = {}
    for node in [node for node in module.body if isinstance(node, ast.ImportFrom)]:
        if node.module in known or path.with_name(f"{node.module}.py").exists():
            imported[str(node.module)] = node.lineno
            module.body.remove(node)
    imports = [ast.unparse(n) for n in module.body if isinstance(n, ast.Import | ast.ImportFrom)]
    codes = {}
    for function in [node for node in module.body if isinstance(node, ast.FunctionDef)]:
        lines = "\n".join(text.split("\n")[function.lineno - 1 : function.end_lineno])
        # Each takes the exercise's name, also where it calls itself.
        renamed = re.sub(rf"\b{function.name}(?= *\()", path.stem, lines)
        codes[function.name] = "\n".join([*imports, "", renamed]).lstrip()
    if lacking := [name for name in (path.stem, *needed) if name not in codes]:
        raise LessonError(f"{path} has no function called {lacking[0]}. {_GUIDE}")
    return module, codes, imported


def _helpers(path: Path, given: Sequence[str]) -> dict[str, str]:
    """The code of each given function, and of those that it imports in turn."""
    helpers, waiting = {}, list(given)
    for name in waiting:
        _, codes, imported = _parse(path.with_name(f"{name}.py"))
        helpers[name] = codes[name]
        waiting += [each for each in imported if each not in waiting]
    return helpers


def _mistake(path: Path, function: Function, code: str) -> Mistake:
    title, _, advice = (inspect.getdoc(function) or "").partition("\n")
    if not advice.strip():
        raise LessonError(
            f"{path}:{function.__code__.co_firstlineno}: {function.__name__} needs a docstring: "
            "the mistake's name on the first line, and advice for the student below it."
        )
    return Mistake(title.rstrip("."), " ".join(advice.split()), function, code)
