"""Run a docstring's example, and set it out with what it really gives."""

import ast
import doctest
import inspect
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from lib.errors import LessonError
from lib.extension.finishing.names import public_names
from lib.text import Shown


def listing(code: str) -> str:
    """A block of Python, highlighted but not run by Quarto."""
    return f"````python\n{code}\n````"


def example(documented: Any) -> str:
    """Markdown for the example: code that can be pasted into a cell, then any figure or working.

    It runs with no names but those that it is shown to import.
    """
    statements = doctest.DocTestParser().get_examples(inspect.getdoc(documented) or "")
    # One line imports all of lib's names, so the example's own such line is not needed.
    sources = [s.source for s in statements if not s.source.startswith("from lib import ")]
    if not sources:
        return ""
    imports = _imports("".join(sources), vars(sys.modules[documented.__module__]))
    namespace: dict[str, Any] = {}
    lines: list[str] = []
    shown: list[Shown] = []
    for source in [*imports, *sources]:
        lines.append(source.rstrip())
        try:
            printed = _run(source, namespace, shown.append)
        except LessonError as error:  # such as for a file that this course has dropped
            lines.append(f"# {error}")
            break
        lines += [f"# {line}" for line in printed.splitlines()]
        if source in imports[-1:]:
            lines.append("")
    return "\n\n".join([listing("\n".join(lines)), *map(_as_in_a_lesson, shown)])


def _run(source: str, namespace: dict[str, Any], show: Callable[[Shown], None]) -> str:
    """What the statement prints, as at Python's prompt. Shown goes to `show` instead."""
    with redirect_stdout(io.StringIO()) as printed:
        if isinstance(ast.parse(source).body[0], ast.Expr):
            value = eval(source, namespace)
            if isinstance(value, Shown):
                show(value)
            elif value is not None:
                print(repr(value))
        else:
            # The kernel's own hook would send the value to the page, not to this listing.
            hook, sys.displayhook = sys.displayhook, sys.__displayhook__
            try:
                exec(compile(source, "<example>", "single"), namespace)
            finally:
                sys.displayhook = hook
    return printed.getvalue()


def _as_in_a_lesson(markup: Shown) -> str:
    is_question = "question-live" in markup.markdown
    classes = ".question" if is_question else ".cell-output-display .cell-output-markdown"
    return f"::::::: {{{classes}}}\n{markup.markdown}\n:::::::"


def _imports(code: str, module: dict[str, Any]) -> list[str]:
    """The imports that the example takes for granted, since a doctest sees its module's names."""
    nodes = list(ast.walk(ast.parse(code)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    needed = sorted({name.id for name in names} & {*module, *public_names()} - own)
    from_lib = [name for name in needed if name in public_names()]
    others = [
        f"import {module[name].__name__} as {name}".removesuffix(f" as {module[name].__name__}")
        if inspect.ismodule(module[name])
        else f"from {module[name].__module__} import {name}"
        for name in needed
        if name not in from_lib
    ]
    return [*others, f"from lib import {', '.join(from_lib)}"] if from_lib else others
