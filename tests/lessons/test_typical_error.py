"""The lesson on the typical error, against numpy and scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

FARES = np.array([6, 8, 14, 16])
RECEIPTS = np.append(FARES, 56)


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("typical-error")


def scores(values, guess):
    guesses = np.full(len(values), float(guess))
    return root_mean_squared_error(values, guesses), mean_absolute_error(values, guesses)


def test_the_rides_are_scored_three_ways(lesson):
    rmse, mae = scores(FARES, FARES.mean())
    assert lesson.shows("MSE", FARES.var())
    assert lesson.shows("RMSE", rmse)
    assert lesson.shows("MAE", mae)
    assert f"the first four fares is {np.median(FARES):g}." in lesson.prose


def test_each_score_has_its_own_winner_among_the_guesses(lesson):
    for each in lesson.tries:
        assert (float(each.rmse), float(each.mae)) == pytest.approx(scores(RECEIPTS, each.value))
    assert float(min(lesson.tries, key=lambda each: each.rmse).value) == RECEIPTS.mean()
    assert float(min(lesson.tries, key=lambda each: each.mae).value) == np.median(RECEIPTS)
    assert lesson.shows("MAE", scores(RECEIPTS, np.median(RECEIPTS))[1])


def test_the_fifth_fare_drags_the_mean_and_leaves_the_median(lesson):
    assert {56, 112} <= set(lesson.stops)
    for fifth, stop in lesson.stops.items():
        assert float(stop.readouts["Mean"]) == pytest.approx(np.append(FARES, fifth).mean())
        assert stop.readouts["Median"] == 14


def test_the_ozone_is_scored_from_its_mean_and_median(lesson):
    ozone = lesson.df["Ozone"].dropna()
    for guess, truth in (lesson.mean_day, ozone.mean()), (lesson.median_day, ozone.median()):
        assert float(guess.value) == pytest.approx(truth)
        assert (float(guess.rmse), float(guess.mae)) == pytest.approx(scores(ozone, truth))
    assert f"{(ozone < ozone.mean()).mean():.0%} of the days" in lesson.prose
