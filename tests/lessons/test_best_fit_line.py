"""The lesson on the best-fit line, against numpy and scikit-learn."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

FLATTERED = "predicts hidden ones worse"


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("best-fit-line")


def houses(years, prices):
    rows = zip(years, prices, strict=True)
    lines = (f"{year},{2 + i % 3},{70 + 9 * i},{price}" for i, (year, price) in enumerate(rows))
    return "\n".join(["Year,Rooms,Area,Price", *lines])


def test_the_rides_line_is_worked(lesson):
    for symbol, truth in {"S_xy": 36, "S_xx": 20, "b": 1.8, "a": 3.8, "SSE": 3.2}.items():
        assert lesson.shows(symbol, truth), symbol
    assert lesson.shortcut == lesson.taxi.sse


def test_the_houses_line_agrees_with_numpy(lesson):
    df = pd.read_csv(io.StringIO(lesson.files["houses.csv"]))
    slope, intercept = np.polyfit(df["Year"], df["Price"], 1)
    assert lesson.shows("b", slope)
    assert lesson.shows("a", intercept)
    assert lesson.shows(r"\hat y", intercept + slope * 2016)


def test_the_step_fits_closer_and_predicts_worse(lesson):
    df = pd.read_csv(io.StringIO(lesson.files["houses.csv"]))
    models = DummyRegressor(), LinearRegression(), DecisionTreeRegressor(max_depth=1)
    for model, printed in zip(models, lesson.unseen, strict=True):
        guesses = cross_val_predict(model, df[["Year"]], df["Price"], cv=LeaveOneOut())
        assert lesson.rounds_to(((df["Price"] - guesses) ** 2).sum(), printed.text)
    assert [round(float(sse), 3) for sse in lesson.unseen[1:]] == [0.085, 0.181]
    assert FLATTERED in lesson.prose


def test_a_real_jump_in_prices_is_not_held_against_the_step(run_lesson):
    jump = houses([2001, 2002, 2003, 2014, 2015, 2016], [2, 2, 2, 9, 9, 9])
    assert FLATTERED not in run_lesson("best-fit-line", jump).prose


def test_a_house_that_cannot_be_left_out_is_explained(run_lesson):
    lesson = run_lesson("best-fit-line", houses([2001, 2001, 2001, 2015], [2, 3, 5, 9]))
    assert "whichever house is hidden" in lesson.prose
