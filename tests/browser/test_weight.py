"""A page fetches only what it needs, and looks as it would with everything."""

import random
import re
import shutil

import pytest
import yaml
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from benchmarks.page import MOST_KILOBYTES, weigh
from lib.publishing.weight.rules import read_sheet
from lib.tools.assets import site_assets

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
SCRIPTED = """---
title: Scripted
---

[Late]{#late}

```{=html}
<script>late.className = ["d", "none"].join("-");</script>
```
"""
PAGE = "lessons/plain.html"
FETCHED = "performance.getEntriesByType('resource').map((entry) => entry.name).join()"
STILL = "*, ::before, ::after { transition: none !important; animation: none !important }"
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
# The elements whose style changes when other sheets take the themes' place, all in one instant.
CHANGED_BY = """(sheets) => {
    const elements = [...document.querySelectorAll("body, body *")];
    const styles = (element) => ["", "::before", "::after"].map((part) => {
        const style = getComputedStyle(element, part);
        if (part && style.content === "none") return "";
        const own = [...style].filter((name) => !name.startsWith("--"));
        return own.map((name) => style.getPropertyValue(name));
    }).join();
    const before = elements.map(styles);
    for (const link of document.querySelectorAll("link[rel=stylesheet][data-mode]")) {
        const textContent = sheets[link.dataset.mode];
        link.replaceWith(Object.assign(document.createElement("style"), { textContent }));
    }
    return elements.filter((each, i) => styles(each) !== before[i]).map((each) => each.className);
}"""


@pytest.fixture(scope="module")
def small(make_course, quarto):
    course = make_course({"lessons/plain.qmd": PLAIN, "lessons/scripted.qmd": SCRIPTED})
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


def toggle(page):
    page.get_by_role("button", name="Toggle dark mode").click()


def test_nothing_is_fetched_before_it_is_wanted(url, open_page):
    page = open_page(url + PAGE, new_profile=True)
    page.evaluate("document.fonts.ready")
    assert ".common.woff2" in page.evaluate(FETCHED)
    assert not re.findall(r"dark|search|tippy\.umd|popper|\.rare\.", page.evaluate(FETCHED))


def test_the_page_stays_light_until_the_dark_theme_is_there(url, open_page):
    page, held = open_page(url + PAGE, new_profile=True), []
    page.route("**/themes/dark-*", lambda route: held.append(route))
    page.evaluate(WATCH_FRAMES)
    with page.expect_request("**/themes/dark-*"):
        toggle(page)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    expect(page.locator("body.quarto-light")).to_have_css("background-color", PAPER[False])
    held[0].continue_()
    page.unroute("**/themes/dark-*")
    page.wait_for_function("frames_.size > 1")
    for dark in (False, True):
        toggle(page)
        expect(page.locator("body")).to_have_css("background-color", PAPER[dark])
    assert page.evaluate("[...frames_]") == ["#ffffff,false", "#121315,true"]


@pytest.mark.parametrize(
    "system, stored, dark", [(True, "", True), (False, "alternate", True), (True, "default", False)]
)
def test_the_first_frame_has_the_right_theme(url, open_page, system, stored, dark):
    page = open_page(url, dark=system, new_profile=True)
    page.evaluate("(kept) => kept && localStorage.setItem('quarto-color-scheme', kept)", stored)
    page.add_init_script(WATCH_FRAMES)
    page.goto(url + PAGE)
    page.wait_for_function("frames_.size")
    assert page.evaluate("[...frames_]") == ["#121315,true" if dark else "#ffffff,false"]
    assert ("dark" in page.evaluate(FETCHED)) == dark


def test_the_theme_follows_the_system(url, open_page):
    page = open_page(url + PAGE)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body.quarto-dark")).to_have_css("background-color", PAPER[True])


def test_without_scripts_the_page_is_light(url, open_page):
    page = open_page(url + PAGE, dark=True, java_script_enabled=False)
    expect(page.locator("body")).to_have_css("background-color", PAPER[False])
    expect(page.locator("#sec-start > p")).to_have_css("color", INK[False])


