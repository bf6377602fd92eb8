"""The lesson's standard errors and intervals against SciPy and statsmodels."""

import re

import numpy as np
import pytest
import statsmodels.stats.api as sms
from scipy import stats


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("uncertainty")


@pytest.mark.parametrize(
    ("table", "x", "y"), [("rides", "Km", "Fare"), ("sons", "Father", "Height")]
)
def test_the_intervals_agree_with_scipy(lesson, table, x, y):
    rows = getattr(lesson, table).to_pandas()
    fit = stats.linregress(rows[x], rows[y])
    low, high = stats.t.interval(0.95, len(rows) - 2, fit.slope, fit.stderr)
    assert lesson.shows("low", low)
    assert lesson.shows("high", high)


def test_the_rides_standard_error(lesson):
    assert lesson.shows("SE", np.sqrt(1.6 / 20))
    assert list(map(float, lesson.taxi_interval)) == pytest.approx([0.58303, 3.01697], abs=1e-5)


def test_the_sons_line_has_no_bend_fan_skew_or_wild_point(lesson):
    fit = lesson.fit
    assert sms.linear_reset(fit, power=2).pvalue > 0.1
    assert sms.het_breuschpagan(fit.resid, fit.model.exog)[1] > 0.1
    assert sms.jarque_bera(fit.resid)[1] > 0.1
    assert fit.get_influence().cooks_distance[0].max() < 0.1


def test_the_students_bootstrap_nearly_gives_the_formulas_interval(lesson):
    assert lesson.ends == pytest.approx([lesson.lo, lesson.hi], abs=0.05)
    assert lesson.boot.std() == pytest.approx(float(lesson.son_spread), rel=0.1)


def test_the_table_of_multipliers(lesson):
    printed = " ".join(lesson.outputs)
    for degrees in lesson.degrees:
        assert f"{stats.t.ppf(0.975, degrees):.3f}" in printed


def test_the_resample_by_hand_starts_the_bootstrap(lesson):
    rows = list(lesson.resamples.rows[0])
    slope = stats.linregress(lesson.km.to_numpy()[rows], lesson.fare.to_numpy()[rows]).slope
    assert lesson.shows("b", slope)
    assert float(lesson.slopes[0]) == pytest.approx(slope)


def test_the_invented_firms_intervals_are_counted_rightly(lesson):
    x = lesson.km.to_numpy()
    fits = [stats.linregress(x, noise) for noise in lesson.noises]
    caught = sum(fit.pvalue >= 0.05 for fit in fits)
    assert f"intervals, {caught} caught it" in lesson.prose
    assert caught / len(fits) == pytest.approx(0.95, abs=0.025)


def test_practice_with_a_resample(sheets):
    for sheet in sheets("resample_slope"):
        drawn = re.findall("[A-D]", re.search("holds rides (.*)", sheet.text)[1])
        rides = sheet.tables[0].set_index("Ride").loc[drawn]
        assert len(rides) == 4
        assert sheet.has_key(stats.linregress(rides["Km"], rides["Fare"]).slope)


def test_practice_with_a_standard_error(sheets):
    for sheet in sheets("slope_uncertainty"):
        pupils, multipliers = sheet.tables
        fit = stats.linregress(pupils["Hours"], pupils["Mark"])
        assert f"= {fit.intercept:.0f} + {fit.slope:.0f}x" in sheet.text
        t_star = dict(multipliers.to_numpy())
        assert t_star == {df: round(stats.t.ppf(0.975, df), 3) for df in t_star}
        _, high = stats.t.interval(0.95, len(pupils) - 2, fit.slope, fit.stderr)
        assert sheet.has_key(fit.stderr, high)
        se, high = sheet.key
        assert round(fit.slope + t_star[len(pupils) - 2] * round(se, 3), 1) == round(high, 1)
