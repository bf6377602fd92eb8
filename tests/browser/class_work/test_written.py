"""A question that is answered in words, as a student meets it in each form of the lesson."""

import io
import json

import pdfplumber
import pytest
from playwright.sync_api import expect

WRITTEN = ".question:has(.question-written)"
WORDS = "It is <b>the</b> mean.\n\nNo more."


def press(within, name):
    within.get_by_role("button", name=name, exact=True).press("Enter")


@pytest.mark.parametrize("address", ["lessons/day.html", "downloads/day.html"])
def test_the_model_answer_waits_until_the_student_has_written(
    sites, serve, open_page, axe, overflowing, address
):
    page = open_page(serve(sites.held) + address, width=360)
    question = page.locator(WRITTEN)
    box, model = question.get_by_label("Your answer"), question.locator("details")
    box.fill(" \n")
    press(question, "Save and compare")
    expect(question.get_by_role("status")).to_contain_text("Write your answer first")
    box.fill(WORDS)
    page.reload()
    expect(box).to_have_value(WORDS)
    expect(model).to_be_hidden()
    press(question, "Save and compare")
    # These are also the keys that open the site's search.
    box.press("Control+End")
    box.press_sequentially(" sf/")
    page.reload()
    expect(box).to_have_value(f"{WORDS} sf/")
    expect(model.get_by_text("A ride costs 4 on average.")).to_be_visible()
    expect(model.get_by_role("listitem")).to_have_count(2)
    assert axe(page, WRITTEN) == [] and overflowing(page) == []


def test_a_held_back_question_saves_and_hands_in_and_loses_no_draft(sites, serve, open_page):
    page = open_page(f"{serve(sites.held)}lessons/night.html")
    question = page.locator(WRITTEN)
    box = question.get_by_label("Your answer")
    box.fill(WORDS)
    press(question, "Save")
    expect(question.get_by_role("status")).to_contain_text("To hand it in")
    press(page.locator("main"), "Save my work")
    page.get_by_label("Student ID").fill(" 007 ")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    work = json.loads(download.value.path().read_bytes())
    assert (work["studentId"], [a["text"] for a in work["answers"].values()]) == ("007", [WORDS])

    page = open_page(f"{serve(sites.released)}lessons/night.html")
    question = page.locator(WRITTEN)
    box = question.get_by_label("Your answer")
    box.fill("A later thought.")
    press(page.locator("main"), "Save my work")
    page.locator(".my-work [type=file]").set_input_files(download.value.path())
    expect(page.get_by_label("Student ID")).to_have_value("007")
    press(page.locator(".my-work"), "Close")
    box.press("!")
    expect(question).to_contain_text("Your other answer: It is <b>the</b> mean.")
    press(question, "Save and compare")
    expect(question.get_by_text("Ocelots")).to_be_visible()
    expect(question).not_to_contain_text("Your other answer")


def test_paper_has_lines_to_write_on_and_the_model_answer_at_the_end(sites):
    with pdfplumber.open(io.BytesIO((sites.held / "downloads/day.pdf").read_bytes())) as pdf:
        [sheet] = [page for page in pdf.pages if page.search("in a few sentences")]
        below = sheet.search("in a few sentences")[0]["bottom"]
        assert len([line for line in sheet.lines if line["top"] > below]) >= 6
        tasks, answers = "\n".join(page.extract_text() for page in pdf.pages).split("\nAnswers\n")
    for words in ("A ride costs 4 on average.", "It promises no single fare."):
        assert words in answers and words not in tasks


def test_the_notebook_has_a_cell_to_write_in_and_no_model_answer(sites):
    book = json.loads((sites.held / "downloads/day.ipynb").read_bytes())
    cells = [cell["source"] for cell in book["cells"]]
    [asked] = [place for place, text in enumerate(cells) if "tell a passenger" in text]
    assert cells[asked + 1].startswith("**Your answer:**")
    assert "on average" not in "".join(cells)


def test_a_slide_asks_and_then_gives_the_model_answer_and_its_points(sites, serve, open_page):
    page = open_page(f"{serve(sites.held)}downloads/day.slides.html")
    slide = page.locator("section:has(.question-in-words)").last
    expect(slide.locator(".fragment .question-answer")).to_contain_text("A ride costs 4")
    expect(slide.locator(".fragment .question-points li")).to_have_count(2)
    expect(slide.locator("textarea, .notes .question-points")).to_have_count(0)
