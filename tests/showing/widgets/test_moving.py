"""The widgets in a rendered page, moved as a student moves them and compared with lib."""

import numpy as np
import pytest

from lib import Table, stats

ROWS = {
    "Km": [1, 2, 4, 6, 9, 11],
    "Stops": [3, 1, 1, 2, 4, 3],
    "Fare": [4.5, 6, 5.5, 12, 18, 17],
}
HELD_OUT = {"Km": [1.2, 3, 7, 10], "Fare": [6, 4, 15, 16]}
RIDES = Table.of(ROWS)
LESSON = f"""---
title: Rides
---

```{{python}}
from lib import Table, depth_curve, split, widgets

rides, held_out = Table.of({ROWS}), Table.of({HELD_OUT})
widgets.constant(rides, y="Fare")
```

```{{python}}
widgets.threshold(rides, x=["Km", "Stops"], y="Fare", start=split(rides, x="Km", y="Fare", at=2))
```

```{{python}}
widgets.line(rides, x="Km", y="Fare")
```

```{{python}}
widgets.depth(depth_curve(rides, held_out, x=["Km"], y="Fare", depths=[1, 2, 3]))
```
"""


class Widget:
    def __init__(self, page, kind):
        self.page, self.root = page, page.locator(f".widget[data-kind={kind}]")
        self.sliders = self.root.get_by_role("slider")

    @property
    def readouts(self):
        return self.root.locator("dd").all_text_contents()

    def press(self, words):
        self.root.get_by_role("button", name=words).press("Enter")

    def centre(self, selector, index=0):
        mark = self.root.locator(f".widget-live {selector} >> visible=true").nth(index)
        scroll = "scrollIntoView({block: 'center', behavior: 'instant'})"
        mark.evaluate(f"mark => mark.closest('.widget-stage').{scroll}")
        box = mark.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def area(self):
        squares = self.root.locator(".widget-drawn .square")
        sides = squares.evaluate_all("all => all.map(s => [s.getBBox().width, s.getBBox().height])")
        assert all(width == pytest.approx(height) for width, height in sides)
        return np.prod(sides, axis=1).sum()


def value(text):
    return float(text.replace("−", "-"))


def swipe(page, x, y, dy):
    session = page.context.new_cdp_session(page)
    for step in range(7):
        touch = {"type": "touchMove" if step else "touchStart"}
        touch["touchPoints"] = [{"x": x, "y": y + dy * step / 6}]
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_squares_of_a_guess_shrink_toward_the_mean(open_page, lesson_url):
    widget = Widget(open_page(lesson_url), "constant")
    seen = []
    for key in ("ArrowDown", "ArrowDown", "Home", "End"):
        widget.sliders.press(key)
        guess, sse = widget.readouts
        assert sse == stats.constant(RIDES, y="Fare", at=value(guess)).sse.text
        assert widget.sliders.get_attribute("aria-valuetext") == f"Guess {guess}, SSE {sse}"
        seen.append((value(guess), widget.area() / value(sse)))
    assert seen[2] < seen[1] < seen[0] < seen[3]
    assert [area for _, area in seen] == pytest.approx([seen[0][1]] * 4, rel=0.01)
    widget.press("Go to the mean")
    best = stats.constant(RIDES, y="Fare")
    assert widget.readouts == [best.value.text, best.sse.text]
    assert best.sse.text in widget.root.get_by_role("status").text_content()
    assert widget.centre(".cursor") == pytest.approx(widget.centre(".best"), abs=1)


@pytest.mark.parametrize(
    ("kind", "button", "label"),
    [("constant", "Go to the mean", "mean"), ("threshold", "Lowest SSE", "best")],
)
def test_the_answer_is_marked_only_once_it_is_found(open_page, lesson_url, kind, button, label):
    widget = Widget(open_page(lesson_url), kind)
    stages = widget.root.locator(".widget-stage")
    marks = [stages.locator(".best circle").first, stages.locator("text", has_text=label).first]
    assert [(mark.count(), mark.is_visible()) for mark in marks] == [(1, False)] * 2
    widget.press(button)
    widget.sliders.press("Home")
    assert all(mark.is_visible() for mark in marks)


def test_colours_means_working_and_curve_follow_the_threshold(open_page, lesson_url):
    widget = Widget(open_page(lesson_url), "threshold")
    assert widget.readouts[0] == "Km > 2"
    widget.root.locator("summary").click()
    for feature, thresholds in [("Km", [1.5, 2, 5, 7.5, 10]), ("Stops", [1.5, 2.5, 3.5])]:
        widget.press(feature)
        for position, at in enumerate(thresholds):
            widget.sliders.press("ArrowRight" if position else "Home")
            s = stats.split(RIDES, x=feature, y="Fare", at=at)
            assert widget.readouts == [s.rule.text, s.left.mean.text, s.right.mean.text, s.sse.text]
            working = widget.root.locator(".widget-state:visible")
            assert s.rule.text in working.text_content()
            assert working.locator("annotation").last.text_content().endswith(s.sse.text)
            dots = widget.root.locator(".widget-track:visible .points circle")
            fills = dots.evaluate_all("all => all.map(dot => dot.style.fill)")
            assert tuple(row for row, f in enumerate(fills) if "node-l" in f) == s.left.rows
            level = widget.centre(".splits circle", position)[1]
            assert widget.centre(".cursor")[1] == pytest.approx(level, abs=1)
    widget.press("Lowest SSE")
    best = stats.rank_splits(RIDES, x=["Km", "Stops"], y="Fare").best
    assert widget.readouts[0] == best.rule.text
    assert widget.root.locator("[aria-pressed=true]").text_content() == best.x == "Km"


