"""Forests and boosting, against the worked answers and scikit-learn."""

from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeRegressor

from lib import LessonError, Table, boost, figures, grow_forest, grow_tree, leave_one_out, working
from lib.stats import boosting, forests

FEATURES = ["Year", "Rooms", "Area"]
TAXI = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])


def random_table(seed, rows=90):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 10**4, (rows, 3))
    y = (x[:, 0] / 2000 + rng.normal(size=rows)).round(6)
    return Table.of(dict(zip("abc", x.T, strict=True)), y=y), x, y


def rules(tree):
    return [[each.rule.text for each in (split, *split.ties)] for split in tree.splits]


def test_three_bagged_trees_by_hand(check_lines):
    forest = grow_forest(TAXI, x="Km", y="Fare", trees=3, seed=0)
    assert [tree.drawn for tree in forest.trees] == [(1, 1, 3, 3), (0, 1, 3, 3), (0, 0, 3, 3)]
    assert [tree.left_out for tree in forest.trees] == [(0, 2), (2,), (1, 2)]
    votes, score = forest.votes(Km=4), forest.out_of_bag
    assert votes.predictions == (8, 8, 6)
    assert votes.prediction == forest.predict({"Km": [4]})[0] == Fraction(22, 3)
    assert (score.rows, score.in_every_bag, score.votes(1).trees) == ((0, 1, 2), 1, (3,))
    assert (list(score.predicted), score.ss_res) == ([8, 6, Fraction(32, 3)], Fraction(172, 9))
    shown = working(votes, score, forest, table=True)
    assert "1 row is in every bag" in str(shown)
    assert (check_lines(shown).problems, check_lines(shown).steps > 10) == ([], True)


@pytest.mark.parametrize("seed", range(4))
def test_a_forest_is_scikit_learns_trees_on_the_same_bags(seed):
    table, x, y = random_table(seed)
    width, limits = [(1, (None, 1)), (3, (2, 12))][seed % 2]
    forest = grow_forest(
        table,
        x=[*"abc"][:width],
        y="y",
        trees=12,
        seed=seed,
        max_depth=limits[0],
        min_leaf=limits[1],
    )
    rival, x = DecisionTreeRegressor(max_depth=limits[0], min_samples_leaf=limits[1]), x[:, :width]
    bags = [list(tree.drawn) for tree in forest.trees]
    theirs = np.array([rival.fit(x[bag], y[bag]).predict(x) for bag in bags])
    assert np.array(forest.predict(table)) == pytest.approx(theirs.mean(axis=0))
    unseen = np.ma.array(theirs, mask=[np.isin(range(len(y)), bag) for bag in bags]).mean(axis=0)
    assert np.array(forest.out_of_bag.predicted) == pytest.approx(unseen.compressed())
    assert forest.out_of_bag.in_every_bag == np.ma.count_masked(unseen)


def test_each_tree_is_the_tree_of_its_bag(houses):
    table = houses.with_column("Area code", [*"ABCABCAB"])
    x = ["Area code", *FEATURES]
    for tree in grow_forest(table, x=x, y="Price", trees=25).trees:
        alone = grow_tree(table.take(tree.drawn), x=x, y="Price")
        assert (rules(tree), tree.prune(0.002).sse) == (rules(alone), alone.prune(0.002).sse)


def test_the_first_trees_are_the_smaller_forest_however_they_are_batched():
    settings = {"x": [*"abc"], "y": "y", "seed": 7, "features_per_split": 2}
    table = random_table(0, 30)[0]
    first = grow_forest(table, trees=9, **settings).first(4)
    with patch.object(forests, "_BATCH_CELLS", 1):
        small = grow_forest(table, trees=4, **settings)
    for other in small, first.refit(table):
        assert list(map(rules, other.trees)) == list(map(rules, first.trees))


def test_a_split_chooses_among_drawn_features_that_vary():
    table = Table.of(flat=[0] * 20, a=range(20), b=range(20), y=range(20))
    forest = grow_forest(table, x=["flat", "a", "b"], y="y", trees=40, features_per_split=1)
    assert 10 < sum(tree.root.split.x == "b" for tree in forest.trees) < 30
    assert not any(tree.sse for tree in forest.trees)
    assert all(rival.x == s.x for t in forest.trees[:5] for s in t.splits for rival in s.ties)


