"""The prose that a lesson's code publishes: questions, wordings, headings, and a lab's advice."""

import ast
import re
from collections.abc import Iterator

from lib.checks.source.prose import place_in, quoted_faults, typed
from lib.source.markdown import VALUE, Span
from lib.source.names import LibNames, parse_code
from lib.source.problem import Fault

_PUBLISHERS = {"ask", "choose", "option", "grid", "either", "compare", "agree", "count", "listing"}
_TAKE_A_RESULT = {"ask", "option", "count", "ordinal", "percent", "listing", "grid"}
# A lab's advice is plain text that quotes code, so "** 2" and "y[0]" are not results.
_ADVICE = re.compile(
    r"[-+*/^\[(:] ?[012](?![.,]?\d)|[012] [-+*/]|[^\W\d]\d+|(?P<typed>\d+(?:\.\d+)?)"
)


class Cells:
    """Reads a page's cells and inline code in order, as the kernel will run them."""

    def __init__(self) -> None:
        self.exercises: list[str] = []
        """The files that the page hands to `exercise`."""
        self._names = LibNames()
        self._assigned: dict[str, tuple[ast.expr, Span]] = {}

    def faults(self, code: Span, inline: bool) -> Iterator[Fault]:
        """The typed numbers that this code would publish."""
        tree = parse_code(code.text)
        uses = self._names.uses(tree)
        for statement in tree.body:
            if inline and isinstance(statement, ast.Expr):
                yield from self._published(statement.value, code, numbers=True)
            for call in ast.walk(statement):
                if isinstance(call, ast.Call) and call.func in uses:
                    yield from self._call(call, uses[call.func].rpartition(".")[2], code)
            match statement:
                case ast.Assign(targets=[ast.Name(name)], value=value):
                    self._assigned[name] = (value, code)

    def _call(self, call: ast.Call, function: str, code: Span) -> Iterator[Fault]:
        match function, call.args:
            case "exercise", [ast.Constant(str(path)), *_]:
                self.exercises.append(path)
        if function in _TAKE_A_RESULT and call.args:
            yield from self._published(call.args[0], code, numbers=True)
        if function in _PUBLISHERS:
            for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
                yield from self._published(argument, code, numbers=False)

    def _published(self, node: ast.expr, code: Span, numbers: bool) -> Iterator[Fault]:
        """The faults of a value that goes into the page. If `numbers`, a bare number is one."""
        parts: list[ast.expr] = []
        match node:
            case ast.Constant(str()) | ast.JoinedStr():
                yield from quoted_faults(_wording(node), _source(node, code))
            case ast.Tuple(items):
                yield from quoted_faults(_wording(node), _source(node, code))
                parts = [item for item in items if not _is_text(item)]
                numbers |= parts != items  # a number among words is printed with them
            case ast.Constant(int() | float() as number) if not isinstance(number, bool):
                if numbers:
                    yield Fault(
                        _source(node, code).at,
                        f"The number {number} is typed",
                        "Give the result that it stands for, such as s.sse.",
                    )
            case ast.Name(name) if name in self._assigned:
                # A named number is a setting, such as the threshold, and may be printed.
                value, where = self._assigned.pop(name)
                yield from self._published(value, where, numbers=False)
            case ast.List(items) | ast.Set(items):
                parts = items
            case ast.Dict(keys, values):
                parts = [*filter(None, keys), *values]
            case ast.IfExp(_, yes, no) | ast.DictComp(yes, no):
                parts = [yes, no]
            case ast.UnaryOp(_, part) | ast.Starred(part) | ast.ListComp(part):
                parts = [part]
            case ast.GeneratorExp(part) | ast.Call(ast.Attribute(ast.Constant() as part)):
                parts = [part]
            case ast.BinOp(left, _, right):
                parts, numbers = [left, right], False
        for part in parts:
            yield from self._published(part, code, numbers)


def advice_faults(exercise: Span) -> Iterator[Fault]:
    """The typed numbers in an exercise's hints, and in what it says about each mistake."""
    for statement in parse_code(exercise.text).body:
        match statement:
            case ast.Assign([ast.Name("HINTS")], ast.List(texts) | ast.Tuple(texts)):
                pass
            case ast.FunctionDef(name, body=[ast.Expr(text), *_]) if name.startswith("mistake"):
                texts = [text]
            case _:
                continue
        for text in filter(_is_text, texts):
            advice = _wording(text)
            for match in _ADVICE.finditer(advice):
                if match["typed"]:
                    at = place_in(_source(text, exercise), advice, match.start())
                    remedy = "Say it in words: the lab itself shows the student the values."
                    yield typed(at, match[0])._replace(remedy=remedy)


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def _wording(node: ast.expr) -> str:
    """The Markdown that a string, an f-string or a tuple makes, with a mark for each result."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(map(_wording, parts))
        case ast.Tuple(parts):
            return " ".join(_wording(part) if _is_text(part) else VALUE for part in parts)
    return VALUE


def _source(node: ast.expr, code: Span) -> Span:
    """The whole lines on which the node is written."""
    lines = code.text.split("\n")
    before = sum(len(line) + 1 for line in lines[: node.lineno - 1])
    return Span(code.at + before, "\n".join(lines[node.lineno - 1 : node.end_lineno]))
