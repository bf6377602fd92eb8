"""The lesson on categories and curves, against numpy and statsmodels."""

import io
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import r2_score


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("categories-and-curves")


def downloaded(lesson, name):
    return pd.read_csv(io.StringIO(lesson.files[name]))


def test_the_indicators_slopes_are_differences_of_means(lesson):
    bike, bus, car = downloaded(lesson, "journeys.csv").groupby("Mode")["Minutes"].mean()
    for symbol, truth in {"a": bike, "b_1": bus - bike, "b_2": car - bike}.items():
        assert lesson.shows(symbol, truth), symbol


def test_species_reverses_the_slope_of_bill_depth(lesson):
    slopes = [lesson.pooled.slope, *lesson.parallel.slopes.values()]
    assert list(map(float, slopes)) == pytest.approx(
        [-191.643, 256.615, 13.377, 2238.668], abs=5e-4
    )
    assert "from 0.223 to 0.798" in lesson.prose


def test_the_gentoos_slope_differs_by_more_than_chance(lesson):
    birds = downloaded(lesson, "penguins.csv")
    fit = smf.ols("Q('Body mass') ~ Q('Bill depth') * Species", birds).fit()
    assert fit.pvalues["Q('Bill depth'):Species[T.Gentoo]"] < 0.001
    assert "a slope of 369 and the Adelies 217," in lesson.prose


def test_the_square_term_agrees_with_numpy(lesson):
    plots = downloaded(lesson, "plots.csv")
    b2, b1, a = np.polyfit(plots["Bags"], plots["Harvest"], 2)
    assert f"$a = {a:.0f}$, $b_1 = {b1:.0f}$ and $b_2 = {b2:.0f}$" in lesson.prose.replace("−", "-")


def test_the_weed_grows_by_half_each_week(lesson):
    pond = downloaded(lesson, "pond.csv")
    assert lesson.shows("factor", np.exp(np.polyfit(pond["Week"], np.log(pond["Weed"]), 1)[0]))
    assert "grows by 50% a week" in lesson.prose


def test_each_degree_agrees_with_numpy_within_the_cars_and_beyond(lesson):
    cars = downloaded(lesson, "cars.csv")
    x, y = cars["Horsepower"], cars["MPG"]
    for degree, printed in lesson.curves.items():
        curve = np.polynomial.Polynomial.fit(x, y, degree)
        assert float(printed.r_squared) == pytest.approx(r2_score(y, curve(x)))
        assert lesson.beyond[degree] == round(curve(lesson.far))


def test_the_cars_lose_a_share_of_their_miles_for_each_hundred_pounds(lesson):
    cars = downloaded(lesson, "cars.csv")
    slope = np.polyfit(cars["Weight"], np.log(cars["MPG"]), 1)[0]
    assert f"a loss of {-np.expm1(100 * slope):.1%}" in lesson.prose


def test_a_prediction_is_turned_back_from_its_logarithm(lesson):
    assert float(lesson.ahead) == pytest.approx(81 * 1.5)


def test_practice_with_indicators(sheets):
    for sheet in sheets("indicator_slopes"):
        [plants], baseline = sheet.tables, re.search(r"(\w+) is the baseline", sheet.text)[1]
        columns = pd.get_dummies(plants["Soil"]).drop(columns=baseline).assign(Intercept=1)
        fit = np.linalg.lstsq(columns.astype(float), plants["Pods"], rcond=None)[0]
        soil = re.search(r"indicator for (\w+)\?", sheet.text)[1].title()
        assert sheet.has_key(fit[-1], fit[columns.columns.get_loc(soil)])


def test_practice_with_a_square_term(sheets):
    for sheet in sheets("square_term"):
        curve = np.polynomial.Polynomial([sheet.number(rf"\${b} = #") for b in ("a", "b_1", "b_2")])
        x, before, after = map(sheet.number, ["with # bags", "from # bags", "bags to #"])
        assert curve(np.array([x, before, after])).min() > 0
        assert sheet.has_key(curve(x), curve(after) - curve(before))


def test_practice_with_a_logarithm(sheets):
    for sheet in sheets("log_line"):
        a, b, x = map(sheet.number, [r"\$a = #", r"\$b = #", "is # years"])
        now, later = np.exp([a + b * x, a + b * (x + 1)])
        assert sheet.has_key(later / now, now)
