"""Nothing that stays on an open page gives away the solution of a stock exercise."""

import ast
import copy
import json
import re

import pytest

from lib import exercise
from lib.extension.source.names import parse_code
from lib.extension.tools import bundle
from lib.text import markdown

LESSONS = bundle.root() / "lessons"
FILES = {
    path.stem: ast.parse(text)
    for path in sorted(LESSONS.glob("exercises/*.py"))
    if "def starter" in (text := path.read_text("utf-8"))
}
# Each is one short formula, a + bx or a sum of squared residuals, that the whole course uses.
EVERYWHERE = {"sq_err", "guess_sse", "line_sse", "intercept", "best_fit_line"}
METHODS = {"sum", "mean", "var", "abs"}
CODE_IN_WORDS = re.compile(r"[\w.()\[\]~]+(?:(?: ?(?:\*\*|[-+*/=<>]=?|,) ?)[\w.()\[\]~]+)*")


def function(exercise, name):
    return next(node for node in FILES[exercise].body if getattr(node, "name", "") == name)


def hints(name):
    lists = (node for node in FILES[name].body if isinstance(node, ast.Assign))
    return next(ast.literal_eval(node.value) for node in lists if node.targets[0].id == "HINTS")


class Inliner(ast.NodeTransformer):
    """Lists each statement's value, with variables written out and `a.sum()` as `sum(a)`."""

    def __init__(self, tree):
        self.known, self.values = {}, []
        self.visit(copy.deepcopy(tree))

    def visit_Name(self, node):
        return self.known.get(node.id, node)

    def visit_Call(self, node):
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(ast.Name("np"), name):
                node.func = ast.Name(name)
            case ast.Attribute(owner, name) if name in METHODS:
                node.func, node.args = ast.Name(name), [owner]
        return node

    def visit_Assign(self, node):
        self.values.append(value := self.visit(node.value))
        target = node.targets[0]
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            self.known |= dict(zip(map(ast.unparse, target.elts), value.elts, strict=True))
        elif isinstance(target, ast.Name):
            self.known[target.id] = value

    def visit_Expr(self, node):
        self.values.append(self.visit(node.value or ast.Constant(None)))

    visit_Return = visit_AugAssign = visit_Expr


def matches(pattern, node, bound):
    """Whether the node is the pattern, with anything in place of each of its variables."""
    if isinstance(pattern, ast.Name):
        return bound.setdefault(pattern.id, ast.dump(node)) == ast.dump(node)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, ast.Constant):
        return pattern.value == node.value
    if isinstance(pattern, ast.Call) and ast.unparse(pattern.func) != ast.unparse(node.func):
        return False
    ours, theirs = (list(ast.iter_child_nodes(each)) for each in (pattern, node))
    return len(ours) == len(theirs) and all(
        matches(one, other, bound) for one, other in zip(ours, theirs, strict=True)
    )


def longest_formula(name):
    """A call of sq_err is written out, so that a copy without the call matches."""

    class Expander(ast.NodeTransformer):
        def visit_Call(self, node):
            self.generic_visit(node)
            if ast.unparse(node.func) != "sq_err":
                return node
            a, b = (ast.unparse(each) for each in node.args)
            b = re.sub(r"full\(len\(\w+\), (.*)\)", r"\1", b)
            return ast.parse(f"sum(({a} - {b}) ** 2)", mode="eval").body

    values = Inliner(function(name, name)).values
    return Expander().visit(max(values, key=lambda value: len(ast.dump(value))))


FORMULAS = {name: longest_formula(name) for name in FILES if name not in EVERYWHERE}


def solutions_in(tree):
    nodes = {node for value in Inliner(tree).values for node in ast.walk(value)}
    return {name for name, f in FORMULAS.items() if any(matches(f, node, {}) for node in nodes)}


def code_in(sentences):
    found = (code.rstrip(".") for each in sentences for code in CODE_IN_WORDS.findall(each))
    return ast.Module([line for code in found for line in parse_code(code).body], [])


def quoted(name, advice):
    """The pieces of the solution, of one operation or more, that the advice has."""
    kinds = ast.BinOp | ast.Compare | ast.Subscript | ast.Call
    pieces = (ast.unparse(n) for n in ast.walk(function(name, name)) if isinstance(n, kinds))
    return [piece for piece in pieces if piece.lower() in " ".join(advice.lower().split())]


@pytest.mark.parametrize("name", FILES)
def test_no_solution_starter_or_hint_has_another_exercises_solution(name):
    for code in (function(name, name), function(name, "starter"), code_in(hints(name))):
        assert solutions_in(code) <= {name}


@pytest.mark.parametrize("lesson", sorted(LESSONS.glob("*.qmd")), ids=lambda path: path.stem)
def test_no_lessons_code_has_the_solution_of_another_lessons_exercise(lesson):
    text = lesson.read_text("utf-8")
    cells = re.findall(r"(?s)```\{?python\}?\n(.*?)```", text)
    code = ast.Module([line for cell in cells for line in parse_code(cell).body], [])
    assert solutions_in(code) <= set(re.findall(r"exercises/(\w+)\.py", text))


def test_a_copy_is_found_under_other_names_and_in_a_hint():
    slope = "u = t - t.mean()\nv = h - h.mean()\nb = (u * v).sum() / (u**2).sum()"
    assert solutions_in(ast.parse(slope)) == {"slope"}
    words = ["Write top = np.sum((y - f(x)) ** 2).", "Then 1 - top / np.sum((y - y.mean()) ** 2)."]
    assert solutions_in(code_in(words)) == {"r_squared"}


@pytest.mark.parametrize("name", FILES)
def test_advice_for_a_mistake_quotes_no_code_of_the_solution(name):
    for node in FILES[name].body:
        if getattr(node, "name", "").startswith("mistake_"):
            assert quoted(name, ast.get_docstring(node)) == [], node.name


def test_quoted_code_is_found():
    assert quoted("r_squared", "Use 1 - SS_RES /\n SS_TOT.")


def test_the_solution_and_the_hints_are_only_in_the_elements_that_get_held_back(write_exercise):
    page = markdown(exercise(write_exercise()))
    rest = re.sub(r'(?s)::: hint\n.*?\n:::\n|<details class="solution".*</details>', "", page)
    for secret in ("np.sum(values)", json.dumps("Add them up.")):
        assert secret in page
        assert secret not in rest
