"""Anything with a table, a target and `predict` is a model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from lib import (
    LessonError,
    Table,
    constant,
    cross_validate,
    decomposition,
    fit_estimator,
    fit_line,
    grow_tree,
    leave_one_out,
    r_squared,
    working,
)


@dataclass
class Median:
    table: Table
    y: str = "Price"

    def predict(self, table):
        return [np.median(self.table[self.y])] * len(table)


def test_an_instructors_own_model_is_worked_and_validated(houses, check_lines):
    shown = f"{working(Median(houses))} {decomposition(Median(houses))}"
    assert "= 0.0774$" in shown
    assert not check_lines(shown).problems
    folds = cross_validate(houses, x="Year", y="Price", k=2, depths=[1])
    trial = folds.trial("The median", Median)
    assert [model.table for model in trial.models] == [fold.train for fold in folds.folds]
    assert "The median, cross-validated" in str(working(trial, trial.train_r_squared))


def test_an_estimator_scores_as_the_exact_line_does(houses, check_lines):
    given = LinearRegression()
    theirs = fit_estimator(houses, x="year", y="Price", estimator=given)
    assert float(theirs.r_squared) == pytest.approx(0.28656, abs=1e-5)
    assert not hasattr(given, "coef_")
    assert not check_lines(working(theirs, theirs.r_squared, table=True)).problems
    folds = cross_validate(houses, x="Year", y="Price", k=2, depths=[1])
    assert float(folds.trial("Theirs", theirs).r_squared) == pytest.approx(
        float(folds.line.r_squared)
    )


def test_an_estimator_is_given_text_columns_as_text():
    table = Table.of(Zone=list("aabb"), Fare=[1, 3, 10, 12])
    steps = make_pipeline(make_column_transformer((OneHotEncoder(), ["Zone"])), LinearRegression())
    assert float(fit_estimator(table, x=["Zone"], y="Fare", estimator=steps).sse) == pytest.approx(
        4
    )


def test_leaving_one_out_agrees_with_scikit_learn(houses):
    ours = leave_one_out(fit_line(houses, x="Year", y="Price"))
    x, y = np.array(houses["Year"])[:, None], np.array(houses["Price"])
    theirs = cross_val_predict(LinearRegression(), x, y, cv=LeaveOneOut())
    assert np.array(ours.predicted) == pytest.approx(theirs)
    assert str(ours.ss_res.rounded(6)) == "0.084873"


def test_a_model_is_fitted_again_with_its_own_settings(houses):
    stump = grow_tree(houses, x=["Year"], y="Price").cut(1)
    assert str(leave_one_out(stump).ss_res.rounded(3)) == "0.181"
    assert constant(houses, y="Price", at=1).refit(houses.take([0, 1])).value == 1
    assert constant(houses, y="Price").refit(houses.take([0, 1])).value == 0.275


def test_a_row_that_the_others_cannot_predict_is_named():
    line = fit_line(Table.of(x=[1, 1, 5], y=[1, 2, 3]), x="x", y="y")
    with pytest.raises(LessonError, match="Without row 3"):
        leave_one_out(line)


def test_what_is_no_model_is_told_so():
    with pytest.raises(LessonError, match="use fit_estimator"):
        working(LinearRegression())


def test_two_series_in_different_orders_are_not_paired_by_position():
    real = pd.Series([1, 3, 5, 7])
    with pytest.raises(LessonError, match="same row labels in another order"):
        r_squared(real, real.iloc[::-1])
