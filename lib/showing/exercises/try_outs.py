"""Tell a student's function from the lines below it that only try it out.

Only the first part is judged. `stillPasses` in web/src/work/marks.ts relies on that.
"""

import ast
import builtins
import contextlib
import re
import symtable
from collections.abc import Collection, Iterator

_DEFINING = re.compile(r"^[ \t]*(?:def|class|return)\b", re.MULTILINE)
_STATEMENT = re.compile(r"^(?!else\b|elif\b|except\b|finally\b)[^\s#]|\Z", re.MULTILINE)
UNREADABLE = SyntaxError, ValueError, RecursionError, MemoryError


def definition(name: str, code: str, known: Collection[str]) -> str:
    """The code as far as its last function, and on to any name that a function still lacks."""
    last = max((found.end() for found in _DEFINING.finditer(code)), default=len(code))
    for statement in _STATEMENT.finditer(code, last):
        head = code[: statement.start()]
        with contextlib.suppress(*UNREADABLE):
            top = symtable.symtable(head, name, "exec")
            bound = {each.get_name() for each in top.get_symbols() if each.is_local()}
            if {name, *_globals_read(top)} <= {*bound, *known, *vars(builtins)}:
                return "\n".join(head.split("\n")[: ast.parse(head).body[-1].end_lineno])
    return code


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    for inner in scope.get_children():
        yield from (each.get_name() for each in inner.get_symbols() if each.is_global())
        yield from _globals_read(inner)
