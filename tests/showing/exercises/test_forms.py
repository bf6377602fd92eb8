"""Whole numbers, tuples, 2-D arrays, recursion and given functions."""

import json

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from lib import Column, LessonError, exercise
from lib.showing.exercises import runner

X, Z, Y = [1, 2, 4, 6, 9, 11], [3, 1, 1, 2, 4, 3], [4.5, 6, 5.5, 12, 18, 17]
FILES = {
    "sse": "def sse(y):\n    return ((y - y.mean()) ** 2).sum()",
    "cut": """
import numpy as np
from sse import sse

def cut(x, y):
    values = np.unique(x)
    scores = [(t, sse(y[x <= t]) + sse(y[x > t])) for t in (values[1:] + values[:-1]) / 2]
    return min(scores, key=lambda pair: pair[1])

def starter(x, y):
    return ..., ...

def example():
    return [1, 2, 3], [1, 2, 9]

CASES = [([5, 1, 3, 8], [7, 0, 6, 9])]
HINTS = ["Try each."]
""",
    "steps": '''
import numpy as np
from cut import cut

def steps(x, y, at, depth):
    if depth == 0 or len(set(x)) == 1:
        return np.full(len(at), y.mean())
    t, _ = cut(x, y)
    return np.where(at <= t, *(steps(x[s], y[s], at, depth - 1) for s in (x <= t, x > t)))

def starter(x, y, at, depth):
    # A starter for ten.
    return starter(...) if depth < 0 else ...

def example(x, y):
    return x, y, [0, 5.5, 20], 2

CASES = [([5, 1, 3, 8], [7, 0, 6, 9], [9, 0], np.int64(1))]
HINTS = ["Recurse."]
DRAW_LINE = True

def mistake_shallow(x, y, at, depth):
    """One level.

    Go on down.
    """
    if depth == 0:
        return np.full(len(at), y.mean())
    t, _ = cut(x, y)
    return np.where(at <= t, *(mistake_shallow(x[s], y[s], at, 0) for s in (x <= t, x > t)))
''',
    "plane": """
import numpy as np

def plane(X, y, scale):
    found = np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), scale * y)[0]
    return found[0], found[1:]

def starter(X, y, scale):
    return ...

def example(X, y):
    return X, y, 1.0

CASES = [([[0, 0], [1, 0], [0, 1]], [1, 3, 6], 2.0)]
HINTS = ["Solve."]
""",
}
DATA = {"x": Column.of(X, "Km"), "y": Column.of(Y, "Fare")}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercises")
    for name, text in FILES.items():
        (folder / f"{name}.py").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def cut(folder):
    return exercise(folder / "cut.py", given=["sse"])


@pytest.fixture(scope="module")
def steps(folder, cut):
    return exercise(folder / "steps.py", after=[cut], data=DATA)


@pytest.fixture(scope="module")
def plane(folder):
    return exercise(
        folder / "plane.py", data={"X": np.column_stack([Column.of(X), Column.of(Z)]), "y": Y}
    )


def test_a_tuple_is_shown_and_expected_as_a_tuple(cut):
    assert cut.expected == (2.5, 0.5)
    assert cut.spec["cases"][0]["shown"] == "(2.5, 0.5)"
    assert cut.attempt(cut.source.starter_code).verdict.title == "Not finished yet"
    found = cut.attempt("def cut(x, y):\n    return 2.5").verdict
    assert found.advice == "Your function should return a tuple: (one number, one number)."
    swapped = cut.attempt(cut.source.solution_code + "[::-1]").verdict
    assert (swapped.status, dict(swapped.facts)["Yours"]) == ("wrong", "(0.5, 2.5)")


def test_a_recursive_tree_agrees_with_scikit_learn_and_is_drawn(steps):
    tree = DecisionTreeRegressor(max_depth=2).fit(np.c_[X], Y)
    assert steps.solution(X, Y, [0, 5.5, 20], 2) == pytest.approx(tree.predict([[0], [5.5], [20]]))
    outcome = steps.attempt(steps.source.solution_code)
    assert (outcome.verdict.title, outcome.used) == ("Correct", ["cut"])
    assert len({height for _, height in outcome.curve}) == tree.get_n_leaves()


def test_a_starter_or_mistake_that_calls_itself_takes_the_exercises_name(steps):
    assert "# A starter for ten.\n    return steps(...)" in steps.source.starter_code
    assert steps.attempt(steps.source.mistakes[0].code).verdict.title == "One level"


def test_ints_and_floats_keep_their_kinds_through_the_browsers_json(steps, plane):
    for made, kind in [(steps, "int"), (plane, "float")]:
        code = f"def {made.name}(*given):\n    print(type(given[-1]).__name__)"
        request = {"action": "check", "name": made.name, "codes": {made.name: code}}
        # JavaScript has one kind of number.
        specs = json.loads(json.dumps({made.name: made.spec}), parse_int=float)
        reply = json.loads(runner.respond(json.dumps(request | {"specs": specs})))
        assert reply["output"].split() == [kind, kind]


def test_a_2d_argument_and_a_tuple_of_unequal_parts(plane):
    model = LinearRegression().fit(np.c_[X, Z], Y)
    intercept, slopes = plane.solution(*plane.example)
    assert [intercept, *slopes] == pytest.approx([model.intercept_, *model.coef_])
    found = plane.attempt(plane.source.solution_code + "[::-1]").verdict
    assert dict(found.facts) == {
        "Input": "plane(np.array([[0., 0.], [1., 0.], [0., 1.]]), np.array([1., 3., 6.]), 2.0)",
        "Yours": "(2, [10, 4])",
        "Expected": "(2, [4, 10])",
    }
    flat = plane.attempt(plane.source.solution_code.replace("found[1:]", "*found[1:]")).verdict
    assert flat.advice.endswith("a tuple: (one number, an array of length 2).")


def test_an_exercise_of_another_lesson_is_given_with_what_it_needs(folder):
    made = exercise(folder / "steps.py", given=["cut"], data=DATA)
    outcome = made.attempt(f"sse = None\n{made.source.solution_code}")
    assert (outcome.verdict.title, outcome.used) == ("Correct", [])
    shown = made._repr_markdown_().split("::: lab-static")[0]
    assert "def cut(x, y):" in shown
    assert "def sse(y):" in shown


@pytest.mark.parametrize(
    ("given", "words"),
    [([], r'add given=\["sse"\]'), ("sse", "takes a list"), (["sse", "ssd"], r"read .*ssd\.py")],
)
def test_a_fault_in_what_is_given_stops_the_build(folder, given, words):
    with pytest.raises(LessonError, match=words):
        exercise(folder / "cut.py", given=given)
