"""Every term and synonym in Notation leads first to the passage that defines it."""

import re
from collections import defaultdict
from urllib.parse import unquote, urljoin

import lxml.html
import pytest

FIRST_HITS = """async (queries) => {
    const box = document.querySelector("dialog.search");
    const [input, list] = [box.querySelector("input"), box.querySelector("ol")];
    const firsts = {};
    for (const query of queries) {
        input.value = query;
        input.dispatchEvent(new Event("input"));
        while (list.dataset.query !== query) await new Promise((done) => setTimeout(done));
        firsts[query] = list.querySelector("a")?.href.replace(/\\?[^#]*/, "") ?? "";
    }
    return firsts;
}"""
MARK_IN_VIEW = """() => [...CSS.highlights.get("search") ?? []].some((range) => {
    const { top, bottom } = range.getBoundingClientRect();
    const section = document.querySelector(":target") ?? document.querySelector("main");
    return top > 0 && bottom < innerHeight && range.intersectsNode(section);
})"""


@pytest.fixture(scope="module")
def homes(site):
    """Each name in Notation, with the addresses that define it. A few names have two meanings."""
    found = defaultdict(set)
    for term in lxml.html.parse(site / "notation.html").iter("dt"):
        definition = term.getnext()
        synonyms = [each.text_content() for each in definition.iter("em")]
        for name in [*term.text_content().split(", "), *synonyms]:
            address = unquote(definition.xpath(".//a/@href")[-1])
            found[" ".join(name.lower().split())].add(urljoin("notation.html", address))
    assert len(found) > 100
    return found


def first_hits(page, site_url, queries):
    page.keyboard.press("/")
    hits = page.evaluate(FIRST_HITS, [*queries])
    return {query: unquote(address.removeprefix(site_url)) for query, address in hits.items()}


def spellings(name):
    plural = [f"{name}s"] if re.search(r"[a-z]{3}[^sxyh\W]$", name) else []
    return {name, name.replace("-", " "), name.replace(" ", "-"), name.replace("’", "'"), *plural}


def test_every_name_finds_its_definition_first_however_it_is_spelt(homes, site_url, open_page):
    wanted = defaultdict(set)
    for name, addresses in homes.items():
        for spelling in spellings(name):
            wanted[spelling] |= addresses
    hits = first_hits(open_page(site_url), site_url, wanted)
    assert {query: hit for query, hit in hits.items() if hit not in wanted[query]} == {}


def test_every_hit_lands_on_a_highlighted_passage(homes, site, site_url, open_page):
    """A term's synonyms send the page the same words, so its first name stands for them."""
    lessons, unseen = defaultdict(list), []
    for term in lxml.html.parse(site / "notation.html").iter("dt"):
        address, *others = homes[name := term.text_content().split(", ")[0].strip().lower()]
        if not others:
            lessons[address.partition("#")[0]].append(name)
    page = open_page(site_url, width=360, reduced_motion="reduce")
    for lesson, names in lessons.items():
        page.goto(site_url + lesson)
        page.evaluate("document.fonts.ready")
        for name in names:
            first_hits(page, site_url, [name])
            page.evaluate("document.querySelector('.search li a').click()")
            page.evaluate("new Promise(requestAnimationFrame)")
            if not page.evaluate(MARK_IN_VIEW):
                unseen.append(name)
    assert unseen == []


@pytest.mark.parametrize(
    "query, lesson",
    [
        ("p-value", "testing-a-slope"),
        ("t-test", "testing-a-slope"),
        ("adjusted r-squared", "two-features"),
        ("multicollinearity", "two-features"),
        ("out of bag", "forests-and-boosting"),
        ("line of best fit", "best-fit-line"),
        ("least squares", "best-fit-line"),
        ("dummy variables", "categories-and-curves"),
        ("Simpson's paradox", ""),
        ("over-fitting", "when-r-squared-misleads"),
    ],
)
def test_a_students_words_land_from_the_home_page(query, lesson, site_url, open_page):
    page = open_page(site_url, width=360, reduced_motion="reduce")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/lessons/{lesson}*")
    page.wait_for_function(MARK_IN_VIEW)


def test_a_word_that_no_page_has_finds_nothing(site_url, open_page):
    page = open_page(site_url)
    assert first_hits(page, site_url, ["zzqx"]) == {"zzqx": ""}
    assert page.locator(".search [role=status]").inner_text() == "Nothing matches."
