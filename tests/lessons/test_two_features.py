"""The lesson on two features, against statsmodels and scikit-learn."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression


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


def test_the_interval_for_rooms_holds_the_slope_of_rooms_alone(lesson):
    flats = pd.read_csv(io.StringIO(lesson.files["flats.csv"]))
    fit = smf.ols("Rent ~ Rooms + Area", flats).fit()
    assert list(map(float, lesson.doubt)) == pytest.approx(list(fit.conf_int().loc["Rooms"]))
    assert "| −2 | 1.73 | (−9.45, 5.45) |" in "".join(lesson.outputs)


def test_the_cars_slope_reverses_even_allowing_for_the_fan(lesson):
    for features, shown, sign in zip(["Year", "Year + Fuel"], lesson.ranges, [-1, 1], strict=True):
        model = smf.ols(f"Weight ~ {features}", lesson.df)
        assert list(map(float, shown)) == pytest.approx(list(model.fit().conf_int().loc["Year"]))
        assert (sign * model.fit(cov_type="HC3").conf_int().loc["Year"] > 0).all()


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
        a, b1, b2, c = (sheet.number(rf"\${name} = #") for name in ("a", "b_1", "b_2", "b_.21."))
        rooms = np.array([1, 2, 3, 4])
        rent = a + b1 * rooms + b2 * (20 + c * rooms + [3, -3, -3, 3])
        assert sheet.has_key(b1 * sheet.number("has # more"), np.polyfit(rooms, rent, 1)[0])


def test_practice_with_adjusted_r_squared(sheets):
    for sheet in sheets("adjusted_r_squared"):
        models, n = sheet.tables[0].set_index("Model"), sheet.number("same # houses")
        fee = (1 - models["R²"]) * models["Slopes"] / (n - models["Slopes"] - 1)
        adjusted, asked = models["R²"] - fee, re.search(r"of model (\w)", sheet.text)[1]
        assert sheet.has_key(adjusted[asked], f"Model {adjusted.idxmax()}.")
