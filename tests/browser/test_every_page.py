"""Each page of the real course, served from a sub-path. `open_page` watches the console."""

import gzip
from pathlib import Path
from urllib.parse import unquote

import pytest

from lib.tools import bundle

PAGES = [
    source.with_suffix(".html").as_posix()
    for source in bundle.files(bundle.root(), ["[!_]*.qmd", "lessons/[!_]*.qmd"])
]
UNFOLD = "document.querySelectorAll('details').forEach((fold) => { fold.open = true; })"


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("width, dark", [(1280, False), (360, True)], ids=["light", "dark-phone"])
def test_a_page_fits_and_is_accessible(site_url, open_page, axe, overflowing, name, width, dark):
    page = open_page(site_url + name, width=width, dark=dark, reduced_motion="reduce")
    assert page.locator("body.quarto-dark").count() == dark
    page.evaluate(UNFOLD)
    assert overflowing(page) == []
    assert axe(page) == []


@pytest.mark.parametrize("name", [name for name in PAGES if Path(name).parent.name == "lessons"])
def test_a_lesson_transfers_at_most_600_kb(site, site_url, open_page, name):
    page = open_page(site_url + name)
    page.evaluate("document.fonts.ready")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    files = {name} | {unquote(url.removeprefix(site_url).partition("?")[0]) for url in fetched}
    sizes = {file: len(gzip.compress((site / file).read_bytes(), 6)) for file in files}
    assert any(file.endswith(".woff2") for file in sizes)
    assert sum(sizes.values()) <= 600_000, sizes
