"""The experiment's scores against scikit-learn, and the seal on its test birds."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeRegressor


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("regression-experiment")


def fold_scores(lesson, estimator, features):
    birds = lesson.training.to_pandas()
    folds = [(list(fold.train_rows), list(fold.test_rows)) for fold in lesson.by_flipper.folds]
    x = pd.get_dummies(birds[features], drop_first=True)
    return cross_val_score(estimator, x, birds["Body mass"], cv=folds)


def test_no_test_bird_takes_part_in_a_choice(lesson):
    assert not set(lesson.train_rows) & set(lesson.test_rows)
    assert all(model.table is lesson.training for model in lesson.candidates.values())
    for ours, theirs in zip(lesson.by_flipper.folds, lesson.by_bill.folds, strict=True):
        assert ours.test_rows == theirs.test_rows
        assert len(ours.train) + len(ours.test) == len(lesson.training)


def test_the_students_code_seals_the_same_birds(lesson):
    assert list(lesson.df.index[lesson.test_rows]) == list(lesson.test.index)


def test_the_lines_score_as_in_scikit_learn(lesson):
    truth = fold_scores(lesson, LinearRegression(), ["Flipper length"]).mean()
    assert lesson.shows("R^2_CV", truth)
    truth = fold_scores(lesson, LinearRegression(), ["Bill depth", "Species"]).mean()
    assert lesson.rounds_to(truth, lesson.parallel.r_squared)
    assert round(truth, 2) == 0.79


def test_the_differences_are_taken_fold_by_fold(lesson):
    tree = DecisionTreeRegressor(max_depth=int(lesson.by_flipper.best.depth))
    lines, trees = (fold_scores(lesson, m, ["Flipper length"]) for m in (LinearRegression(), tree))
    printed = [float(gap) for gap in lesson.close["Tree − line"]]
    assert printed == pytest.approx(np.round(trees, 3) - np.round(lines, 3))


def test_the_final_score_is_that_of_the_students_code(lesson):
    assert lesson.shows("R^2", lesson.r2)


def test_unshuffled_folds_spoil_the_score(lesson):
    assert "falls from 0.745 to 0.225" in lesson.prose
