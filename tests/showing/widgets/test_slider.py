"""The slider: its marks read back as values, and a rendered page moved as a student moves it."""

import json
import re

import numpy as np
import pytest
from lxml import html

from lib import LessonError, Table, figures, stats, widgets

KM, FARES = [1, 2, 4, 6, 9], [4, 6, 5, 12]
LASTS = [0, 15, 30]
LESSON = f"""---
title: Rides
---

```{{python}}
from lib import Table, figures, fit_line, grow_tree, widgets, working

stops, slopes = {{}}, []
for last in {LASTS}:
    rides = Table.of(Km={KM}, Fare=[*{FARES}, last])
    line = fit_line(rides, x="Km", y="Fare")
    slopes.append(line.slope)
    stops[last] = widgets.stop(
        line, readouts={{"Slope": line.slope}}, steps={{"Divide": line.slope}}, pile=slopes
    )
widgets.slider("Last fare", stops, start=15, trail=True, residuals=True, plot="Slope")
```

```{{python}}
trees = {{"small": 1, "big": 2}}
trees = {{size: grow_tree(rides, x="Km", y="Fare", max_depth=d) for size, d in trees.items()}}
widgets.slider("Tree", {{k: [figures.tree(t), working(t.r_squared)] for k, t in trees.items()}})
```
"""


def line_for(last):
    return stats.fit_line(Table.of(Km=KM, Fare=[*FARES, last]), x="Km", y="Fare")


def marks(widget, stop, role):
    """The pixels of each of a stop's marks that has this role."""
    data = json.loads(re.search(r'class="widget-data">(.*?)</script>', str(widget))[1])
    drawn = "".join(data["marks"][k] for layer in data["states"][stop]["marks"] for k in layer)
    paths = html.fromstring(f"<div>{drawn}</div>").find_class(role)
    return [np.array(re.findall(r"[ML]([\d.]+) ([\d.]+)", p.get("d")), float) for p in paths]


def test_rows_curves_and_strokes_stand_at_their_values_on_shared_axes():
    test = Table.of(Km=[5], Fare=[20])
    stops = {last: widgets.stop(line_for(last), test=test) for last in LASTS}
    widget = widgets.slider("Last", stops, residuals=True)
    [rows] = marks(widget, 0, "points")
    x, y = np.polyfit(rows[:, 0], KM, 1), np.polyfit(rows[:, 1], [*FARES, 0], 1)
    for stop, last in enumerate(LASTS):
        found = {
            role: np.c_[np.polyval(x, spots[:, 0]), np.polyval(y, spots[:, 1])]
            for role in ("points", "model", "gaps", "held-out")
            for spots in marks(widget, stop, role)
        }
        terms = np.polyfit(KM, [*FARES, last], 1)
        assert found["points"] == pytest.approx(np.c_[KM, [*FARES, last]], abs=0.05)
        assert found["model"][:, 1] == pytest.approx(
            np.polyval(terms, found["model"][:, 0]), abs=0.05
        )
        stroke = np.array([[5, 20], [5, np.polyval(terms, 5)]])
        assert found["gaps"] == pytest.approx(stroke, abs=0.05)
        assert found["held-out"] == pytest.approx(stroke[:1], abs=0.05)


def test_a_text_feature_gives_a_curve_for_each_level():
    class Zoned:
        table = Table.of(Km=[1, 2, 3, 4], Zone=["a", "a", "b", "b"], Fare=[1, 2, 8, 9])
        y, features = "Fare", ("Km", "Zone")

        def predict(self, table):
            return table["Km"] + [5 * (zone == "b") for zone in table.text("Zone")]

    pooled = stats.fit_line(Zoned.table, x="Km", y="Fare")
    widget = widgets.slider("Model", {"pooled": pooled, "by zone": Zoned()})
    low, high = marks(widget, 1, "model")
    assert len(marks(widget, 0, "model")) == 1
    assert low[0, 1] > high[0, 1]
    assert len(marks(widget, 0, "points")) == 2
    assert str(figures.fit(Zoned(), pooled)).count('class="model"') == 3
    held = figures.along(Zoned(), "Km", {"Zone": "b"})
    assert list(held.predict(Table.of(Km=[10]))) == [15]