def test_boosting_the_taxi_rides(check_lines):
    model = boost(TAXI, x="Km", y="Fare", rounds=2, rate=0.5)
    assert [model.first(k).sse for k in range(3)] == [68, 20, 8]
    second = model.stages[1]
    assert (list(second.residuals), list(second.predictions)) == ([-3, -1, 1, 3], [8, 8, 14, 14])
    assert [each[0] for each in model.by_round({"Km": [0]})] == [11, 9, 8]
    for table in False, True:
        report = check_lines(working(model, table=table))
        assert (report.problems, report.steps > 20) == ([], True)


def test_boosting_the_houses(houses):
    model = boost(houses, x=FEATURES, y="Price", rounds=3, rate=0.5)
    assert [round(stage.sse, 7) for stage in model.stages] == [0.0293119, 0.018668, 0.0113637]
    assert not model.sse.approximate


@pytest.mark.parametrize(("seed", "depth", "rate"), [(0, 1, 0.1), (1, 2, 0.5), (2, 3, 1)])
def test_boosting_is_scikit_learns(seed, depth, rate):
    table, x, y = random_table(seed)
    model = boost(table, x=[*"abc"], y="y", rounds=40, rate=rate, max_depth=depth)
    theirs = GradientBoostingRegressor(n_estimators=40, learning_rate=rate, max_depth=depth)
    staged = list(theirs.fit(x, y).staged_predict(x))
    assert np.array(model.by_round(table)[1:]) == pytest.approx(np.array(staged))


def test_long_fractions_are_cut_short_and_say_so(check_lines):
    table = random_table(0)[0]
    model = boost(table, x=[*"abc"], y="y", rounds=60)
    with patch.object(boosting, "CARRIED_DIGITS", 10**4):
        exact = boost(table, x=[*"abc"], y="y", rounds=60)
    flags = [each.approximate for each in (model.stages[0].sse, model.sse, exact.sse)]
    assert flags == [False, True, False]
    assert 0 < abs(model.sse.exact / exact.sse.exact - 1) < Fraction(1, 10**50)
    assert model.predict(table.take([3]))[0].exact == model.stages[-1].after[3].exact
    assert not check_lines(working(model, model.stages[-1], table=True)).problems


def test_a_feature_may_be_called_residual():
    model = boost({"Residual": [1, 3, 5, 7], "y": [6, 8, 14, 16]}, x="Residual", y="y", rounds=1)
    tree = model.stages[0].tree
    assert list(tree.predict(tree.table)) == [-4, -4, 4, 4]


@pytest.mark.parametrize(("fit", "size"), [(grow_forest, "trees"), (boost, "rounds")])
def test_they_are_models_like_any_other(fit, size):
    model = fit(TAXI, x="Km", y="Fare", **{size: 3})
    without_first = fit(TAXI.take([1, 2, 3]), x="Km", y="Fare", **{size: 3})
    assert leave_one_out(model).predicted[0] == without_first.predict(TAXI)[0]
    assert (model.features, model.sse) == (("Km",), model.score().ss_res)
    assert model.name in str(figures.fit(model))
    assert fit({"x": [1, 2], "y": [0, 0]}, x="x", y="y", **{size: 2}).sse == 0


@pytest.mark.parametrize(
    ("fit", "settings", "message"),
    [
        (grow_forest, {"trees": 0}, "trees must be a whole number, 1 or more"),
        (grow_forest, {"trees": 10**9}, "use 1000 or fewer"),
        (grow_forest, {"features_per_split": 2}, "only 1 column"),
        (grow_forest, {"seed": -1}, "seed must be"),
        (boost, {"rounds": 1001}, "use 1000 or fewer"),
        (boost, {"rate": 0}, "above 0 and at most 1"),
        (boost, {"rate": 1.5}, "above 0 and at most 1"),
    ],
)
def test_bad_settings_are_explained(fit, settings, message):
    with pytest.raises(LessonError, match=message):
        fit(TAXI, x="Km", y="Fare", **settings)


def test_too_much_work_and_missing_results_are_explained():
    with pytest.raises(LessonError, match="use 30 or fewer"):
        grow_forest({"x": np.arange(10**5), "y": np.arange(10**5)}, x="x", y="y")
    with pytest.raises(LessonError, match="Every tree drew every row"):
        _ = grow_forest(TAXI.take([0]), x="Km", y="Fare").out_of_bag
    forest = grow_forest(TAXI, x="Km", y="Fare", trees=3)
    with pytest.raises(LessonError, match="No tree left out"):
        forest.out_of_bag.votes(3)
    with pytest.raises(LessonError, match="forest of 3 trees"):
        forest.first(4)
