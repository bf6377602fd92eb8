"""A lesson's deck, opened as a saved file."""

import re
import shutil

import pytest
from lxml.html import document_fromstring

from lib.course.downloads.course import Course
from lib.course.downloads.deck import deck
from lib.extension.finishing.addresses import SitePage
from lib.extension.tools.assets import site_assets

SHOWN = """() => {
  const slide = Reveal.getCurrentSlide().cloneNode(true);
  slide.querySelectorAll(".fragment:not(.visible), .notes, .katex-html, annotation")
    .forEach((unseen) => unseen.remove());
  return slide.textContent.replace(/\\s+/g, " ");
}"""


@pytest.fixture
def hard(talks, open_slides, tmp_path):
    return open_slides(shutil.copy(talks / "_site/downloads/hard.slides.html", tmp_path / "a.html"))


def go_to(page, selector):
    page.locator(selector).first.evaluate(
        """(element) => {
          const { h, v } = Reveal.getIndices(element.closest("section"));
          Reveal.slide(h, v ?? 0, -1);
        }"""
    )


def place(page):
    return page.evaluate("[Reveal.getIndices().h, Reveal.getIndices().v]")


def test_every_slide_of_the_course_fits_and_can_be_read(site, open_slides, unreadable):
    lessons = sorted((site / "lessons").glob("*.html"))
    assert lessons
    page = None
    for lesson in lessons:
        page = open_slides(site / "downloads" / f"{lesson.stem}.slides.html", page)
        assert unreadable(page) == [], lesson.name
        assert page.locator(".widget:not(.is-live)").count() == 0, lesson.name
        source = document_fromstring(lesson.read_bytes())
        for shown in ("widget", "question"):
            assert page.locator(f".{shown}").count() == len(source.find_class(shown)), lesson.name


def test_the_measure_finds_planted_faults(hard, unreadable):
    hard.add_style_tag(content=".why { font-size: 20px !important }")
    hard.locator(".lead").evaluate("(lead) => lead.style.marginTop = '700px'")
    hard.add_style_tag(content=".widget-stage svg { width: 300px !important }")
    faults = "\n".join(unreadable(hard))
    assert "overflows: What fits on a slide?" in faults
    assert "20 px: Add the values of Fare." in faults
    assert "11 px: lettering" in faults


def test_long_things_are_divided_and_nothing_is_lost_or_shrunk(hard, unreadable, axe):
    assert unreadable(hard) == []
    days = hard.locator("table:has(td:text-matches('^day'))")
    assert days.count() > 2
    assert days.locator("thead").count() == days.count()
    assert days.locator("td:first-child").all_text_contents() == [f"day {n}" for n in range(40)]
    columns = hard.locator("th:has-text('Measurement')").all_text_contents()
    assert {name[-1] for name in columns} == set("ABCDEFGHIJKL")
    assert "".join(hard.locator(".math.display .katex-html").all_text_contents()).count("(") == 90
    assert "".join(hard.locator(".cell-output-stdout").all_text_contents()).count("fifteenth") == 2
    last_step = hard.locator("li:has-text('Step 19')")
    number = "(li) => li.parentElement.start + [...li.parentElement.children].indexOf(li)"
    assert last_step.evaluate(number) == 20
    assert hard.locator(".step:not(:has(.why)), .slides section:not(:has(h2))").count() == 0
    for selector in (".widget", ".slide-code"):
        go_to(hard, selector)
        assert axe(hard) == []


def test_working_comes_a_line_at_a_time_and_a_table_a_column_at_a_time(hard):
    go_to(hard, ".working")
    seen = [hard.evaluate(SHOWN)]
    while hard.evaluate("Reveal.nextFragment()"):
        seen.append(hard.evaluate(SHOWN))
    order = ["Add the values", "=30", "Divide by", "=15", "14 16", "14 −1", "Total", "SSEL="]
    turns = [next(i for i, text in enumerate(seen) if words in text) for words in order]
    assert turns[0] == 0
    assert turns == sorted(set(turns))


