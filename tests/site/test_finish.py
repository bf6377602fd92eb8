import json

import pytest
from lxml.html import document_fromstring, tostring

from lib.extension.finishing.finish import finish_pages


def read(page):
    return document_fromstring(page.read_text(encoding="utf-8"))


def bundles(document):
    sources = [script.attrib["src"] for script in document.cssselect("script[defer]")]
    return [source for source in sources if "assets/" in source]


@pytest.fixture
def finish(tmp_path):
    def run(body, around="<main>{}</main>"):
        page = tmp_path / "lessons" / "a.html"
        page.parent.mkdir()
        page.write_text(
            f"<!DOCTYPE html><title>A</title><body>{around.format(body)}", encoding="utf-8"
        )
        finish_pages(tmp_path, tmp_path, [page], set())
        return page

    return run


def test_formulas_are_typeset_and_keep_their_tex(sample):
    document = read(sample.site / "lessons" / "first.html")
    formulas = document.cssselect("span.math")
    assert all(formula.find_class("katex-html") for formula in formulas)
    assert {"R^2", "a < b_i", "3 + 4 = 7"} <= {tex.text for tex in document.cssselect("annotation")}
    assert document.cssselect(".math.display .katex-display")


@pytest.mark.parametrize(
    "body",
    [
        '<div id="quarto-content"><nav>Menu</nav>{}<footer>Foot</footer></div>',
        '<div id="quarto-search-results">Hits</div>{}<footer>Foot</footer>',
        "<main>{}</main><p>Outside</p>",
    ],
    ids=["a custom layout", "no theme", "the usual"],
)
def test_a_lessons_text_is_in_one_main_element(finish, body):
    page = finish('<header>A</header><p>B</p><div id="quarto-appendix">C</div>', around=body)
    assert [main.text_content() for main in read(page).iter("main")] == ["ABC"]


def test_no_script_typesets_in_the_browser(sample):
    for element in read(sample.site / "lessons" / "first.html").cssselect("script, link"):
        assert "katex" not in tostring(element, encoding="unicode").lower()


def test_bad_tex_is_left_with_its_reason(finish):
    page = finish(r'<span class="math inline">x</span><span class="math inline">\fraq{a}</span>')
    good, bad = read(page).cssselect("span.math")
    assert "data-error" not in good.attrib
    assert bad.text == r"\fraq{a}" and "Undefined control sequence" in bad.attrib["data-error"]


def test_markup_in_a_formula_stays_text(finish):
    document = read(finish(r'<span class="math inline">\text{&lt;b&gt;é&lt;/b&gt;}</span>'))
    assert document.find(".//b") is None
    assert document.findtext(".//annotation") == r"\text{<b>é</b>}"


def test_the_code_of_a_question_is_published_nowhere(sample):
    texts = [path for path in sample.site.rglob("*") if path.suffix in (".html", ".json")]
    assert not [path for path in texts if b"giveaway" in path.read_bytes()]
    assert "folded_name" in read(sample.site / "lessons" / "first.html").text_content()


def test_a_page_loads_only_the_scripts_that_it_needs(sample):
    lessons = sample.site / "lessons"
    assert bundles(read(lessons / "first.html")) == ["../assets/page.js", "../assets/questions.js"]
    assert bundles(read(lessons / "second.html")) == ["../assets/page.js"]
    assert bundles(read(sample.site / "index.html")) == ["assets/page.js"]


def test_a_browser_reads_the_same_markup_after_finishing(finish, open_page):
    body = (
        '<svg viewBox="0 0 1 1" preserveAspectRatio="none"><clipPath id="c"><path d="M0 0"/>'
        '</clipPath><title>a &lt; b</title><use xlink:href="#c"/><text>é 😀</text></svg>'
        '<script type="application/json">{"a": "x < y & z"}</script><pre>\n\n a</pre>'
        "<p>a<wbr>b&nbsp;<b>c</b> <i>d</i></p><ul><li></li><li>e</li></ul>"
        '<video><source type="a"><source type="b">f</video>'
    )
    read_main = """(html) =>
        new DOMParser().parseFromString(html, "text/html").querySelector("main").innerHTML"""
    page, finished = open_page("about:blank"), finish(body).read_text(encoding="utf-8")
    assert page.evaluate(read_main, finished) == page.evaluate(read_main, f"<main>{body}</main>")


def test_search_holds_the_prose_and_nothing_hidden(sample):
    entries = json.loads((sample.site / "search.json").read_bytes())
    by_address = {entry["href"]: entry for entry in entries}
    assert by_address["lessons/first.html"]["text"] == "An opening about R², where a&lt;bi."
    section = by_address["lessons/first.html#squares-and-x2"]
    assert section["section"] == "Squares and x²"
    assert "Folded advice." in section["text"]
    for debris in ("\\", "frac", "apple", "folded_name"):
        assert debris not in section["text"]


def test_licences_travel_with_the_assets(sample):
    folder = sample.site / "assets" / "licenses"
    assert "pyodide" in (folder / "README.txt").read_text(encoding="utf-8")
    assert {"katex.txt", "codemirror-view.txt", "fontsource-variable-source-serif-4.txt"} <= {
        path.name for path in folder.iterdir()
    }