def test_r_squared_falls_through_zero_and_the_button_finds_the_best_fit(open_page, lesson_url):
    widget = Widget(open_page(lesson_url), "line")
    best = stats.fit_line(RIDES, x="Km", y="Fare")
    total, flat = best.node.sse.text, widget.area()
    assert widget.readouts == [total, total, "0"]
    for end, key, sign in [(1, "ArrowUp", 1), (1, "Home", -1), (0, "End", -1)]:
        widget.sliders.nth(end).press(key)
        spoken = [slider.get_attribute("aria-valuetext") for slider in widget.sliders.all()]
        heights = [value(words.split(",")[0]) for words in spoken]
        # The ends stand 7% of the range outside the data.
        score = stats.score(RIDES["Fare"], np.interp(RIDES["Km"], [0.3, 11.7], heights))
        ss_res, ss_tot, r_squared = widget.readouts
        assert value(ss_res) == pytest.approx(float(score.ss_res), abs=0.06)
        assert value(r_squared) == pytest.approx(float(score.r_squared), abs=0.001)
        assert (ss_tot, np.sign(value(r_squared))) == (total, sign)
        assert widget.area() / flat == pytest.approx(1 - value(r_squared), rel=0.01)
    widget.press("Best fit")
    assert widget.readouts == [best.sse.text, total, best.r_squared.text]
    assert widget.root.locator(".widget-step span").text_content().endswith(best.r_squared.text)


def test_the_steps_and_both_scores_follow_the_depth(open_page, lesson_url):
    widget = Widget(open_page(lesson_url), "depth")
    curve = stats.depth_curve(RIDES, HELD_OUT, x=["Km"], y="Fare", depths=[1, 2, 3])
    for point in curve.points:
        leaves = len(point.tree.leaves)
        scores = [point.train_r_squared.text, point.held_out_r_squared.text]
        assert widget.readouts == [str(point.depth), str(leaves), *scores]
        corners = widget.root.locator(".widget-drawn .model").get_attribute("d").split("L")
        assert len(corners) == 2 * leaves
        widget.sliders.press("ArrowRight")
    widget.press("Best on held-out rows")
    assert widget.readouts[0] == str(curve.best.depth)


def test_a_mouse_drags_each_handle_and_nothing_shifts(open_page, lesson_url):
    page = open_page(lesson_url)
    for kind, dx, dy in [
        ("constant", 0, 60),
        ("threshold", 90, 0),
        ("line", 0, 60),
        ("depth", 150, 0),
    ]:
        widget = Widget(page, kind)
        before, (x, y) = widget.readouts, widget.centre(".widget-handle")
        parts = widget.root.locator("dd, .widget-stage:visible, .widget-step")
        layout = [part.bounding_box() for part in parts.all()]
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + dx, y + dy, steps=3)
        page.mouse.up()
        page.mouse.move(x, y)
        assert widget.readouts != before
        assert widget.centre(".widget-handle") == pytest.approx((x + dx, y + dy), abs=30)
        assert [part.bounding_box() for part in parts.all()] == layout


def test_after_back_each_handle_agrees_with_its_figure(open_page, lesson_url):
    page = open_page(lesson_url)
    sliders, values = page.get_by_role("slider"), "all => all.map((input) => input.value)"
    start = sliders.evaluate_all(values), page.locator(".widget dd").all_text_contents()
    for slider in sliders.all():
        slider.press("End")
    assert sliders.evaluate_all(values) != start[0]
    page.goto("about:blank")
    page.go_back()
    assert (sliders.evaluate_all(values), page.locator(".widget dd").all_text_contents()) == start


def test_a_finger_drags_a_handle_and_scrolls_the_page_from_anywhere_else(open_page, lesson_url):
    page = open_page(lesson_url, width=360, has_touch=True)
    widget = Widget(page, "constant")
    start, (x, y) = widget.readouts, widget.centre(".widget-handle")
    scrolled = page.evaluate("scrollY")
    swipe(page, x, y, 70)
    dragged = widget.readouts
    assert value(dragged[0]) < value(start[0])
    assert page.evaluate("scrollY") == scrolled
    page.touchscreen.tap(x - 150, y)
    assert widget.readouts == start
    swipe(page, x - 150, y + 100, -120)
    page.wait_for_function(f"scrollY > {scrolled}")
    assert widget.readouts == start


@pytest.mark.parametrize(("width", "dark"), [(1280, False), (360, True)])
def test_widgets_are_accessible_and_fit_the_page(open_page, lesson_url, axe, width, dark):
    page = open_page(lesson_url, width=width, dark=dark)
    assert axe(page, ".widget") == []
    overflow = "all => all.map(widget => widget.scrollWidth - widget.clientWidth)"
    assert page.locator(".widget").evaluate_all(overflow) == [0] * 4


def test_print_and_a_browser_without_scripts_get_the_static_figures(open_page, lesson_url):
    printed = open_page(lesson_url)
    assert printed.locator(".widget-static:visible").count() == 0
    printed.emulate_media(media="print")
    for page in (printed, open_page(lesson_url, java_script_enabled=False)):
        assert page.locator(".widget-static svg:visible").count() == 4
        assert page.locator(".widget-live:visible").count() == 0
