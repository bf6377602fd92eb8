"""Results in a stock Quarto website, and in Word and Typst, with the filter and without."""

import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from lxml import etree
from pypdf import PdfReader

from lib import total, working
from lib.extension.tools import bundle, toolchain
from lib.media import quarto, tex
from lib.media.pictures import PALETTE

PAGE = """
```{python}
from lib import *
rides = Table.of({"Km": [1, 2, 4, 6], "Fare ($) < 20": [5, 6, 11, 12]})
line = fit_line(rides, x="Km", y="Fare ($) < 20")
working(line.slope, total(rides["Fare ($) < 20"] ** 2), table=True)
```

```{python}
#| label: fig-squares
#| fig-cap: The squares.
figures.squares(line)
```

```{python}
widgets.threshold(rides, x=["Km"], y="Fare ($) < 20")
```

::: {.question}
How many seats?

```{python}
ask(47)
```
:::

```{python}
choose(option("Uphill.", right=True), option("Downhill."))
```

::: {.question}
Why?

::: {.solution}
Because of gravity.
:::
:::

[$2 + 2 = 5$]{.mistake} [Drag it.]{.screen-only} Farewell.
"""
ORDER = (
    "Question 1.*How many seats.*Question 2.*Downhill.*Question 3.*Why.*Farewell.*Answers"
    ".*Question 1.*Answer: 47.*Question 2.*Answer: A.*Question 3.*gravity"
)
FILTER = bundle.root() / "_extensions/worked/formats.lua"


@pytest.fixture(scope="module")
def render(tmp_path_factory):
    """`render(to, *settings)`: the file that Quarto makes, in a folder with nothing of ours."""

    def run(to, *settings):
        folder = tmp_path_factory.mktemp(to)
        shutil.copy(FILTER, folder)
        top = "\n".join(["---", "title: Rides", "echo: false", *settings, "---"])
        (folder / "page.qmd").write_text(top + PAGE, encoding="utf-8")
        command = [*toolchain.quarto(), "render", "page.qmd", "--to", to]
        done = subprocess.run(
            command, cwd=folder, env=toolchain.environment(), capture_output=True, check=False
        )
        assert done.returncode == 0, done.stderr.decode()
        assert b"Could not convert" not in done.stderr
        return folder / f"page.{'pdf' if to == 'typst' else to}"

    return run


@pytest.fixture(scope="module")
def bare_page(render):
    return render("html", "theme: darkly", "html-math-method: mathml")


def test_a_bare_site_has_lines_of_working_and_whole_figures(bare_page, browser):
    tab = browser.new_page()
    tab.route(re.compile("^https?:"), lambda route: route.abort())
    tab.goto(bare_page.as_uri())
    first, second = (line.bounding_box() for line in tab.locator(".line").all()[:2])
    assert second["y"] >= first["y"] + first["height"] - 1
    strokes = tab.eval_on_selector_all(
        "#fig-squares [style*='stroke:var']", "all => all.map(e => getComputedStyle(e).stroke)"
    )
    assert len(strokes) > 3
    assert "none" not in strokes
    dots = tab.locator("#fig-squares circle").first
    assert dots.evaluate("dot => getComputedStyle(dot).fill") == "rgb(255, 255, 255)"
    assert tab.locator("svg.plot:visible").count() == 2
    assert not tab.locator(".question-answer").first.is_visible()
    tab.close()


def test_a_page_carries_no_second_copy_and_no_other_sites_script(bare_page):
    page = bare_page.read_text(encoding="utf-8")
    assert page.count("Divide one sum") == 1
    assert not re.search("image/png|jquery|require(js|.min)", page)


def test_word_keeps_the_figures_without_the_extension(render):
    with zipfile.ZipFile(render("docx")) as word:
        document = etree.fromstring(word.read("word/document.xml"))
        assert sum(name.endswith(".png") for name in word.namelist()) == 2
    alts = [picture.get("descr") for picture in document.iterfind(".//{*}docPr")]
    assert all("against Km" in alt for alt in alts)
    text = "".join(document.itertext())
    assert text.count("Divide one sum") == 1
    assert "The working for this split" not in text


def test_typst_keeps_the_figures_and_puts_numbered_answers_last(render):
    pages = PdfReader(render("typst", "filters: [formats.lua]")).pages
    assert len({picture.data for page in pages for picture in page.images}) == 2
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert re.search(ORDER, text)
    assert not re.search("Answer:|gravity|Drag it", text.partition("Farewell")[0])
    assert re.search("Wrong: 2.*5 Farewell", text)


@pytest.fixture
def told(tmp_path, monkeypatch):
    """`told(to, ...)`: have the kernel started for this format, with these execute settings."""

    def tell(to, math="katex", **execute):
        pandoc = {"html-math-method": math}
        target = {"identifier": {"base-format": to}, "execute": execute, "pandoc": pandoc}
        (tmp_path / "info").write_text(json.dumps({"format": target}))
        monkeypatch.setenv("QUARTO_EXECUTE_INFO", os.fspath(tmp_path / "info"))

    return tell


def test_a_picture_is_left_out_only_when_the_kernel_cannot_serve_another_format(
    results, told, tmp_path
):
    def has_picture():
        return "image/png" in quarto.output(results["figure"].markdown)

    told("html", daemon=False)
    assert not has_picture()
    told("html")
    assert has_picture()
    told("docx", daemon=False)
    assert has_picture()
    (tmp_path / "info").unlink()
    assert has_picture()


def test_only_katex_is_given_commands_for_the_signs_in_a_name(odd, told):
    markdown = working(total(odd[odd.names[1]])).markdown
    told("html", daemon=False)
    assert quarto.output(markdown).startswith(markdown)
    told("html", math="mathjax", daemon=False)
    assert r"\text{Tax (\$) <b>*x*" in quarto.output(markdown)


def test_brackets_are_paired_for_pandoc_outside_names_alone():
    assert tex.for_pandoc(r"(\text{a(} - 1)^2") == r"\left(\text{a(} - 1\right)^2"
    assert tex.for_pandoc(r"\left(a\right) (0, 1]") == r"\left(a\right) (0, 1]"
    assert tex.for_pandoc(r"1) + \lvert 2 + (3") == r"1) + \lvert 2 + (3"


def test_pictures_have_the_courses_light_colours():
    styles = (bundle.root() / "styles.css").read_text(encoding="utf-8")
    assert dict(reversed(re.findall(r"--rw-([\w-]+): (#\w+)", styles))) == PALETTE
