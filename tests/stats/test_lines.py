"""A constant guess, the best-fit line and a given line."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from lib import LessonError, Table, constant, fit_line, given_line, sq_err


def test_the_mean_is_the_best_constant(houses):
    best = constant(houses, y="Price")
    assert (best.value, best.sse, best.r_squared) == (0.29125, 0.0718875, 0)
    for at in (0, 0.29, 0.3):
        other = constant(houses, y="Price", at=at)
        assert other.sse == sq_err(houses["Price"], at) == other.score().ss_res > best.sse


def test_the_line_through_the_houses(houses):
    line = fit_line(houses, x="Year", y="Price")
    assert (line.sxy, line.sxx, line.slope, line.intercept) == (2.06, 206, 0.01, -19.81875)
    assert line.at(line.x_mean) == line.y_mean


def test_only_the_fitted_line_leaves_no_cross_term(houses):
    fitted = fit_line(houses, x="Area", y="Price")
    guessed = given_line(houses, x="Area", y="Price", slope=0.0002, intercept=0)
    assert (fitted.fitted, guessed.fitted) == (True, False)
    assert fitted.score().cross == 0 != guessed.score().cross
    assert fitted.r_squared == fitted.score().correlation_squared
    assert guessed.sse == guessed.score().ss_res > fitted.sse == fitted.score().ss_res


@pytest.mark.parametrize(
    ("x_unit", "y_unit", "slope", "intercept"),
    [
        (1, 1, "1.071", "0.143"),
        (10**6, 1, "0.000001071", "0.143"),
        (1, 10**6, "1071429", "142857.1"),
        (1, Fraction(1, 10**6), "0.000001071", "0.000000143"),
    ],
)
def test_slope_and_intercept_read_well_at_any_magnitude(x_unit, y_unit, slope, intercept):
    table = {"x": [x * x_unit for x in (1, 3, 4)], "y": [y * y_unit for y in (1, 4, 4)]}
    line = fit_line(table, x="x", y="y")
    assert (str(line.slope), str(line.intercept)) == (slope, intercept)


def test_a_constant_x_has_no_best_line():
    with pytest.raises(LessonError, match="x is 2 in every row"):
        fit_line({"x": [2, 2, 2], "y": [1, 2, 3]}, x="x", y="y")


def test_a_constant_y_has_a_line_but_no_r_squared():
    line = fit_line({"x": [1, 2, 3], "y": [0.1] * 3}, x="x", y="y")
    assert (line.slope, line.intercept, line.sse, line.has_r_squared) == (0, 0.1, 0, False)
    with pytest.raises(LessonError, match="undefined"):
        _ = line.r_squared


def test_one_feature_in_a_list_is_the_same_line(houses):
    line = fit_line(houses, x=["Year"], y="Price")
    assert line.slope == line.slopes["year"] == 0.01
    assert line.at(2012) == line.at(x=2012) == line.at(Year=2012) == line.at({"Year": 2012})


def test_random_lines_are_scikit_learns():
    for x, y, new_x, new_y in np.random.default_rng(0).normal(50, 20, (15, 4, 12)):
        line, oracle = fit_line(Table.of(x=x, y=y), x="x", y="y"), LinearRegression()
        oracle.fit(x[:, None], y)
        held_out = line.score({"x": new_x, "y": new_y}).r_squared
        assert [float(line.slope), float(line.intercept), float(held_out)] == pytest.approx(
            [oracle.coef_[0], oracle.intercept_, oracle.score(new_x[:, None], new_y)]
        )
