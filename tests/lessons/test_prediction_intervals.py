"""The lesson's intervals for a mean and for one row against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("prediction-intervals")


def test_the_working_for_the_rides(lesson):
    fit = smf.ols("Fare ~ Km", lesson.rides.to_pandas()).fit()
    result = fit.get_prediction(pd.DataFrame({"Km": [6]}))
    for for_one_row in (False, True):
        [(low, high)] = result.conf_int(obs=for_one_row)
        assert lesson.shows("low", low)
        assert lesson.shows("high", high)
    assert lesson.shows("SE_mean", result.se_mean[0])
    assert lesson.shows("SE_new", result.se_obs[0])


def test_the_fathers_mistaken_interval(lesson):
    low, high = lesson.table.loc[0, ["mean_ci_lower", "mean_ci_upper"]]
    heights = lesson.df.query("Father == 70")["Height"]
    assert f"between {low:.1f} and {high:.1f} inches" in lesson.prose
    assert f"of the {len(heights)} sons" in lesson.prose
    assert f"only {heights.between(low, high).sum()} ended" in lesson.prose


def test_the_sons_who_are_caught_when_left_out(lesson):
    # A row is inside the others' interval just when its studentised residual is within t*.
    influence, t_star = lesson.fit.get_influence(), stats.t.ppf(0.975, len(lesson.df) - 3)
    sizes = np.abs(influence.resid_studentized_external)
    assert f"intervals caught {sum(sizes <= t_star)} of" in lesson.prose
    by_mean = sum(sizes <= t_star * np.sqrt(influence.hat_matrix_diag))
    assert f"for the mean caught {by_mean}." in lesson.prose


def test_the_daughters_who_are_caught(lesson):
    girls = lesson.daughters.to_pandas()
    low, high = lesson.fit.get_prediction(girls).conf_int(obs=True).T
    assert f"caught only {girls['Height'].between(low, high).sum()}." in lesson.prose


def test_only_the_band_for_the_mean_keeps_narrowing(lesson):
    means, ones = np.array([[*map(float, s.readouts.values())] for s in lesson.stops.values()]).T
    assert (np.diff(means) < 0).all()
    assert means[-1] < means[1] / 2
    assert ones[-1] > ones[1] * 0.7


def test_practice_with_both_intervals(sheets):
    for sheet in sheets("row_intervals"):
        n, x = sheet.number("on # days"), sheet.number("will be #")
        y_hat = sheet.number("hat y = #") + sheet.number(r"\+ #x") * x
        h = 1 / n + (x - sheet.number("bar x = #")) ** 2 / sheet.number("{xx} = #")
        s2, t_star = sheet.number(r"s\^2 = #"), stats.t.ppf(0.975, n - 2)
        assert sheet.number("approx #") == round(t_star, 3)
        assert sheet.has_key(h, *(y_hat + t_star * np.sqrt(s2 * each) for each in (h, 1 + h)))
