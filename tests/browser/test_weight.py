"""What a student downloads before Python, and that themes, search and previews all work."""

import random
import shutil

import pytest
import yaml
from playwright.sync_api import expect

from benchmarks.page import lessons_of, transfers, weigh

PLAIN = """---
title: Plain
literal: true
---

## Start {#sec-start}

A *quagga*, with $x_i$, as in @sec-start.[^note] [New]{.badge .text-bg-success .rounded-pill}

[^note]: An okapi.

::: {.callout-tip collapse="true"}
Folded.
:::

::: {.panel-tabset}
### One

```python
print(1)
```

### Two

Second.
:::
"""
PAGE = "lessons/plain.html"
PAPER = {False: "rgb(255, 255, 255)", True: "rgb(18, 19, 21)"}
INK = {False: "rgb(38, 34, 31)", True: "rgb(230, 227, 223)"}
# Bootstrap's background and the class that styles.css follows, in every frame that shows the page.
WATCH_FRAMES = """window.frames_ = new Set();
(function watch() {
    const { body } = document;
    if (document.querySelector("main")) frames_.add([
        getComputedStyle(body).getPropertyValue("--bs-body-bg"), body.matches(".quarto-dark"),
    ].join());
    requestAnimationFrame(watch);
})()"""


@pytest.fixture(scope="module")
def small(make_course, quarto):
    course = make_course(
        {"lessons/plain.qmd": PLAIN, "lessons/second.qmd": "---\ntitle: Second\n---\n\nShort."}
    )
    # The theme named first is the default.
    settings = yaml.safe_load((course / "_quarto.yml").read_bytes())
    themes = settings["format"]["html"]["theme"]
    themes["dark"] = themes.pop("dark")
    (course / "_quarto.yml").write_text(yaml.safe_dump(settings, sort_keys=False), "utf-8")
    done = quarto(course, "render")
    assert done.returncode == 0, done.stdout
    return course / "_site"


@pytest.fixture(scope="module")
def url(small, serve):
    return serve(small)


def test_the_theme_can_be_switched(url, open_page):
    page = open_page(url + PAGE)
    for dark in (True, False):
        page.get_by_role("button", name="Toggle dark mode").click()
        expect(page.locator("body")).to_have_css("background-color", PAPER[dark])


@pytest.mark.parametrize(
    "system, stored, dark", [(True, "", True), (False, "alternate", True), (True, "default", False)]
)
def test_the_first_frame_has_the_right_theme(url, open_page, system, stored, dark):
    page = open_page(url, dark=system)
    page.evaluate("(kept) => kept && localStorage.setItem('quarto-color-scheme', kept)", stored)
    page.add_init_script(WATCH_FRAMES)
    page.goto(url + PAGE)
    page.wait_for_function("frames_.size")
    assert page.evaluate("[...frames_]") == ["#121315,true" if dark else "#ffffff,false"]


def test_the_theme_follows_the_system(url, open_page):
    page = open_page(url + PAGE)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body.quarto-dark")).to_have_css("background-color", PAPER[True])


def test_without_scripts_the_page_is_light(url, open_page):
    page = open_page(url + PAGE, dark=True, java_script_enabled=False)
    expect(page.locator("body")).to_have_css("background-color", PAPER[False])
    expect(page.locator("#sec-start > p")).to_have_css("color", INK[False])


def test_search_opens_by_its_key(url, open_page, axe):
    page = open_page(url + PAGE)
    assert axe(page, "#quarto-search") == []
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("quagga")
    expect(page.locator(".search li").first).to_contain_text("Plain")
    assert axe(page, "dialog.search") == []
    page.keyboard.press("ArrowDown")
    expect(page.locator(".search li a").first).to_be_focused()


def test_a_link_can_open_the_search(url, open_page):
    page = open_page(url + PAGE + "?q=quagga&show-results=1")
    expect(page.get_by_role("searchbox")).to_have_value("quagga")


def test_a_hover_shows_a_preview(url, open_page):
    page = open_page(url + PAGE)
    page.locator(".footnote-ref").hover()
    expect(page.locator(".tippy-box")).to_contain_text("An okapi.")
    page.locator(".quarto-xref").focus()
    expect(page.locator(".tippy-box", has_text="quagga")).to_be_visible()


def over_budget(browser, site, root):
    """The dark theme lies over the light one, and a wide screen shows the most."""
    names = lessons_of(site)
    weights = [weigh(browser, site, root, name, (1280, "dark")) for name in names]
    assert all(any(file.endswith(".woff2") for file in weight.opened) for weight in weights)
    sizes = zip(names, transfers(weights), strict=True)
    return {name: size for name, (size, budget) in sizes if size > budget}


def test_every_lesson_is_within_its_budget(browser, site, site_url):
    assert over_budget(browser, site, site_url) == {}


def test_a_heavy_picture_breaks_the_budget(browser, small, serve, tmp_path):
    site = shutil.copytree(small, tmp_path / "site", ignore=shutil.ignore_patterns("pyodide"))
    root = serve(site)
    assert over_budget(browser, site, root) == {}
    for page in site.glob("lessons/*.html"):
        page.with_suffix(".png").write_bytes(random.Random(0).randbytes(150_000))
        planted = f'<details><p style="background: url({page.stem}.png)">Heavy</p></details></main>'
        page.write_text(page.read_text("utf-8").replace("</main>", planted), encoding="utf-8")
    assert list(over_budget(browser, site, root)) == lessons_of(site)
