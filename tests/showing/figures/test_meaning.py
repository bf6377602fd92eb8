"""Each figure shows what it claims to: marks are read back against its own axes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lib import LessonError, Table, figures, stats

FEATURES = ["Year", "Rooms", "Area"]


@pytest.fixture
def by_year(houses):
    return stats.split(houses, x="Year", y="Price", at=2010)


@pytest.fixture
def line(houses):
    return stats.fit_line(houses, x="Area", y="Price")


@pytest.fixture(scope="module")
def wave():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 120).round(2)
    return Table.of(x=x, y=(3 * np.sin(x) + rng.normal(size=120)).round(2))


def test_points_stand_at_their_values(read, houses):
    [plot] = read(figures.points(houses, x="Year", y="Price"))
    x, y = plot.values(plot.dots()).T
    assert_allclose(x, houses["Year"], atol=0.02)
    assert_allclose(y, houses["Price"], atol=0.001)
    assert "Price (0.15 to 0.45) against Year (2000 to 2018), for 8 rows" in plot.alt


def test_groups_differ_in_colour_and_marker_and_are_labelled(read):
    table = Table.of(x=[1, 2, 8, 9], y=[1, 2, 8, 9], Kind=["Elm", "Elm", "Oak", "Oak"])
    [plot] = read(figures.points(table, x="x", y="y", by="Kind"))
    assert plot.texts("label") == ["Elm", "Oak"]
    assert plot.tones("label") == plot.tones("points")
    assert len(set(plot.tones("points"))) == 2
    assert [group[0].tag for group in plot.element.find_class("points")] == ["circle", "path"]


def test_points_are_labelled_by_a_column_or_by_row_number(read, wave):
    table = Table.of(x=[9, 1, 5], y=[1, 2, 8], Street=["_Elm", "Oak", "$Ash$"])
    for label, expected in [("Street", ["_Elm", "Oak", "$Ash$"]), (True, ["1", "2", "3"])]:
        [plot] = read(figures.points(table, x="x", y="y", label=label))
        assert plot.texts("label") == expected
        across = [float(text.get("x")) for text in plot.element.find_class("label")]
        assert_allclose(across, plot.dots()[:, 0], atol=25)
    [crowd] = read(figures.points(wave, x="x", y="y", label=True))
    assert crowd.texts("notice") == ["The 120 rows are too many to label."]


def test_residuals_run_from_each_point_to_its_prediction(read, houses, by_year):
    [plot] = read(figures.residuals(by_year))
    gaps = [np.subtract(*plot.values(gap)[:, 1]) for gap in plot.lines("gaps")]
    expected = np.array(houses["Price"]) - np.where(np.array(houses["Year"]) > 2010, 0.306, 0.8 / 3)
    assert_allclose(gaps, expected, atol=0.001)
    assert {"mean 0.306", "mean 0.267", "0.183", "−0.117"} <= set(plot.texts("label"))
    assert plot.tones("model") == ["node-r", "node-l"]


def test_squares_are_square_and_their_areas_add_up_to_the_sse(read, houses, line, by_year):
    tree = stats.grow_tree(houses, x=["Area"], y="Price", max_depth=1)
    for model in (stats.constant(houses, y="Price", at=0.1), line, by_year, tree):
        [plot] = read(figures.squares(model))
        boxes = plot.lines("square")
        assert all(abs(np.subtract(*np.ptp(box, axis=0))) <= 0.21 for box in boxes)
        area = sum(np.ptp(plot.values(box)[:, 1]) ** 2 for box in boxes)
        assert area == pytest.approx(float(model.sse), rel=0.01)


def test_a_split_inside_a_tree_draws_only_its_own_rows_and_steps(read, houses):
    inner = stats.grow_tree(houses, x=["Area"], y="Price").root.split.right.split
    [plot] = read(figures.residuals(inner))
    assert (len(plot.dots()), len(plot.lines("model"))) == (inner.parent.n, 2)
    assert len(read(figures.tree(inner))[0].lines("branch")) == 2


def test_the_sse_curve_is_the_sum_of_squares_and_is_lowest_at_the_mean(read, houses):
    [plot] = read(figures.sse_by_constant(stats.constant(houses, y="Price", at=0.2)))
    guesses, errors = plot.values(plot.lines("curve")[0]).T
    assert_allclose(errors, ((np.c_[houses["Price"]] - guesses) ** 2).sum(axis=0), atol=0.001)
    assert_allclose(plot.values(plot.dots("best")), [[0.29125, 0.0718875]], atol=0.001)
    assert_allclose(plot.values(plot.dots("mark")), [[0.2, 0.1385]], atol=0.001)
    assert plot.texts("readout") == ["guess 0.2, SSE = 0.1385"]


def test_the_three_sums_share_one_scale(read):
    panels = read(figures.three_sums(stats.score([1, 3, 5, 7], [1, 5, 5, 10])))
    assert [p.texts("heading")[0] for p in panels] == ["SSTOT = 20", "SSEXP = 47", "SSRES = 13"]
    assert [p.tones("gaps") for p in panels] == [["total"], ["explained"], ["residual"]]
    areas = [sum(np.ptp(gap[:, 1]) ** 2 for gap in panel.lines("gaps")) for panel in panels]
    assert_allclose(np.array(areas) / areas[0], [1, 47 / 20, 13 / 20], rtol=0.01)


def test_the_greater_side_goes_left_and_every_branch_has_its_condition(read, by_year):
    [plot] = read(figures.tree(by_year))
    left, right = plot.element.find_class("condition")
    assert (left.text, right.text) == ("Year > 2010", "Year ≤ 2010")
    assert float(left.get("x")) < float(right.get("x"))
    assert plot.texts("fact")[3:6] == ["L: 5 rows", "mean 0.306", "SSE 0.01732"]
    assert plot.tones("node") == ["node", "node-l", "node-r"]


def test_a_route_is_highlighted_from_root_to_leaf(read, houses):
    tree = stats.grow_tree(houses, x=FEATURES, y="Price", max_depth=2)
    [plot] = read(figures.tree(tree, route=tree.route(Year=2005, Rooms=3, Area=1500)))
    assert plot.tones("node route") == ["node", "node-r", "node-rr"]
    assert "The bold route predicts 0.175." in plot.texts("notice")


def test_nodes_have_the_names_that_the_working_uses(read, houses):
    [plot] = read(figures.tree(stats.grow_tree(houses, x=FEATURES, y="Price", max_depth=2)))
    names = [fact.split(":")[0] for fact in plot.texts("fact")[::3]]
    assert names == ["Root", "L", "R", "LL", "LR", "RL", "RR"]


def test_a_deep_tree_says_what_it_leaves_out(read, wave):
    tree = stats.grow_tree(wave, x=["x"], y="y")
    [plot] = read(figures.tree(tree))
    drawn = len(plot.lines("node"))
    assert drawn <= 15
    assert f"Drawn: {drawn} of the {len(tree.nodes)} nodes" in plot.texts("notice")[0]


def test_thresholds_show_every_split_and_each_side_of_a_tie(read, houses, by_year):
    ranking = stats.rank_splits(houses, x=FEATURES, y="Price")
    panels = read(figures.sse_by_threshold(ranking, mark=by_year))
    for panel, feature in zip(panels, FEATURES, strict=True):
        errors = [float(split.sse) for split in ranking.on(feature)]
        assert_allclose(panel.values(panel.dots("splits"))[:, 1], errors, atol=0.0002)
    assert ["joint best 0.01512" in p.texts("label") for p in panels] == [False, True, True]
    assert [len(panel.dots("mark")) for panel in panels] == [1, 0, 0]


def test_beyond_the_data_a_line_climbs_and_a_tree_stays_flat(read, houses, line):
    tree = stats.grow_tree(houses, x=["Area"], y="Price", max_depth=2)
    [plot] = read(figures.fit(line, tree, beyond=4000))
    slope, intercept = np.polyfit(houses["Area"], houses["Price"], 1)
    expected = [[4000, intercept + slope * 4000], [4000, 0.45]]
    assert_allclose(plot.values(plot.dots("prediction")), expected, rtol=0.005)


def test_held_out_rows_are_hollow(read, line):
    [plot] = read(figures.fit(line, test={"Area": [900], "Price": [0.7]}))
    assert_allclose(plot.values(plot.dots("held-out")), [[900, 0.7]], rtol=0.005)
    assert "fill-opacity:0" in plot.element.find_class("held-out")[0].get("style")


def test_each_region_holds_the_rows_of_its_leaf(read, houses):
    tree = stats.grow_tree(houses, x=["Year", "Area"], y="Price", max_depth=2)
    [plot] = read(figures.partition(tree))
    for box, leaf in zip(plot.lines("region"), tree.leaves, strict=True):
        inside = ((box.min(axis=0) < plot.dots()) & (plot.dots() < box.max(axis=0))).all(axis=1)
        assert tuple(np.flatnonzero(inside)) == leaf.rows
    assert plot.texts("label") == [leaf.mean.text for leaf in tree.leaves]


def test_the_depth_curve_shows_both_scores_and_the_line(read, wave):
    result = stats.cross_validate(wave, x="x", y="y", depths=range(1, 6), k=3)
    [plot] = read(figures.depth_curve(result))
    for role, field in [("train", "train_r_squared"), ("held-out", "r_squared")]:
        expected = [[trial.depth, float(getattr(trial, field))] for trial in result.trees]
        assert_allclose(plot.values(plot.dots(role)), expected, atol=0.005)
    assert f"line, held out {result.line.r_squared.text}" in plot.texts("label")


def test_a_gallery_shares_its_axes(read):
    table = Table.of(x=[1, 2, 3], a=[1, 2, 3], b=[10, 30, 20], c=[4, 4, 4])
    panels = read(figures.gallery({y: stats.fit_line(table, x="x", y=y) for y in "abc"}))
    assert panels[0].texts("tick") == panels[1].texts("tick") == panels[2].texts("tick")
    assert [p.texts("readout")[0] for p in panels] == ["R² = 1", "R² = 0.25", "R² undefined"]


def test_a_big_table_is_thinned_and_says_so(read):
    table = Table.of(x=np.arange(100_000), y=np.arange(100_000) % 977)
    [plot] = read(figures.residuals(stats.fit_line(table, x="x", y="y")))
    assert len(plot.dots()) == 600
    assert "Drawn: 600 of the 100000 rows" in plot.texts("notice")[0]


def test_a_tree_with_more_steps_than_can_be_seen_says_so(read):
    table = Table.of(x=np.arange(1500), y=np.arange(1500) * 37 % 977)
    [plot] = read(figures.fit(stats.grow_tree(table, x=["x"], y="y")))
    assert "of the 1500 steps" in plot.texts("notice")[1]


def test_long_tick_labels_move_their_power_of_ten_into_the_title(read):
    [plot] = read(figures.points({"x": [1e-9, 4e-9], "y": [-1e7, 4e9]}, x="x", y="y"))
    assert plot.texts("title") == ["y, in units of 10⁹", "x, in units of 10⁻⁹"]
    assert_allclose(plot.values(plot.dots()), [[1, -0.01], [4, 4]], atol=0.005)


def test_a_tree_without_a_split_and_a_feature_without_one_are_drawn(read):
    table = Table.of(a=[1, 2, 3], b=[5, 5, 5], y=[2, 4, 9])
    [stump] = read(figures.residuals(stats.grow_tree(table, x=["a", "b"], y="y", max_depth=0)))
    assert "mean 5" in stump.texts("label")
    _, level = read(figures.sse_by_threshold(stats.rank_splits(table, x=["a", "b"], y="y")))
    assert level.texts("notice") == ["It has one value, so no split."]


def test_digits_that_a_float_would_lose_still_separate_the_points(read):
    [plot] = read(
        figures.points({"x": [10**30 + k for k in range(3)], "y": [1, 2, 3]}, x="x", y="y")
    )
    assert np.diff(plot.dots()[:, 0]).min() > 100
    assert "x − 1×10³⁰" in plot.texts("title")


def test_what_a_figure_cannot_show_is_refused_with_a_remedy(houses, line, by_year):
    wide = stats.grow_tree(houses, x=FEATURES, y="Price")
    on_area = stats.rank_splits(houses, x=["Area"], y="Price")
    for draw, remedy in [
        (lambda: figures.squares(wide), "Fit on one feature"),
        (lambda: figures.fit(line, by_year), "Fit on one feature"),
        (lambda: figures.fit(), "Give one"),
        (lambda: figures.residuals(houses), "Give it the result of"),
        (lambda: figures.tree(line), "split or grow_tree"),
        (lambda: figures.partition(wide, x="Area", y="Year"), "Grow it on those two"),
        (lambda: figures.points(houses, x="Year", y="Price", by="Year"), "column with fewer"),
        (lambda: figures.sse_by_threshold(on_area, mark=by_year), "Add it to x="),
    ]:
        with pytest.raises(LessonError, match=remedy):
            draw()
