"""`_brand.yml` in a course: its pages, figures, slides and handouts."""

import shutil

import pytest
from playwright.sync_api import expect

from lib.errors import LessonError
from lib.extension.finishing.brand import Brand
from lib.extension.finishing.colours import palette
from lib.extension.tools.assets import site_assets
from lib.media.pictures import PALETTE

BRAND = """\
color:
  palette: {sea: "#005a70", rw-residual: brown}
  primary: sea
  background: {light: "#fffbf0", dark: "#001020"}
  foreground: "#102030"
typography:
  fonts:
    - {family: Own Hand, source: file, files: [fonts/own.woff2]}
  base: Own Hand
  headings: {family: monospace}
"""
LESSON = """---
title: Branded
---

```{python}
#| echo: false
from lib import Table, figures, fit_line

figures.residuals(fit_line(Table.of(x=[1, 2, 4], y=[2, 5, 6]), x="x", y="y"))
```
"""
SEA = "rgb(0, 90, 112)"


def brand_in(folder, text, name="_brand.yml"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return Brand.of(folder)


def test_the_brand_wins_over_styles_css_and_that_over_the_defaults(tmp_path):
    assert palette(tmp_path) == PALETTE
    css = ":root { --rw-accent: #111111; /* --rw-bad: red; */ --rw-total: #222222 }"
    (tmp_path / "styles.css").write_text(css + "@media print { :root { --rw-good: #000; } }")
    assert palette(tmp_path) == PALETTE | {"accent": "#111111", "total": "#222222"}
    brand_in(tmp_path, "color: {primary: navy}")
    changed = {"accent": "#000080", "model": "#000080", "total": "#222222"}
    assert palette(tmp_path) == PALETTE | changed


def test_a_colour_for_a_white_page_is_lightened_or_left_out_in_the_dark(tmp_path):
    brand = brand_in(tmp_path, "color: {primary: '#000', background: ivory, foreground: '#123'}")
    assert brand.dark == {"accent": "#8c8c8c", "model": "#8c8c8c"}
    assert (brand.light["paper"], brand.light["ink"]) == ("#fffff0", "#112233")


def test_a_dark_brand_lightens_the_figures_and_leaves_handouts_readable(tmp_path):
    brand = brand_in(tmp_path, "color: {background: '#102030'}")
    assert (brand.light["ink"], brand.light["node-l"]) == ("#e6e3df", "#96b8da")
    assert palette(tmp_path) == PALETTE


def test_the_settings_can_name_other_files_or_none(tmp_path):
    brand_in(tmp_path, "color: {primary: red}")
    brand_in(tmp_path, "color: {primary: blue}", "look/day.yml")
    brand_in(tmp_path, "color: {background: black}", "look/night.yml")
    assert brand_in(tmp_path, "brand: false", "_quarto.yml") is None
    brand = brand_in(tmp_path, "brand: {light: look/day.yml, dark: look/night.yml}", "_quarto.yml")
    assert (brand.light["accent"], brand.dark["paper"]) == ("#0000ff", "#000000")


@pytest.mark.parametrize("colours", ["primary: sae", "palette: {a: b, b: a}, primary: a"])
def test_a_colour_that_is_none_is_named(tmp_path, colours):
    with pytest.raises(LessonError, match=r"_brand\.yml: primary is (sae|a|b)\. Write"):
        brand_in(tmp_path, f"color: {{{colours}}}")


def test_pages_figures_and_slides_follow_the_brand(make_course, quarto, serve, open_page):
    course = make_course({"_brand.yml": BRAND, "lessons/a.qmd": LESSON})
    (course / "fonts").mkdir()
    shutil.copy(site_assets() / "fonts/KaTeX_Typewriter-Regular.woff2", course / "fonts/own.woff2")
    done = quarto(course, "render")
    assert done.returncode == 0, done.stdout
    url = serve(course / "_site")
    for name in ("lessons/a.html", "downloads/a.html", "downloads/a.slides.html"):
        page = open_page(url + name)
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 251, 240)")
        expect(page.locator("main :is(h1, h2)").first).to_have_css(
            "font-family", "monospace, sans-serif"
        )
        label = page.locator("svg.plot text").first
        expect(label).to_have_css("font-family", '"Own Hand", sans-serif')
        expect(page.locator('svg.plot [style*="--rw-model"]').first).to_have_css("stroke", SEA)
        assert page.evaluate("document.fonts.load('1em \"Own Hand\"').then((all) => all.length)")
    page = open_page(url + "lessons/a.html", dark=True)
    expect(page.locator("body")).to_have_css("background-color", "rgb(0, 16, 32)")
    expect(page.locator("body")).to_have_css("color", "rgb(230, 227, 223)")
