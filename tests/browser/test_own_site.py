"""lib's output in someone's own website, which has none of the course's files."""

import pytest
from playwright.sync_api import expect

from lib.extension.finishing.finish import finish_pages
from lib.extension.source.rendered import read_page
from lib.extension.tools import bundle
from lib.site.add import add

SETTINGS = """\
project:
  type: website
  execute-dir: project
  resources: [assets/page.js, course.json]
website:
  title: Mine
  navbar: {left: [{text: Home, href: index.qmd}]}
format:
  html:
    css: mine.css
"""
BODY = r"""
My own $\alpha < 1$.

```{python}
#| echo: false
from lib import Table, ask, exercise, practice, split, widgets, working

rides = Table.of(Km=[2, 3, 6, 9], Fare=[7, 9, 17, 23])
taxi = split(rides, x="Km", y="Fare", at=4)
working(taxi.parent, table=True)
```

```{python}
#| echo: false
widgets.threshold(rides, x="Km", y="Fare")
```

::: {.question #sse}
What is the SSE?

```{python}
ask(taxi.sse)
```
:::

```{python}
practice("guess.py")
```

```{python}
#| echo: false
exercise("guess_sse.py")
```

And my own $\beta$.
"""
LOOKS = {
    # Quarto's own script calls KaTeX, for which this site has a stand-in.
    "dark": "theme: [darkly, plain.scss], html-math-method: {method: katex, url: ../own/}",
    "bare": "theme: none, html-math-method: mathml, embed-resources: true",
}
OWN = {
    "assets/page.js": "// Mine",
    "course.json": "[]",
    "mine.css": ".working { border-left-width: 7px; }",
    "own/katex.min.css": "",
    "own/katex.min.js": "katex = { render(tex, span) { span.title = tex.trim(); } };",
}


@pytest.fixture(scope="module")
def own_site(once, tmp_path_factory, quarto):
    def render():
        project, lessons = tmp_path_factory.mktemp("own"), bundle.root() / "lessons"
        files = OWN | {
            "_quarto.yml": SETTINGS.replace("course.json", "course.json, own/*"),
            "index.qmd": "---\ntitle: Home\nformat: {html: {theme: none}}\n---\n",
            "guess.py": (lessons / "practice/guess_sse.py").read_text("utf-8"),
            "guess_sse.py": (lessons / "exercises/guess_sse.py").read_text("utf-8"),
        }
        for name, look in LOOKS.items():
            files[f"posts/{name}.qmd"] = f"---\ntitle: A\nformat: {{html: {{{look}}}}}\n---\n{BODY}"
        for name, text in files.items():
            (project / name).parent.mkdir(exist_ok=True)
            (project / name).write_text(text, encoding="utf-8")
        # darkly would fetch its font from Google.
        (project / "posts/plain.scss").write_text("/*-- scss:defaults --*/\n$web-font-path: false;")
        add(project)
        done = quarto(project, "render")
        assert done.returncode == 0, done.stdout
        return project / "_site"

    return once("own site", render)


@pytest.fixture(scope="module")
def url(own_site, serve):
    return serve(own_site) + "posts/"


@pytest.mark.parametrize("look, grey", [("dark", "169, 180, 194"), ("bare", "85, 96, 110")])
def test_components_are_styled_and_work(url, open_page, overflowing, look, grey):
    page = open_page(f"{url}{look}.html", width=360)
    working = page.locator(".working").first
    expect(working).to_have_css("border-left-color", f"rgb({grey})")
    expect(working).to_have_css("border-left-width", "7px")
    expect(working.locator(".katex-html").first).to_be_visible()
    expect(page.locator(".widget-handle")).to_be_visible()
    assert overflowing(page) == []
    page.locator("#sse input").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator("#sse [data-tone=right]")).to_be_visible()
    page.reload()
    expect(page.locator("#sse input")).to_have_value("20")


@pytest.mark.parametrize("look", LOOKS)
def test_python_runs(url, open_page, look):
    page = open_page(f"{url}{look}.html")
    page.get_by_role("button", name="Try with new numbers").click()
    page.locator(".practice-variant").wait_for(timeout=120_000)
    page.locator(".lab").get_by_role("button", name="Check").click()
    page.locator(".lab-verdict").wait_for(timeout=120_000)


def test_the_sites_own_files_menu_icons_and_math_engine_are_left_alone(own_site, url, open_page):
    assert {name: (own_site / name).read_text("utf-8") for name in OWN} == OWN
    assert [file.name for file in (own_site / "assets").iterdir()] == ["page.js"]
    page = open_page(f"{url}dark.html")
    titles = page.locator("span.math").evaluate_all("(all) => all.map((each) => each.title)")
    assert titles == [r"\alpha < 1", r"\beta"]
    expect(page.locator(".navbar-nav li")).to_have_count(1)
    expect(page.locator('link[href$="bootstrap-icons.css"]')).to_have_count(1)
    assert "Source S" not in page.locator("main").evaluate("(e) => getComputedStyle(e).fontFamily")


def test_an_embedded_page_works_as_a_file_alone(own_site, open_page, tmp_path):
    (file := tmp_path / "alone.html").write_bytes((own_site / "posts/bare.html").read_bytes())
    page = open_page(file.as_uri())
    expect(page.locator(".widget-handle")).to_be_visible()
    expect(page.locator("#sse input")).to_be_visible()


@pytest.mark.parametrize("component, is_copied", [("question", False), ("practice", True)])
def test_python_is_copied_only_for_a_page_that_needs_it(tmp_path, component, is_copied):
    (tmp_path / "_quarto.yml").write_text("worked: {course: false}")
    theirs = "https://example.org/npm/jquery@3/jquery.js"
    page = tmp_path / "a.html"
    page.write_text(f'<title>A</title><script src="{theirs}"></script><div class={component}>')
    finish_pages(tmp_path, tmp_path, [page], set())
    assert (tmp_path / "site_libs/worked/pyodide").exists() == is_copied
    assert theirs in read_page(page).xpath("//script/@src")
