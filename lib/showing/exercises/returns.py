"""Find a `return` that cuts a student's code short, which no result can show for certain."""

import ast
import contextlib

from .try_outs import UNREADABLE
from .verdicts import Verdict

_UNREACHED = (
    "It comes after the return, inside your function. Put any work that the function needs above "
    "the return. Start lines that try the function out at the left edge, with no indent."
)
_IN_LOOP = "This return is inside the loop. To let the loop finish, line it up with the word for."


def misplaced_return(code: str) -> Verdict | None:
    """A note on the first line that never runs, or the first loop that never goes round."""
    with contextlib.suppress(*UNREADABLE):
        for node in ast.walk(ast.parse(code)):
            match node:
                case ast.FunctionDef(body=body):
                    for place, statement in enumerate(body):
                        if _returns(body[:place]):
                            line = statement.lineno
                            return Verdict("note", f"Line {line} never runs", _UNREACHED, line=line)
                case ast.For(body=[*_, ast.Return(lineno=line)]) if not _continues(node):
                    return Verdict("note", f"Line {line} ends the loop early", _IN_LOOP, line=line)
    return None


def _returns(block: list[ast.stmt]) -> bool:
    match block[-1:]:
        case [ast.If(_, body, orelse)]:
            return _returns(body) and _returns(orelse)
        case [ast.Return()]:
            return True
    return False


def _continues(loop: ast.AST) -> bool:
    return any(isinstance(node, ast.Continue) for node in ast.walk(loop))
