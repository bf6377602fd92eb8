"""Ridge and lasso, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Lasso, Ridge, lars_path

from lib import LessonError, Table, fit_lasso, fit_line, fit_ridge, leave_one_out, working

TAXI = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])


def random_rows(seed, features, rows=20):
    rng = np.random.default_rng(seed)
    x = (rng.normal(size=(rows, features)) @ rng.normal(size=(features, features))).round(1)
    y = (x @ rng.normal(size=features) + rng.normal(size=rows)).round(1)
    return pd.DataFrame(x).add_prefix("x").assign(y=y), x, y


def test_the_taxi_rides():
    ridge = fit_ridge(TAXI, x="Km", y="Fare", penalty=4)
    assert (ridge.slope, ridge.at(6), ridge.cost) == (1.5, 14, 14)
    path = fit_lasso(TAXI, "Fare ~ Km", penalty=24).path([24, 72, 100])
    assert path.slopes["Km"] == (1.2, 0, 0)
    assert r"\max" in working(path.models[-1]).markdown


@pytest.mark.parametrize("seed", range(18))
def test_random_fits_are_scikit_learns(seed):
    frame, x, y = random_rows(seed, seed % 6 + 1)
    standardise, intercept, penalty = seed // 6 == 1, seed < 12, [0.5, 8, 30, 90][seed % 4]
    formula, spread = "y ~ ." if intercept else "y ~ . - 1", x.std(axis=0) if standardise else 1
    lasso = Lasso(penalty / (2 * len(y)), fit_intercept=intercept, tol=1e-14, max_iter=10**6)
    for fit, theirs in (fit_ridge, Ridge(penalty, fit_intercept=intercept)), (fit_lasso, lasso):
        ours = fit(frame, formula, penalty=penalty, standardise=standardise)
        theirs.fit(x / spread, y)
        found = [*map(float, ours.slopes.values()), float(ours.intercept)]
        assert found == pytest.approx([*(theirs.coef_ / spread), theirs.intercept_], abs=1e-7)
        assert ours.predict(frame).to_numpy() == pytest.approx(theirs.predict(x / spread), abs=1e-6)


def test_the_lassos_knots_are_those_of_lars_where_features_leave_as_well_as_enter():
    lengths = []
    for seed in range(6):
        frame, x, y = random_rows(seed, 6)
        alphas, _, slopes = lars_path(x - x.mean(axis=0), y - y.mean(), method="lasso")
        path = fit_lasso(frame, "y ~ .", penalty=1).path()
        assert np.array(path.penalties, float) == pytest.approx(alphas[::-1] * 2 * len(y))
        assert np.array([*path.slopes.values()], float) == pytest.approx(slopes[:, ::-1], abs=1e-8)
        lengths.append(len(alphas))
    assert max(lengths) > 7


@pytest.mark.parametrize("seed", range(40))
def test_the_lasso_meets_its_conditions_exactly_on_small_whole_numbers_full_of_ties(seed):
    rng = np.random.default_rng(seed)
    x = np.vstack([np.eye(4, dtype=int), rng.integers(-1, 2, (2, 4))])
    frame = pd.DataFrame(x).add_prefix("x").assign(y=rng.integers(-1, 2, 6))
    for model in fit_lasso(frame, "y ~ . - 1", penalty=1).path().models:
        assert model.checks[-1] == model.slopes["x3"]
        again = [step for step in model.checks if step.label.tex.startswith("b")]
        assert again == list(model.slopes.values())


@pytest.mark.parametrize("fit", [fit_ridge, fit_lasso])
def test_no_penalty_gives_the_best_fit_line_and_a_penalty_allows_more_features_than_rows(fit):
    frame, *_ = random_rows(0, 6)
    assert fit(frame, "y ~ .", penalty=0).slopes == fit_line(frame, "y ~ .").slopes
    wide = fit(frame[:5], "y ~ .", penalty=1)
    assert leave_one_out(wide).sse > wide.sse > 0
    assert wide.path().penalties[0] > 0


@pytest.mark.parametrize("fit", [fit_ridge, fit_lasso])
@pytest.mark.parametrize("features", [1, 2, 3, 5])
@pytest.mark.parametrize("standardise", [False, True])
def test_the_independent_check_redoes_the_working(fit, features, standardise, check_lines):
    frame, *_ = random_rows(features, features, rows=7)
    model = fit(frame, "y ~ .", penalty=1.5, standardise=standardise)
    report = check_lines(working(model, model.cost, model.at(dict(frame.iloc[0]))).markdown)
    assert report.steps > 2
    assert not report.problems


@pytest.mark.parametrize("fit", [fit_ridge, fit_lasso])
def test_a_lone_slope_is_written_as_a_best_fit_lines_is(fit):
    model = fit(TAXI, "Fare ~ Km", penalty=4, standardise=True)
    shown = working(model, model.at(Km=2), model.score(TAXI.take([0, 1])).sse).markdown
    assert "S_{xy}" in shown
    assert "_{1" not in shown
    assert list(model.sums) == ["11", "1y"]


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: fit_ridge(TAXI, "Fare ~ Km", penalty=-1), "0 or more"),
        (lambda: fit_ridge(TAXI, "Fare ~ Km", penalty=[1, 2]), "not a number"),
        (lambda: fit_ridge(TAXI, "Fare ~ Km", penalty=1).p_values, "has no .p_values"),
        (lambda: fit_ridge(TAXI, "Fare ~ 1", penalty=1), "no slope"),
        (lambda: fit_ridge(TAXI, "Fare ~ Km + I(2 * Km)", penalty=0), "worked out exactly"),
        (lambda: fit_lasso(TAXI, "Fare ~ Km + I(Km + 1)", penalty=1), "many sets of slopes"),
        (
            lambda: fit_lasso(TAXI, "Fare ~ Km + I(3 * Km)", penalty=1, standardise=True),
            "many sets of slopes",
        ),
        (lambda: fit_lasso(TAXI, "Fare ~ I(0 * Km)", penalty=1), "is 0 in every row"),
        (lambda: fit_lasso(TAXI, "Fare ~ Km - 1", penalty=1, standardise=True), "an intercept"),
        (lambda: fit_lasso(TAXI, "Fare ~ Km", penalty=1).path(5), "list of penalties"),
    ],
)
def test_a_bad_request_gets_words_and_no_number(attempt, message):
    with pytest.raises(LessonError, match=message):
        attempt()
