"""Work that is kept, shown on the home page, and carried to another device in a file."""

import json
import re
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

import pytest
from lxml.html import fromstring, tostring
from playwright.sync_api import expect

from lib.course.downloads.standalone import standalone
from lib.extension.finishing.addresses import SitePage
from lib.extension.finishing.progress import name_work
from lib.extension.source.rendered import read_page
from lib.extension.tools.assets import site_assets

PREFIX = "regression-worked:/my-course/:"
# What the labs of earlier releases wrote to localStorage, by release.
RELEASED = json.loads(Path(__file__).with_name("released_storage.json").read_bytes())
# What release 1.2 stored, and saved as a file, on the short lesson: on its site, while it held its
# solutions back, and in its one-file download.
SAMPLES = json.loads(Path(__file__).with_name("released_work.json").read_bytes())
DAY = 86_400_000
ANSWER = """(live, right) => {
    const key = JSON.parse(live.querySelector(".question-data").textContent);
    const inputs = live.parentElement.querySelectorAll("input");
    if ("right" in key) inputs[right ? key.right : +!key.right].click();
    else inputs[0].value = right ? key.answer.join("/") : "987654";
    live.querySelector("form").requestSubmit();
}"""
NUMBER = ".question:not(:has(.question-options)):has(.question-live)"
CHOICE = ".question:has(.question-options)"


@pytest.fixture(scope="module")
def lessons(site):
    return json.loads((site / "course.json").read_bytes())["lessons"]


@pytest.fixture
def visit(open_page, short):
    """`visit(url)`: the short lesson, or another page, with nothing stored and no Python."""

    def open_(url=short.url, **options):
        page = open_page(url, **options)
        page.context.route("**/lab.worker.js", lambda r: r.fulfill(content_type="text/javascript"))
        return page

    return open_


def answer(question, right=True):
    question.locator(".question-live").evaluate(ANSWER, right)


def reply(question):
    return question.get_by_role("status")


def stored(page):
    entries = page.evaluate("({...localStorage})")
    return {key: text for key, text in entries.items() if key.startswith("regression-worked")}


def store(page, entries):
    page.evaluate("entries => { Object.assign(localStorage, entries) }", entries)
    page.reload()


def code(text, **fields):
    return {"code": text, "starter": "...", "hints": 0, "undo": None} | fields


def press(within, name):
    within.get_by_role("button", name=name, exact=True).dispatch_event("click")


def save(page, name=""):
    press(page.locator("main"), "Save my work")
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    return json.loads(download.value.path().read_bytes())


def open_file(page, work):
    """What the page says of this file."""
    content = work if isinstance(work, bytes) else json.dumps(work).encode()
    with page.expect_file_chooser() as chooser:
        page.locator("main").get_by_role("button", name="Open", exact=True).press("Enter")
    # From disk, as Playwright takes many seconds to hand over a large buffer.
    with TemporaryDirectory() as folder:
        (file := Path(folder, "work.json")).write_bytes(content)
        chooser.value.set_files(file)
        said = page.locator(".my-work-news:not(:empty)").inner_text()
    page.keyboard.press("Escape")
    return said


