"""A small course with awkward lessons and slides of its own, and a way to measure slides."""

from pathlib import Path

import pytest

LEAST_TYPE = 24
LEAST_LETTERING = 17
_MEASURE = (Path(__file__).parent / "measure.js").read_text(encoding="utf-8")
_PAGES = Path(__file__).parent / "pages"


@pytest.fixture(scope="session")
def talks(once, make_course, worked):
    """The folder of a course that was built from `pages/`."""
    names = {"hard": "lessons/hard.qmd", "talk": "lessons/talk.qmd", "both": "both.qmd"}

    def build():
        course = make_course(
            {to: (_PAGES / f"{n}.qmd").read_text("utf-8") for n, to in names.items()},
            theme="light",
        )
        done = worked(course, "build")
        assert done.returncode == 0, done.stdout
        return course

    return once("talks", build)


@pytest.fixture
def open_slides(open_page):
    """`open_slides(file, page=)`: the saved file, ready to show at 1280 by 720."""

    def open_(file, page=None):
        page = page or open_page("about:blank")
        page.set_viewport_size({"width": 1280, "height": 720})
        page.goto(file.as_uri())
        page.wait_for_selector(".reveal.ready")
        return page

    return open_


@pytest.fixture(scope="session")
def unreadable():
    """`unreadable(page)`: what overflows any slide or is too small, one line each."""
    return lambda page, lettering=LEAST_LETTERING: page.evaluate(_MEASURE, [LEAST_TYPE, lettering])