@pytest.mark.parametrize("width, dark", [(360, True), (1280, False)])
def test_the_whole_theme_would_change_nothing(small, url, open_page, width, dark):
    page = open_page(url + PAGE, width=width, dark=dark)
    assert "assets/themes/" in page.evaluate(FETCHED)
    page.add_style_tag(content=STILL)
    page.locator(".callout-header").click()
    page.locator("#quarto-search button").click()
    page.locator(".aa-Input").fill("quagga")
    page.locator(".aa-Item[aria-selected=true]").wait_for()
    whole = {
        "dark" if "dark" in file.name else "light": file.read_text(encoding="utf-8-sig")
        for file in small.glob("site_libs/bootstrap/*.min.css")
    }
    assert page.evaluate(CHANGED_BY, whole) == []


def test_a_theme_that_lacked_a_rule_would_be_noticed(small, url, open_page):
    css = next(small.glob("assets/themes/light-*")).read_text(encoding="utf-8")
    changed = open_page(url + PAGE).evaluate(CHANGED_BY, {"light": css.replace("-pill{", "-x{")})
    assert "badge text-bg-success rounded-pill" in changed


def test_an_authors_script_may_use_any_class(url, open_page):
    expect(open_page(url + "lessons/scripted.html").locator("#late")).to_have_css("display", "none")


def test_a_rule_goes_only_if_it_needs_a_missing_class():
    sheet = read_sheet("/*!c*/.a,.b{x:1}p:not(.b){x:2}@media print{.a .b{x:3}}@media all{.a{x:4}}")
    assert sheet.only_for({"a"}) == "/*!c*/.a{x:1}p:not(.b){x:2}@media all{.a{x:4}}"


def test_search_opens_by_its_key_and_after_a_failure(url, open_page, axe):
    page = open_page(url + PAGE)
    page.route("**/fuse.min.js", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.keyboard.press("/")
    expect(page.locator("#quarto-search")).not_to_have_css("cursor", "progress")
    page.faults.clear()
    assert axe(page, "#quarto-search") == []
    page.keyboard.press("/")
    expect(page.locator(".aa-Input")).to_be_focused()
    page.keyboard.type("quagga")
    expect(page.locator(".aa-Item").first).to_contain_text("Plain")


def test_a_link_can_open_the_search(url, open_page):
    page = open_page(url + PAGE + "?q=quagga&show-results=1")
    expect(page.locator(".aa-Input")).to_have_value("quagga")


def test_the_first_hover_shows_a_preview(url, open_page):
    page = open_page(url + PAGE)
    page.locator(".footnote-ref").hover()
    expect(page.locator(".tippy-box")).to_contain_text("An okapi.")
    page.locator(".quarto-xref").focus()
    expect(page.locator(".tippy-box", has_text="quagga")).to_be_visible()


def test_a_rare_character_fetches_its_glyph(url, open_page):
    page = open_page(url + PAGE, new_profile=True)
    with page.expect_response("**/source-serif-4-latin-wght-normal.rare.woff2"):
        page.locator("#sec-start > p").evaluate("(text) => text.append('Ångström')")


def test_the_parts_of_a_font_hold_all_its_characters():
    parts = list((site_assets() / "fonts").glob("*.common.woff2"))
    assert parts
    for part in parts:
        whole, common, rare = (
            set(TTFont(str(part).replace(".common", name)).getBestCmap() or ())
            for name in ("", ".common", ".rare")
        )
        assert common | rare == whole


def test_a_heavy_picture_breaks_the_budget(browser, small, serve, tmp_path):
    site = shutil.copytree(small, tmp_path / "site", ignore=shutil.ignore_patterns("pyodide"))
    root, view = serve(site), (360, "dark")
    assert weigh(browser, site, root, PAGE, view).total < MOST_KILOBYTES
    (site / "noise.png").write_bytes(random.Random(0).randbytes(200_000))
    html = (site / PAGE).read_text(encoding="utf-8")
    planted = '<details><p style="background: url(../noise.png)">Heavy</p></details></main>'
    (site / PAGE).write_text(html.replace("</main>", planted), encoding="utf-8")
    assert weigh(browser, site, root, PAGE, view).total > MOST_KILOBYTES
