"""Read a page's code, and tell which of its names stand for something from `lib`."""

import ast
import re
import textwrap

_Scope = (
    ast.FunctionDef
    | ast.AsyncFunctionDef
    | ast.Lambda
    | ast.ListComp
    | ast.SetComp
    | ast.DictComp
    | ast.GeneratorExp
)


def parse_code(code: str) -> ast.Module:
    """The code's tree, or an empty one: a syntax error gets a better message when the cell runs."""
    without_magics = re.sub(r"(?m)^[%!](?=\w)", "#", textwrap.dedent(code))
    try:
        return ast.parse(without_magics)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


class LibNames(ast.NodeVisitor):
    """Follows imports from cell to cell, and forgets a name that the lesson defines for itself."""

    def __init__(self) -> None:
        self._bound: dict[str, str] = {}
        self._uses: dict[ast.AST, str] = {}

    def uses(self, cell: ast.AST) -> dict[ast.AST, str]:
        """Each name, attribute or import of the next cell that is lib's, with its dotted path."""
        self._uses = {}
        self.visit(cell)
        return self._uses

    def visit_Import(self, node: ast.Import) -> None:
        """`import lib`, or `import lib.figures as f`."""
        for alias in node.names:
            top = alias.name.partition(".")[0]
            self._bind(alias.asname or top, alias.name if alias.asname else top)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        """`from lib import split`."""
        for alias in node.names:
            name = alias.asname or alias.name
            self._bind(name, f"{node.module}.{alias.name}")
            if name in self._bound:
                self._uses[alias] = self._bound[name]

    def visit_Name(self, node: ast.Name) -> None:
        """A use, or an assignment that hides lib's name."""
        if not isinstance(node.ctx, ast.Load):
            self._bound.pop(node.id, None)
        elif node.id in self._bound:
            self._uses[node] = self._bound[node.id]

    def visit_Attribute(self, node: ast.Attribute) -> None:
        """`figures.scatter`."""
        self.visit(node.value)
        if node.value in self._uses:
            self._uses[node] = f"{self._uses[node.value]}.{node.attr}"

    def visit_Assign(self, node: ast.Assign) -> None:
        """In `split = split(...)` the right side still means lib's."""
        for part in (node.value, *node.targets):
            self.visit(part)

    def generic_visit(self, node: ast.AST) -> None:
        """Inside a function or a comprehension, its own names hide lib's."""
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            self._bound.pop(node.name, None)
        if not isinstance(node, _Scope):
            super().generic_visit(node)
            return
        outer, own = self._bound, set()
        for inner in ast.walk(node):
            if isinstance(inner, ast.arg):
                own.add(inner.arg)
            elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
                own.add(inner.id)
        self._bound = {name: path for name, path in outer.items() if name not in own}
        super().generic_visit(node)
        self._bound = outer

    def _bind(self, name: str, path: str) -> None:
        self._bound.pop(name, None)
        if path.partition(".")[0] == "lib":
            self._bound[name] = path