def republish(page, file, address, edit):
    """Reload the page as the build would finish it after this edit."""
    document = fromstring(file.read_text(encoding="utf-8"))
    for question in document.cssselect('.question[id^="question-"]'):
        del question.attrib["id"]
    edit(document)
    name_work(document, address)
    html = tostring(document, encoding="unicode", doctype="<!DOCTYPE html>")
    page.route(page.url, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.reload()


def first_number(document):
    return next(q for q in document.find_class("question") if q.find_class("question-request"))


def test_answers_and_replies_come_back_and_two_tabs_keep_each_others(visit):
    page = visit()
    other = page.context.new_page()
    other.goto(page.url)
    answer(page.locator(NUMBER).first)
    answer(other.locator(CHOICE).first, right=False)
    other.locator(NUMBER).nth(1).get_by_role("textbox").fill("not checked")
    expect(reply(other.locator(NUMBER).first)).to_contain_text("Right.")
    expect(page.locator(NUMBER).nth(1).get_by_role("textbox")).to_have_value("not checked")
    page.reload()
    expect(reply(page.locator(NUMBER).first)).to_contain_text("Right.")
    expect(reply(page.locator(CHOICE).first)).to_contain_text("Not quite.")
    expect(page.locator(CHOICE).first.locator(":checked")).to_have_count(1)
    expect(page.locator(NUMBER).nth(1).get_by_role("textbox")).to_have_value("not checked")
    expect(reply(page.locator(NUMBER).nth(1))).to_be_empty()


def test_a_mark_outlasts_a_move_and_only_the_answer_outlasts_a_change(visit, short):
    def move(document):
        moved = first_number(document)
        moved.set("title", "moved")
        moved.getparent().append(moved)

    def reword(document):
        first_number(document).find("p").text = "Something else?"

    def change_data(document):
        [key] = first_number(document).find_class("question-data")
        key.text = json.dumps(json.loads(key.text) | {"answer": ["987654", "1"]})

    page = visit()
    question = page.locator(NUMBER).first
    answer(question)
    typed = question.get_by_role("textbox").input_value()
    for edit in (reword, change_data):
        republish(page, short.file, short.address, edit)
        expect(question.get_by_role("textbox")).to_have_value(typed)
        expect(question).to_contain_text("has changed since you answered")
        expect(page.locator("[data-tone]")).to_have_count(0)
    republish(page, short.file, short.address, move)
    expect(reply(page.locator("[title=moved]"))).to_contain_text("Right.")
    expect(page.locator("[data-tone]")).to_have_count(1)


def test_a_question_with_no_key_saves_its_answer_and_gives_no_mark(visit, short):
    def hold_back(document):
        for secret in document.cssselect(".question-data, details.answer"):
            secret.drop_tree()

    page = visit()
    republish(page, short.file, short.address, hold_back)
    number, choice = page.locator(NUMBER).first, page.locator(CHOICE).first
    number.get_by_role("textbox").fill("12")
    choice.get_by_role("radio").nth(1).dispatch_event("click")
    for question in (number, choice):
        press(question, "Save")
    page.reload()
    for question in (number, choice):
        expect(reply(question)).to_have_text(re.compile("^Saved. It will be marked when"))
    assert sorted(each["text"] for each in save(page)["answers"].values()) == ["12", "B"]


@pytest.mark.parametrize(("width", "dark"), [(360, True), (1280, False)])
def test_the_home_page_shows_progress_and_nothing_moves(visit, site_url, lessons, axe, width, dark):
    places = "all => all.map((card) => [card.offsetTop, card.offsetHeight])"
    home = visit(site_url + "index.html", width=width, dark=dark)
    home.evaluate("document.fonts.ready")
    cards = home.locator(".lesson-list li")
    first_visit = cards.evaluate_all(places)
    expect(home.locator(".progress-badge, .my-work-offer")).to_have_count(0)
    page = home.context.new_page()
    page.goto(site_url + lessons[0]["address"])
    answer(page.locator(NUMBER).first)
    answer(page.locator(CHOICE).first, right=False)
    count = len(lessons[0]["questions"]) + len(lessons[0]["exercises"])
    expect(home.locator(".progress-badge")).to_have_text([f"Go on here · 1 of {count} done"])
    for live in page.locator(".question-live:not(.question-written)").all():
        live.evaluate(ANSWER, True)
    for live in page.locator(".question-written").all():
        live.get_by_role("textbox").fill("In my own words.")
        live.get_by_role("button", name="Save and compare").click()
    for name, fingerprint in (each.values() for each in lessons[0]["exercises"]):
        passed = {fingerprint: {"codes": {name: "x"}, "advice": ""}}
        store(page, {PREFIX + name: json.dumps(code("x", version=1, passed=passed))})
    expect(home.locator(".progress-badge")).to_have_text(["Done", "Go on here"])
    go_on = home.get_by_role("link", name="Go on with lesson 2")
    expect(go_on).to_have_attribute("href", site_url + lessons[1]["address"])
    assert cards.evaluate_all(places) == first_visit
    assert axe(home, "main") == []
    press(home.locator("main"), "Save my work")
    assert axe(home, ".my-work") == []
    assert home.evaluate("document.documentElement.scrollWidth") <= width


def test_a_list_of_lessons_that_was_written_by_hand_shows_progress_too(
    visit, site, site_url, lessons
):
    def as_in_release_1(document):
        for name in ("lesson-list", "first-lesson"):
            document.find_class(name)[0].classes.remove(name)

    page = visit(site_url + lessons[0]["address"])
    answer(page.locator(NUMBER).first)
    page.goto(site_url + "index.html")
    republish(page, site / "index.html", "index.html", as_in_release_1)
    expect(page.locator(".progress-badge")).to_contain_text("Go on here · 1 of")
    expect(page.locator("a.start")).to_have_text("Go on with lesson 1")


def test_saved_work_opens_in_a_new_profile_at_another_path(visit, short):
    def mirror(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("/other/", "/my-course/")))

    page = visit()
    answer(page.locator(NUMBER).first)
    page.locator("#lab-sq_err").get_by_role("textbox").fill("# mine")
    store(page, {PREFIX + "practice/sum": json.dumps({"version": 1, "seed": 7, "missed": True})})
    work = save(page, "<b>Zoë</b>")
    new = visit()
    new.route("**/other/**", mirror)
    new.goto(short.url.replace("/my-course/", "/other/"))
    assert open_file(new, work) == (
        "Brought in 1 answer, 1 exercise and 1 practice question from <b>Zoë</b>'s file."
    )
    expect(reply(new.locator(NUMBER).first)).to_contain_text("Right.")
    expect(new.locator("#lab-sq_err .lab-live")).to_contain_text("# mine")
    assert open_file(new, work).startswith("Nothing in")
    again = save(new, "<b>Zoë</b>")
    for part in ("student", "practice"):
        assert again[part] == work[part]
    new.unroute_all(behavior="ignoreErrors")


