"""Each page of the real course, served from a sub-path. `open_page` watches the console."""

import pytest

from benchmarks.page import MOST_KILOBYTES, weigh_open_page
from lib.tools import bundle

pytestmark = pytest.mark.filler
PAGES = [
    source.with_suffix(".html").as_posix()
    for source in bundle.files(bundle.root(), ["[!_]*.qmd", "lessons/[!_]*.qmd"])
]
UNFOLD = "document.querySelectorAll('details').forEach((fold) => { fold.open = true; })"


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("width, dark", [(1280, False), (360, True)], ids=["light", "dark-phone"])
def test_a_page_fits_and_is_accessible_and_a_lesson_is_light(
    site, site_url, open_page, axe, overflowing, name, width, dark
):
    page = open_page(site_url + name, width=width, dark=dark, reduced_motion="reduce")
    assert page.locator("body.quarto-dark").count() == dark
    page.evaluate(UNFOLD)
    assert overflowing(page) == []
    assert axe(page) == []
    if dark and name.startswith("lessons/"):
        # With what a wide screen adds, this is all that any view fetches.
        page.set_viewport_size({"width": 1280, "height": 900})
        weight = weigh_open_page(page, page.asked, site, site_url)
        assert any(file.endswith(".woff2") for file in weight.opened)
        assert weight.total <= MOST_KILOBYTES == 350, weight
