"""A regression table's numbers open their working, by finger and by keyboard."""

import pytest

LESSON = """---
title: A regression table
---

```{python}
#| echo: false
from lib import Table, fit_line, regression_table

stops = {"Stops on the way": [0, 2, 1, 1, 3, 0]}
rides = Table.of(stops, Km=[1, 3, 5, 7, 8, 12], Fare=[6, 9, 14, 16, 21, 25])
regression_table(fit_line(rides, x=["Km", "Stops on the way"], y="Fare"))
```
"""
CELLS = ":is(.linked-rows, .linked-list) td > a"


@pytest.fixture
def page(open_page, lesson_url):
    return open_page(lesson_url, width=360)


def title(page):
    return page.locator(".linked-panel .working-title").inner_text()


def focused(page):
    return page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")


def test_a_number_opens_under_its_row_and_leads_to_the_data(page):
    assert page.locator(".linked .step:visible").count() == 0
    page.get_by_role("button", name="Km Std. error").click()
    assert title(page) == "Km: Std. error"
    assert page.locator("tr:has([aria-expanded=true]) + .linked-open").count() == 1
    page.locator(".linked-panel .operands a").first.click()
    page.locator(".linked-panel .operands a").first.click()
    assert title(page) == "The residual sum of squares"
    assert page.locator(".linked-panel .sum-table tbody tr").count() == 7
    page.wait_for_selector(".linked-panel .line .katex")
    page.get_by_role("button", name="Back").click()
    assert title(page) == "The scatter about the line"
    page.get_by_role("button", name="Close").click()
    assert page.locator(".linked-panel").count() == 0
    assert "#" not in page.url


def test_the_keyboard_goes_down_and_comes_back_the_same_way(page):
    page.get_by_role("button", name="Km Std. error").focus()
    for key in "Space", "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    assert title(page) == "The scatter about the line"
    page.keyboard.press("Escape")
    assert title(page) == "Km: Std. error"
    assert focused(page) == "s2: The scatter about the line"
    page.keyboard.press("Escape")
    assert focused(page).startswith("Km Std. error")


@pytest.mark.parametrize("dark", [False, True])
def test_it_fits_a_phone_and_a_finger(open_page, lesson_url, dark, axe, overflowing):
    page = open_page(lesson_url, width=360, dark=dark)
    page.get_by_role("button", name="Km 95% low").click()
    for _ in range(2):
        page.locator(".linked-panel .operands a").last.click()
    page.wait_for_selector(".linked-panel .line .katex")
    assert overflowing(page) == []
    assert axe(page, ".linked") == []
    sizes = page.locator(f"{CELLS}, .linked-panel :is(a, button)").evaluate_all(
        "all => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight))"
    )
    assert len(sizes) > 25 and min(sizes) >= 44


def test_in_print_every_working_follows_the_table(page):
    page.get_by_role("button", name="Km Std. error").click()
    page.emulate_media(media="print")
    assert page.locator(".entry:visible").count() == page.locator(".entry").count() > 40
    assert page.locator(":is(.linked-panel, .operands, .way-back):visible").count() == 0


def test_the_page_carries_the_workings_as_mathml_and_fetches_katex_later(page):
    assert page.locator(".workings math").count() > 100
    assert page.locator(".workings .katex").count() == 0
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert not any("working.lazy" in address for address in fetched)
