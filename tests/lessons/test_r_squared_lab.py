"""The R² lab, against its source example and scikit-learn."""

import re

import pytest
from sklearn.metrics import r2_score


@pytest.fixture
def lesson(run_lesson):
    return run_lesson("r-squared-lab")


@pytest.mark.parametrize(
    ("symbol", "truth"),
    [
        ("SS_RES", 2),
        ("SS_RES", 13),
        ("SS_TOT", 20),
        ("R^2", 0.35),
        ("SS_EXP", 47),
        ("share", 2.35),
        ("C", -40),
    ],
)
def test_the_source_example_is_worked(lesson, symbol, truth):
    assert lesson.shows(symbol, truth)


def test_the_cross_term_closes_the_gap(lesson):
    assert "47 + 13 + (-40) = 20" in re.sub("[{}]", "", "".join(lesson.outputs))


def test_the_lines_that_score_ben_run_below_the_students_function(lesson, lesson_source):
    lines = re.search(r"(?s)```python\n(.*?)```", lesson_source("r-squared-lab"))[1]
    sq_err, r_squared = (each.source.solution_code for each in (lesson.first, lesson.second))
    outcome = lesson.second.attempt(f"{r_squared}\n{lines}", "run", sq_err=sq_err)
    assert outcome.output == "0.8\n"


def test_the_other_predictions_score_as_in_scikit_learn(lesson):
    assert lesson.shows("R^2", r2_score([1, 3, 5, 7], [2, 2, 6, 6]))
    assert lesson.shows("R^2", r2_score([6, 8, 14, 16], [5, 9, 13, 17]))


def test_each_rule_for_the_daughters_scores_as_in_scikit_learn(lesson):
    parents, height = lesson.df["Parents"], lesson.df["Daughter"]
    for off, stop in lesson.stops.items():
        assert float(stop.readouts["R²"]) == pytest.approx(r2_score(height, parents - off))
    assert float(lesson.line.r_squared) == pytest.approx(parents.corr(height) ** 2)
    assert lesson.rule.score().explained_share > 3 * lesson.rule.r_squared


def test_the_visible_code_shows_the_swap_and_keeps_the_solutions_back(lesson):
    assert lesson.visible[0][1] == "0.35 0.681\n"
    assert not any("def " in cell or "**" in cell for cell, _ in lesson.visible)
