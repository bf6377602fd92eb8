"""Growing a tree, and using it."""

import sys

import numpy as np
import pytest

from lib import LessonError, Table, grow_tree

FEATURES = ["Year", "Rooms", "Area"]


@pytest.fixture
def tree(houses):
    return grow_tree(houses, x=FEATURES, y="Price", max_depth=2)


def rules(tree):
    return [(split.parent.path, split.rule.text) for split in tree.splits]


def test_the_house_tree(tree):
    assert rules(tree) == [("", "Rooms > 3.5"), ("L", "Year > 2011.5"), ("R", "Year > 2010.5")]
    assert [(leaf.path, leaf.rows, leaf.mean) for leaf in tree.leaves] == [
        ("LL", (1, 4), 0.375),
        ("LR", (6,), 0.45),
        ("RL", (2, 5, 7), 0.26),
        ("RR", (0, 3), 0.175),
    ]
    assert (tree.depth, tree.sse, tree.score().ss_res, tree.score().cross) == (2, 0.0027, 0.0027, 0)


def test_ties_are_reported(tree):
    assert {s.rule.text: [rival.rule.text for rival in s.ties] for s in tree.ties} == {
        "Rooms > 3.5": ["Area > 1750"],
        "Year > 2011.5": ["Rooms > 4.5", "Area > 2250"],
    }


def test_an_inner_split_scores_only_its_own_rows(tree):
    for split in tree.splits:
        assert (split.score().n, split.score().ss_res) == (split.parent.n, split.sse)


def test_values_too_close_for_float32_are_told_apart():
    assert len(grow_tree({"x": [0, 1e-7], "y": [0, 1]}, x=["x"], y="y").leaves) == 2


def test_the_threshold_is_a_midpoint_and_a_row_on_it_goes_right():
    tree = grow_tree({"x": [1, 2, 10], "y": [0, 0, 1]}, x=["x"], y="y")
    assert [split.at for split in tree.splits] == [6]
    assert list(tree.predict({"x": [6, 6.000001]})) == [0, 1]
    assert tree.route(x=6).prediction == 0


def test_a_new_house_is_followed_to_its_leaf(tree):
    route = tree.route({"year": 2016}, Rooms=4, Area=1800)
    assert [node.path for node in route.nodes] == ["", "L", "LL"]
    assert (route.row["Year"], route.prediction) == (2016, 0.375)
    with pytest.raises(LessonError, match='value for "Rooms"'):
        tree.route(Year=2016, Room=4, Area=1800)


def test_a_tree_cannot_extrapolate(houses):
    tree = grow_tree(houses, x="Area", y="Price")
    assert list(tree.predict({"Area": [2500, 10**30]})) == [0.45, 0.45]


def test_a_cut_tree_is_the_tree_grown_to_that_depth(houses):
    full = grow_tree(houses, x=FEATURES, y="Price")
    for depth in range(6):
        grown, cut = grow_tree(houses, x=FEATURES, y="Price", max_depth=depth), full.cut(depth)
        assert (cut.splits, cut.ties, cut.sse) == (grown.splits, grown.ties, grown.sse)
    assert (full.sse, full.r_squared) == (0, 1)


def test_max_leaves_splits_the_leaf_that_gains_most():
    table = {"x": [1, 2, 3, 4], "y": [0, 10, 100, 101]}
    tree = grow_tree(table, x="x", y="y", max_leaves=3)
    assert (rules(tree), tree.passed_over) == ([("", "x > 2.5"), ("R", "x > 1.5")], ())


def test_a_tie_between_leaves_goes_to_the_older_and_is_reported():
    table = {"x": [1, 2, 3, 4], "y": [0, 1, 100, 101]}
    tree = grow_tree(table, x="x", y="y", max_leaves=3)
    assert rules(tree) == [("", "x > 2.5"), ("L", "x > 3.5")]
    assert [leaf.path for leaf in tree.passed_over] == ["R"]


def test_a_split_that_gains_nothing_is_taken_as_it_may_open_the_way():
    table = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 1, 1, 0]}
    tree = grow_tree(table, x=["a", "b"], y="y")
    assert (tree.root.split.gain, tree.sse) == (0, 0)


@pytest.mark.parametrize(("x", "y"), [([1, 2], [5, 5]), ([1, 1], [4, 6]), ([1], [5])])
def test_with_nothing_to_split_the_root_is_the_only_leaf(x, y):
    tree = grow_tree({"x": x, "y": y}, x="x", y="y")
    assert (tree.leaves, tree.depth, list(tree.predict({"x": [9]}))) == ((tree.root,), 0, [5])


def test_a_tree_may_be_deeper_than_pythons_recursion_limit():
    x = np.arange(sys.getrecursionlimit() + 200)
    table = Table.of(x=x, y=x % 2)
    tree, again = (grow_tree(table, x="x", y="y") for _ in range(2))
    route = tree.route(x=len(x))
    assert tree.depth == len(route.leaf.path) == len(x) - 1
    assert tree.score().ss_res == 0 < tree.cut(tree.depth - 1).sse
    assert {tree.splits[-1], tree.root.split} == {again.splits[-1], again.root.split}
    assert len({tree, again, tree.root, route}) == 4
    assert all(len(repr(part)) < 80 for part in (tree, tree.root, tree.root.split, route))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"max_depth": -1}, "max_depth must be a whole number, 0 or more, not -1"),
        ({"max_depth": 2.5}, "max_depth must be a whole number"),
        ({"max_depth": True}, "max_depth must be a whole number"),
        ({"max_leaves": 0}, "max_leaves must be a whole number, 1 or more"),
        ({"min_leaf": 0}, "min_leaf must be a whole number, 1 or more"),
        ({"x": []}, "at least one column"),
        ({"x": None}, "name of one column"),
        ({"x": {"Year", "Area"}}, "square brackets"),
        ({"x": ["Year", "price"]}, "Take it out of x"),
        ({"x": ["Yaer"]}, 'Did you mean "Year"'),
    ],
)
def test_bad_settings_are_explained(houses, settings, message):
    with pytest.raises(LessonError, match=message):
        grow_tree(houses, **{"x": FEATURES, "y": "Price", **settings})


def test_an_empty_table_or_a_gap_is_explained():
    with pytest.raises(LessonError, match="no rows"):
        grow_tree({"x": [], "y": []}, x="x", y="y")
    with pytest.raises(LessonError, match='row 2, column "y"'):
        grow_tree({"x": [1, 2], "y": [1, float("nan")]}, x="x", y="y")
