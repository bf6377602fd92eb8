"""The lesson's shrunken slopes against scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import StandardScaler

from lib import exercise
from lib.extension.tools import bundle


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("ridge-and-lasso")


def lasso(x, y, penalty):
    return Lasso(penalty / (2 * len(y)), tol=1e-12, max_iter=10**5).fit(x, y)


def test_the_seedlings_working(lesson):
    rows = lesson.seedling.to_pandas()
    x, y = rows[["Weeks"]], rows["Height"]
    for fit in Ridge(5).fit(x, y), lasso(x, y, 40):
        assert lesson.shows("b", fit.coef_[0])
        assert lesson.shows("a", fit.intercept_)
    assert lasso(x, y, 60).coef_[0] == 0 < lasso(x, y, 59).coef_[0]
    in_days = 7 * Ridge(5).fit(7 * x, y).coef_[0]
    assert lesson.rounds_to(in_days, lesson.raw[1])


def test_the_patients_slopes(lesson):
    x, y = lesson.X_train, lesson.y_train
    scaler = StandardScaler().fit(x)
    scaled = scaler.transform(x)
    for ours, theirs in (
        (lesson.plain[0], LinearRegression().fit(scaled, y)),
        (lesson.best_ridge, Ridge(float(lesson.best_ridge.penalty)).fit(scaled, y)),
        (lesson.best_lasso, lasso(scaled, y, float(lesson.best_lasso.penalty))),
    ):
        assert list(map(float, ours.slopes.values())) == pytest.approx(theirs.coef_ / scaler.scale_)


def test_the_gain_from_a_penalty_is_beyond_the_luck_of_the_samples(lesson):
    errors = lesson.results[lesson.size]
    gains = errors[:, :1] - errors[:, 1:]
    assert all(gains.mean(axis=0) > 2 * gains.std(axis=0, ddof=1) / np.sqrt(len(gains)))


def test_the_last_feature_to_leave_is_the_most_correlated(lesson):
    assert lesson.X_train.corrwith(lesson.y_train).abs().idxmax() == "Triglycerides"


@pytest.mark.parametrize("penalty", [1, 8, 30])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_exercises_solution(penalty, sign):
    solution = exercise(bundle.root() / "lessons/exercises/lasso_slope.py").solution
    x, y = np.array([0.0, 2, 4]), sign * np.array([9.0, 4, 3])
    assert solution(x, y, penalty) == pytest.approx(lasso(x[:, None], y, penalty).coef_[0])


def test_practice_with_one_slope(sheets):
    for sheet in sheets("shrunken_slopes"):
        x, y = sheet.tables[0][["Age"]], sheet.tables[0]["Price"]
        sums = 4 * np.cov(x["Age"], y, ddof=0)[0]
        assert [sheet.number("xx} = #"), sheet.number("xy} = #")] == pytest.approx(sums)
        ridge = Ridge(sheet.number(r"ridge slope at \S+ = #")).fit(x, y)
        shrunk = lasso(x, y, sheet.number(r"lasso's slope at \S+ = #"))
        enough = next(each for each in range(1, 200) if abs(lasso(x, y, each).coef_[0]) < 1e-9)
        assert sheet.has_key(ridge.coef_[0], shrunk.coef_[0], enough)


def test_practice_with_costs(sheets):
    for sheet in sheets("penalised_costs"):
        fits, penalty = sheet.tables[0].set_index("Fit"), sheet.number("lambda = #")
        slopes = fits[["Slope 1", "Slope 2"]]
        ridge, by_size = (fits["SSE"] + penalty * (slopes.abs() ** k).sum(axis=1) for k in (2, 1))
        assert sheet.has_key(ridge["A"], f"Fit {by_size.idxmin()}.")
