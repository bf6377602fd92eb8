"""The figures of other packages need no other site, and fit a phone."""

import pytest

LESSON = """\
---
title: Figures of other packages
---

```{python}
import plotly.express as px
px.scatter(x=[1, 2, 3], y=[2, 1, 4], color=["a", "b", "a"], width=1100)
```

```{python}
#| fig-alt: Three empty plots.
import matplotlib.pyplot as plt
plt.subplots(1, 3, figsize=(15, 4))
plt.show()
```
"""


@pytest.mark.parametrize("width", [360, 1280])
def test_wide_figures_are_drawn_within_the_text(open_page, lesson_url, width):
    page = open_page(lesson_url, width=width)
    points = page.locator(".plotly-graph-div .scatterlayer .point")
    points.first.wait_for()
    assert points.count() == 3
    assert not page.locator(".plotly-fallback").is_visible()
    assert page.faults == []
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
    text = page.locator("main").bounding_box()["width"]
    assert 0.9 * text < page.locator(".main-svg").first.bounding_box()["width"] <= text
    picture = page.get_by_alt_text("Three empty plots.").bounding_box()
    assert picture["width"] <= text
    assert picture["width"] / picture["height"] > 3
