"""Which of a lesson's visible cells run without the course."""

import ast
import re
import symtable
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from pyflakes.checker import Checker
from pyflakes.messages import UndefinedName

from lib.extension.source.document import read_document
from lib.extension.source.markdown import read
from lib.extension.source.names import parse_code
from lib.extension.source.options import cell_code

_READER = re.compile(r"(.*\.)?(read_\w+|load|loadtxt|genfromtxt|open)")


def live_cells(
    project: Path, lesson: Path, shown: list[str], tables: Collection[str]
) -> list[bool]:
    """Whether a fresh notebook, with these tables beside it, can run each shown cell."""
    cells = read(read_document(project, lesson).text).cells if lesson.is_file() else []
    waiting = [cell_code(cell).text.strip() for cell in cells]
    known, live = {"display"}, []
    texts: dict[str, str] = {}
    for code in shown:
        while code in waiting and (hidden := waiting.pop(0)) != code:
            known -= _bound(hidden)
        tree = parse_code(code)
        has_files = all(path in tables for path in list(_paths(tree, texts)))
        faults = map(type, Checker(tree, builtins=known).messages)
        runs = UndefinedName not in faults and not any(_course_imports(tree, project))
        live.append(bool(runs and tree.body and has_files))
        known = known | _bound(code, imports=True) if live[-1] else known - _bound(code)
    return live


def _bound(code: str, imports: bool = False) -> set[str]:
    with suppress(SyntaxError):
        symbols = symtable.symtable(ast.unparse(parse_code(code)), "cell", "exec").get_symbols()
        return {s.get_name() for s in symbols if s.is_assigned() or (imports and s.is_imported())}
    return set()


def _course_imports(tree: ast.Module, project: Path) -> Iterator[bool]:
    for node in ast.walk(tree):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            top = (getattr(node, "module", None) or alias.name).partition(".")[0]
            yield top in ("lib", "lessons") or (project / f"{top}.py").exists()


def _paths(tree: ast.Module, texts: dict[str, str]) -> Iterator[str]:
    """What each reader is given: a path, a name in `texts` for one, or else something unknown."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(str(text))):
                texts[name] = text
            case ast.Call(reader, given, named) if _READER.fullmatch(ast.unparse(reader)):
                path, *_ = *given, *(option.value for option in named), node
                if not re.search(r"IO\(|://", written := ast.unparse(path)):
                    yield str(path.value) if type(path) is ast.Constant else texts.get(written, "")
