"""A rendered lesson follows an edit to its table."""

import lxml.html
import numpy as np
import pytest

from lib.extension.tools import bundle


def thirty_large_rows():
    rng = np.random.default_rng(3)
    rows = [
        f"{1995 + i},{rng.integers(1, 7)},{rng.integers(40, 400)},{rng.integers(-400, 900) * 1250}"
        for i in rng.permutation(30)
    ]
    return "\n".join(["Year,Rooms,Area,Price", *rows])


@pytest.fixture(scope="module")
def edited(make_course, quarto):
    """The lesson on splits, rendered, and rendered again with other data."""
    lessons = bundle.root() / "lessons"
    stubs = [
        "credits.qmd",
        "notation.qmd",
        *(f"lessons/{p.name}" for p in lessons.glob("[!_]*.qmd")),
    ]
    source = (lessons / "regression-trees.qmd").read_text(encoding="utf-8")
    course = make_course(
        dict.fromkeys(stubs, "---\ntitle: Stub\n---\n") | {"lessons/regression-trees.qmd": source},
        theme="light",
    )
    few = "Year,Rooms,Area,Price\n2001,2,70,0.3\n2012,3,90,0.4\n2015,3,95,0.7"
    for table in few, thirty_large_rows():
        (course / "lessons/data/houses.csv").write_text(table, encoding="utf-8")
        done = quarto(course, "render", "lessons/regression-trees.qmd")
        assert done.returncode == 0, done.stdout
    return course


def test_the_next_render_follows_new_data(edited, run_lesson):
    s = run_lesson("regression-trees", thirty_large_rows()).s
    main = lxml.html.parse(edited / "_site/lessons/regression-trees.html").find(".//main")
    assert s.left.n == 14
    assert s.sse.text in main.text_content()
    assert s.left.mean.text in main.xpath(
        "string(//*[@id='fig-split']//*[@aria-label]/@aria-label)"
    )


@pytest.mark.parametrize("width", [360, 1280])
def test_thirty_rows_of_long_numbers_stay_on_the_page(edited, serve, open_page, width):
    page = open_page(serve(edited / "_site") + "lessons/regression-trees.html", width=width)
    terms, outside = page.evaluate(
        """async () => {
          await document.fonts.ready;
          const terms = [...document.querySelectorAll(".working .katex-html .mord")];
          const edge = (term) => term.closest(".working").getBoundingClientRect().right;
          const outside = terms.filter((term) => term.getBoundingClientRect().right > edge(term));
          return [terms.length, outside.length];
        }"""
    )
    assert terms > 500
    assert outside == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
