"""An exercise may import the four distributions from lib, and nothing else of it."""

import pytest

from lib import exercise
from lib.showing.exercises.runner import attempt

SOLUTION = "def total(values):\n    return np.sum(values)"
MARGIN = """from lib import student_t


def total(values):
    return student_t(len(values) - 1).quantile(0.975) * np.std(values)"""


@pytest.fixture
def check(write_exercise):
    lab = exercise(write_exercise(SOLUTION, MARGIN))
    assert lab.solution([1, 3, 1, 3]) == pytest.approx(3.18244631)
    return lambda code: attempt("check", "total", {"total": code}, {"total": lab.spec}).verdict


def test_a_solution_and_a_student_look_up_the_same_value(check):
    assert check(MARGIN).title == "Correct"
    assert check(MARGIN.replace("0.975", "0.95")).title != "Correct"


def test_a_share_given_as_a_percentage_gets_words(check):
    assert "between 0 and 1" in str(check(MARGIN.replace("0.975", "97.5")))


@pytest.mark.parametrize("line", ["import lib", "from lib import normal, r_squared"])
def test_the_rest_of_lib_is_refused(check, line):
    assert "can import only normal, student_t" in str(check(f"{line}\n{SOLUTION}"))
