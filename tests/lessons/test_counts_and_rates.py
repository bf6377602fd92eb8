"""The lesson's rate ratios, dispersions and intervals against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from lib.extension.tools import bundle


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("counts-and-rates")


def poisson(formula, rows, **options):
    return smf.glm(formula, rows, family=sm.families.Poisson(), exposure=rows.Years).fit(**options)


def doctors(terms):
    return poisson(f"Deaths ~ {terms}", pd.read_csv(bundle.root() / "lessons/data/doctors.csv"))


@pytest.mark.parametrize(("scale", "symbol"), [(None, "SE"), ("X2", r"SE_\phi")])
def test_the_factories_with_and_without_overdispersion(lesson, scale, symbol):
    fit = poisson("Injuries ~ Night", lesson.factories.to_pandas(), scale=scale)
    low, high = np.exp(fit.conf_int().loc["Night"])
    truths = {"a": fit.params["Intercept"], "b": fit.params["Night"], r"\mu": fit.mu[0]}
    truths |= {symbol: fit.bse["Night"], "low": low, "high": high, r"\chi^2": fit.pearson_chi2}
    assert [name for name, truth in truths.items() if not lesson.shows(name, truth)] == []


def test_the_sliders_last_stop(lesson):
    rows = lesson.firm(lesson.counts).to_pandas()
    for scale, ends in zip((None, "X2"), lesson.both, strict=True):
        fit = poisson("Injuries ~ Night", rows, scale=scale)
        assert ends == pytest.approx(list(np.exp(fit.conf_int().loc["Night"])))
    assert lesson.rounds_to(fit.scale, lesson.stops[28].readouts["Dispersion"])


@pytest.mark.parametrize("terms", ["Smoker", "Smoker + C(Age)"])
def test_the_doctors_rate_ratios(lesson, terms):
    fit = doctors(terms)
    low, high = np.exp(fit.conf_int().loc["Smoker"])
    row = f"{np.exp(fit.params['Smoker']):.2f} | ({low:.2f}, {high:.2f})"
    assert row in " ".join(lesson.outputs).replace("\\", "")


def test_an_interaction_takes_away_the_doctors_excess_scatter(lesson):
    before, after = doctors("Smoker + C(Age)"), doctors("Smoker + C(Age) + Smoker:Age")
    assert f"dispersion of {before.pearson_chi2 / before.df_resid:.1f}" in lesson.prose
    assert f"drops to {after.pearson_chi2 / after.df_resid:.1f}" in lesson.prose
    assert f"p value is {after.pvalues['Smoker:Age']:.3f}" in lesson.prose


def test_practice_with_a_rate_ratio(sheets):
    for sheet in sheets("rate_ratio"):
        rows = sheet.tables[0].set_axis(["Group", "Falls", "Years"], axis=1).assign(Pills=[1, 0])
        # Two rows would be fitted exactly, so each is halved and given twice.
        halves = pd.concat([rows.assign(Falls=rows.Falls / 2 + gap) for gap in (-1, 1)])
        halves = halves.assign(Years=halves.Years / 2).reset_index()
        fit = poisson("Falls ~ Pills", halves, scale=sheet.number("dispersion is #"), tol=1e-13)
        assert sheet.has_key(np.exp(fit.params["Pills"]), fit.bse["Pills"])


def test_practice_with_an_expected_count(sheets):
    for sheet in sheets("expected_count"):
        mean = sheet.number("in # patient") * np.exp(sheet.number("a = #") + sheet.number("b = #"))
        variance = sm.families.Poisson().variance(mean)
        assert sheet.has_key(mean, (sheet.number("had #") - mean) / np.sqrt(variance))
