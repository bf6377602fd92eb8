"""One exercise's code never gets another blamed."""

import numpy as np
import pytest

IN_PLACE = "def slope(x, y):\n    y = y + 0\n    x -= np.mean(x)\n    return x @ y / (x @ x)"
UNFINISHED = "def slope(x, y):\n    return ..."


def solve(course, name, **earlier):
    return course[name].attempt(course[name].source.solution_code, **earlier)


@pytest.mark.parametrize("action", ["run", "check"])
@pytest.mark.parametrize("line", ["a -= b", "a.sort()", "a[0] = 0", "view = a[:]; view *= 2"])
def test_changing_an_argument_is_caught_on_its_line(course, line, action):
    found = course["sq_err"].attempt(f"def sq_err(a, b):\n    {line}\n    return 2", action).verdict
    assert (found.title, found.line) == ("An argument was changed", 2)


def test_a_later_exercise_points_at_the_line_that_changes_an_argument(course):
    found = solve(course, "intercept", slope=IN_PLACE).verdict
    assert (found.title, found.line) == ("Go back to slope first", None)
    assert found.facts[0] == ("Line 3, in slope", "x -= np.mean(x)")


def test_a_change_that_the_earlier_check_never_reaches_spoils_nothing(course):
    code = "def sq_err(a, b):\n    total = np.sum((a - b) ** 2)\n    if b.std() == 0 < len(b) - 1:"
    earlier = code + "\n        a *= 0\n    return total"
    body = "return 1 - sq_err(a, a * 0 + a.mean()) ** -1 * sq_err(a, b)"
    outcome = course["r_squared"].attempt(f"def r_squared(a, b):\n    {body}", sq_err=earlier)
    assert outcome.verdict.title == "Correct"


@pytest.mark.parametrize("line", ["slope = slope(x, y)", "np.mean = 3", "np = x = y = None"])
def test_what_one_exercise_names_is_not_seen_by_another(course, line):
    last = course["best_fit_line"]
    code = f"{line}\ndef best_fit_line(x, y, at):\n    a = intercept(x, y)\n"
    assert last.attempt(code + "    return a + (intercept(x - 1, y) - a) * at").verdict.title == (
        "Correct"
    )
    assert callable(np.mean)


def test_hiding_an_earlier_function_is_a_fault_of_the_code_that_hides_it(course):
    code = "slope = slope(x, y)\ndef intercept(x, y):\n    return y.mean() - slope(x, y) * x.mean()"
    found = course["intercept"].attempt(code).verdict
    assert (found.status, found.line) == ("error", 3)
    assert "rename the variable" in found.advice


def test_two_exercises_can_each_have_an_f(course):
    earlier = "def f(d):\n    return d**2\ndef sq_err(a, b):\n    return f(a - b).sum()"
    code = "def f(a):\n    return a.mean()\n"
    code += "def r_squared(a, b):\n    return 1 - sq_err(a, b) / sq_err(a, f(a))"
    assert course["r_squared"].attempt(code, sq_err=earlier).verdict.title == "Correct"


@pytest.mark.parametrize("mention", ["# like sq_err", "'sq_err'", "if len(a) == 0: sq_err(a, b)"])
def test_a_function_that_is_mentioned_but_never_called_does_not_matter(course, mention):
    code = f"def r_squared(a, b):\n    {mention}\n    return 1 - np.mean((a - b) ** 2) / a.var()"
    outcome = course["r_squared"].attempt(code, sq_err="def sq_err(")
    assert (outcome.verdict.title, outcome.used) == ("Correct", [])


def test_the_functions_that_ran_are_named_however_they_were_reached(course):
    assert set(solve(course, "held_out_r_squared").used) == {"best_fit_line", "intercept", "slope"}


def test_catching_every_error_does_not_shift_the_blame(course):
    code = "def intercept(x, y):\n    try: return slope(x, y)\n    except: return 0"
    found = course["intercept"].attempt(code, slope=UNFINISHED).verdict
    assert found.title == "Go back to slope first"


def test_importing_an_earlier_function_says_that_it_is_there_already(course):
    assert "ready to call" in course["intercept"].attempt("from slope import slope").verdict.advice
