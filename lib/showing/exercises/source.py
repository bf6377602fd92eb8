"""Read an exercise file into its parts."""

import ast
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lib.errors import LessonError

Function = Callable[..., Any]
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
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    draws_line: bool


def read(path: Path, earlier: Mapping[str, Function]) -> Source:
    """Read the file, giving it the solutions of the earlier exercises that it imports."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise LessonError(
            f"Can't read the exercise {path}. Save it as UTF-8, and give its path from the "
            "course's folder, such as lessons/exercises/sq_err.py."
        ) from None
    try:
        module = ast.parse(text, str(path))
    except SyntaxError as error:
        raise LessonError(f"{path}:{error.lineno}: {error.msg}. Correct that line.") from None
    module.body = [node for node in module.body if not _imports_earlier(node, path, earlier)]
    names: dict[str, Any] = dict(earlier)
    exec(compile(module, str(path), "exec"), names)

    name = path.stem
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    for part in (name, "starter", "example"):
        if part not in functions:
            raise LessonError(f"{path} has no function called {part}. {_GUIDE}")
    for part in ("CASES", "HINTS"):
        if not names.get(part) or not isinstance(names[part], list | tuple):
            raise LessonError(f"{path} needs a list called {part}, with at least one. {_GUIDE}")

    def code(function: str) -> str:
        imports = [node for node in module.body if isinstance(node, ast.Import | ast.ImportFrom)]
        node = functions[function]
        lines = "\n".join(text.split("\n")[node.lineno - 1 : node.end_lineno])
        renamed = re.sub(rf"\b{function}\b", name, lines, count=1)
        return "\n\n".join(filter(None, ["\n".join(map(ast.unparse, imports)), renamed]))

    return Source(
        path=path,
        name=name,
        solution=names[name],
        solution_code=code(name),
        starter_code=code("starter"),
        example=names["example"],
        cases=names["CASES"],
        hints=names["HINTS"],
        mistakes=[
            _mistake(path, names[each], code(each))
            for each in functions
            if each.startswith("mistake_")
        ],
        draws_line=bool(names.get("DRAW_LINE")),
    )


def _imports_earlier(node: ast.stmt, path: Path, earlier: Mapping[str, Function]) -> bool:
    if not isinstance(node, ast.ImportFrom):
        return False
    if node.module not in earlier and path.with_name(f"{node.module}.py").exists():
        raise LessonError(
            f"{path}:{node.lineno}: this exercise uses {node.module}. In the lesson, show that "
            "exercise first and list it in this one's after=[...]."
        )
    return node.module in earlier


def _mistake(path: Path, function: Function, code: str) -> Mistake:
    title, _, advice = (inspect.getdoc(function) or "").partition("\n")
    if not advice.strip():
        raise LessonError(
            f"{path}:{function.__code__.co_firstlineno}: {function.__name__} needs a docstring: "
            "the mistake's name on the first line, and advice for the student below it."
        )
    return Mistake(title.rstrip("."), " ".join(advice.split()), function, code)