def test_a_question_has_its_story_and_then_its_answer_and_working(hard):
    go_to(hard, ".question")
    asked = hard.evaluate(SHOWN)
    assert re.search("A driver notes.*Km Fare.*mean of the left node", asked)
    assert "Answer" not in asked
    hard.keyboard.press("ArrowRight")
    assert "Answer: 15" in hard.evaluate(SHOWN)
    hard.keyboard.press("ArrowRight")
    assert "Question 1, worked" in hard.evaluate(SHOWN)
    go_to(hard, ".question-options")
    assert "driver" not in hard.evaluate(SHOWN)


@pytest.mark.parametrize("words", ["Longer rides cost more.", "Which way does the line"])
def test_a_verdict_or_a_question_shares_a_slide_with_its_figure(hard, words):
    slide = hard.locator(f"section:not(.stack):has-text('{words}')")
    assert slide.locator("svg.plot").count() == 1


def test_a_question_shares_a_slide_with_its_own_figure_and_options(hard):
    slide = hard.locator("section:not(.stack):has-text('Which of these rides')")
    assert slide.locator("svg.plot").count() == slide.locator(".question-options").count() == 1


def test_a_verdict_comes_in_its_turn_beside_a_slider(hard):
    go_to(hard, ".widget.is-live .slide-block")
    assert "flattens" not in hard.evaluate(SHOWN)
    hard.keyboard.press("ArrowRight")
    assert re.search("Rides.*The last ride flattens", hard.evaluate(SHOWN))


def test_a_folded_box_lies_below_and_tabs_follow_each_other(hard):
    go_to(hard, ".slide-below")
    across, _ = place(hard)
    hard.keyboard.press("Alt+ArrowDown")
    assert place(hard) == [across, 1]
    assert "A long line" in hard.evaluate(SHOWN)
    hard.keyboard.press("Alt+ArrowRight")
    assert "First tab" in hard.evaluate(SHOWN)
    assert hard.locator(".on-slide:has-text('A constant guess'):not(.notes *)").count() == 1
    go_to(hard, ".widget")
    assert "Second tab" in hard.evaluate(SHOWN)


def test_a_figure_moves_without_turning_the_slide(hard):
    go_to(hard, ".widget")
    here, readings = place(hard), [hard.inner_text(".widget-readouts")]
    hard.hover(".widget-handle")
    hard.mouse.down()
    hard.mouse.move(300, 560, steps=3)
    hard.mouse.up()
    readings.append(hard.inner_text(".widget-readouts"))
    hard.keyboard.press("ArrowRight")
    readings.append(hard.inner_text(".widget-readouts"))
    hard.press("[data-action=best]", "Space")
    readings.append(hard.inner_text(".widget-readouts"))
    assert len(set(readings)) == 4
    assert place(hard) == here
    hard.press(".widget-handle input", "PageDown")
    assert place(hard) != here
    assert hard.locator(".widget-readouts").text_content().count("68") == 1


def test_the_speaker_sees_the_prose_of_the_slide_in_view(hard):
    go_to(hard, "td:text-is('day 0')")
    assert "Here are the days." in hard.evaluate(SHOWN)
    assert "only by the speaker" not in hard.evaluate(SHOWN)
    with hard.expect_popup() as opened:
        hard.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    notes.get_by_text("only by the speaker").wait_for()
    assert notes.locator("math").count() == 1
    go_to(hard, "td:text-is('day 39')")
    notes.get_by_text("This remarks on the days.").wait_for()


def test_a_page_without_answers_gives_a_deck_without_them(talks):
    home = SitePage(talks / "_site", talks / "_site/lessons/hard.html")
    page = document_fromstring(home.path.read_bytes())
    for answer in page.find_class("answer"):
        answer.drop_tree()
    slides = document_fromstring(deck(page, home, Course.of(talks), site_assets()))
    words = slides.find(".//main").text_content()
    assert "Is a tree a line?" in words
    assert "Shown to the class." in words
    assert not re.search("Answer|worked|It has steps", words)
    assert "Hakim El Hattab" in slides.get_element_by_id("licences").text_content()
