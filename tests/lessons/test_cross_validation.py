"""The lesson on cross-validation, against scikit-learn."""

import io

import pandas as pd
import pytest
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
        assert lesson.shows(f"d_{row}", miss)


def test_every_deal_of_two_folds_is_reported(lesson):
    deals = [0, 1, 0, 1], [0, 1, 1, 0], [0, 0, 1, 1]
    for deal, ours in zip(deals, [lesson.halves.line.sse, *lesson.deals], strict=True):
        errors = misses(lesson, "rides.csv", LinearRegression(), PredefinedSplit(deal))
        assert lesson.rounds_to((errors**2).sum(), ours.text)


def test_the_question_on_two_folds(lesson):
    x, y = (lesson.hikes[name].to_numpy() for name in ("Miles", "Minutes"))
    guesses = cross_val_predict(LinearRegression(), x[:, None], y, cv=PredefinedSplit([0, 1, 0, 1]))
    assert float(lesson.paired.line.sse) == pytest.approx(((y - guesses) ** 2).sum())


@pytest.mark.parametrize(
    ("file", "model", "name"),
    [
        ("concerts.csv", LinearRegression(), "by_line"),
        ("concerts.csv", DummyRegressor(), "by_mean"),
        ("houses.csv", LinearRegression(), "line_out"),
        ("houses.csv", DummyRegressor(), "mean_out"),
    ],
)
def test_the_line_and_the_mean_take_the_same_test(lesson, file, model, name):
    errors = misses(lesson, file, model, LeaveOneOut())
    assert lesson.rounds_to((errors**2).sum(), getattr(lesson, name).sse.text)


def test_the_houses_line_keeps_a_little_of_its_lead(lesson):
    assert float(lesson.unseen) == pytest.approx(0.084873, abs=5e-7)
    assert "makes 90% of the mean" in lesson.prose


def test_a_house_of_leverage_one_leaves_the_test_undefined(run_lesson):
    houses = "Year,Rooms,Area,Price\n2001,2,70,2\n2001,3,80,3\n2001,4,90,5\n2015,2,99,9"
    assert "take the test, because" in run_lesson("cross-validation", houses).prose
