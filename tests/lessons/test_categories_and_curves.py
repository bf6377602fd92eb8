"""The lesson on categories and curves, against numpy and pandas."""

import io

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("categories-and-curves")


def downloaded(lesson, name):
    return pd.read_csv(io.StringIO(lesson.files[name]))


def test_the_indicators_slopes_are_differences_of_means(lesson):
    bike, bus, car = downloaded(lesson, "journeys.csv").groupby("Mode")["Minutes"].mean()
    for symbol, truth in {"a": bike, "b_1": bus - bike, "b_2": car - bike}.items():
        assert lesson.shows(symbol, truth), symbol


def test_species_reverses_the_slope_of_bill_depth(lesson):
    slopes = [lesson.pooled.slope, *lesson.parallel.slopes.values()]
    assert list(map(float, slopes)) == pytest.approx(
        [-191.643, 256.615, 13.377, 2238.668], abs=5e-4
    )
    assert "from 0.223 to 0.798" in lesson.prose


def test_the_square_term_agrees_with_numpy(lesson):
    ball = downloaded(lesson, "ball.csv")
    b2, b1, _ = np.polyfit(ball["Time"], ball["Height"], 2)
    assert lesson.shows("b_1", b1)
    assert lesson.shows("b_2", b2)


def test_the_weed_grows_by_half_each_week(lesson):
    pond = downloaded(lesson, "pond.csv")
    assert lesson.shows("factor", np.exp(np.polyfit(pond["Week"], np.log(pond["Weed"]), 1)[0]))
    assert "grows by 50% a week" in lesson.prose


def test_each_degrees_held_out_error_agrees_with_numpy(lesson):
    x, y = "Flipper length", "Body mass"
    for degree, printed in lesson.unseen.items():
        curve = np.polynomial.Polynomial.fit(lesson.train[x], lesson.train[y], degree)
        misses = (lesson.test[y] - curve(lesson.test[x])).abs()
        assert float(printed) == pytest.approx(np.sqrt((misses**2).mean()))
    assert (lesson.test[x][misses.nlargest(10).index] < lesson.train[x].min()).all()


def test_a_prediction_is_turned_back_from_its_logarithm(lesson):
    assert float(lesson.ahead) == pytest.approx(81 * 1.5)
