"""The lesson on checking a model, against statsmodels and SciPy."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.stats import norm
from statsmodels.stats.outliers_influence import variance_inflation_factor

LOGGED = "np.log(Ozone) ~ Temperature + Wind"


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("checking-a-model")


@pytest.fixture(scope="module")
def days(lesson):
    return pd.read_csv(io.StringIO(lesson.files["ozone.csv"]))


def test_the_long_rounds_checks_agree_with_statsmodels(lesson):
    fit = smf.ols("Minutes ~ Parcels", lesson.rounds.to_pandas()).fit()
    last = fit.get_influence().summary_frame().iloc[-1]
    assert lesson.shows("t_5", last["student_resid"])
    assert lesson.shows("D_5", last["cooks_d"])
    assert f"goes {norm.ppf(0.9):.2f} across" in lesson.prose


def test_the_finding_stands_without_the_odd_day(lesson, days):
    fit = smf.ols(LOGGED, days).fit()
    odd = fit.get_influence().summary_frame()["cooks_d"].idxmax()
    rises = (
        np.expm1(f.params["Temperature"]) for f in (fit, smf.ols(LOGGED, days.drop(odd)).fit())
    )
    assert "{:.1%} more ozone, or {:.1%} without".format(*rises) in lesson.prose
    assert f"we get {fit.resid.reindex(days.index).autocorr():.2f}," in lesson.prose
    assert lesson.shows("VIF", variance_inflation_factor(fit.model.exog, 1))


def test_only_a_loss_by_the_response_biases_the_slope(lesson, days):
    truth = smf.ols(LOGGED, days).fit().params["Temperature"]
    holds_truth = []
    for rows, shown in zip(lesson.left.values(), lesson.slopes, strict=True):
        fit = smf.ols("Simulated ~ Temperature + Wind", rows.to_pandas()).fit()
        assert float(shown) == pytest.approx(fit.params["Temperature"])
        low, high = fit.conf_int().loc["Temperature"]
        holds_truth.append(low < truth < high)
    assert holds_truth == [True, True, True, False]


def test_practice_with_one_odd_row(sheets):
    patterns = ["has # rows", "# coefficients", r"s\^2 = #", "e_i = #", "h_i = #", r"i\)\} = #"]
    for sheet in sheets("one_odd_row"):
        n, k, s2, e, h, others = map(sheet.number, patterns)
        internal = e / np.sqrt(s2 * (1 - h))
        assert sheet.has_key(e / others / np.sqrt(1 - h), internal**2 * h / (k * (1 - h)))
        # The story's two scatters must be those of one table.
        external = internal * np.sqrt((n - k - 1) / (n - k - internal**2))
        assert external == pytest.approx(sheet.key[0], rel=0.03)


def test_practice_with_a_quantile_and_a_vif(sheets):
    patterns = ["has # rows", "for number #", "features has an R² of #"]
    for sheet in sheets("quantile_and_vif"):
        n, rank, overlap = map(sheet.number, patterns)
        shares = sm.ProbPlot(np.arange(n), a=0.5).theoretical_percentiles
        other, own = np.array([[1, 1, -1, -1], [1, -1, 1, -1]])
        age = np.sqrt(overlap) * other + np.sqrt(1 - overlap) * own
        vif = variance_inflation_factor(np.column_stack([np.ones(4), age, other]), 1)
        assert sheet.has_key(shares[int(rank) - 1], np.sqrt(vif))
