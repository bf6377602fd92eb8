import shutil

import pytest
from lxml.html import document_fromstring


@pytest.fixture
def alone(odd_site, tmp_path):
    """The file's address in a folder of its own, as after an e-mail."""
    return shutil.copy(odd_site / "downloads" / "odd.html", tmp_path / "odd.html").as_uri()


def brightness(page, selector, feature):
    colour = page.eval_on_selector(selector, f"e => getComputedStyle(e).{feature}")
    return int(colour.removeprefix("rgb(").split(",")[0])


def test_shows_math_and_figures_without_asking_for_any_file(open_page, alone, odd_headers):
    page = open_page("about:blank", offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(alone)
    page.evaluate("document.fonts.ready")
    loaded = page.evaluate(
        "[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)"
    )
    assert {"KaTeX_Main", "Source Serif 4"} <= {family.strip('"') for family in loaded}
    assert [url for url in requests if not url.startswith("data:")] == [alone]
    assert page.locator("#fig-tree svg").is_visible()
    assert page.locator("th").all_text_contents()[:2] == list(odd_headers)


@pytest.mark.parametrize("dark", [False, True])
def test_follows_the_readers_theme_and_has_a_switch(open_page, alone, axe, dark):
    page = open_page(alone, width=360, dark=dark)
    assert (brightness(page, "body", "backgroundColor") < 60) == dark
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert axe(page) == []
    page.get_by_role("button", name="Light theme" if dark else "Dark theme").click()
    assert (brightness(page, "body", "backgroundColor") < 60) != dark
    assert (brightness(page, "body", "color") < 60) == dark


def test_questions_and_widgets_work(open_page, alone):
    page = open_page(alone)
    page.locator(".question input").fill("0.306")
    page.get_by_role("button", name="Check").click()
    assert "Right" in page.locator(".question-feedback").inner_text()
    before = page.locator(".widget-readouts").inner_text()
    page.locator(".widget input[type=range]").press("ArrowUp")
    page.wait_for_function(
        "before => document.querySelector('.widget-readouts').innerText != before", arg=before
    )


def test_a_lab_is_readable_and_has_no_dead_buttons(open_page, alone):
    lab = open_page(alone).locator(".lab")
    assert "return ..." in lab.inner_text()
    assert "course website" in lab.inner_text()
    assert lab.locator("button").count() == 0
    lab.get_by_text("Solution", exact=True).click()
    assert "return np.sum" in lab.inner_text()


def test_every_link_leads_somewhere(open_page, alone):
    page = open_page(alone)
    links = page.eval_on_selector_all("a[href]", "all => all.map(a => a.getAttribute('href'))")
    assert "#sec-tasks" in links
    assert [link for link in links if not link.startswith(("#", "data:"))] == [
        "https://example.org/manual"
    ]
    missing = "links => links.filter(l => l[0] == '#' && !document.getElementById(l.slice(1)))"
    assert page.evaluate(missing, links) == []
    assert page.locator("#quarto-search, .navbar, .page-navigation, .downloads").count() == 0


def test_tabs_and_callouts_open_and_a_mistake_is_marked(open_page, odd_site, tmp_path):
    page = open_page(
        shutil.copy(odd_site / "downloads" / "other.html", tmp_path / "a.html").as_uri()
    )
    for control, words in ("Second tab", "Second pane."), ("A hint", "Folded words."):
        assert not page.get_by_text(words).is_visible()
        page.get_by_text(control).click()
        page.get_by_text(words).wait_for()
    assert not page.get_by_text("First pane.").is_visible()
    mark = page.eval_on_selector(".mistake", "e => getComputedStyle(e, '::before').content")
    assert "Wrong" in mark


def test_carries_the_licences_of_what_it_embeds(odd_site):
    page = document_fromstring((odd_site / "downloads" / "odd.html").read_bytes())
    [licences] = page.find_class("standalone-licences")
    carried = {name.text: name.getnext().text for name in licences.iter("h2")}
    assert {"katex", "fontsource-variable-source-sans-3", "bootswatch", "quarto"} <= set(carried)
    for name, text in carried.items():
        original = (odd_site / "assets" / "licenses" / f"{name}.txt").read_text(encoding="utf-8")
        assert text.split() == original.split()
