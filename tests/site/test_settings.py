"""What `_quarto.yml` and the mended markup do, as a student sees it."""

import re

import pytest
import yaml
from playwright.sync_api import expect

BACKGROUND = "getComputedStyle(document.body).backgroundColor"


@pytest.fixture(scope="module")
def lesson(sample, serve):
    return serve(sample.site) + "lessons/first.html"


def test_the_title_block_and_footer_come_from_the_settings(sample, lesson, open_page):
    settings = yaml.safe_load((sample.course / "_quarto.yml").read_bytes())
    page = open_page(lesson)
    title_block = page.locator("#title-block-header")
    for text in (settings["subtitle"], settings["author"], "Last modified"):
        expect(title_block).to_contain_text(text)
    expect(title_block.locator(".date")).to_have_text(re.compile(r"\d{4}$"))
    expect(page.locator("main ~ footer")).to_be_visible()


def test_contents_stand_on_the_left_above_the_lessons(lesson, open_page):
    page = open_page(lesson)
    expect(page.locator("#TOC h2")).to_have_text("Contents")
    contents, main = page.locator("#TOC").bounding_box(), page.locator("main").bounding_box()
    lessons = page.locator("#quarto-sidebar").get_by_role("link", name="Second lesson")
    assert contents["x"] + contents["width"] <= main["x"]
    assert contents["y"] < lessons.bounding_box()["y"]
    expect(page.locator("main h2 .header-section-number")).to_have_text("1")


def test_code_is_folded(lesson, open_page):
    page = open_page(lesson)
    code = page.locator("div.sourceCode")
    expect(code).to_be_hidden()
    page.get_by_text("Code", exact=True).click()
    expect(code).to_be_visible()


def test_a_box_is_a_tab_stop_only_while_it_scrolls(lesson, open_page):
    page = open_page(lesson, width=360)
    expect(page.locator(".math.display[tabindex='0']")).to_have_count(1)
    page.set_viewport_size({"width": 1280, "height": 900})
    expect(page.locator(".math.display[tabindex='0']")).to_have_count(0)


def test_next_and_previous_follow_the_lesson_list(lesson, open_page):
    page = open_page(lesson)
    for way, name in [("next", "second"), ("previous", "first")]:
        page.locator(f".nav-page-{way} a").click()
        # On a busy machine a page takes longer to load than `expect` waits.
        page.wait_for_url(f"**/{name}.html")
        expect(page.locator("h1.title")).to_have_text(f"{name.title()} lesson")


def test_on_a_phone_one_tap_shows_the_lessons(lesson, open_page):
    page = open_page(lesson, width=360)
    page.get_by_role("button", name="Toggle sidebar navigation").click()
    page.locator("#quarto-sidebar").get_by_role("link", name="Second lesson").click()
    expect(page).to_have_title(re.compile("Second lesson"))


def test_on_a_phone_the_contents_lead_to_a_section_and_close(lesson, open_page):
    page = open_page(lesson, width=360, reduced_motion="reduce")
    page.get_by_role("button", name="Toggle sidebar navigation").click()
    expect(page.locator("#quarto-sidebar.show")).to_be_visible()
    page.locator("#TOC a").click()
    expect(page.locator("#TOC")).to_be_hidden()
    assert page.url.endswith("#squares-and-x2")


def test_search_finds_another_lesson(lesson, open_page):
    page = open_page(lesson)
    page.locator("#quarto-search button").click()
    page.get_by_role("searchbox").fill("Only prose")
    page.locator(".search a[href*='second.html']").first.click()
    page.wait_for_url("**/lessons/second.html*")
    expect(page.locator("h1.title")).to_have_text("Second lesson")


def test_a_folded_callout_opens_by_keyboard(lesson, open_page):
    page = open_page(lesson)
    page.get_by_role("button", name="A tip").press("Enter")
    expect(page.get_by_text("Folded advice.")).to_be_visible()


@pytest.mark.parametrize("width, dark", [(360, False), (1280, True)])
def test_quartos_own_markup_is_accessible(lesson, open_page, axe, width, dark):
    assert axe(open_page(lesson, width=width, dark=dark)) == []


def test_the_theme_follows_the_system_until_it_is_switched(lesson, open_page):
    light, dark = open_page(lesson), open_page(lesson, dark=True)
    assert light.evaluate(BACKGROUND) != dark.evaluate(BACKGROUND)
    dark.get_by_role("button", name="Toggle dark mode").click()
    dark.reload()
    assert light.evaluate(BACKGROUND) == dark.evaluate(BACKGROUND)


def test_blocked_storage_leaves_the_theme_whole(lesson, open_page):
    page = open_page(lesson)
    background = page.evaluate(BACKGROUND)
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked'); } })"
    )
    page.reload()
    assert page.evaluate(BACKGROUND) == background
    page.get_by_role("button", name="Toggle dark mode").click()
    expect(page.locator("body.quarto-dark")).to_have_count(1)
    page.faults[:] = [fault for fault in page.faults if "blocked" not in fault]


@pytest.mark.parametrize("width", [360, 1280])
def test_without_scripts_everything_can_be_read(lesson, open_page, width):
    page = open_page(lesson, width=width, java_script_enabled=False)
    expect(page.locator(".math.display .katex-html")).to_be_visible()
    expect(page.get_by_text("Folded advice.")).to_be_visible()
    page.locator(".nav-page-next a").click()
    expect(page.get_by_text("Only prose.")).to_be_visible()


def test_icons_are_drawn_without_the_icon_font(lesson, open_page):
    page = open_page(lesson)
    arrow = page.locator(".nav-page-next .bi")
    assert "svg" in arrow.evaluate("(icon) => getComputedStyle(icon, '::before').maskImage")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert not [url for url in fetched if "bootstrap-icons" in url]
