import pytest

from lib.showing.exercises import runner

ENDLESS = "def sq_err(a, b):\n    while True:\n        a = b"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.5)


@pytest.mark.parametrize(
    ("code", "title", "line"),
    [
        ("x = 1\ndef sq_err(a, b)\n    return 1", "SyntaxError", 2),
        ("def sq_err(a, b):\nreturn 1", "IndentationError", 2),
        ("def sq_err(a, b):\n    a = a\n    return np.concatenate(a, b, a)", "TypeError", 3),
        ("\n\nraise SystemExit", "No need to exit", 3),
        ("def sq_err(a, b):\n    exit()", "No need to exit", 2),
        ("\nquit()", "No need to exit", 2),
        ("def sq_err(a, b):\n    return float(input('a? '))", "No input here", 2),
        ("import math, numpy.linalg\nimport pandas as pd", "Can't import pandas", 2),
        ("from sklearn.metrics import r2_score", "Can't import sklearn.metrics", 1),
        ("def sq_err(a, b):\n    return sq_err(a, b)", "RecursionError", 2),
    ],
)
def test_an_error_shows_the_students_own_line(course, code, title, line):
    found = course["sq_err"].attempt(code).verdict
    assert (found.title, found.line) == (title, line)
    assert found.facts[0][1] == code.split("\n")[line - 1].strip()
    assert ".py" not in str(found)


def test_an_error_inside_a_right_earlier_function_points_at_the_call(course):
    loops = "def sq_err(a, b):\n    return sum((p - q) ** 2 for p, q in zip(a, b))"
    code = "def r_squared(a, b):\n    top = sq_err(a, b)\n    return 1 - top / sq_err(a, a.mean())"
    found = course["r_squared"].attempt(code, sq_err=loops).verdict
    assert found.line == 3
    assert "np.full" in found.advice
    assert "your sq_err may be fine" in found.advice


def test_the_shown_solution_works_on_an_earlier_function_written_with_a_loop(course):
    loops = "def sq_err(a, b):\n    return sum((p - q) ** 2 for p, q in zip(a, b))"
    later = course["r_squared"]
    assert later.attempt(later.source.solution_code, sq_err=loops).verdict.title == "Correct"


def test_a_variable_that_hides_an_earlier_function_gets_a_tip(course):
    found = course["intercept"].attempt("def intercept(x, y):\n    slope = slope(x, y)").verdict
    assert "rename the variable" in found.advice


def test_an_endless_loop_is_stopped_at_its_line(course, impatient):
    found = course["sq_err"].attempt(ENDLESS).verdict
    assert found.title == "Stopped"
    assert found.line in (2, 3)


def test_an_endless_loop_in_an_earlier_function_is_blamed_on_it(course, impatient):
    later = course["r_squared"]
    found = later.attempt(later.source.solution_code, sq_err=ENDLESS).verdict
    assert found.title == "Go back to sq_err first"


def test_a_flood_is_stopped_and_only_its_start_is_kept(course):
    outcome = course["sq_err"].attempt("while True:\n    print('x' * 99)")
    assert "printed too much" in outcome.verdict.advice
    assert outcome.output.startswith("xxx")
    assert len(outcome.output) < runner.SHOWN_CHARACTERS + 50


def test_nothing_is_left_over_from_the_last_attempt(course):
    slope = course["slope"]
    slope.attempt("x[0] = 0\n" + slope.source.solution_code)
    outcome = slope.attempt("print(x[0])", "run")
    assert outcome.output == "181.0\n"
    assert outcome.verdict.title == "There is no function called slope"
