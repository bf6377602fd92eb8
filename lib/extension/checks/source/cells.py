"""The numbers typed into what a lesson's code shows: results, wordings, labels, a lab's advice."""

import ast
import re
from collections.abc import Iterator

from lib.extension.checks.rules import Rules
from lib.extension.checks.source import numerals
from lib.extension.checks.source.prose import Typed, place_in, quoted_faults
from lib.extension.source.markdown import VALUE, Span
from lib.extension.source.names import LibNames, parse_code
from lib.extension.source.problem import Fault

# The functions of lib that publish their arguments as Markdown, but for those at these positions.
_PUBLISHERS = {
    **dict.fromkeys(("choose", "count", "grid", "listing", "ordinal", "percent", "working"), ()),
    **{"ask": (1,), "option": (), "written": (), "either": (0,), "agree": (0,)},
    **{"compare": (0, 1), "named": (0, 1)},
}
_PUBLISHED = re.compile(
    "answer|points|wrong|text|why|yes|no|less|same|more|one|many|n|share|items|columns"
)
# Any library's functions and keywords that show plain text.
_SHOWS = re.compile(
    r"(?:set_|sup|fig)?(?:title|[xy]?(?:tick)?labels?|text|[xy]ticks|caption)"
    "|annotate|legend|gallery|alt|print|display|HTML|Latex|Math|Markup"
)
# A label may say "Depth 2" or "95% interval", and a format or a subscript may hold a point.
_DECIMAL = re.compile(
    r"\{[^{}]*:[^{}]*\}|_\{[^{}]*\}|%[-+#\d]*\.\d+[a-z]|(?P<typed>(?<![\w.])\d*\.\d++(?!\.\w))"
)
# A lab's advice is plain text that quotes code, so "** 2" and "y[0]" are not results.
_ADVICE = re.compile(
    r"[-+*/^\[(:] ?[012](?![.,]?\d)|[012] [-+*/]|[^\W\d]\d+|(?P<typed>\d+(?:\.\d+)?)"
)
_NUMERAL = re.compile(r"[-−]?[\d.,/]*\d(?:e[-+]?\d+|[ef%])?")
_ARITHMETIC = re.compile(
    r"(?:(?:np|numpy|math|fractions|decimal)\.)?"
    r"(?:round|abs|min|max|pow|sqrt|exp|log\d*|int\d*|float\d*|str|format|Fraction|Decimal)"
)
_COMPUTE = (
    "Give the result that it stands for, such as s.sse. If it is a setting, name it first, as in "
    "share = 0.25. If it is no result, put the cell in ::: {.literal}."
)


