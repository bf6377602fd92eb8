"""New numbers in a lesson, and the review page. Python is slow to load, so each test is a visit."""

import json
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from lib import Number
from lib.exact.rounding import round_to

LESSON = "lessons/regression-trees.html"
NAME = "split_sse"
BOX = f'.practice[data-practice="{NAME}"]'
PYTHON = {"timeout": 120_000}
HEAVY = re.compile(r"pyodide|lib\.worker|working\.lazy")


def shown(box):
    return box.locator(".practice-variant:visible")


def parts(box):
    return shown(box).locator(".question-body").all()


def answer(part, right=True):
    """Give the right answer, or the first named mistake. Returns the reply."""
    key = json.loads(part.locator(".question-data").text_content())
    if "right" in key:
        part.get_by_role("radio").nth(key["right"] if right else int(not key["right"])).check()
    else:
        value = Fraction(*map(int, key["answer"] if right else [*key["wrong"], (987, 1)][0]))
        part.get_by_role("textbox").fill(Number.of(round_to(value, key["places"])).text)
    part.get_by_role("button", name="Check").click()
    expect(part).to_have_attribute("data-tone", "right" if right else "wrong")
    return part.locator(".question-feedback").inner_text()


def press(box, label):
    """Press a button by keyboard, and wait for the variant that it brings."""
    old = shown(box).element_handle() if shown(box).count() else None
    box.get_by_role("button", name=label).press("Enter")
    if old:
        old.wait_for_element_state("hidden", **PYTHON)
    expect(box.locator(".practice-title")).to_be_focused(**PYTHON)


def table(box):
    return shown(box).locator("table").first.inner_text()


def is_missed(page, name=NAME):
    key = f"regression-worked:/my-course/:practice/{name}"
    return page.evaluate("(key) => JSON.parse(localStorage.getItem(key)).missed", key)


def heavy_requests(page):
    asked = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    return [*filter(HEAVY.search, asked), *page.workers]


def test_a_lesson_gives_new_numbers_and_keeps_them(open_page, site_url, axe, overflowing):
    page = open_page(site_url + LESSON, width=360, reduced_motion="reduce")
    box = page.locator(BOX)
    own = table(box)
    answer(parts(box)[0], right=False)
    assert is_missed(page)
    for part in parts(box):
        answer(part)
    assert is_missed(page) and not heavy_requests(page)

    page.context.route("**/working.lazy.js", lambda route: route.abort(), times=1)
    box.get_by_role("button", name="Try with new numbers").click()
    expect(box.locator(".practice-status")).to_contain_text("Check your connection")
    page.faults.clear()
    press(box, "Try with new numbers")
    expect(box.locator(".practice-status")).to_have_text("Here are new numbers.")
    expect(box.locator(".practice-title")).to_be_in_viewport()
    assert (first := table(box)) != own
    slip = parts(box)[0].locator(".question-why").first.text_content()
    assert slip in answer(parts(box)[0], right=False)
    for part in parts(box):
        answer(part)
    assert is_missed(page)

    press(box, "Try with new numbers")
    assert (second := table(box)) != first
    for part in parts(box):
        answer(part)
        part.locator("summary").click()
    assert not is_missed(page)
    expect(shown(box).locator(".working .katex").first).to_be_visible()
    assert axe(page, BOX) == [] and overflowing(page) == []

    page.reload()
    expect(box.locator(".practice-drawn [data-tone=right]")).to_have_count(len(parts(box)))
    assert table(box) == second and not page.workers

    later = page.context.new_page()
    later.goto(page.url)
    assert table(later.locator(BOX)) == own and not heavy_requests(later)
    press(later.locator(BOX), "Go on with my numbers")
    assert table(later.locator(BOX)) == second
    expect(parts(later.locator(BOX))[0]).to_have_attribute("data-tone", "right")

    press(box, "Back to the lesson’s numbers")
    page.reload()
    assert table(box) == own
    expect(parts(box)[0]).to_have_attribute("data-tone", "right")


