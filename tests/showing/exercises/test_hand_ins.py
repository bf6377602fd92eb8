"""Collecting results in one place and judging them in another gives the page's own verdict."""

import json
from dataclasses import asdict, replace

import pytest

from lib.showing.exercises import collect, marking

RETURNS = (
    *("None", "...", "True", "'3'", "(1, ...)", "[1, 2]", "a - b", "(a, 1.5)", "np.nan", "{1: 2}"),
    *("np.sum((a - b) ** 2)", "int(np.sum((a - b) ** 2))", "np.array([[1.0]])", "1 / 0", "a > b"),
)
RIGHT = "def sq_err(a, b):\n    return np.sum((a - b) ** 2)"


def handed_in(made, code, **earlier):
    specs = {each.name: each.spec for each in (*made.after, made)}
    report = json.dumps(collect.collect(made.name, {**earlier, made.name: code}, specs))
    verdicts = {each.name: handed_in(each, earlier[each.name], **earlier) for each in made.after}
    return marking.mark(made.spec, report, verdicts)


@pytest.mark.parametrize(
    "code", [*(f"def sq_err(a, b):\n    return {r}" for r in RETURNS), "x = 1"]
)
def test_the_verdict_is_the_pages(course, code):
    in_page = replace(course["sq_err"].attempt(code).verdict, line=None)
    assert handed_in(course["sq_err"], code) == asdict(in_page)


@pytest.mark.usefixtures("recwarn")
def test_so_it_is_for_every_solution_and_a_known_mistake(stock):
    earlier = {each.name: each.source.solution_code for each in stock.after}
    for code in (stock.source.solution_code, stock.source.mistakes[-1].code):
        assert handed_in(stock, code, **earlier) == asdict(stock.attempt(code).verdict)


@pytest.mark.parametrize(
    "code",
    [
        f"{RIGHT}\nprint(sq_err([1], [2]))",
        f"{RIGHT}\nprint(sq_err(",
        f"import pandas\n{RIGHT}",
        f"{RIGHT} + (len(a) == 7)",
        f"{RIGHT} + 0 // (len(a) - 7)",
        "def sq_err(a, b):\n    return a.mean",
    ],
)
def test_so_it_is_for_lines_that_try_a_function_out_and_for_generated_cases(course, code):
    in_page = replace(course["sq_err"].attempt(code).verdict, line=None)
    assert handed_in(course["sq_err"], code) == asdict(in_page)


def test_a_faulty_earlier_function_blocks_only_code_that_calls_it(course):
    made, wrong = course["r_squared"], "def sq_err(a, b):\n    return 1"
    alone = "def r_squared(y, p):\n    return 1 - np.mean((y - p) ** 2) / np.var(y)"
    assert handed_in(made, made.source.solution_code, sq_err=wrong)["status"] == "blocked"
    assert handed_in(made, alone, sq_err=wrong)["status"] == "passed"


def test_a_huge_result_is_not_carried_out(course):
    code = "def sq_err(a, b):\n    return np.zeros(10**7)"
    assert handed_in(course["sq_err"], code)["title"] == "Too large"


@pytest.mark.parametrize(
    "report",
    [
        *("", "[]", '{"status": "passed"}', "[" * 100_000),
        '{"results": [2], "error": null, "used": []}',
        '{"results": [], "error": ["Correct", "", []], "used": []}',
    ],
    ids=range(6),
)
def test_no_forged_report_passes(course, report):
    assert marking.mark(course["sq_err"].spec, report, {})["status"] == "error"
