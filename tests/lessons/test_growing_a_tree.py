"""The lesson on growing a tree, against scikit-learn."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

# Year and Rooms tie for first place with different groups, so the trees beneath them differ.
RIVAL_GROUPS = """Year,Rooms,Area,Price
2001,2,70,1
2001,4,70,5
2015,2,90,5
2015,4,70,9
2001,2,90,2
2015,4,90,8"""


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("growing-a-tree")


def test_the_best_split_is_an_exact_tie(lesson):
    assert [tie.rule.text for tie in lesson.ties] == ["Rooms > 3.5", "Area > 1750"]
    assert lesson.shows("SSE", 0.01512)
    for words in "exact tie", "you will find", "14 candidates", "comes 12th":
        assert words in lesson.prose


def test_the_tree_agrees_with_scikit_learn(lesson):
    df = pd.read_csv(io.StringIO(lesson.files["cars.csv"]))
    x, y = df[["Weight", "Year"]].to_numpy(), df["MPG"]
    model = DecisionTreeRegressor(max_depth=2).fit(x, y)
    assert f"give an R² of {model.score(x, y):.3f}" in lesson.prose
    assert f"reaches {LinearRegression().fit(x, y).score(x, y):.3f}" in lesson.prose
    assert lesson.shows(r"\hat y", model.predict([[2400, 1980]])[0])
    leaves = lesson.heavy_late, lesson.heavy_early, lesson.light_late
    truths = model.predict([[3000, 1982], [3000, 1978], [2000, 2027]])
    assert [float(leaf.mean) for leaf in leaves] == pytest.approx(truths)


def test_the_greedy_tree_of_the_night_rides_is_not_perfect(lesson):
    km, fare = np.array(lesson.night["Km"])[:, None], np.array(lesson.night["Fare"])
    model = DecisionTreeRegressor(max_depth=2).fit(km, fare)
    assert lesson.night_tree.sse == ((fare - model.predict(km)) ** 2).sum() == 2


def test_a_tie_between_different_groups_is_told_truly(run_lesson):
    lesson = run_lesson("growing-a-tree", RIVAL_GROUPS)
    assert "exact tie" in lesson.prose
    assert "you will find" not in lesson.prose
