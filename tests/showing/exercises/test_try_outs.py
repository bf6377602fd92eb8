"""Lines below a function, which only try it out, have no bearing on its verdict."""

import re

import pytest

from lib.extension.tools import bundle

RIGHT = "def sq_err(a, b):\n    return np.sum((a - b) ** 2)"
LAB = (bundle.root() / "lessons" / "r-squared-lab.qmd").read_text("utf-8")
NEXT_STEP = re.findall(r"(?s)```python\n(.*?)```", LAB)[0]


def test_the_r_squared_labs_next_step_prints_bens_score_and_is_not_judged(course):
    made = course["r_squared"]
    outcome = made.attempt(f"{made.source.solution_code}\n\n# Ben\n{NEXT_STEP}")
    assert (outcome.verdict.title, outcome.output, outcome.note) == ("Correct", "0.8\n", None)
    assert outcome.definitions["r_squared"] == made.source.solution_code


@pytest.mark.parametrize("indented", [1, 3])
def test_lines_that_landed_inside_the_function_are_pointed_out(course, indented):
    lines = NEXT_STEP.splitlines()
    below = [*(f"    {line}" for line in lines[:indented]), *lines[indented:]]
    outcome = course["sq_err"].attempt("\n".join([RIGHT, *below]))
    assert (outcome.verdict.title, outcome.note.title) == ("Correct", "Line 3 never runs")


@pytest.mark.parametrize(
    ("lines", "error", "words"),
    [
        ("print(sq_err([1, 2], [3, 4]))", "TypeError", "np.array"),
        ("print(sq_err(", "SyntaxError", "never closed"),
        ("df = pd.read_csv('rides.csv')", "NameError", "no pandas"),
        ("np = sq_err = None; np.sum", "AttributeError", "sum"),
    ],
)
def test_an_error_in_them_is_a_note_beside_the_mark(course, lines, error, words):
    outcome = course["sq_err"].attempt(f"{RIGHT}\n\n{lines}")
    assert (outcome.verdict.title, outcome.definitions) == ("Correct", {"sq_err": RIGHT})
    assert outcome.note.title == f"Below your function: {error}"
    assert (outcome.note.facts[0], words in outcome.note.advice) == (("Line 4", lines), True)


def test_nor_do_they_hold_up_a_later_exercise(course):
    later = course["r_squared"]
    outcome = later.attempt(later.source.solution_code, sq_err=f"{RIGHT}\nprint(oops)")
    assert (outcome.verdict.title, outcome.definitions["sq_err"]) == ("Correct", RIGHT)


@pytest.mark.parametrize(
    "code",
    [
        "def sq_err(a, b):\n    return np.sum((a - b) ** POWER)\nPOWER = 2",
        "def sq_err(a, b):\n    return fsum((a - b) ** 2)\nfrom math import fsum",
        "def sq_err(a, b):\n    return 1\nprint(1)\n" + RIGHT,
        "def mine(a, b):\n    return np.sum((a - b) ** 2)\nsq_err = mine",
        "def sq_err(a, b):\n    return np.sum(\n(a - b) ** 2\n)",
    ],
)
def test_a_line_that_the_function_needs_is_judged_with_it(course, code):
    outcome = course["sq_err"].attempt(f"{code}\nprint(sq_err(np.ones(2), 3))", "check")
    assert (outcome.verdict.title, outcome.definitions) == ("Correct", {"sq_err": code})
    assert outcome.output.endswith("8.0\n")


def test_a_function_that_leans_on_them_is_wrong(course):
    code = "def sq_err(a, b):\n    return np.sum((real - b[0]) ** 2)\nreal = np.ones(4)"
    assert course["sq_err"].attempt(code).verdict.status == "wrong"


def test_a_body_that_lost_its_indent_is_no_try_out(course):
    found = (
        course["sq_err"].attempt("def sq_err(a, b):\n    d = a - b\ne = d * d\nreturn e").verdict
    )
    assert (found.title, found.line) == ("SyntaxError", 4)
