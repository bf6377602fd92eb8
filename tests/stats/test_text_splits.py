"""Trees on text columns: one level against the rest."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from lib import (
    LessonError,
    Table,
    boost,
    figures,
    grow_forest,
    grow_tree,
    rank_splits,
    show,
    split,
    working,
)

PETS = Table.of(
    Kind=["cat", "cat", "dog", "dog", "*rat*", "*rat*"],
    Age=[1, 5, 2, 6, 3, 4],
    Mass=[4, 6, 20, 30, 1, 1],
)


@pytest.fixture
def tree():
    return grow_tree(PETS, x=["Kind", "Age"], y="Mass", max_depth=2)


def test_a_rule_names_a_level(tree):
    assert [leaf.condition.text for leaf in tree.leaves] == [
        "Age > 4",
        "Age ≤ 4",
        "Kind is *rat*",
        "Kind is not *rat*",
    ]
    assert list(tree.predict({"Kind": ["cat", "dog"], "Age": [9, 9]})) == [5, 30]
    by_hand = split(PETS, x="kind", y="Mass", at="dog")
    assert (by_hand, list(by_hand.predict(PETS))) == (tree.root.split, [3, 3, 25, 25, 3, 3])


def test_two_levels_make_one_split_and_no_tie(tree):
    assert tree.ties == ()
    assert rank_splits(PETS.take(slice(4)), x="Kind", y="Mass").n == 1
    ranking = rank_splits(PETS, x=["Age", "Kind"], y="Mass")
    assert [each.at for each in ranking.on("Kind")] == ["*rat*", "cat", "dog"]
    assert (ranking.features, ranking.best.at) == (("Age", "Kind"), "dog")


def test_it_is_shown_with_its_levels_as_text(tree, check_lines):
    route = tree.route(Kind="*rat*", Age=2)
    shown = working(tree, route, rank_splits(PETS, x="Kind", y="Mass"))
    assert (route.prediction, check_lines(shown).problems) == (1, [])
    assert "[Kind is not dog]{.rule}" in str(shown)
    assert "*rat*" not in str(shown)
    assert str(show(PETS, by=tree)).count("[RL]") == 2
    assert "Kind is not dog" in str(figures.tree(tree, route=route))


@pytest.mark.parametrize("seed", range(20))
def test_it_is_scikit_learns_tree_on_indicator_columns(seed):
    rng = np.random.default_rng(seed)
    kind, a = rng.integers(0, 5, 70), rng.integers(0, 9, 70)
    y = kind % 3 + a / 4 + rng.normal(size=70)
    table = Table.of(kind=np.array([*"vwxyz"])[kind], a=a, y=y)
    ours = grow_tree(table, x=["kind", "a"], y="y", max_depth=4)
    x = np.column_stack([np.eye(5)[kind], a])
    theirs = DecisionTreeRegressor(max_depth=4).fit(x, y)
    assert np.array(ours.predict(table)) == pytest.approx(theirs.predict(x))
    for each in ours.splits:
        ranking = rank_splits(table.take(each.parent.rows), x=["kind", "a"], y="y")
        assert [s.rule for s in (each, *each.ties)] == [s.rule for s in ranking.ties]


@pytest.mark.parametrize("fit", [grow_tree, grow_forest, boost])
def test_a_new_level_is_named(fit):
    with pytest.raises(LessonError, match='Kind is "emu"'):
        fit(PETS, x="Kind", y="Mass").predict({"Kind": ["cat", "emu"]})


def test_a_bad_request_is_explained(tree):
    with pytest.raises(LessonError, match='Kind is "emu"'):
        tree.route(Kind="emu", Age=1)
    with pytest.raises(LessonError, match='never "emu"'):
        split(PETS, x="Kind", y="Mass", at="emu")
    with pytest.raises(LessonError, match="500 different values"):
        grow_tree({"x": [f"n{i}" for i in range(500)], "y": range(500)}, x="x", y="y")
    wide = {f"x{i}": [1, 2] for i in range(201)}
    with pytest.raises(LessonError, match="at most 200 features"):
        grow_tree(Table.of(wide, y=[1, 2]), x=list(wide), y="y")
