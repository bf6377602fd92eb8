"""The lesson on one split, against scikit-learn and the example that it follows."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("regression-trees")


def test_the_rides_are_split_as_scikit_learn_splits_them(lesson):
    km, fare = np.array(lesson.km)[:, None], np.array(lesson.fare)
    stump = DecisionTreeRegressor(max_depth=1).fit(km, fare)
    sse = np.sum((fare - stump.predict(km)) ** 2)
    assert lesson.shows("SSE", sse)
    assert lesson.shows("gain", fare.var() * len(fare) - sse)


def test_each_node_of_the_houses_agrees_with_numpy(lesson):
    y, left = np.array(lesson.price), np.array(lesson.year) > 2010
    for side, node in ("L", y[left]), ("R", y[~left]):
        assert lesson.shows(rf"\mu_{side}", node.mean())
        assert lesson.shows(f"SSE_{side}", node.var() * len(node))
    assert lesson.shows("SSE", 2587 / 37500)
    assert lesson.shows("gain", 0.0718875 - 2587 / 37500)


@pytest.mark.parametrize(
    "line",
    [
        r"\frac{1.53}{5} = 0.306",
        "0.044^2 + (-0.056)^2 + 0.094^2 + (-0.036)^2 + (-0.046)^2",
        "0.001936 + 0.003136 + 0.008836 + 0.001296 + 0.002116",
        r"\frac{0.80}{3} \approx 0.267",
        "(-0.067)^2 + (-0.117)^2 + 0.183^2",
        "0.004489 + 0.013689 + 0.033489",
        r"0.051667 \approx 0.05167",
        "0.01732 + 0.05167 = 0.06899",
    ],
)
def test_the_house_split_is_written_term_by_term(lesson, line):
    assert re.sub("[{}]", "", line) in re.sub("[{}]", "", "".join(lesson.outputs))


def test_the_house_split_is_judged_poor(lesson):
    for words in (
        "removes **4.0%**",
        "14 splits",
        "**12th**",
        "the best removes 79%",
        "a poor split",
    ):
        assert words in lesson.prose


def test_a_split_that_nothing_beats_is_not_called_poor(run_lesson):
    step = "Year,Rooms,Area,Price\n2001,2,70,3\n2005,4,99,3\n2012,3,90,7\n2015,2,60,7"
    prose = run_lesson("regression-trees", step).prose
    assert "**1st**" in prose
    assert "poor" not in prose


def test_the_ozone_step_is_the_best_split_and_ties_with_the_line(lesson):
    days = pd.read_csv(io.StringIO(lesson.files["ozone.csv"])).dropna(subset="Ozone")
    x, y = days[["Temperature"]], days["Ozone"]
    stump, line = DecisionTreeRegressor(max_depth=1).fit(x, y), LinearRegression().fit(x, y)
    cool, hot = np.unique(stump.predict(x))
    assert f"predicts {hot:.0f} ppb on hot days, and {cool:.0f} on" in lesson.prose
    assert f"R² of {stump.score(x, y):.3f} and {line.score(x, y):.3f}" in lesson.prose


def test_the_gain_is_the_weighted_spread_of_the_leaf_means(lesson):
    for each in lesson.taxi, lesson.s, lesson.hot:
        spread = [node.n * (node.mean - each.parent.mean) ** 2 for node in (each.left, each.right)]
        assert sum(spread) == each.gain
