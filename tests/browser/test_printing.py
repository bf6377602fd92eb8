"""A lesson's page, printed from the browser."""

import pypdfium2
import pytest

STILLS = range(1, 7)
LESSON = f"""---
title: Paper
literal: true
---

::: {{.callout-note collapse="true"}}
## A box

The okapi is folded away.
:::

<details><summary>More</summary>So is the quagga.</details>

::: {{.panel-tabset}}
### Near

First pane.

### Far

Second pane.
:::

::: {{.question}}
How many?

```{{python}}
from lib import Table, ask, fit_line, widgets

ask(4321)
```
:::

```{{python}}
rides = {{n: Table.of(Km=[1, 2, 4], Fare=[3, 5, 6 + n]) for n in {STILLS}}}
lines = {{n: fit_line(table, x="Km", y="Fare") for n, table in rides.items()}}
widgets.slider("Stop", lines, still=list(lines))
```
"""


def sheets(page, height):
    pdf = pypdfium2.PdfDocument(page.pdf(width="210mm", height=f"{height}mm"))
    return [sheet.get_textpage().get_text_range() for sheet in pdf]


def test_folded_boxes_and_tabs_print_open_and_answers_do_not(lesson_url, open_page):
    page = open_page(lesson_url)
    words = " ".join(" ".join(sheets(page, 297)).split())
    assert "A box The okapi is folded away. More So is the quagga." in words
    assert "Near First pane. Far Second pane." in words
    assert "Answer" not in words
    assert page.locator("details[open]").count() == 0


@pytest.mark.parametrize("height", [200, 250, 297])
def test_each_still_is_on_the_sheet_of_its_label(lesson_url, open_page, height):
    printed = sheets(open_page(lesson_url), height)
    labels = [sheet.count("Stop:") for sheet in printed]
    assert sum(labels) == len(STILLS)
    assert labels == [sheet.count("Km") for sheet in printed]
