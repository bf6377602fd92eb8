"""The lesson's t statistics and p values against SciPy and statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
import statsmodels.stats.api as sms
from scipy import stats


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("testing-a-slope")


@pytest.mark.parametrize(
    ("table", "x", "y"), [("plants", "Feed", "Tomatoes"), ("births", "Weight", "Birthweight")]
)
def test_the_working_agrees_with_scipy(lesson, table, x, y):
    rows = getattr(lesson, table).to_pandas()
    fit = stats.linregress(rows[x], rows[y])
    assert lesson.shows("t", fit.slope / fit.stderr)
    assert f"{fit.pvalue:#.4g}" in " ".join(lesson.outputs)


def test_the_hand_example_is_in_whole_numbers(lesson):
    assert (lesson.crop.slope, lesson.crop.sse, lesson.crop_se, lesson.crop_t) == (3, 16, 1, 3)


def test_the_births_line_has_no_clear_bend_fan_or_skew(lesson):
    fit = smf.ols("Birthweight ~ Weight", lesson.births.to_pandas()).fit()
    assert sms.linear_reset(fit, power=2).pvalue > 0.1
    assert sms.het_breuschpagan(fit.resid, fit.model.exog)[1] > 0.1
    assert sms.jarque_bera(fit.resid)[1] > 0.1
    low, high = fit.conf_int().loc["Weight"]
    assert f"interval {low:.1f} to {high:.1f}" in lesson.prose


def test_the_shuffles_follow_the_t_curve_and_are_counted_rightly(lesson):
    births = lesson.births.to_pandas()
    shuffled = np.array([table["Birthweight"].to_numpy() for table in lesson.tables])
    assert (np.sort(shuffled) == np.sort(births["Birthweight"])).all()
    p_values = stats.pearsonr(births["Weight"].to_numpy(), shuffled, axis=1).pvalue
    real = stats.pearsonr(births["Weight"], births["Birthweight"]).pvalue
    assert f"shuffles, {sum(p_values <= real)} gave" in lesson.prose
    assert f"and yet {sum(p_values < 0.05)} of them" in lesson.prose
    assert stats.kstest(lesson.shuffled_t, stats.t(len(births) - 2).cdf).pvalue > 0.05


def test_practice_with_a_test(sheets):
    for sheet in sheets("slope_t"):
        n, b = sheet.number("gives # patients"), sheet.number("on dose is #")
        se, claimed = sheet.number("standard error of #"), sheet.number("true slope is #")
        critical = dict(sheet.tables[0].to_numpy())
        assert n - 2 in critical
        assert critical == {df: round(stats.t.ppf(0.975, df), 3) for df in critical}
        assert sheet.has_key(
            b / se,
            "Yes, so we reject a true slope of zero."
            if 2 * stats.t.sf(abs(b / se), n - 2) < 0.05
            else "No, so the true slope may be zero.",
            (b - claimed) / se,
        )


def test_every_shuffle_of_the_plants(lesson):
    rows = lesson.plants.to_pandas()
    exact = stats.permutation_test(
        [rows["Tomatoes"]],
        lambda y: np.corrcoef(rows["Feed"], y)[0, 1],
        permutation_type="pairings",
    )
    assert lesson.crop_shuffled_p == pytest.approx(exact.pvalue)
