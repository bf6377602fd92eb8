"""The lesson on two features, against numpy and scikit-learn."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

FLIPS = "whose slope changes sign"
FALLS = "falls when area joins"


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("two-features")


def test_the_flats_are_worked(lesson):
    df = pd.read_csv(io.StringIO(lesson.files["flats.csv"]))
    features = df[["Rooms", "Area"]]
    model = LinearRegression().fit(features, df["Rent"])
    truths = {
        "D": np.linalg.det(features.cov() * 4),
        "b_1": model.coef_[0],
        "b_2": model.coef_[1],
        "a": model.intercept_,
        "b": np.polyfit(df["Rooms"], df["Rent"], 1)[0],
        "R^2_adj": 1 - (1 - model.score(features, df["Rent"])) * 4 / 2,
    }
    for symbol, truth in truths.items():
        assert lesson.shows(symbol, truth), symbol
    assert lesson.shows("D", 0)


def test_area_raises_the_houses_r_squared_and_lowers_the_adjusted(lesson):
    scores = [float(s) for fit in lesson.fits[:3] for s in (fit.r_squared, fit.adjusted_r_squared)]
    truths = [0.28656, 0.16765, 0.96521, 0.95129, 0.96576, 0.94009]
    assert scores == pytest.approx(truths, abs=5e-6)
    for symbol, truth in {"a": -14.7370354, "b_1": 0.007277847, "b_2": 0.1121527}.items():
        assert lesson.shows(symbol, truth), symbol
    assert FALLS in lesson.prose


def test_the_slope_of_area_changes_sign_beside_rooms(lesson):
    assert list(map(float, lesson.area_slopes)) == pytest.approx([0.0002326, -0.0003962], abs=5e-8)
    assert FLIPS in lesson.prose


@pytest.mark.parametrize(
    "rows",
    [
        "2001,2,40,5 2009,3,60,7 2012,3,60,9 2015,4,80,9 2018,5,100,14",
        "2001,3,40,5 2009,3,55,7 2012,3,60,9 2015,3,80,9 2018,3,90,14",
        "2001,2,40,5 2009,3,55,7 2012,3,70,9 2015,5,80,9",
    ],
    ids=["collinear", "one number of rooms", "no row to spare"],
)
def test_houses_without_a_fit_are_explained(run_lesson, rows):
    lesson = run_lesson("two-features", "\n".join(["Year,Rooms,Area,Price", *rows.split()]))
    assert any("too few, or their features are collinear" in text for text in lesson.outputs)
    assert FLIPS not in lesson.prose
    assert FALLS not in lesson.prose


def test_practice_with_two_slopes(sheets):
    for sheet in sheets("two_slopes"):
        trips, given = (table.to_numpy() for table in sheet.tables)
        s = np.cov(trips.T) * (len(trips) - 1)
        assert given[0] == pytest.approx([s[0, 0], s[1, 1], s[0, 2], s[1, 2]])
        model = LinearRegression().fit(trips[:, :2], trips[:, 2])
        [guess] = model.predict([[sheet.number("for # km"), sheet.number("with # stops")]])
        assert sheet.has_key(s[0, 1], model.coef_[0], guess)


def test_practice_with_a_slope_alone_agrees_with_flats_that_fit_the_story(sheets):
    for sheet in sheets("slope_alone"):
        a, b1, b2, c = (sheet.number(rf"\${name} = #") for name in ("a", "b_1", "b_2", "c"))
        rooms = np.array([1, 2, 3, 4])
        rent = a + b1 * rooms + b2 * (20 + c * rooms + [3, -3, -3, 3])
        assert sheet.has_key(b1 * sheet.number("has # more"), np.polyfit(rooms, rent, 1)[0])


def test_practice_with_adjusted_r_squared(sheets):
    for sheet in sheets("adjusted_r_squared"):
        models, n = sheet.tables[0].set_index("Model"), sheet.number("same # houses")
        fee = (1 - models["R²"]) * models["Slopes"] / (n - models["Slopes"] - 1)
        adjusted, asked = models["R²"] - fee, re.search(r"of model (\w)", sheet.text)[1]
        assert sheet.has_key(adjusted[asked], f"Model {adjusted.idxmax()}.")
