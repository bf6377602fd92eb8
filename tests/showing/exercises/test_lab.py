import json
import re

import pytest

from lib import LessonError, exercise
from lib.showing.exercises.cases import all_cases
from lib.text import markdown


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return ...", "return sum(values)", "the starter already passes"),
        ("np.sum(values)", "np.sum(values) + np.random.rand()", "solution fails its own check"),
        ("np.sum(values)", "np.sum(values) * len(HINTS)", "solution fails its own check"),
        (
            "np.sum(values)",
            "values[2]",
            r"total.py:4: total fails on total\(np.array\(\[5., -1.\]\)\)",
        ),
        ("np.sum(values)", "values.sort()", "An argument was changed"),
        ("import numpy as np", "import numpy as np, pandas", "Can't import pandas"),
        ("([5, -1],)", "([[5, -1], [2]],)", "rows of one length"),
        ("np.sum(values)", "np.log(values[1])", "no finite number"),
        ("np.mean(values)", "sum(values)", "total.py:20: the check calls mistake_mean “Correct”"),
        (
            "def mistake_mean",
            'def mistake_a(v):\n    """Other.\n\n    Hm."""\n    return v.mean()\ndef mistake_mean',
            "“Other”, not “Mean for sum”",
        ),
        ("Don't divide.", "", "needs a docstring"),
        ("def starter", "def begin", "no function called starter"),
        ("HINTS", "TIPS", "a list called HINTS"),
        ("([5, -1],)", "[5, -1]", "must be a tuple"),
        ("([5, -1],)", "('five',)", "must be a number or a list"),
        ("def example()", "def example(x)", 'add data={"x": ...}'),
        ("HINTS =", "DRAW_LINE = True\nHINTS =", "with DRAW_LINE"),
        ("HINTS =", "def random_case(rng): return ([1, 2],)\nHINTS =", "only 1 different cases"),
        ("HINTS =", "def random_case(rng): return rng.randint(3)\nHINTS =", "a numpy Generator"),
        ("HINTS =", "def random_case(rng): return rng.random(3)\nHINTS =", "must be a tuple"),
        ("def starter(values):", "def starter(values)", "total.py:8: expected ':'"),
    ],
)
def test_a_faulty_exercise_stops_the_build(write_exercise, old, new, words):
    with pytest.raises(LessonError, match=words):
        exercise(write_exercise(old, new))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(LessonError, match=r"Can't read the exercise .*nothing\.py"):
        exercise(tmp_path / "nothing.py")


def test_an_exercise_that_imports_another_must_come_after_it(course):
    with pytest.raises(LessonError, match=r"uses sq_err.*after="):
        exercise(course["r_squared"].source.path)


def test_the_expected_value_follows_the_file(write_exercise):
    made = exercise(write_exercise("[1, 2, 4]", "[0.1, 0.2]"))
    assert made.expected == 0.3
    assert "`total(np.array([0.1, 0.2]))` should give [0&#46;3]" in made._repr_markdown_()


def test_every_input_that_is_shown_gives_its_result_when_pasted_below_the_solution(stock):
    cases = all_cases(stock.spec)[::3]
    prints = [f"print(*np.ravel({case['call']}))" for case in cases]
    printed = stock.attempt("\n".join([stock.source.solution_code, *prints]), "run").output
    for line, case in zip(printed.splitlines(), cases, strict=True):
        assert list(map(float, line.split())) == pytest.approx(case["expected"][1])


def test_a_long_input_is_shown_whole_and_as_the_floats_that_the_check_passes(write_exercise):
    made = exercise(write_exercise("[5, -1]", "range(20)"))
    code = "def total(v):\n    print(len(v), v.dtype)\n" + made.spec["cases"][1]["call"]
    assert made.attempt(code).output == "3 float64\n20 float64\n20 float64\n"


def test_several_results_have_no_single_expected_number(course):
    with pytest.raises(LessonError, match="several numbers"):
        _ = course["best_fit_line"].expected


def test_a_hint_cannot_break_out_of_the_pages_data(write_exercise):
    hint = "</script> {{< meta title >}} `{python} 1` ```"
    markdown = exercise(write_exercise("Add them up.", hint))._repr_markdown_()
    data = re.search('class="hint-data">(.*?)</script>', markdown)[1]
    assert json.loads(data) == [hint]
    assert not set("<>`") & set(data)


def test_a_listing_names_no_language_that_pandoc_would_have_to_search_for(write_exercise):
    fences = re.findall(r"(?m)^`{3,}\{(?!=html)(.*)\}$", markdown(exercise(write_exercise())))
    assert {name for fence in fences for name in re.findall(r"\.[\w-]+", fence)} == {".python"}
