"""The lesson on confounding, against pandas and statsmodels."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("confounding")


def standardised(cells):
    """The mean change in a full model's predictions, from exposing nobody to exposing everyone."""
    fit = smf.ols("Risk ~ Exposed * Stratum", cells).fit()
    change = fit.predict(cells.assign(Exposed=1)) - fit.predict(cells.assign(Exposed=0))
    return np.average(change, weights=cells["People"])


def crude(cells):
    return smf.wls("Risk ~ Exposed", cells, weights=cells["People"]).fit().params["Exposed"]


def test_the_sticks_difference_reverses(lesson):
    cells = pd.DataFrame(
        {"Stratum": stratum, "Exposed": int(aid == "Stick"), "Risk": fell / n, "People": n}
        for stratum in ("Frail", "Steady")
        for aid, (fell, n) in lesson.falls[stratum].items()
    )
    assert lesson.shows("crude", crude(cells))
    assert lesson.shows("adjusted", standardised(cells))


def test_each_banding_of_whickham_agrees_with_statsmodels(lesson):
    women = pd.read_csv(io.StringIO(lesson.files["whickham.csv"]))
    for k, edges in lesson.bands.items():
        women["Band"] = pd.cut(women["Age"], edges, right=False)
        fit = smf.ols("Died ~ Smoker + Band", women).fit()
        truth = 100 * np.array([fit.params["Smoker"], *fit.conf_int().loc["Smoker"]])
        assert [float(x) for x in (lesson.points[k], *lesson.ends[k])] == list(truth.round(1))
    straight = smf.ols("Died ~ Smoker + Age", women).fit().params["Smoker"]
    assert f"leaves the difference at −{-100 * straight:.1f}" in lesson.prose
    assert "smokers 24% died, and of the others 31%" in lesson.prose


def test_admission_makes_a_slope_from_nothing(lesson):
    village = lesson.village.to_pandas()
    for least, stop in lesson.stops.items():
        patients = village[village["Total"] >= least]
        slope = np.polyfit(patients["Heart"], patients["Lungs"], 1)[0]
        assert float(stop.readouts["Slope"]) == pytest.approx(slope, abs=0.005)
    assert "the heart's slope becomes −1" in lesson.prose


def test_adjusting_for_race_widens_the_gap_in_birth_weight(lesson):
    births = lesson.births.to_pandas()
    for terms in ("Smoker", "Smoker + Race"):
        slope = smf.ols(f"Birthweight ~ {terms}", births).fit().params["Smoker"]
        assert f"{-slope:.0f} grams lighter" in lesson.prose


def test_practice_with_two_hospitals(sheets):
    for sheet in sheets("crude_and_adjusted"):
        [table] = sheet.tables
        cells = pd.DataFrame(
            {
                "Stratum": table["Illness"],
                "Exposed": (table["Hospital"] == "City") * 1,
                "Risk": table["Back"] / table["Patients"],
                "People": table["Patients"],
            }
        )
        severe = cells[cells["Stratum"] == "Severe"]
        assert sheet.has_key(crude(cells), crude(severe), standardised(cells))


def test_practice_with_a_third_variable(sheets):
    for sheet in sheets("third_variable"):
        b1, b2, link = map(sheet.number, [r"\$b_1 = #", r"\$b_2 = #", r"zx\} = #"])
        x = np.array([0, 0, 1, 1])
        z = link * x + [-1, 1, -1, 1]
        comes_after = any(word in sheet.text for word in ("practised", "sleep", "leaves"))
        assert sheet.key[0] == pytest.approx(np.polyfit(x, b1 * x + b2 * z, 1)[0])
        assert ("mediator" if comes_after else "confounder") in sheet.key[1]
