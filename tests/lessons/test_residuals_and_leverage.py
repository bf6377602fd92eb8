"""The lesson on residuals and leverage, against numpy and statsmodels."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

KM, FARE = np.array([[1, 3, 5, 7, 19], [6, 8, 14, 16, 18]])


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("residuals-and-leverage")


def hat(x):
    design = np.column_stack([np.ones(len(x)), x])
    return np.diag(design @ np.linalg.pinv(design))


def test_the_airport_rides_leverages_and_left_out_residuals_are_worked(lesson):
    x, y = KM, FARE
    for row, leverage in enumerate(hat(x)):
        without = np.polyfit(np.delete(x, row), np.delete(y, row), 1)
        assert lesson.shows(f"h_{row + 1}", leverage)
        assert lesson.shows(f"e_({row + 1})", y[row] - np.polyval(without, x[row]))


def test_the_rugs_residuals_agree_with_numpy(lesson):
    x, y = np.array(lesson.rugs["Width"]), np.array(lesson.rugs["Price"])
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    assert lesson.misses.residuals.to_numpy() == pytest.approx(residuals)


def test_the_scaled_residuals_are_in_proportion_to_the_studentised_ones(lesson):
    fit = smf.ols("y ~ x", pd.DataFrame({"x": KM, "y": FARE})).fit()
    truths = fit.get_influence().resid_studentized_internal * np.sqrt(fit.scale)
    assert lesson.scaled.to_numpy() == pytest.approx(truths)


def test_correct_fares_put_the_airport_ride_under_suspicion(lesson):
    fares = 4 + 2 * KM[:, None] + np.random.default_rng(1).normal(size=(5, 50_000))
    misses = []
    for row in range(5):
        b, a = np.polyfit(np.delete(KM, row), np.delete(fares, row, axis=0), 1)
        misses.append(np.abs(fares[row] - a - b * KM[row]))
    assert np.mean(np.argmax(misses, axis=0) == 4) == pytest.approx(0.71, abs=0.01)
    assert "left-out residual 71% of the time" in lesson.prose


def test_the_oldest_mother_steers_the_line(lesson):
    births = pd.read_csv(io.StringIO(lesson.files["births.csv"]))
    every, rest = (
        smf.ols("Birthweight ~ Age", rows).fit().params["Age"]
        for rows in (births, births[births["Age"] < 45])
    )
    assert f"the slope is {every:.1f} g a year, and without her, {rest:.1f}." in lesson.prose


def test_the_cars_curve_in_miles_per_gallon_and_fan_out_in_gallons(lesson):
    cars = pd.DataFrame({name: np.array(lesson.cars[name]) for name in ("MPG", "Fuel", "Weight")})
    bends = [smf.ols(f"{y} ~ Weight + I(Weight**2)", cars).fit() for y in ("MPG", "Fuel")]
    assert bends[0].tvalues.iloc[-1] > 2 * abs(bends[1].tvalues.iloc[-1])
    misses = smf.ols("Fuel ~ Weight", cars).fit().resid
    light, heavy = misses.groupby(cars["Weight"] > cars["Weight"].median()).std()
    assert heavy > 1.3 * light