def test_there_is_no_button_where_python_cannot_run(open_page, site, site_url):
    withheld = open_page(site_url + LESSON)
    html = (site / LESSON).read_text(encoding="utf-8")
    html = re.sub(r'<script[^>]*class="practice-data".*?</script>', "", html)
    withheld.route(withheld.url, lambda route: route.fulfill(body=html, content_type="text/html"))
    withheld.reload()
    single = site_url + LESSON.replace("lessons", "downloads")
    no_scripts = open_page(site_url + LESSON, java_script_enabled=False)
    from_disk = open_page((site / LESSON).as_uri())
    for page in (withheld, open_page(single), no_scripts, from_disk):
        expect(page.locator(f"{BOX} .question").first).to_be_visible()
        assert not page.locator(".practice-button").count()
    from_disk.goto((site / "review.html").as_uri())
    expect(from_disk.locator(".review")).to_contain_text("needs JavaScript, and the course’s")
    # Quarto's own modules don't load from a file.
    from_disk.faults.clear()


def test_the_review_mixes_lessons_and_brings_back_what_was_missed(open_page, site, site_url, axe):
    lessons = [
        lesson
        for lesson in json.loads((site / "course.json").read_bytes())["lessons"]
        if lesson["practice"]
    ]
    [trees] = [lesson for lesson in lessons if lesson["address"] == LESSON]
    [title] = [each["title"] for each in trees["practice"] if each["name"] == NAME]
    page = open_page(site_url + "review.html", width=360, dark=True, reduced_motion="reduce")
    ticked = page.locator(".review [role=group] label:has(:checked)")
    expect(ticked).to_have_text([lessons[0]["title"]])
    box, origin = page.locator(".review"), page.locator(".review-origin")
    ticked.click()
    box.get_by_role("button", name="Start").click()
    expect(box.locator(".practice-status")).to_contain_text("Tick a lesson")
    page.evaluate("sessionStorage.clear()")

    page.goto(site_url + LESSON)
    answer(parts(page.locator(BOX))[0], right=False)
    ordinary = page.locator(".question:not(.practice *)").first
    answer(ordinary.locator(":has(> .question-live)"), right=False)
    address = f"{page.url}#{ordinary.get_attribute('id')}"
    page.goto(site_url + "review.html")
    expect(ticked).to_have_text([f"{trees['title']} 1 missed"])
    expect(page.locator(".review-missed a")).to_have_attribute("href", address)
    assert not heavy_requests(page) and axe(page) == []

    for lesson in (lessons[0], trees):
        box.get_by_label(lesson["title"]).first.check()
    press(box, "Start")
    expect(box.locator(".practice-title")).to_have_text(title)
    expect(origin).to_contain_text("You missed this one before.")
    assert origin.locator("a").get_attribute("href").startswith(f"{site_url}{LESSON}#")
    first = table(box)
    parts(box)[0].locator("summary").click()
    for part in parts(box):
        answer(part)
    assert is_missed(page) and axe(page) == []

    press(box, "Next question")
    expect(box.locator(".practice-title")).not_to_have_text(title)
    press(box, "Next question")
    expect(box.locator(".practice-title")).to_have_text(title)
    assert table(box) != first
    for part in parts(box):
        answer(part)
    assert not is_missed(page)

    offered = {each["title"] for each in lessons[0]["practice"] + trees["practice"]}
    seen = {title}
    for _ in offered:
        press(box, "Next question")
        seen.add(box.locator(".practice-title").inner_text())
        expect(origin).not_to_contain_text("missed")
    assert seen == offered

    answer(parts(box)[0], right=False)
    before = shown(box).inner_text()
    page.reload()
    expect(shown(box)).to_have_text(before, use_inner_text=True)
    assert not page.workers


@pytest.mark.parametrize("width", [992, 1100])
def test_the_top_bar_keeps_to_one_line(open_page, site_url, width):
    page = open_page(site_url + "review.html", width=width)
    page.evaluate("document.fonts.ready")
    links = page.locator(".navbar .nav-link, .navbar .quarto-navbar-tools").all()
    boxes = [link.bounding_box() for link in links]
    assert max(box["height"] for box in boxes) < 50
    assert max(box["x"] + box["width"] for box in boxes) <= width
    title = page.locator(".navbar-brand:has(.navbar-title)")
    assert title.evaluate("(title) => title.scrollWidth <= title.clientWidth")
