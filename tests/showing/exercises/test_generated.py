"""Generated cases: wrong code that nobody named fails, and right code of any style passes."""

import ast
import copy
import json
import warnings

import numpy as np
import pytest

from lib import exercise
from lib.showing.exercises import cases, results, runner, spec

SWAPS = [
    (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow),
    (ast.Div, ast.FloorDiv),
    (ast.Gt, ast.GtE, ast.Lt, ast.LtE, ast.Eq, ast.NotEq),
    (ast.And, ast.Or),
]
CALLS = [
    ("sum", "mean", "max", "median"),
    ("argmin", "argmax"),
    ("unique", "sort"),
    ("var", "std"),
    ("log", "log10", "log1p"),
]
WRAPPERS = ("np.abs({})", "np.round({})", "np.sort({})", "np.maximum({}, 0)")
FRESH_CASES = 150


def variants(node, names):
    """What one slip could make of this node."""
    for kinds in SWAPS:
        yield from (kind() for kind in kinds if isinstance(node, kinds))
    match node:
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in names)
            yield from (ast.parse(each.format(name), mode="eval").body for each in WRAPPERS)
        case ast.Attribute(owner, name):
            others = (other for group in CALLS if name in group for other in group)
            yield from (ast.Attribute(owner, other, ast.Load()) for other in others)
        case ast.BinOp(left, sign, right):
            yield from (left, right, ast.BinOp(right, sign, left))
        case ast.Call(_, [inner]) | ast.UnaryOp(_, inner) | ast.Subscript(inner):
            yield inner
        case ast.AugAssign(target, _, value):
            yield ast.Assign([target], value, lineno=0)
        case ast.If(_, body):
            yield from (body[0], ast.Pass())
        case ast.For(target, values, body):
            yield ast.For(target, values, [*body, ast.Break()], [], lineno=0)
        case ast.Return(value):
            wrapped = (each.format(ast.unparse(value)) for each in WRAPPERS)
            yield from (ast.Return(ast.parse(each, mode="eval").body) for each in wrapped)


def mutants(code):
    """The code with each one slip."""
    tree = ast.parse(code)
    function = tree.body[-1]
    stored = (n for n in ast.walk(function) if isinstance(getattr(n, "ctx", 0), ast.Store))
    names = [each.arg for each in function.args.args] + [getattr(n, "id", "_") for n in stored]
    found = set()
    for parent in list(ast.walk(function)):
        for field, value in ast.iter_fields(parent):
            for place, node in enumerate(value if isinstance(value, list) else [value]):
                for variant in variants(node, set(names) - {"_"}):
                    changed = copy.copy(value) if isinstance(value, list) else variant
                    if isinstance(value, list):
                        changed[place] = variant
                    setattr(parent, field, changed)
                    found.add(ast.unparse(tree))
                setattr(parent, field, value)
    return sorted(found - {ast.unparse(tree)})


