"""The states that a widget carries, before any browser sees them."""

import json
import re

import numpy as np
import pytest

from lib import LessonError, Table, figures, stats, widgets


def states_of(widget):
    return json.loads(re.search(r'class="widget-data">(.*?)</script>', str(widget))[1])


def value(text):
    return float(text.replace("−", "-"))


@pytest.fixture(scope="module")
def big():
    rng = np.random.default_rng(1)
    return Table.of({name: rng.integers(-500, 500, 2000) for name in "aby"})


def test_every_guess_has_its_own_sse_and_the_mean_has_the_least(houses, big):
    for table, y in [(houses, "Price"), (big, "y")]:
        [track] = states_of(widgets.constant(table, y=y))["tracks"]
        guesses, errors = np.array([list(map(value, s["readouts"])) for s in track["states"]]).T
        assert errors == pytest.approx(((np.c_[table[y]] - guesses) ** 2).sum(axis=0), rel=1e-5)
        assert errors.argmin() == track["best"] != track["start"]
        assert guesses[track["best"]] == pytest.approx(np.mean(table[y]), rel=0.05)


def test_every_line_on_the_grid_has_its_own_sums():
    x, y = np.array([0, 10, 25, 60, 100]), np.array([3, -1, 4, 9, 8])
    data = states_of(widgets.line({"x": x, "y": y}, x="x", y="y"))
    heights = list(map(value, data["heights"]))
    total = ((y - y.mean()) ** 2).sum()
    for left, row in zip(heights, data["states"], strict=True):
        for right, state in zip(heights, row, strict=True):
            # The ends stand at the ends of the axis, 7% of the range outside the data.
            ss_res = ((y - np.interp(x, [-7, 107], [left, right])) ** 2).sum()
            expected = [ss_res, total, 1 - ss_res / total]
            assert list(map(value, state["readouts"])) == pytest.approx(expected, abs=0.051)


def test_a_small_table_offers_every_split(houses):
    widget = widgets.threshold(houses, x=["Year", "Rooms", "Area"], y="Price")
    assert sum(len(track["states"]) for track in states_of(widget)["tracks"]) == 14
    assert "It stops at" not in str(widget)


def test_a_big_table_offers_some_splits_with_the_best_and_says_so(big):
    start = stats.split(big, x="b", y="y", at=123)
    widget = widgets.threshold(big, x=["a", "b"], y="y", start=start)
    ranking = stats.rank_splits(big, x=["a", "b"], y="y")
    rules = [s["readouts"][0] for track in states_of(widget)["tracks"] for s in track["states"]]
    assert {ranking.best.rule.text, "b > 123"} <= set(rules)
    assert len(rules) <= 15
    assert f"It stops at {len(rules)} of the {len(ranking)} possible splits." in str(widget)


def test_a_feature_with_one_value_is_not_offered():
    table = Table.of(a=[1, 1, 1], b=[1, 2, 3], y=[2, 4, 9])
    assert len(states_of(widgets.threshold(table, x=["a", "b"], y="y"))["tracks"]) == 1


def test_headers_stay_text():
    name = "</script><b>{{< meta title >}}"
    widget = widgets.threshold({name: [1, 2], "b": [1, 2], "y": [2, 4]}, x=[name, "b"], y="y")
    assert states_of(widget)["tracks"][0]["states"][0]["readouts"][0] == f"{name} > 1.5"
    assert not re.search(r"<b>|\{\{<", str(widget))


def test_what_a_widget_cannot_show_is_refused_with_a_remedy(houses):
    by_year = stats.split(houses, x="Year", y="Price", at=2010)
    wide = stats.depth_curve(houses, houses, x=["Year", "Area"], y="Price", depths=[3])
    for make, remedy in [
        (lambda: widgets.threshold(houses, x=["Area"], y="Price", start=by_year), "Give start="),
        (lambda: widgets.threshold(houses, x=["Year"], y="Area", start=by_year), "Give start="),
        (lambda: widgets.line({"x": [1, 2], "y": [3, 3]}, x="x", y="y"), "undefined"),
        (lambda: widgets.depth(wide), "Fit on one feature"),
    ]:
        with pytest.raises(LessonError, match=remedy):
            make()


def test_a_line_can_show_its_sse_alone(houses):
    whole = states_of(widgets.line(houses, x="Area", y="Price"))
    widget = widgets.line(houses, x="Area", y="Price", r_squared=False)
    assert not re.search("R²|TOT|RES", str(widget))
    for row, full in zip(states_of(widget)["states"], whole["states"], strict=True):
        assert row == [{"readouts": state["readouts"][:1], "steps": []} for state in full]


def test_a_text_feature_is_refused_as_text_wherever_an_axis_needs_numbers():
    birds = Table.of(
        Kind=["Tit", "Jay", "Tit", "Jay"], Wing=[7, 18, 8, 19], Mass=[18, 170, 20, 160]
    )
    both = {"x": ["Kind", "Wing"], "y": "Mass"}
    for draw in (
        lambda: widgets.threshold(birds, **both),
        lambda: figures.partition(stats.grow_tree(birds, **both)),
        lambda: figures.sse_by_threshold(stats.rank_splits(birds, **both)),
        lambda: figures.squares(stats.fit_line(birds, x="Kind", y="Mass")),
    ):
        with pytest.raises(LessonError, match='"Kind" holds text, such as "Tit"'):
            draw()
