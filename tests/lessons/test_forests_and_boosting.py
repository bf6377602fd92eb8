"""The lesson on forests and boosting, against scikit-learn."""

import re

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

KM, FARE = np.array([[1], [3], [5], [7]]), np.array([6, 8, 14, 16])


@pytest.fixture(scope="module")
def lesson(run_lesson):
    return run_lesson("forests-and-boosting")


def test_the_three_trees_agree_with_scikit_learns_on_the_same_bags(lesson):
    bags = [list(tree.drawn) for tree in lesson.trio.trees]
    trees = [DecisionTreeRegressor().fit(KM[bag], FARE[bag]) for bag in bags]
    assert lesson.shows(r"\hat y", np.mean([tree.predict([[6]]) for tree in trees]))
    votes = np.array([tree.predict(KM) for tree in trees])
    unseen = np.array([[row not in bag for row in range(4)] for bag in bags])
    assert lesson.shows("SS_RES", np.sum((FARE - votes.mean(axis=0, where=unseen)) ** 2))


def test_averaging_saves_the_trees_disagreement(lesson):
    assert lesson.typical - lesson.spread == (14 - lesson.out_votes.prediction) ** 2 == 4


def test_two_rounds_take_the_sse_from_68_to_20_to_8(lesson):
    assert "an SSE of 68" in lesson.prose
    assert lesson.shows("SSE_1", 20)
    assert lesson.shows("SSE_2", 8)
    assert "is charged 14" in lesson.prose


def test_the_patients_errors_agree_with_scikit_learn(lesson):
    train, valid = lesson.training.to_pandas(), lesson.held_out.to_pandas()
    x, y = lesson.measures, "Progression"

    def rmse(model):
        return np.mean((valid[y] - model.fit(train[x], train[y]).predict(valid[x])) ** 2) ** 0.5

    assert float(lesson.linear) == pytest.approx(rmse(LinearRegression()))
    # Tied splits go other ways in scikit-learn, and each changes all the later rounds.
    for rate, ours in (0.5, lesson.by_fast), (0.1, lesson.by_slow):
        for rounds in 3, 20, 100:
            model = GradientBoostingRegressor(
                n_estimators=rounds, learning_rate=rate, random_state=0
            )
            assert float(ours[rounds]) == pytest.approx(rmse(model), rel=0.05)


def test_practice_with_bags(sheets):
    for sheet in sheets("bagging"):
        rides, bags = sheet.tables
        fares, votes = rides.set_index("Km")["Fare"], []
        for bag in bags["Km in the bag"]:
            km = [int(each) for each in re.findall(r"\d+", bag)]
            tree = DecisionTreeRegressor().fit(np.c_[km], fares[km])
            votes += list(tree.predict([[sheet.number("ride of # km")]]))
        assert sheet.has_key(np.mean(votes))


def test_practice_with_votes(sheets):
    for sheet in sheets("out_of_bag"):
        [trees], rent = sheet.tables, sheet.number("a rent of #")
        misses = rent - trees["Predicts"][trees["Drew"] == "no"]
        square = misses.mean() ** 2
        assert sheet.has_key(trees["Predicts"].mean(), square, (misses**2).mean() - square)


def test_practice_with_boosting(sheets):
    for sheet in sheets("boosting_rounds"):
        kg, minutes = sheet.tables[0].to_numpy().T
        rate, row = sheet.number("rate of #"), list(kg).index(sheet.number("load of # kg"))
        model = GradientBoostingRegressor(n_estimators=2, learning_rate=rate, max_depth=1)
        one, two = model.fit(np.c_[kg], minutes).staged_predict(np.c_[kg])
        assert sheet.has_key(one[row], ((minutes - one) ** 2).sum(), two[row])