def fresh_arguments(made, rng):
    """Drawn here, on other scales and with no ties, so as to share no blind spot with the file."""
    n, scale = rng.integers(6, 16), rng.choice([0.1, 1, 30])
    leaves = rng.integers(2, 5)
    y, group = rng.normal(rng.choice([-5, 0, 5]), 3, n) * scale, rng.permutation(n) % leaves
    x = rng.permutation(np.arange(n) // 1.3) * 0.7 + rng.choice([-20, -3, 4])
    special = {
        **dict.fromkeys(("x", "x_train", "x_test"), x),
        **{name: rng.normal(0, 5) for name in ("guess", "a", "b")},
        "y": np.abs(y) if made.name == "growth_factor" else y,
        "cells": rng.integers(1, 300, 4) * 1.0,
        "counts": rng.integers(0, 60, n) * 1.0,
        "expected": rng.uniform(0.5, 60, n),
        "y_hat": np.array([y[group == each].mean() for each in group]),
        "leaves": int(leaves),
        "k": int(leaves),
        "h": rng.uniform(0.05, 0.95, n),
        **{name: rng.integers(0, 60, n) * 1.0 for name in ("cases1", "cases0")},
        **{name: rng.integers(60, 300, n) * 1.0 for name in ("n1", "n0")},
        "fold": group + 1.0,
        "at": rng.choice(x[x < x.max()]),
        "depth": int(rng.integers(0, 6)),
        "rounds": int(rng.integers(1, 8)),
        "rate": rng.uniform(0.05, 1),
        "depths": rng.permutation(9)[:4] + 1.0,
        "true_mean": rng.normal(0, 3 * scale),
        "penalty": rng.uniform(0, 300 * scale),
        "classes": rng.permutation(n) % 2 * 1.0,
        "p": rng.uniform(0, 1, n),
        "t": rng.normal(0, 3 * scale),
        "sse_small": rng.uniform(50, 90) * scale,
        "sse_large": rng.uniform(5, 50) * scale,
        "added": int(rng.integers(1, 6)),
        "df_resid": int(rng.integers(2, 200)),
        "guesses": rng.normal(0, scale, (4, n)),
    }
    if made.name == "tree_predict":
        special["x_new"] = rng.uniform(x.min() - 1, x.max() + 1)
    names = made.spec["signature"].partition("(")[2].rstrip(")").split(", ")
    return [special.get(name, rng.normal(0, 3 * scale, n)) for name in names]


def differs(function, trials):
    try:
        return not all(results.same(cases.call(function, given), right) for given, right in trials)
    except Exception:
        return True


def survivors(made, checked):
    """The mutants that pass the cases of this spec, although they are wrong."""
    rng, solution = np.random.default_rng(0), made.source.solution
    own = [
        (cases.arguments(checked, c["arguments"]), c["expected"]) for c in cases.all_cases(checked)
    ]
    drawn = (fresh_arguments(made, rng) for _ in range(FRESH_CASES))
    fresh = [(given, results.unpack(solution(*given))) for given in drawn]
    found, tried = [], mutants(made.source.solution_code)
    assert len(tried) > 20
    with warnings.catch_warnings(action="ignore"):
        for code in tried:
            exec(code, names := dict(solution.__globals__))
            if not differs(names[made.name], own) and differs(names[made.name], fresh):
                found.append(code)
    return found


def test_every_mutant_that_changes_the_result_is_caught(stock):
    assert len(stock.spec["generated"]["arguments"]) == spec.GENERATED
    assert not (found := survivors(stock, stock.spec)), "\n\n".join(found)


def test_the_typed_cases_alone_let_a_mutant_through(course):
    made = course["pick_depth"]
    assert survivors(made, made.spec | {"generated": {"arguments": [], "results": []}})


SEARCH = """def best_split(x, y):
    values, best = np.unique(x), np.inf
    for at in ((values[:-1] + values[1:]) / 2){order}:
        a, b = y[x > at], y[x <= at]
        s = {score}
        if s {test} best:
            answer = at
        {indent}best = s
    return answer"""
TREE = """def tree_predict(x, y, x_new, depth):
    if depth == 0 or len(set(x)) == 1:
        return np.mean(y)
    at = best_split(x, y)
    rows = [row for row in range(len(x)) if (x[row] > at) == (x_new > at)]
    assert node_sse([y[row] for row in rows]) <= node_sse(y) + 1e-9
    return tree_predict([x[row] for row in rows], [y[row] for row in rows], x_new, {depth})"""
BOOST = """def boosted_fit(x, y, rounds, rate):
    guess = [np.mean(y)] * len(y)
    for _ in range(rounds):
        stump = stump_fit(list(x), r=[real - so_far for real, so_far in zip(y, guess)])
        guess = [so_far + rate * step for so_far, step in zip(guess, stump)]
    return guess"""
PICK = "def pick_depth(depths, y, guesses):\n    return depths[{}]"


def search(score="node_sse(a) + node_sse(b)", test="<", indent="    ", order=""):
    return SEARCH.format(score=score, test=test, indent=indent, order=order)


@pytest.mark.parametrize(
    ("name", "code", "title"),
    [
        ("best_split", search("np.var(a) + np.var(b)"), "Variances for SSEs"),
        ("best_split", search("max(node_sse(a), node_sse(b))"), "Only the worse side"),
        ("best_split", search("node_sse(a if len(a) > len(b) else b)"), "Not right yet"),
        ("best_split", search("-abs(a.mean() - b.mean())"), "Not right yet"),
        ("best_split", search("-abs(y[x == x[x > at].min()][0] - b[-1])"), "Not right yet"),
        ("best_split", search("sum(abs(v - v.mean()).sum() for v in (a, b))"), "Not right yet"),
        ("best_split", search(indent=""), "Not right yet"),
        ("best_split", search("node_sse(b)"), "Always the first candidate"),
        ("best_split", search("node_sse(y)"), "Always the first candidate"),
        ("best_split", search(), "Correct"),
        ("best_split", search(test="<=", order="[::-1]"), "Correct"),
        ("best_split", search("node_sse(list(a)) + node_sse(tuple(b))", "<="), "Correct"),
        ("tree_predict", TREE.format(depth="min(depth - 1, 1)"), "Not right yet"),
        ("tree_predict", TREE.format(depth="min(depth - 1, 2)"), "Not right yet"),
        ("tree_predict", TREE.format(depth="depth - 1"), "Correct"),
        ("boosted_fit", BOOST, "Correct"),
        ("pick_depth", PICK.format("abs(y - guesses).mean(1).argmin()"), "Misses not squared"),
        ("pick_depth", PICK.format("abs(y - guesses).max(1).argmin()"), "Not right yet"),
        ("pick_depth", PICK.format("(y - guesses).var(1).argmin()"), "Not right yet"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_function_that_makes_a_choice_gets_a_true_verdict(course, name, code, title):
    assert course[name].attempt(code).verdict.title == title


def test_a_return_inside_the_loop_is_blamed_only_where_there_is_one(course):
    one_side = course["best_split"].attempt(search("node_sse(b)"))
    assert "both sides" in one_side.verdict.advice
    assert ("loop" in one_side.verdict.advice, one_side.note) == (False, None)
    early = course["best_split"].attempt(search().replace("    return", "        return"))
    assert early.note.title == "Line 9 ends the loop early"


@pytest.mark.parametrize("tilt", ["+", "-"])
def test_no_case_of_the_tree_turns_on_how_a_tie_is_broken(course, tilt):
    made, earlier = course["tree_predict"], search(f"node_sse(a) + node_sse(b) {tilt} at / 1e7")
    assert made.attempt(made.source.solution_code, best_split=earlier).verdict.title == "Correct"


def test_a_mistake_is_not_named_if_one_case_disagrees(course):
    made = course["sq_err"]
    last = cases.all_cases(made.spec)[-1]["arguments"][0]
    code = f"def sq_err(a, b):\n    return np.mean((a - b) ** 2) + 0.01 * np.array_equal(a, {last})"
    assert made.attempt(code).verdict.title == "Not right yet"
    assert made.attempt(code.replace("0.01", "0")).verdict.title == "Mean for sum"


def test_rounding_is_named_only_if_every_result_is_near(course):
    made = course["r_squared"]
    start = "def r_squared(a, b):\n    r = 1 - np.mean((a - b) ** 2) / a.var()\n    return "
    assert made.attempt(start + "round(r, 1)").verdict.title == "Close, but not equal"
    assert made.attempt(start + "r + 0.001 * len(a) ** 2 / 9").verdict.title == "Not right yet"


def test_the_generated_cases_print_nothing(course):
    made = course["sq_err"]
    outcome = made.attempt("def sq_err(a, b):\n    print('tried')\n    return 1")
    assert outcome.output == "tried\n" * len(made.spec["cases"])


def test_they_add_little_to_a_page(stock):
    checks = stock.spec["generated"], [each["checksum"] for each in stock.spec["mistakes"]]
    assert len(json.dumps(checks, separators=(",", ":"))) < 5_000


def test_they_are_the_same_in_every_build_and_keep_their_kinds_in_the_browser(write_exercise):
    draw = "def random_case(rng):\n    return ([2, 2.0][rng.integers(2)] * rng.integers(99),)\n"
    path = write_exercise("HINTS", f"{draw}HINTS")
    made = exercise(path)
    assert made.spec == exercise(path).spec
    # JavaScript has one kind of number.
    specs = {"total": json.loads(json.dumps(made.spec), parse_int=float)}
    code = "seen = set()\ndef total(v):\n    seen.add(type(v).__name__)\n    return np.sum(v)\n"
    outcome = runner.attempt("check", "total", {"total": f"{code}print(sorted(seen))"}, specs)
    assert (outcome.verdict.title, outcome.output) == ("Correct", "['float', 'int', 'ndarray']\n")


def test_a_mistake_that_warns_on_some_case_puts_nothing_in_the_lesson(course, recwarn, capsys):
    exercise(course["split_sse"].source.path)
    assert (list(recwarn), capsys.readouterr()) == ([], ("", ""))
