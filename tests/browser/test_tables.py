"""Tables on a phone: those that other packages' values bring, and a sum set in columns."""

import pytest

CELLS = {
    "frame": """import pandas as pd
notes = ["1 + 1 = 3", "$x$ and *y*", "<b>@fig-a</b>"]
df = pd.DataFrame({"Town": list("aab"), "Rooms": [3, 4, 3], "Price": [1, None, 4], "Note": notes})
df""",
    "series": 'df["Price"]',
    "described": "df.describe()",
    "grouped": 'df.groupby(["Town", "Rooms"])[["Price"]].agg(["mean", "max"])',
    "styled": 'df[["Rooms"]].style.highlight_max()',
    "wide": 'pd.concat([df] * 4, axis="columns")',
    "estimator": "from sklearn.linear_model import Ridge\nRidge(alpha=2)",
    "html": 'from IPython.display import HTML\nHTML("<p>Some <b>markup</b></p>")',
    "own": 'from lib import grid\ngrid({"Rooms": df["Rooms"]})',
}
SUM = """
::: {.working}
::: {.step}
[Multiply, and add.]{.why}

::: {.data-table .sum-table .literal}
| $x_i$ | $y_i$ | $x_i - 11.25$ | $y_i - 0.29125$ | $(x_i - 11.25)(y_i - 0.29125)$ |
|--:|--:|--:|--:|--:|
| $0$ | $0.15$ | $-11.25$ | $-0.14125$ | $1.589063$ |
| $8$ | $0.45$ | $-3.25$ | $0.15875$ | $-0.515938$ |
| Total | | | | $1.073125$ |
:::
:::
:::
"""
SUBSCRIPT = """
::: {.working}
::: {.step}
[Subtract, and add.]{.why}

::: {#subscript .data-table .sum-table .literal}
| $x_i$ | $y_i$ | $y_i - 3x_i$ |
|--:|--:|--:|
| $1$ | $4$ | $1$ |
| Total | | $1$ |
:::
:::
:::
"""
LESSON = "---\ntitle: Tables\n---\n" + SUM + SUBSCRIPT
LESSON += "".join(
    f"\n::: {{#{name}}}\n```{{python}}\n{code}\n```\n:::\n" for name, code in CELLS.items()
)


def test_a_value_shows_its_cells_letter_for_letter(lesson_url, open_page):
    page = open_page(lesson_url)
    notes = page.locator("#frame tbody td:last-child").all_inner_texts()
    assert notes == ["1 + 1 = 3", "$x$ and *y*", "<b>@fig-a</b>"]
    assert page.locator("#series tbody td").all_inner_texts() == ["1.0", "NaN", "4.0"]
    assert page.locator("#grouped").get_by_role("rowheader").all_inner_texts() == list("a34b3")
    assert page.locator("#estimator .cell-output").inner_text().strip() == "Ridge(alpha=2)"
    assert page.locator("#html b").inner_text() == "markup"


def test_a_table_from_lib_is_still_read_by_the_checks(lesson_url, open_page):
    assert open_page(lesson_url).locator("#own table:not(.verbatim)").count() == 1


def test_a_subscript_that_ends_a_heading_is_no_reason_to_scroll(lesson_url, open_page):
    page = open_page(lesson_url, width=360)
    page.evaluate("document.fonts.ready")
    box, hidden = page.locator("#subscript"), "(box) => box.scrollWidth - box.clientWidth"
    assert box.evaluate(hidden) == 0
    page.add_style_tag(content="th { overflow: visible !important }")
    assert box.evaluate(hidden) > 0


@pytest.mark.parametrize("dark", [False, True])
def test_on_a_phone_only_a_wide_table_scrolls(lesson_url, open_page, axe, overflowing, dark):
    page = open_page(lesson_url, width=360, dark=dark)
    wide = page.locator("#wide .data-table[tabindex='0']")
    wide.press("ArrowRight")
    page.wait_for_function("(box) => box.scrollLeft > 0", arg=wide.element_handle())
    assert "Scroll" in wide.evaluate("(box) => getComputedStyle(box, '::before').content")
    assert page.locator(".sum-table[tabindex], #described [tabindex='0']").count() == 0
    assert overflowing(page) == []
    assert axe(page) == []


def test_a_sums_table_spans_its_step_and_ends_in_a_bold_total(lesson_url, open_page):
    page = open_page(lesson_url)
    table, step = (page.locator(name).first.bounding_box() for name in (".sum-table", ".step"))
    assert table["width"] == step["width"] < page.locator("main").bounding_box()["width"]
    total = page.locator(".sum-table .katex-html .mord").last
    assert total.evaluate("(total) => getComputedStyle(total).fontWeight") == "700"
