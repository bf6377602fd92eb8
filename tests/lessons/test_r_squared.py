"""The lesson on R², against statsmodels and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score

KM, FARE = np.array([[1], [3], [5], [7]]), np.array([6, 8, 14, 16])
FITTED = LinearRegression().fit(KM, FARE).predict(KM)


@pytest.fixture
def lesson(run_lesson):
    return run_lesson("r-squared")


def test_the_rides_give_their_known_sums(lesson):
    assert "has an SSE of 68." in lesson.prose
    assert "has an SSE of 3.2." in lesson.prose
    assert lesson.shows("SS_EXP", 64.8)
    assert lesson.shows("SS_TOT", 68)
    assert lesson.shows("R^2", r2_score(FARE, FITTED))
    assert lesson.shows("share", r2_score(FARE, FITTED))


def test_the_lifted_line_has_a_cross_term(lesson):
    lifted = FITTED + 3
    residual, explained = np.sum((FARE - lifted) ** 2), np.sum((lifted - FARE.mean()) ** 2)
    assert lesson.shows("R^2", r2_score(FARE, lifted))
    assert lesson.shows("share", explained / 68)
    assert lesson.shows("C", 68 - explained - residual)


def test_the_best_line_through_the_origin_has_one_too(lesson):
    predicted = LinearRegression(fit_intercept=False).fit(KM, FARE).predict(KM)
    share, r2 = np.sum((predicted - FARE.mean()) ** 2) / 68, r2_score(FARE, predicted)
    assert f"explained share of {share:.3f}, where R² is {r2:.3f}" in lesson.prose


def test_statsmodels_measures_that_line_about_zero(lesson):
    assert f"a third number, {sm.OLS(FARE, KM).fit().rsquared:.3f}," in lesson.prose


def test_the_real_studies_score_as_in_statsmodels(lesson):
    for line in lesson.birds, lesson.babies, lesson.heat, lesson.wind:
        fit = sm.OLS(np.array(line.table[line.y]), sm.add_constant(np.array(line.feature))).fit()
        assert float(line.r_squared) == pytest.approx(fit.rsquared)


def test_hot_days_tend_to_be_still(lesson):
    assert np.corrcoef(np.array(lesson.heat.feature), np.array(lesson.wind.feature))[0, 1] < -0.3