def test_opening_keeps_the_newer_code_on_show_and_the_other_for_undo(visit):
    page, now = visit(), int(time.time() * 1000)
    # The times here and in the file, and whose code is on show afterwards.
    cases = {
        "older_file": (now - DAY, now - 2 * DAY, "ours"),
        "newer_file": (now - 2 * DAY, now - DAY, "theirs"),
        "fast_clock": (now - DAY, now + 400 * DAY, "ours"),
        "both_from_a_fast_clock": (now + DAY, now + DAY + 1, "theirs"),
        "untimed_here": (None, now - DAY, "theirs"),
        "untimed_there": (now - DAY, None, "ours"),
        "both_untimed": (None, None, "ours"),
    }
    work, ours = save(page), {}
    for name, (here, there, _) in cases.items():
        ours[name] = code("ours", undo="our draft") | ({"time": here} if here else {})
        work["exercises"][name] = code("theirs", hints=2) | ({"time": there} if there else {})
    ours["only_a_hint"], work["exercises"]["only_a_hint"] = code("ours"), code("...", time=now)
    store(page, {PREFIX + name: json.dumps(entry | {"version": 1}) for name, entry in ours.items()})
    assert "press Undo" in open_file(page, work)
    merged = save(page)["exercises"]
    assert (merged["only_a_hint"]["code"], merged["only_a_hint"]["undo"]) == ("ours", None)
    for name, (*_, shown) in cases.items():
        entry = merged[name]
        assert (entry["code"], entry["hints"]) == (shown, 2), name
        assert {entry["code"], entry["undo"], *entry["older"]} == {"ours", "theirs", "our draft"}


def test_an_older_file_leaves_a_newer_answer_and_shows_its_own_beside_it(visit):
    page = visit()
    question = page.locator(NUMBER).first
    question.get_by_role("textbox").fill("11")
    work = save(page)
    question.get_by_role("textbox").fill("22")
    assert "1 answer differed" in open_file(page, work)
    expect(question.get_by_role("textbox")).to_have_value("22")
    expect(question).to_contain_text("Your other answer: 11")


