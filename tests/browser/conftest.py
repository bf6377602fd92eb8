from types import SimpleNamespace

import pytest

# A formula is cut off when a box that clips or scrolls is narrower than what it holds.
OVERFLOWING = """() => {
  const page = document.documentElement;
  const found = page.scrollWidth > page.clientWidth ? ["the page"] : [];
  for (const box of document.querySelectorAll(".working, main .math.display")) {
    if (!box.checkVisibility()) continue;
    const edge = box.getBoundingClientRect();
    const terms = [...box.querySelectorAll(".katex-html > *")];
    const outside = terms.map((term) => term.getBoundingClientRect()).some(
      (term) => term.width && (term.right > edge.right + 1 || term.left < edge.left - 1));
    if (outside || box.scrollWidth > box.clientWidth + 1)
      found.push(box.querySelector(".working-title, annotation")?.textContent ?? box.className);
  }
  return found;
}"""

SHORT = """---
title: Short
---

```{python}
from lib import Table, ask, choose, exercise, mean, option

fares = Table.of(Fare=[6, 8, 14, 17])["Fare"]
```

::: {.question}
What is the mean fare?

```{python}
ask(mean(fares))
```
:::

::: {.question}
What is their total?

```{python}
ask(fares.total())
```
:::

::: {.question}
Which is dearer?

```{python}
choose(option("Day"), option("Night", right=True))
```
:::

::: {style="height: 400vh"}
The editor waits until an exercise nears the screen.
:::

```{python}
#| echo: false
first = exercise("lessons/exercises/sq_err.py")
first
```

```{python}
#| echo: false
exercise("lessons/exercises/r_squared.py", after=[first])
```
"""


@pytest.fixture(scope="session")
def short(once, render_page, serve):
    """A lesson of three questions and two exercises, for tests that load one again and again."""
    file = once("short", lambda: render_page(SHORT))
    address = f"lessons/{file.name}"
    return SimpleNamespace(file=file, address=address, url=serve(file.parents[1]) + address)


@pytest.fixture
def overflowing():
    """`overflowing(page)`: whatever is wider than its place, of the page and its mathematics."""

    def find(page):
        page.evaluate("document.fonts.ready")
        return page.evaluate(OVERFLOWING)

    return find
