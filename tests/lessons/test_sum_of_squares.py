"""The lesson on sums of squares, against numpy."""

import numpy as np
import pandas as pd
import pytest

from lib.extension.tools import bundle

FARES = np.array([6, 8, 14, 16])


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("sum-of-squares")


def test_the_first_guess_is_worked_term_by_term(lesson):
    assert lesson.shows("SSE", np.sum((FARES - 8) ** 2))
    assert "{4} + {0} + {36} + {64} = 104" in "".join(lesson.outputs)


def test_the_excess_is_the_gap_between_the_two_guesses(lesson):
    lowest = np.sum((FARES - FARES.mean()) ** 2)
    assert lesson.shows(r"\bar y", FARES.mean())
    assert lesson.shows("SSE", lowest)
    assert lesson.shows("excess", np.sum((FARES - 8) ** 2) - lowest)


def test_the_mean_is_the_best_of_the_guesses_at_a_newborns_weight(lesson):
    kg = pd.read_csv(bundle.root() / "lessons/data/births.csv")["Birthweight"] / 1000
    guesses = [2.5, kg.mean(), 3, 3.5]
    assert [float(each.value) for each in lesson.scored] == pytest.approx(guesses)
    truths = [((kg - guess) ** 2).sum() for guess in guesses]
    assert [float(each.sse) for each in lesson.scored] == pytest.approx(truths)


def test_the_mothers_mean_age_is_a_little_below_the_best_guess_tried(lesson):
    assert float(lesson.age) == pytest.approx(lesson.df["Age"].mean())
    assert min(lesson.ages, key=lambda each: each.sse).value == 24
    assert 23 < lesson.age < 24