def test_a_file_that_cannot_be_opened_says_why_and_changes_nothing(visit):
    page = visit()
    answer(page.locator(NUMBER).first)
    store(page, {PREFIX + "kept": json.dumps(code("ours", version=1))})
    work = save(page)
    work["exercises"] = {"kept": code("theirs", time=1), "new": code("theirs")}
    whole, before = json.dumps(work).encode(), stored(page)
    refusals = [
        ("isn't a file of saved work", b""),
        ("isn't a file of saved work", b"null"),
        ("isn't a file of saved work", b"\x89PNG\xff"),
        ("isn't a file of saved work", {"cells": []}),
        ("damaged", whole[:-40]),
        ("damaged", whole.replace(b"theirs", b"the\xffrs")),
        ("damaged", work | {"answers": {"a": {"text": 3}}}),
        ("newer version", work | {"version": 2, "answers": []}),
        ("another course, “Chemistry”", work | {"course": {"title": "Chemistry", "address": ""}}),
        ("too large", b" " * 20_000_001),
        ("storage is full", work | {"exercises": work["exercises"] | {"z": code("x" * 6_000_000)}}),
    ]
    for words, file in refusals:
        assert re.search(f"(?s){words}.*Nothing has changed", open_file(page, file))
        assert stored(page) == before


def test_with_storage_blocked_the_page_works_and_its_work_can_be_saved(visit):
    page = visit()
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', "
        "{ configurable: true, get() { throw new DOMException('no') } })"
    )
    page.reload()
    question = page.locator(NUMBER).first
    answer(question)
    expect(question).to_contain_text(re.compile("Right.*isn't keeping your answers"))
    page.locator("#lab-sq_err").get_by_role("textbox").fill("# mine")
    work = save(page)
    assert (len(work["answers"]), work["exercises"]["sq_err"]["code"]) == (1, "# mine")
    assert "full or blocked" in open_file(page, work)


def test_persistent_storage_is_asked_for_once_after_the_first_mark(visit):
    page = visit()
    page.evaluate("() => { window.asked = 0; navigator.storage.persist = async () => ++asked }")
    asked = []
    for right in (False, True, True):
        answer(page.locator(NUMBER).first, right)
        asked.append(page.evaluate("asked"))
    assert asked == [0, 1, 1]


@pytest.mark.parametrize("release", RELEASED)
def test_work_that_an_earlier_release_stored_opens_whole_and_travels(visit, release):
    page = visit()
    store(page, RELEASED[release])
    entry = json.loads(RELEASED[release][PREFIX + "sq_err"])
    work = save(page)
    assert work["exercises"]["sq_err"] | {"version": 1} == entry
    lab = page.locator("#lab-sq_err")
    lab.scroll_into_view_if_needed()
    expect(lab.locator(".lab-hint")).to_have_count(entry["hints"])
    for text in (entry["code"], entry["undo"], *entry.get("older", [])):
        expect(lab.locator(".cm-line")).to_have_text(text.split("\n"))
        press(lab, "Undo")


@pytest.fixture
def platform(open_page, short):
    """`platform(revision, course)`: the one-file lesson, at the address that Moodle gives it."""
    page = open_page(short.url)

    def show(revision, course=None):
        document = read_page(short.file)
        if course:
            document.find(".//main").set("data-course", course)
        html = standalone(document, SitePage(short.file.parents[1], short.file), site_assets())
        address = urljoin(
            short.url, f"/pluginfile.php/71/mod_resource/content/{revision}/page.html"
        )
        page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.goto(address)
        return page

    return show


def test_a_one_file_lesson_keeps_its_answers_at_a_new_address_and_from_another_course(platform):
    answer(platform(1).locator(NUMBER).first)
    expect(reply(platform(2).locator(NUMBER).first)).to_contain_text("Right.")
    expect(platform(3, "Pottery").locator(NUMBER).first.get_by_role("textbox")).to_be_empty()


@pytest.mark.parametrize("revision", [1, 2])
def test_a_one_file_lesson_finds_what_was_stored_under_its_address(platform, revision):
    page, old = platform(revision), SAMPLES["one file"]["storage"]
    first = page.locator(NUMBER).first
    store(page, SAMPLES["site"]["storage"])
    expect(first.get_by_role("textbox")).to_be_empty()
    store(page, old)
    expect(reply(first)).to_contain_text("Right.")
    expect(page.locator(NUMBER).nth(1).get_by_role("textbox")).to_have_value("45")
    expect(page.get_by_label("Day")).to_be_checked()
    first.get_by_role("textbox").fill("")
    page.reload()
    expect(first.get_by_role("textbox")).to_be_empty()
    assert old.items() <= stored(page).items()


