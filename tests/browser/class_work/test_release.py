"""Answers that were given while the solutions were held back, once they are released."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def released(sites, serve, open_page, tmp_path):
    """`released(address)`: that page, as the first that a student opens after the release."""
    live = tmp_path / "site"
    live.symlink_to(sites.held)
    url = serve(live)
    page = open_page(f"{url}lessons/night.html")
    questions = page.locator(".question")
    # Save is pressed for none of the first three.
    questions.nth(0).get_by_label("Your answer").fill("2757.25")
    questions.nth(1).get_by_label("Bus").check()
    page.locator(".practice").get_by_label("Your answer").first.fill("987654")
    questions.last.get_by_label("Your answer").fill("Longer rides.")
    questions.last.get_by_role("button", name="Save").press("Enter")
    live.unlink()
    live.symlink_to(sites.released)
    # The files of an earlier build are older, so the server would call them unchanged.
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    def visit(address):
        page.goto(url + address)
        return page

    return visit


def test_the_list_of_lessons_counts_them_without_a_visit_to_the_lesson(released):
    expect(released("index.html").locator(".progress-badge")).to_contain_text("2 of")


def test_the_lesson_marks_what_was_typed_without_save(released):
    page = released("lessons/night.html")
    expect(page.locator(".question").first.get_by_role("status")).to_have_text("Right.")
    expect(page.locator(".practice [data-tone]")).to_have_attribute("data-tone", "wrong")
    expect(page.get_by_text("Ocelots")).to_be_visible()


def test_the_review_brings_back_the_misses_even_of_an_unticked_lesson(released):
    page = released("review.html")
    lesson = page.locator(".review [role=group] label")
    expect(lesson).to_have_text("Night 1 missed")
    expect(page.locator(".review-missed li")).to_contain_text("Which is quicker?")
    lesson.get_by_role("checkbox").uncheck()
    page.get_by_role("button", name="Start").press("Enter")
    expect(page.locator(".review-origin")).to_contain_text("You missed this", timeout=120_000)
