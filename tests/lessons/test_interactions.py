"""The lesson on interactions, against statsmodels."""

import io

import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("interactions")


def test_the_coefficients_by_hand_are_those_of_one_fit(lesson):
    plants = lesson.plants.to_pandas()
    fit = smf.ols("Tomatoes ~ Water * Place", plants).fit().params
    assert lesson.shows("b_2", fit["Place[T.Sun]"])
    assert lesson.shows("b_3", fit["Water:Place[T.Sun]"])
    centred = smf.ols("Tomatoes ~ I(Water - 6) * Place", plants).fit().params
    assert lesson.shows("gap", centred["Place[T.Sun]"])


def test_the_slider_runs_from_the_parallel_lines_to_a_least_sse_at_the_fit(lesson):
    plants = lesson.plants.to_pandas()
    errors = [float(lesson.with_interaction(k).readouts["SSE"]) for k in range(7)]
    assert errors[0] == pytest.approx(smf.ols("Tomatoes ~ Water + Place", plants).fit().ssr)
    assert min(errors) == errors[3]
    assert errors[3] == pytest.approx(smf.ols("Tomatoes ~ Water * Place", plants).fit().ssr)


def test_the_penguins_reject_parallel_lines(lesson):
    birds = pd.read_csv(io.StringIO(lesson.files["penguins.csv"]))
    small, large = (
        smf.ols(f"Q('Body mass') ~ Q('Bill depth') {sign} Species", birds).fit() for sign in "+*"
    )
    assert lesson.shows("F", sm.stats.anova_lm(small, large)["F"][1])
    assert "The p value is 0.0003," in lesson.prose
    assert "about 369 grams per millimetre" in lesson.prose


def test_the_births_leave_the_interaction_open(lesson):
    births = lesson.births.to_pandas().astype({"Smoker": int})
    ends = smf.ols("Birthweight ~ Weight * Smoker", births).fit().conf_int().loc["Weight:Smoker"]
    assert [float(lesson.low), float(lesson.high)] == list(ends.round(1))


def equation(sheet):
    a, b1, b2, b3 = (sheet.number(rf"\${b} = #") for b in ("a", "b_1", "b_2", "b_3"))
    return lambda x, z: a + b1 * x + b2 * z + b3 * x * z


def test_practice_with_two_lines(sheets):
    for sheet in sheets("group_slopes"):
        pay = equation(sheet)
        assert sheet.has_key(pay(1, 1) - pay(0, 1), pay(sheet.number("with # years"), 1))


def test_practice_with_centring(sheets):
    for sheet in sheets("centred_gap"):
        pressure, age = equation(sheet), sheet.number("At age #")
        rows = pd.DataFrame({"x": [40, 70, 40, 70], "z": [0, 0, 1, 1]})
        rows["y"] = pressure(rows["x"], rows["z"])
        rows["x"] -= sheet.number("with # subtracted")
        intercept = smf.ols("y ~ x * z", rows).fit().params["Intercept"]
        assert sheet.has_key(pressure(age, 1) - pressure(age, 0), intercept)