class Cells:
    """Reads a page's cells and inline code in order, as the kernel will run them."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.exercises: list[str] = []
        """The files that the page hands to `exercise`."""
        self._names = LibNames()
        self._lib: dict[ast.AST, str] = {}
        self._variables: dict[str, tuple[ast.expr, Span] | None] = {}

    def faults(self, code: Span, inline: bool) -> Iterator[Fault]:
        """The typed numbers that this code would show."""
        tree = parse_code(code.text)
        self._lib |= self._names.uses(tree)
        for statement in tree.body:
            self._remember(statement, code)
            for call in ast.walk(statement):
                if isinstance(call, ast.Call):
                    yield from self._call(call, code)
        match tree.body:
            case [*_, ast.Expr(last)]:
                yield from self._shown(last, code, markdown=inline)

    def _remember(self, statement: ast.stmt, code: Span) -> None:
        """Note what each name is given, where that is plain to see."""
        for node in reversed(list(ast.walk(statement))):
            match node:
                case (
                    ast.Assign([ast.Name(name)], value)
                    | ast.AnnAssign(ast.Name(name), _, ast.expr() as value)
                    | ast.AugAssign(ast.Name(name), _, value)
                    | ast.For(ast.Name(name), value)
                    | ast.comprehension(ast.Name(name), value)
                ):
                    self._variables[name] = (value, code)
                case ast.Name(name, ast.Store()):
                    self._variables[name] = None

    def _call(self, call: ast.Call, code: Span) -> Iterator[Fault]:
        own = self._lib.get(call.func, "").rpartition(".")[2]
        name = own or ast.unparse(call.func).rpartition(".")[2]
        match own, call.args:
            case "exercise", [ast.Constant(str(path)), *_]:
                self.exercises.append(path)
        for position, argument in enumerate(call.args):
            if name == "Markdown" or position not in _PUBLISHERS.get(own, [position]):
                yield from self._shown(argument, code, markdown=True)
            elif _SHOWS.fullmatch(name):
                # The numbers beside a plot's text say where it goes.
                yield from self._shown(argument, code, False, name in ("print", "display"))
        for keyword in call.keywords:
            if own in _PUBLISHERS and _PUBLISHED.fullmatch(keyword.arg or ""):
                yield from self._shown(keyword.value, code, markdown=True)
            elif _SHOWS.fullmatch(keyword.arg or ""):
                yield from self._shown(keyword.value, code, markdown=False, numbers=False)

    def _shown(
        self, node: ast.expr, code: Span, markdown: bool, numbers: bool = True
    ) -> Iterator[Fault]:
        """The faults of a value that goes into the page, as `markdown` or as plain text.

        If `numbers`, an expression made of literals alone is one. Plain text only minds decimals.
        """
        is_sentence = markdown and isinstance(node, ast.Tuple) and any(map(_is_text, node.elts))
        if is_sentence or _is_text(node):
            text, source = _wording(node), _source(node, code)
            if markdown:
                yield from quoted_faults(text, source, self._rules)
            else:
                yield from _found(_DECIMAL, text, source, self._rules, _COMPUTE)
            for piece in _pieces(node):
                if not _is_text(piece):
                    yield from self._shown(piece, code, markdown)
        elif self._is_literal(node):
            if numbers and (markdown or re.search(r"\d\.\d|/", ast.unparse(node))):
                typed = [part for part in ast.walk(node) if isinstance(part, ast.Constant)]
                first = min(typed, key=lambda number: (number.lineno, number.col_offset))
                if not all(self._rules.is_constant(str(number.value)) for number in typed):
                    yield Typed.number(_source(first, code).at, first.value, _COMPUTE)
        elif isinstance(node, ast.Name) and (given := self._variables.get(node.id)):
            # A named number is a setting, such as the threshold. One with a symbol is a result.
            self._variables[node.id] = None
            yield from self._shown(*given, markdown, numbers and self._is_named(given[0]))
            self._variables[node.id] = given
        else:
            # An operand, as in n - 2, is not printed.
            for part in self._parts(node):
                yield from self._shown(
                    part, code, markdown, numbers and type(node) is not ast.BinOp
                )

    def _parts(self, node: ast.expr) -> list[ast.expr]:
        """What shows when this value does."""
        match node:
            case ast.List(parts) | ast.Set(parts) | ast.Tuple(parts) | ast.BoolOp(_, parts):
                return parts
            case ast.Dict(keys, values):
                return _entries([*keys, *values])
            case ast.Call(ast.Name("dict" | "list" | "tuple" | "zip"), given, keywords):
                return _entries([*given, *(keyword.value for keyword in keywords)])
            case ast.IfExp(_, one, other) | ast.DictComp(one, other) | ast.BinOp(one, _, other):
                return [one, other]
            case ast.Starred(part) | ast.ListComp(part) | ast.GeneratorExp(part):
                return [part]
            case ast.Call(ast.Attribute(text), given) if _is_text(text):
                return [text, *given]
            case ast.Call(_, [_, value, *_]) if self._is_named(node):
                return [value]
        return []

    def _is_named(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and self._lib.get(node.func, "").endswith(".named")

    def _is_literal(self, node: ast.expr) -> bool:
        """Whether an expression is made of literal numbers alone. A list of them is data."""
        match node:
            case ast.Constant(value):
                return bool(_NUMERAL.fullmatch(str(value)))
            case ast.UnaryOp(_, part) | ast.Attribute(part):
                return self._is_literal(part)
            case ast.BinOp(left, _, right):
                return self._is_literal(left) and self._is_literal(right)
            case ast.Call(function, given, keywords) if given:
                is_known = function in self._lib or _ARITHMETIC.fullmatch(ast.unparse(function))
                operands = [*given, *(keyword.value for keyword in keywords)]
                return all(map(self._is_literal, operands if is_known else [function, *operands]))
        return False


def advice_faults(exercise: Span, rules: Rules) -> Iterator[Fault]:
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
            remedy = "Say it in words: the lab itself shows the student the values."
            yield from _found(_ADVICE, _wording(text), _source(text, exercise), rules, remedy)


def _entries(parts: list[ast.expr | None]) -> list[ast.expr]:
    """All but 0 and 1: "once" and "not at all" are wrong answers whatever the data."""
    return [part for part in parts if part and ast.unparse(part) not in ("0", "1")]


def _found(
    pattern: re.Pattern[str], text: str, source: Span, rules: Rules, remedy: str
) -> Iterator[Fault]:
    """The pattern's `typed` numbers, of those that could be results in any sentence."""
    possible = {number.at for number in numerals.typed_numbers(text, rules)}
    for match in pattern.finditer(text):
        if match["typed"] and match.start() in possible:
            yield Typed.number(place_in(source, text, match.start()), match[0], remedy)


def _pieces(node: ast.expr) -> list[ast.expr]:
    """What an f-string, a tuple or a sum is put together from."""
    match node:
        case ast.JoinedStr(parts) | ast.Tuple(parts):
            return [piece for part in parts for piece in _pieces(part)]
        case ast.BinOp(left, _, right) if _is_text(node):
            return _pieces(left) + _pieces(right)
    return [node.value if isinstance(node, ast.FormattedValue) else node]


def _is_text(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Mod):
        return _is_text(node.left) or _is_text(node.right)
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)


def _wording(node: ast.expr) -> str:
    """The text that a string or a tuple makes, with a mark for each result."""
    if isinstance(node, ast.Tuple):
        return " ".join(map(_wording, node.elts))
    texts = (getattr(piece, "value", None) for piece in _pieces(node))
    return "".join(text if isinstance(text, str) else VALUE for text in texts)


def _source(node: ast.expr, code: Span) -> Span:
    """The whole lines on which the node is written."""
    lines = code.text.split("\n")
    before = sum(len(line) + 1 for line in lines[: node.lineno - 1])
    return Span(code.at + before, "\n".join(lines[node.lineno - 1 : node.end_lineno]))
