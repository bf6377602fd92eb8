"""The lesson's printout, F tests and paper's table against statsmodels."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
import statsmodels.stats.api as sms
from scipy import stats


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("regression-table")


def test_the_printout_is_the_real_one_without_its_date_and_time(lesson):
    def words(summary):
        return [line.split() for line in summary.as_text().splitlines()]

    shown, real = words(lesson.summary), words(lesson.small.summary())
    changed = [ours for ours, theirs in zip(shown, real, strict=True) if ours != theirs]
    assert [line[:2] for line in changed] == [["Date:", "Prob"], ["Time:", "Log-Likelihood:"]]


def test_the_f_statistics(lesson):
    assert (lesson.small.fvalue, lesson.small.f_pvalue) == pytest.approx((6.76123, 0.0014637), 1e-4)
    assert lesson.shows("F", lesson.small.fvalue)
    f, p_value, _ = lesson.large.compare_f_test(lesson.small)
    assert lesson.shows("F", f)
    assert f"the p value is {p_value:.4f}" in lesson.prose


def test_the_sliders_f_is_the_square_of_t(lesson):
    for slope, stop in lesson.stops.items():
        rows = stop.models[0][1].table.to_pandas()
        fit = stats.linregress(rows["Feed"], rows["Tomatoes"])
        assert fit.slope == pytest.approx(slope)
        assert float(stop.readouts["F"]) == pytest.approx((fit.slope / fit.stderr) ** 2)
        assert float(stop.readouts["p value"]) == pytest.approx(fit.pvalue)


def test_the_papers_table(lesson):
    table = next(each for each in lesson.outputs if "Model 2" in each)
    table = " ".join(table.replace("\\", "").replace("−", "-").split())
    births = lesson.births.to_pandas().assign(Weight=lambda rows: rows["Weight"] / 10)
    for formula in (lesson.base, f"{lesson.base} + Race"):
        fit = smf.ols(formula, births).fit()
        for name, (low, high) in fit.conf_int().drop("Intercept").iterrows():
            assert f"{fit.params[name]:.0f} ({low:.0f}, {high:.0f})" in table


@pytest.mark.parametrize("name", ["small", "large"])
def test_neither_model_has_a_clear_bend_fan_or_skew(lesson, name):
    fit = getattr(lesson, name)
    assert sms.linear_reset(fit, power=2).pvalue > 0.1
    assert sms.het_breuschpagan(fit.resid, fit.model.exog)[1] > 0.1
    assert sms.jarque_bera(fit.resid)[1] > 0.1


def test_the_files_order_explains_durbin_watson(lesson):
    for _, run in lesson.df.groupby("Low"):
        assert stats.spearmanr(run.index, run["Birthweight"]).statistic > 0.99
    shuffled = np.random.default_rng(0).permutation(lesson.small.resid)
    assert sms.durbin_watson(shuffled) == pytest.approx(2, abs=0.3)


def test_practice_with_an_anova_table(sheets):
    for sheet in sheets("anova_table"):
        n, slopes = sheet.number("of # adults"), sheet.number("from # numeric")
        whole, sse = sheet.number("squares is #"), sheet.number("SSE is #")
        r_squared, degrees = 1 - sse / whole, n - slopes - 1
        assert sheet.has_key(sse / degrees, r_squared / (1 - r_squared) * degrees / slopes)


def test_practice_with_a_group(sheets):
    for sheet in sheets("group_test"):
        n, added = sheet.number("that # patients"), sheet.number("one of # clinics") - 1
        before, after = sheet.number("SSE of #"), sheet.number("SSE to #")
        curve = stats.f(added, n - 2 - added)
        f = (before / after - 1) * (n - 2 - added) / added
        assert sheet.number("this test is #") == round(curve.ppf(0.95), 2)
        assert sheet.has_key(
            f,
            "There is evidence that some clinics differ."
            if curve.sf(f) < 0.05
            else "The clinics' differences could be chance.",
        )
