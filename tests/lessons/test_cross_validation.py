"""The lesson on cross-validation, against scikit-learn."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("cross-validation")


def misses(lesson, file, model, cv):
    """The held-out residuals of a download's last column, predicted from its first."""
    df = pd.read_csv(io.StringIO(lesson.files[file]))
    y = df.iloc[:, -1]
    return y - cross_val_predict(model, df.iloc[:, :1], y, cv=cv)


def test_the_rides_are_left_out_by_refitting_and_by_the_shortcut(lesson):
    left_out = misses(lesson, "rides.csv", LinearRegression(), LeaveOneOut())
    assert float(lesson.cv_sse) == pytest.approx(9.43311, abs=5e-6)
    assert lesson.shows("SSE_CV", (left_out**2).sum())
    assert lesson.shows("RMSE_CV", (left_out**2).mean() ** 0.5)
    for row, miss in enumerate(left_out, 1):
        assert lesson.shows(f"e_({row})", miss)


def test_every_deal_of_two_folds_is_reported(lesson):
    deals = [0, 1, 0, 1], [0, 1, 1, 0], [0, 0, 1, 1]
    for deal, ours in zip(deals, [lesson.halves.line.sse, *lesson.deals], strict=True):
        errors = misses(lesson, "rides.csv", LinearRegression(), PredefinedSplit(deal))
        assert lesson.rounds_to((errors**2).sum(), ours.text)


@pytest.mark.parametrize(
    ("file", "model", "name"),
    [
        ("concerts.csv", LinearRegression(), "by_line"),
        ("concerts.csv", DummyRegressor(), "by_mean"),
    ],
)
def test_the_line_and_the_mean_take_the_same_test(lesson, file, model, name):
    errors = misses(lesson, file, model, LeaveOneOut())
    assert lesson.rounds_to((errors**2).sum(), getattr(lesson, name).sse.text)


def test_the_cars_curves_agree_with_statsmodels(lesson):
    cars = pd.read_csv(io.StringIO(lesson.files["cars.csv"]))
    for degree, ours in lesson.left_out.items():
        fit = sm.OLS(cars["MPG"], np.vander(cars["Horsepower"] / 100, degree + 1)).fit()
        assert float(ours) == pytest.approx(np.mean(fit.get_influence().resid_press ** 2) ** 0.5)
    assert float(lesson.left_out[1] ** 2) == pytest.approx(24.2315, abs=5e-5)
    assert float(lesson.left_out[2] ** 2) == pytest.approx(19.2482, abs=5e-5)


def test_the_parabolas_misses_are_larger_for_weak_engines(lesson):
    cars = lesson.cars.to_pandas()
    misses = cars["MPG"] - np.array(lesson.curves[2].predict(lesson.cars))
    weak = cars["Horsepower"] < 100
    assert misses[weak].std() > 1.3 * misses[~weak].std()


def test_practice_with_leave_one_out(sheets):
    for sheet in sheets("leave_one_out"):
        x, y = sheet.tables[0][["Miles"]], sheet.tables[0]["Minutes"]
        line, flat = (
            cross_val_predict(model, x, y, cv=LeaveOneOut())
            for model in (LinearRegression(), DummyRegressor())
        )
        row = ["first", "second", "third"].index(re.search(r"Hide the (\w+)", sheet.text)[1])
        assert sheet.has_key(line[row], ((y - line) ** 2).sum(), ((y - flat) ** 2).sum())


def test_practice_with_the_shortcut_agrees_with_fitting_again(sheets):
    for sheet in sheets("left_out_shortcut"):
        [rides], km = sheet.tables, sheet.number("ride of # km")
        hidden, others = rides[rides["Km"] == km], rides[rides["Km"] != km]
        guess = np.polyval(np.polyfit(others["Km"], others["Fare"], 1), km)
        assert sheet.has_key((hidden["Fare"].item() - guess) ** 2, guess)
        design = np.vander(rides["Km"], 2)
        hat, fares = design @ np.linalg.pinv(design), rides["Fare"].to_numpy()
        assert list(rides["Leverage"]) == pytest.approx(np.diag(hat))
        assert list(rides["Residual"]) == pytest.approx(fares - hat @ fares, abs=1e-8)


def test_practice_with_two_folds(sheets):
    for sheet in sheets("two_folds"):
        [reports] = sheet.tables
        x, y, folds = reports[["Pages"]], reports["Minutes"], reports["Fold"].factorize()[0]
        squares = (y - cross_val_predict(LinearRegression(), x, y, cv=PredefinedSplit(folds))) ** 2
        assert sheet.has_key(squares.sum(), squares.mean() ** 0.5)
