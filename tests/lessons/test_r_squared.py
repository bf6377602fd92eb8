"""The lesson on R², against numpy and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeRegressor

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


def test_the_house_models_score_as_in_scikit_learn(lesson):
    table = np.column_stack([np.array(lesson.houses[name]) for name in lesson.features])
    year, price = table[:, :1], np.array(lesson.price)
    rivals = [
        (DecisionTreeRegressor(), year > 2010),
        (LinearRegression(), year),
        (DecisionTreeRegressor(max_depth=1, random_state=0), table),
    ]
    truths = [model.fit(x, price).score(x, price) for model, x in rivals]
    assert [float(model.r_squared) for model in lesson.models[:4]] == pytest.approx([0, *truths])
    assert lesson.shows("R^2", truths[0])
    assert lesson.shows("R^2", truths[1])
