"""Finding a passage, following the lessons' order, and the look of a page, on one small course."""

import pytest
from playwright.sync_api import expect

FILLER = "Some words to fill the screen.\n\n" * 60
TREES = rf"""---
title: Trees
literal: true
description: "Ask *one* question about $x_i$ & more."
---

[The last lesson]{{.previous-lesson}} and [the next lesson]{{.next-lesson}}.

::: {{#wrapping}}
So the rule is [Year > 2010.5]{{.rule}}. Its mean ($a + b$), or rather $y = a + bx$, is known.
:::

::: {{.panel-tabset}}
### One

First.

### Two

Second.
:::

## Long

```{{=html}}
<svg role="img" aria-label="A branch"><text y="20">Year &gt; 2010.5</text></svg>
<script type="application/json" id="data">{{"year": 2010}}</script>
```

{FILLER}

The quagga is far down, with $S_{{xy}}$.

::: {{.callout-tip collapse="true"}}
The okapi is folded away.
:::

{FILLER}

### Deep

{FILLER}
"""
SCORES = f"---\ntitle: R² for all\n---\n\n## Scores\n\n{FILLER}Here is $R^2$.\n\n{FILLER}"
HOME = """---
title: "{{< meta course >}}"
---

[Start]{.first-lesson .start}

::: {.lesson-list}
:::
"""
IS_CLEAR = """(element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= document.querySelector("header").getBoundingClientRect().bottom
        && bottom <= innerHeight;
}"""
STRANDED_SIGNS = """(box) => {
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    const signs = [];
    while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.parentElement.closest(".rule, .math")) continue;
        for (const { index } of node.data.matchAll(/[.,)]/g)) {
            signs.push(new Range());
            signs.at(-1).setStart(node, index);
            signs.at(-1).setEnd(node, index + 1);
        }
    }
    return Array.from({ length: 400 }, (_, i) => 130 + i).filter((width) => {
        box.style.width = `${width}px`;
        const edge = box.getBoundingClientRect().left;
        return signs.some((sign) => sign.getBoundingClientRect().left < edge + 1);
    });
}"""
COLOURS = """() => [...document.querySelectorAll("body *")].flatMap((element) => {
    const { color, backgroundColor, borderLeftColor } = getComputedStyle(element);
    return [color, backgroundColor, borderLeftColor];
})"""


@pytest.fixture(scope="module")
def url(make_course, quarto, serve):
    course = make_course(
        {
            "index.qmd": HOME,
            "lessons/trees.qmd": TREES,
            "lessons/exam.qmd": "---\ntitle: Held back\ndraft: true\n---\n\nAnswers.\n",
            "lessons/a score.qmd": SCORES,
        }
    )
    settings = course / "_quarto.yml"
    settings.write_text(settings.read_text("utf-8").replace("Regression, Worked", "Fits"), "utf-8")
    done = quarto(course, "render")
    assert done.returncode == 0, done.stdout
    return serve(course / "_site")


def follow_first_hit(page, query):
    page.locator("#quarto-search button").click()
    page.get_by_role("searchbox").fill(query)
    with page.expect_navigation():
        page.locator(".search a[href*='#']").first.click()
    page.wait_for_function("CSS.highlights.has('search')")
    return page.evaluate("[...CSS.highlights.get('search')].map(String)")


def test_a_search_leaves_figures_and_data_as_they_are(url, open_page):
    page = open_page(url + "lessons/trees.html?q=2010#long")
    page.wait_for_function("CSS.highlights.get('search')?.size === 1")
    assert page.locator("main svg text").inner_html() == "Year &gt; 2010.5"
    assert page.locator("#data").inner_html() == '{"year": 2010}'


@pytest.mark.parametrize(
    "query, passage, marked",
    [
        ("quagga", "The quagga", "quagga"),
        ("okapi", "The okapi", "okapi"),
        ("Sxy", "The quagga", "Sxy"),
        ("R^2", "Here is", "R2"),
        ("r-squared", "Here is", "R2"),
    ],
)
def test_a_hit_lands_on_its_passage(url, open_page, query, passage, marked):
    page = open_page(url, width=360, reduced_motion="reduce")
    assert marked in follow_first_hit(page, query)
    found = page.locator("main p", has_text=passage)
    expect(found).to_be_in_viewport()
    assert found.evaluate(IS_CLEAR)


