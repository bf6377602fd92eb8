"""One split, and the ranking of them all."""

from dataclasses import FrozenInstanceError
from fractions import Fraction

import numpy as np
import pytest

from lib import LessonError, Table, rank_splits, split
from lib.stats import ranking as ranking_module

FEATURES = ["Year", "Rooms", "Area"]


@pytest.fixture
def by_year(houses):
    return split(houses, x="Year", y="Price", at=2010)


@pytest.fixture
def ranking(houses):
    return rank_splits(houses, x=FEATURES, y="Price")


def test_rows_above_the_threshold_go_left(houses, by_year):
    assert list(houses["Year"].take(by_year.left.rows)) == [2015, 2012, 2018, 2014, 2011]
    assert list(houses["Year"].take(by_year.right.rows)) == [2010, 2000, 2008]
    assert [(node.path, node.condition.text) for node in (by_year.left, by_year.right)] == [
        ("L", "Year > 2010"),
        ("R", "Year ≤ 2010"),
    ]


def test_the_figures_of_the_house_split(by_year):
    left, right = by_year.left, by_year.right
    assert (left.n, left.total, left.mean, left.sse) == (5, 1.53, 0.306, 0.01732)
    assert (right.n, right.total, str(right.mean), str(right.sse)) == (3, 0.8, "0.267", "0.05167")
    assert (by_year.sse.exact, str(by_year.sse)) == (Fraction(2587, 37500), "0.06899")
    assert (by_year.parent.sse, str(by_year.r_squared)) == (0.0718875, "0.040")
    assert by_year.gain + by_year.sse == by_year.parent.sse


def test_a_splits_predictions_leave_no_cross_term(by_year):
    s = by_year.score()
    assert (s.ss_res, s.cross, s.explained_share) == (by_year.sse, 0, by_year.r_squared)


def test_a_dataframe_or_a_dict_will_do_and_names_take_the_tables_spelling(houses, by_year):
    for table in (houses.to_pandas(), {name: list(houses[name]) for name in houses.names}):
        same = split(table, x=" year", y="PRICE", at=2010)
        assert (same.x, same.y, same.sse) == ("Year", "Price", by_year.sse)


def test_a_result_cannot_be_changed(by_year):
    with pytest.raises(FrozenInstanceError):
        by_year.left.split = by_year


def test_a_header_stays_text_in_a_condition():
    rule = split({"*a* $b$": [1, 2], "y": [1, 2]}, x="*a* $b$", y="y", at=1).rule
    assert not set("*$") & set(rule._repr_markdown_())


@pytest.mark.parametrize(
    ("at", "message"),
    [
        (2018, "No row has Year > 2018, so the left node.*at least 2000 and less than 2018"),
        (1999, "Every row has Year > 1999, so the right node"),
        (1e30, "No row"),
        (float("nan"), "missing"),
        ("new", "not a number"),
    ],
)
def test_a_useless_threshold_is_explained(houses, at, message):
    with pytest.raises(LessonError, match=message):
        split(houses, x="Year", y="Price", at=at)


def test_a_constant_feature_is_explained():
    table = Table.of(x=[3, 3], y=[1, 2])
    with pytest.raises(LessonError, match="x is 3 in every row"):
        split(table, x="x", y="y", at=3)
    with pytest.raises(LessonError, match="no split to rank"):
        rank_splits(table, x="x", y="y")


def test_year_over_2010_ranks_12th_of_14(ranking, by_year):
    assert (ranking.rank(by_year), ranking.n) == (12, 14)


def test_the_best_split_is_an_exact_tie(ranking):
    assert [(s.rule.text, s.sse, ranking.rank(s)) for s in ranking.ties] == [
        ("Rooms > 3.5", 0.01512, 1),
        ("Area > 1750", 0.01512, 1),
    ]
    assert (str(ranking.best.r_squared), ranking.rank(ranking[2])) == ("0.790", 3)


def test_a_tie_goes_to_the_feature_listed_first_and_then_the_lower_threshold(houses):
    assert rank_splits(houses, x=FEATURES[::-1], y="Price").best.x == "Area"
    ties = rank_splits({"x": [3, 2, 1], "y": [0, 1, 0]}, x="x", y="y").ties
    assert [s.at for s in ties] == [1.5, 2.5]


def test_one_features_splits_come_by_threshold(ranking):
    on_year = ranking.on("year")
    assert [s.at for s in on_year] == [2004, 2009, 2010.5, 2011.5, 2013, 2014.5, 2016.5]
    assert min(s.sse for s in on_year) == on_year[0].sse == Fraction(859, 17500)


def test_a_ranking_is_a_sequence(houses, ranking):
    assert ranking[:2] == tuple(ranking.ties)
    assert ranking[-1].sse == max(s.sse for s in ranking)
    assert ranking.index(split(houses, x="Area", y="Price", at=1750)) == 1
    with pytest.raises(IndexError):
        ranking[14]


def test_a_ranking_refuses_what_it_did_not_rank(houses, ranking):
    with pytest.raises(LessonError, match="no place in the ranking"):
        ranking.rank(split(houses, x="Year", y="Area", at=2010))
    with pytest.raises(LessonError, match="was not ranked"):
        ranking.on("Price")


def test_a_threshold_prints_in_full():
    best = rank_splits({"x": [1000.0000001, 1000.0000002], "y": [0, 1]}, x="x", y="y").best
    assert best.rule.text == "x > 1000.00000015"


@pytest.mark.parametrize("offset", [0, 10**39])
def test_the_order_is_that_of_the_exact_sses(offset):
    a, b, y = np.random.default_rng(1).integers(0, 9, (3, 30)).astype(object)
    table = Table.of(a=a, b=b, y=y + offset * (y % 2))
    ranking = rank_splits(table, x=["b", "a"], y="y")
    keys = [(split(table, x=s.x, y="y", at=s.at).sse, s.x == "a", s.at) for s in ranking]
    assert keys == sorted(keys)
    assert [ranking.rank(s) for s in ranking] == [
        1 + sum(other[0] < key[0] for other in keys) for key in keys
    ]


def test_a_large_ranking_builds_only_the_splits_asked_for(monkeypatch):
    built, divide = [], ranking_module.divide
    monkeypatch.setattr(ranking_module, "divide", lambda *args: built.append(args) or divide(*args))
    x = np.arange(50_000)
    ranking = rank_splits({"x": x, "y": x // 30_000}, x="x", y="y")
    assert (ranking.n, ranking.best.at, len(ranking.on("x"))) == (49_999, 29_999.5, 49_999)
    assert len(built) == 1