def test_in_another_sites_frame_a_page_warns_and_offers_its_own_tab(visit, short, serve, tmp_path):
    frame = f'<link rel="icon" href="data:,"><iframe src="{short.url}" width=340 height=800>'
    (tmp_path / "index.html").write_text(frame)
    page = visit()
    expect(page.locator(".my-work-framed")).to_have_count(0)
    page.set_content(frame)
    lesson = page.frame_locator("iframe")
    expect(lesson.locator(".my-work-offer")).to_have_count(1)
    expect(lesson.locator(".my-work-framed")).to_have_count(0)
    page.goto(serve(tmp_path))
    notice = lesson.locator(".my-work-framed")
    expect(notice).to_contain_text("may not keep your work")
    answer(lesson.locator(NUMBER).first)
    expect(notice.get_by_role("button", name="Save my work")).to_be_visible()
    with page.context.expect_page() as tab:
        notice.get_by_role("link", name="Open in its own tab").click()
    expect(tab.value).to_have_url(short.url)
    page.faults[:] = [fault for fault in page.faults if not fault.startswith("off-site")]


@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize("sample", ["site", "held"])
def test_what_the_last_release_saved_opens_whole(visit, sample, as_file):
    page, (storage, file) = visit(), SAMPLES[sample].values()
    if as_file:
        assert open_file(page, file).startswith("Brought in 3 answers")
    else:
        store(page, storage)
    first, second = page.locator(NUMBER).all()
    expect(reply(first)).to_have_text("Right.")
    expect(second.get_by_role("textbox")).to_have_value("45")
    expect(reply(second)).to_have_text("Right." if sample == "held" else "")
    expect(reply(page.locator(CHOICE))).to_contain_text("Not quite.")
    expect(page.locator(".lab-verdict-title")).to_have_text(["Correct"] * len(file["exercises"]))
    again = save(page)
    assert again["exercises"] == file["exercises"]
    assert all(again["answers"][name] == entry for name, entry in file["answers"].items())


@pytest.mark.parametrize("sample", ["site", "held"])
def test_a_later_unchecked_answer_leaves_one_that_is_right(visit, sample):
    page, work = visit(), SAMPLES[sample]["file"]
    question = page.locator(NUMBER).first
    answer(question)
    right = save(page)
    later = {"text": "99", "time": int(time.time() * 1000) + 60_000}
    unchecked = {name: each | later for name, each in work["answers"].items() if not each["place"]}
    for each in unchecked.values():
        del each["tone"]
    open_file(page, work | {"answers": unchecked})
    page.reload()
    expect(reply(question)).to_contain_text("Right.")

    page.evaluate("localStorage.clear()")
    page.reload()
    question.get_by_role("textbox").fill("99")
    open_file(page, right)
    expect(reply(question)).to_contain_text("Right.")


@pytest.mark.parametrize("checked_there", [False, True])
def test_opening_keeps_a_mark_that_stands_and_names_one_that_falls(visit, checked_there):
    page = visit()
    lab = page.locator("#lab-r_squared")

    def exercises(first, when, checked):
        mark = {"codes": {"sq_err": first, "r_squared": "same"}, "advice": ""}
        passed = {lab.get_attribute("data-fingerprint"): mark} if checked else {}
        return {"sq_err": code(first, time=when), "r_squared": code("same", passed=passed)}

    ours = exercises("ours", 1, checked=True)
    store(page, {PREFIX + name: json.dumps(each | {"version": 1}) for name, each in ours.items()})
    expect(lab).to_contain_text("Correct")
    said = open_file(page, save(page) | {"exercises": exercises("theirs", 2, checked_there)})
    named = "r_squared is no longer marked “Correct”, as the code of sq_err has changed"
    assert (named in said) != checked_there
    expect(lab.locator(".lab-verdict")).to_have_count(int(checked_there))
    link = page.locator(".my-work-news[data-tone=nudge] a[href$='page.html#lab-r_squared']")
    expect(link).to_have_count(int(not checked_there))
