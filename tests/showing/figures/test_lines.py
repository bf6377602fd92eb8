"""The figures of a line's intervals, its residuals, its formula and its penalty."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from lib import LessonError, Table, constant, figures, fit_lasso, fit_line, fit_ridge

pytestmark = pytest.mark.filterwarnings("error")

TAXI = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
ROWS = Table.of(
    x=[0.1, 1, 2, 4, 5, 7, 8, 9], g=list("abababab"), z=[3, 1, 4, 1, 5, 9, 2, 6], y=range(1, 9)
)


def test_the_bands_pass_through_the_intervals(read):
    [drawn] = read(figures.bands(fit_line(TAXI, "Fare ~ Km")))
    edges = [drawn.values(line) for line in drawn.lines("band")[1:]]
    heights = sorted(np.interp(6, *edge.T) for edge in edges)
    assert_allclose(heights, [8.046, 10.949, 18.251, 21.154], atol=0.05)
    assert {"95% for the mean", "95% for one row"} <= {*drawn.texts()}


def test_a_qq_plot_sets_sorted_residuals_against_normal_quantiles(read):
    [drawn] = read(figures.qq_plot(fit_line(TAXI, "Fare ~ Km")))
    across, up = drawn.values(drawn.dots()).T
    assert_allclose(across, norm.ppf([1 / 8, 3 / 8, 5 / 8, 7 / 8]), atol=0.01)
    assert_allclose(up, [-1.342, -0.447, 0.447, 1.342], atol=0.01)


def test_a_path_runs_from_the_best_fit_slope_to_zero(read):
    [lasso] = read(figures.penalty_path(fit_lasso(TAXI, "Fare ~ Km", penalty=24)))
    assert_allclose(lasso.values(lasso.lines("curve")[0]), [[0, 1.8], [72, 0]], atol=0.05)
    assert_allclose(lasso.values(lasso.lines("mark")[0])[:, 0], 24, atol=0.05)
    [ridge] = read(figures.penalty_path(fit_ridge(TAXI, "Fare ~ Km", penalty=4)))
    powers, slopes = ridge.values(ridge.lines("curve")[0]).T
    assert_allclose(slopes, 36 / (20 + 10**powers), atol=0.01)


def test_a_slope_that_is_zero_all_along_a_path_is_not_named():
    rides = Table.of(TAXI, Stops=[1, 0, 0, 1])
    drawn = figures.penalty_path(fit_lasso(rides, "Fare ~ Km + Stops", penalty=1).path([24, 72]))
    assert "Km" in drawn.markdown
    assert "Stops" not in drawn.markdown


def test_a_logarithm_is_drawn_though_the_axis_reaches_below_zero(read):
    line = fit_line(ROWS, "y ~ log(x)")
    [drawn] = read(figures.fit(line))
    x, y = drawn.values(drawn.lines("model")[0]).T
    assert_allclose(
        y[x > 1], float(line.intercept) + float(line.slope) * np.log(x[x > 1]), atol=0.03
    )


@pytest.mark.parametrize("formula", ["y ~ x + I(x**2)", "y ~ x - 1", "log(y) ~ sqrt(x)"])
@pytest.mark.parametrize("figure", ["bands", "squares", "three_sums", "residual_plot"])
def test_a_formula_on_one_column_has_the_figures_of_a_line(read, formula, figure):
    drawn = read(getattr(figures, figure)(fit_line(ROWS, formula)))
    assert len(drawn[0].dots()) == len(ROWS)


def test_an_interaction_gives_each_level_a_line_of_its_own(read):
    rows = ROWS.with_column("k", [1, 2] * 4).with_column("y", [1, 9, 2, 6, 4, 3, 6, 1])
    [drawn] = read(figures.fit(fit_line(rows, "y ~ x * C(k)")))
    rises = [np.diff(drawn.values(line)[[0, -1], 1])[0] for line in drawn.lines("model")]
    assert rises[0] > 0 > rises[1]


@pytest.mark.parametrize(
    ("beyond", "ends"), [(None, [[0.1, 8], [1, 9]]), (10, [[0.1, 10], [1, 10]])]
)
def test_a_levels_line_stops_at_its_own_rows_or_the_value_asked_for(read, beyond, ends):
    [drawn] = read(figures.fit(fit_line(ROWS, "y ~ x + g"), beyond=beyond))
    assert_allclose(
        [drawn.values(line)[[0, -1], 0] for line in drawn.lines("model")], ends, atol=0.02
    )


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: figures.bands(fit_line(ROWS, "y ~ x + z")), "one column of numbers"),
        (lambda: figures.bands(fit_line(ROWS, "y ~ g")), "one column of numbers"),
        (lambda: figures.qq_plot(constant(ROWS, y="y")), "result of fit_line"),
        (lambda: figures.penalty_path(fit_line(ROWS, "y ~ x")), "fit_ridge or fit_lasso"),
    ],
)
def test_the_wrong_model_gets_words(attempt, message):
    with pytest.raises(LessonError, match=message):
        attempt()
