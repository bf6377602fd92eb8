import time
from types import SimpleNamespace

import pytest

from lib.showing.exercises import limits

ENDLESS = "def sq_err(a, b):\n    while True:\n        a = b"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.5)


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
    assert len(outcome.output) < limits.SHOWN_CHARACTERS + 50


def test_nothing_is_left_over_from_the_last_attempt(course):
    slope = course["slope"]
    slope.attempt("x[0] = 0\n" + slope.source.solution_code)
    outcome = slope.attempt("print(x[0])", "run")
    assert outcome.output == "181.0\n"
    assert outcome.verdict.title == "There is no function called slope"


@pytest.fixture
def wait(monkeypatch):
    """A line that takes a second by the checker's clock, which otherwise stands still."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    monkeypatch.setattr(time, "clock", clock, raising=False)
    return "__import__('time').clock.now += 1"


def test_the_time_that_an_earlier_functions_check_takes_is_not_held_against_a_later_one(
    course, wait
):
    later, slow = course["r_squared"], f"for _ in range(4): {wait}\n"
    earlier = slow + course["sq_err"].source.solution_code
    outcome = later.attempt(slow + later.source.solution_code, sq_err=earlier)
    assert outcome.verdict.title == "Correct"


@pytest.mark.parametrize(("slow_from", "points"), [(201, 21), (21, 2), (2, 0)])
def test_a_slow_line_is_drawn_through_fewer_points_or_says_why_not(course, wait, slow_from, points):
    code = (
        "def best_fit_line(x, y, at):\n"
        f"    for _ in range(3 * (x[0] == 181 and len(at) >= {slow_from})): {wait}\n"
        "    return intercept(x, y) + slope(x, y) * at"
    )
    outcome = course["best_fit_line"].attempt(code)
    assert (outcome.verdict.title, len(outcome.curve)) == ("Correct", points)
    assert ("too slow to draw" in outcome.alt) == (points == 0)


def test_a_result_that_is_no_line_says_so(course):
    outcome = course["best_fit_line"].attempt("def best_fit_line(x, y, at):\n    return y", "run")
    assert (outcome.curve, outcome.alt[:24]) == ([], "There is no line to draw")


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("sq_err", "for p in y_a: total += p", "starting value"),
        ("sq_err", "for p in y_a: sum += p", "starting value"),
        ("sq_err", "if len(y_a) > 99: best = 1\n    return best", "No line has given best"),
        ("sq_err", "sum = sum(y_a)", "rename the variable"),
        ("sq_err", "b = 2.0; return b(y_a - 1)", "To multiply, write *"),
        ("sq_err", "y = df['Price']", "no pandas"),
        ("sq_err", "table = pd.read_csv('houses.csv')", "no pandas"),
        ("sq_err", "import pandas as pd", "no pandas"),
        ("sq_err", "return r2_score(y_a, y_b)", "no r2_score"),
        ("sq_err", "return (y_a - y_b).abs().mean()", "Write np.abs(...)"),
        ("sq_err", "return y_a.median()", "Write np.median(...)"),
        ("sq_err", "return y_a.corr(y_b)", "that pandas has"),
        ("sq_err", "return y_a['Price']", "that pandas has"),
        ("sq_err", "return sqrt(y_a)", "write np.sqrt"),
        ("sq_err", "return errors", "spelling of errors"),
        ("sq_err", "return y_a - y_a.mean", "named here but not called"),
        ("sq_err", "return y_a - np.mean", "named here but not called"),
        ("sq_err", "return [y_a[v] for v in y_a]", "whole number"),
        ("sq_err", "return 1 if y_a > 2 else 0", "compares a whole array"),
        ("sq_err", "return np.sum", "the function sum, with no ( )"),
        ("intercept", "return y.mean() - slope * x.mean()", "named here but not called"),
        ("intercept", "return slope", "the function slope, with no ( )"),
        ("best_split", "return node_sse + 1", "named here but not called"),
        ("typical_errors", "return 1, y.mean", "the function mean, with no ( )"),
    ],
)
def test_a_beginners_error_comes_with_its_own_remedy(course, name, body, words):
    told = str(course[name].attempt(f"def {course[name].spec['signature']}:\n    {body}").verdict)
    assert words in told
    assert "partial" not in told
    assert ("rename" in told) == ("rename" in words or "multiply" in words)