def test_names_stay_text():
    name = "</script><b>{{< meta title >}}"
    state = widgets.stop({name: line_for(0)}, readouts={name: name}, pile=[1])
    assert not re.search(r"<b>|\{\{<", str(widgets.slider(name, {name: state, 2: state})))


def test_what_a_slider_cannot_show_is_refused_with_a_remedy():
    line = line_for(0)
    other = stats.fit_line(line.table, x="Fare", y="Km")
    for stops, options, remedy in [
        ([line, line], {}, "a dict of two stops"),
        ({1: line, 2: other}, {}, "give each stop a figure"),
        ({1: line, 2: "Words"}, {}, "Give each one"),
        ({1: line, 2: 5}, {}, "draws a model"),
        ({1: line, 2: line}, {"start": 3}, "no stop 3"),
        ({1: line, 2: line}, {"plot": "SSE"}, "correct plot="),
        (dict.fromkeys(range(17), "Words"), {}, "Give fewer"),
    ]:
        with pytest.raises(LessonError, match=remedy):
            widgets.slider("Stop", stops, **options)
    with pytest.raises(LessonError, match="move it to readouts"):
        widgets.stop(line, steps={"Why": 3})


def test_keys_move_the_readouts_the_step_the_trail_and_the_pile(open_page, lesson_url):
    widget = open_page(lesson_url).locator(".widget-live").first
    assert widget.locator("dd").first.text_content() == "15"
    for stop, last in enumerate(LASTS):
        widget.get_by_role("slider").press("ArrowRight" if stop else "Home")
        slope = line_for(last).slope.text
        spoken = widget.get_by_role("slider").get_attribute("aria-valuetext")
        assert spoken == f"Last fare {last}, Slope {slope}"
        assert widget.locator(".widget-step span").text_content().endswith(slope)
        assert widget.locator(".trail").count() == stop
        rows, pile, _ = widget.locator("svg").all()
        assert f"slope {slope}" in rows.get_attribute("aria-label")
        assert pile.locator(".points").get_attribute("d").count("M") == stop + 1


@pytest.mark.parametrize(("width", "dark"), [(1280, False), (360, True)])
def test_taps_change_the_pane_and_nothing_shifts(open_page, lesson_url, axe, width, dark):
    page = open_page(lesson_url, width=width, dark=dark, has_touch=True)
    widgets_, sizes = (
        page.locator(".widget"),
        "all => all.map(w => [w.offsetHeight, w.scrollWidth])",
    )
    before, pane = widgets_.evaluate_all(sizes), page.locator(".widget-pane:visible .node")
    assert pane.count() == 3
    for button in page.get_by_role("button", name="Next", exact=True).all():
        button.tap()
        button.tap()
    assert page.locator(".widget-setting dd").all_text_contents() == ["30", "big"]
    assert pane.count() > 3
    assert widgets_.evaluate_all(sizes) == before
    assert max(wide for _, wide in before) <= width
    assert axe(page, ".widget") == []


def test_without_scripts_the_first_and_last_stops_are_drawn(open_page, lesson_url):
    still = open_page(lesson_url, java_script_enabled=False).locator(".widget-static").first
    assert still.locator("strong").all_text_contents() == ["Last fare: 0.", "Last fare: 30."]
    assert still.locator(".model:visible").count() >= 2


@pytest.mark.parametrize(("dx", "dy", "stop"), [(2, -120, "15"), (40, 0, "30")])
def test_a_finger_moves_the_slider_only_along_it(open_page, lesson_url, dx, dy, stop):
    page = open_page(lesson_url, width=360, has_touch=True)
    slider = page.get_by_role("slider").first
    slider.evaluate("input => input.scrollIntoView({block: 'center', behavior: 'instant'})")
    box, session = slider.bounding_box(), page.context.new_cdp_session(page)
    for step in range(7):
        at = {
            "x": box["x"] + 0.85 * box["width"] + dx * step / 6,
            "y": box["y"] + 22 + dy * step / 6,
        }
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.locator(".widget-setting dd").first.text_content() == stop
