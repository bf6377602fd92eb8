"""The lesson on forests and boosting, against scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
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
    assert lesson.typical - lesson.spread == (14 - lesson.judges.prediction) ** 2 == 4


def test_two_rounds_take_the_sse_from_68_to_20_to_8(lesson):
    assert "an SSE of 68" in lesson.prose
    assert lesson.shows("SSE_1", 20)
    assert lesson.shows("SSE_2", 8)
    assert "is charged 14" in lesson.prose


def test_the_question_on_drying_agrees_with_scikit_learn(lesson):
    kg, minutes = np.array(lesson.loads["Kg"])[:, None], np.array(lesson.loads["Minutes"])
    model = GradientBoostingRegressor(n_estimators=1, learning_rate=0.25, max_depth=1)
    assert np.array(lesson.stage.after) == pytest.approx(model.fit(kg, minutes).predict(kg))
