"""A tab that has served one test is, to the next, as good as a new one."""

import pytest

from benchmarks.page import weigh, weigh_open_page
from tests.fixtures.tabs import Tab

STATE = """() => ({
  title: document.title,
  stored: localStorage.length + sessionStorage.length,
  scripted: "planted" in window,
  printing: matchMedia("print").matches,
  hovered: document.querySelectorAll("main:hover").length,
})"""
SAVE = "localStorage.a = sessionStorage.a = 1; onpagehide = () => { localStorage.b = 1 }; 0"


@pytest.fixture
def tab(browser):
    yield (tab := Tab(browser))
    tab.page.context.close()


def test_wiping_leaves_nothing_of_the_last_test(tab, serve, tmp_path):
    html = '<title>Own</title><main style="margin: 99px; height: 300px">Text</main>'
    (tmp_path / "index.html").write_text(html, encoding="utf-8")
    page = tab.open(url := serve(tmp_path))
    clean = page.evaluate(STATE)
    for routed in (page, page.context):
        routed.route(url, lambda route: route.fulfill(body=html.replace("Own", "Planted")))
    page.add_init_script("window.planted = true")
    page.reload()
    page.emulate_media(media="print")
    page.hover("main")
    page.evaluate(SAVE)
    page.context.new_page()
    assert not page.evaluate(STATE).items() & clean.items()
    assert tab.wipe()
    assert tab.open(url).evaluate(STATE) == clean
    assert page.context.pages == [page]


def test_a_lesson_weighs_as_much_from_the_cache(tab, browser, site, site_url):
    name = "lessons/sum-of-squares.html"
    first_visit = weigh(browser, site, site_url, name, (360, "dark"))
    for _ in range(2):
        page = tab.open(site_url + name, width=360, dark=True)
        assert weigh_open_page(page, page.asked, site, site_url) == first_visit
        tab.wipe()