@pytest.mark.parametrize("width", [360, 1280])
def test_a_link_to_another_pages_heading_clears_the_top_bar(url, open_page, width):
    page = open_page(url + "lessons/trees.html#deep", width=width)
    page.evaluate("document.fonts.ready")
    assert page.locator("#deep h3").evaluate(IS_CLEAR)


def test_the_dark_theme_prints_as_the_light_one_does(url, open_page):
    printed = []
    for dark in (False, True):
        page = open_page(url + "lessons/trees.html", dark=dark)
        page.evaluate(f"addEventListener('beforeprint', () => {{ window.colours = {COLOURS} }})")
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        printed.append(page.evaluate("colours()"))
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        assert page.locator("body.quarto-dark").count() == dark
    assert printed[0] == printed[1]


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_the_theme_switch_answers_to_a_buttons_keys(url, open_page, key):
    page = open_page(url)
    page.get_by_role("button", name="Toggle dark mode").press(key)
    expect(page.locator("body.quarto-dark")).to_have_count(1)


def test_no_line_starts_with_the_sign_after_a_rule_or_a_formula(url, open_page):
    page = open_page(url + "lessons/trees.html")
    page.evaluate("document.fonts.ready")
    assert page.locator("#wrapping").evaluate(STRANDED_SIGNS) == []


@pytest.mark.parametrize("dark", [False, True])
def test_one_variable_sets_the_accent(url, open_page, dark):
    page = open_page(url + "lessons/trees.html", dark=dark, reduced_motion="reduce")
    link, new = page.locator("main a.next-lesson"), "rgb(0, 90, 200)"
    old = link.evaluate("(link) => getComputedStyle(link).color")
    page.add_style_tag(content=f"body.nav-fixed {{ --rw-accent: {new} }}")
    page.locator("#quarto-search button").click()
    page.get_by_role("searchbox").fill("quagga")
    expect(page.locator(".search li b").first).to_have_css("color", new)
    for each in (link, page.locator("#TOC a.active"), page.locator(".sidebar-link.active")):
        expect(each).to_have_css("color", new)
    assert old not in page.evaluate(COLOURS)


@pytest.mark.parametrize("dark", [False, True])
def test_the_open_tab_is_ink_on_paper(url, open_page, dark):
    page = open_page(url + "lessons/trees.html", dark=dark)
    for part in ("color", "background-color"):
        own = page.evaluate("(part) => getComputedStyle(document.body)[part]", part)
        expect(page.locator(".nav-tabs .active")).to_have_css(part, own)


def test_a_long_breadcrumb_ends_within_a_phones_screen(url, open_page):
    page = open_page(url + "lessons/trees.html", width=360)
    crumb = page.locator(".quarto-secondary-nav .breadcrumb-item").last
    crumb.locator("a").evaluate("(link) => link.append(' and more'.repeat(9))")
    assert crumb.evaluate("(crumb) => crumb.getBoundingClientRect().right") <= 360


def test_the_courses_name_is_written_once(url, open_page):
    page = open_page(url)
    for place in ("h1.title", ".navbar-title", "footer strong"):
        expect(page.locator(place)).to_contain_text("Fits")


def test_the_home_page_and_the_prose_follow_the_list_of_lessons(url, open_page, axe):
    page = open_page(url)
    expect(page.locator(".lesson-list li > a")).to_have_text(["Trees", "R² for all"])
    first = page.locator(".lesson-list li").first
    assert first.locator("em").inner_text() == "one" and first.locator(".katex").count() == 1
    assert axe(page) == []
    page.get_by_role("link", name="Start", exact=True).click()
    expect(page.locator("h1.title")).to_have_text("Trees")
    assert page.locator("main a.previous-lesson, main .description").count() == 0
    page.get_by_role("link", name="the next lesson").click()
    expect(page.locator("h1.title")).to_have_text("R² for all")
