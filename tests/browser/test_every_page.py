"""Each page of the real course, served from a sub-path. `open_page` watches the console."""

import pytest

from lib.extension.tools import bundle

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
