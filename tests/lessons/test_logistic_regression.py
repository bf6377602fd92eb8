"""The lesson's curves, likelihoods and odds ratios against statsmodels and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit
from sklearn.metrics import log_loss

from lib.extension.tools import bundle

TRIAL = smf.logit("y ~ x", pd.DataFrame({"x": [1, 2, 3, 4, 5, 6], "y": [0, 0, 1, 0, 1, 1]}))


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("logistic-regression")


def fitted(formula, name):
    rows = pd.read_csv(bundle.root() / f"lessons/data/{name}.csv")
    rows["Band"] = pd.cut(rows.Age, [0, 24, 34, 44, 54, 64, 99]).astype(str)
    return smf.logit(formula, rows).fit(disp=False)


def as_reported(fit, name):
    low, high = np.exp(fit.conf_int().loc[name])
    return f"{np.exp(fit.params[name]):.2f} | ({low:.2f}, {high:.2f})"


def printed(lesson):
    return " ".join(lesson.outputs).replace("\\", "").replace("−", "-")


def test_the_first_curve_and_its_scores(lesson):
    p = TRIAL.predict([-3, 1])
    assert lesson.shows("p", p[4])
    assert lesson.shows(r"\ell", TRIAL.loglike([-3, 1]))
    assert lesson.shows("log loss", log_loss(TRIAL.endog, p))
    assert lesson.shows("deviance", -2 * TRIAL.loglike([-3, 1]))


def test_the_slider_peaks_at_the_stop_nearest_the_fit(lesson):
    likelihoods = {b: stop.readouts["Likelihood"] for b, stop in lesson.stops.items()}
    for b, likelihood in likelihoods.items():
        assert likelihood == round(np.exp(TRIAL.loglike([-3.5 * b, b])), 4)
    assert max(likelihoods, key=likelihoods.get) == round(TRIAL.fit(disp=False).params["x"], 1)


def test_each_round_is_a_step_of_newtons_method(lesson):
    now = np.zeros(2)
    for number in range(1, 6):
        now = now - np.linalg.solve(TRIAL.hessian(now), TRIAL.score(now))
        row = f"| {number} | {now[0]:.3f} | {now[1]:.3f} | {-2 * TRIAL.loglike(now):.3f} |"
        assert row in printed(lesson)
    assert lesson.shows(r"\Delta b", 0.8)
    assert lesson.shows(r"\Delta a", -2.8)


@pytest.mark.parametrize("terms", ["1", "Age", "Age + I(Age**2)", "Band"])
def test_whickhams_four_models(lesson, terms):
    fit = fitted(f"Died ~ Smoker + {terms}", "whickham")
    assert f"{as_reported(fit, 'Smoker')} | {fit.aic:.0f} |" in printed(lesson)


def test_the_straight_line_in_age_fails_its_check(lesson):
    fit = fitted("Died ~ Smoker + Age", "whickham")
    expected = pd.Series(fit.predict()).groupby(fit.model.data.frame.Band).sum()
    assert list(map(float, lesson.expected)) == pytest.approx(list(expected))
    assert fitted("Died ~ Smoker + Age + I(Age**2)", "whickham").pvalues.iloc[-1] < 0.001


def test_the_model_of_births_is_straight_in_weight(lesson):
    formula = "Low ~ Smoker + I(Weight / 10) + Hypertension"
    fit = fitted(formula, "births")
    for name in fit.params.index[1:]:
        assert as_reported(fit, name) in printed(lesson)
    assert fitted(f"{formula} + I(Weight**2)", "births").pvalues.iloc[-1] > 0.5


def test_practice_with_a_curve(sheets):
    for sheet in sheets("logistic_curve"):
        a, b = sheet.number("a = #"), sheet.number("b = #")
        days, more = sheet.number("stay of # days"), sheet.number("is # days longer")
        assert sheet.has_key(expit(a + b * days), np.exp(more * b))


def test_practice_with_log_loss(sheets):
    for sheet in sheets("log_loss_by_hand"):
        loss = log_loss(sheet.tables[0]["Readmitted"], sheet.tables[0]["Probability"])
        assert sheet.has_key(np.exp(-3 * loss), loss)
