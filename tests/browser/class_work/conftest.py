"""One small course, as it is built before, while and after one lesson holds its solutions back."""

import shutil
from types import SimpleNamespace

import pytest

from lib.extension.tools import bundle

PAGES = ("marking.qmd", "review.qmd")
HEAD = """---
title: {title}
---

```{{python}}
from lib import Table, ask, choose, exercise, mean, option, practice, working, written

rides = Table.of(Fare={fares})
```
"""
OPEN = """
```{python}
first = exercise("lessons/exercises/sq_err.py")
first
```

```{python}
exercise("lessons/exercises/r_squared.py", after=[first])
```

::: {.question}
What is the mean fare by day?

```{python}
ask(mean(rides["Fare"]))
```
:::

::: {.question}
Which is dearer?

```{python}
choose(option("Day"), option("Night", right=True))
```
:::

::: {.question}
What does $\\bar y$ tell a passenger?

```{python}
written(
    ("A ride costs", mean(rides["Fare"]), "on average."),
    points=["It names $\\\\bar y$ as the mean.", "It promises no single fare."],
)
```
:::
"""
HELD = """
## Code

```{python}
exercise("lessons/exercises/split_sse.py")
```

## Questions

::: {.question}
What is the mean fare by night?

```{python}
fare = mean(rides["Fare"])
ask(fare, wrong={"Zebras forget to divide.^[Yaks do too.]": fare * 4}, working=working(fare))
```
:::

::: {.question}
Which is quicker?

```{python}
choose(option("Bus", why="Walruses block the lane."), option("Taxi", right=True))
```
:::

```{python}
practice("lessons/practice/split_sse.py")
```

::: {.question}
Why are night fares higher?

```{python}
written("Ocelots ride further.", points=["It mentions the narwhals."])
```
:::
"""
HOME = """---
title: Home
---

::: {.path}
1. [Day](lessons/day.qmd)
2. [Night](lessons/night.qmd)
:::
"""


def _render_sites(make_course, quarto, copies):
    held = HEAD.format(title="Night", fares=[1103, 2207, 3301, 4418]) + HELD
    course = make_course(
        {
            "lessons/day.qmd": HEAD.format(title="Day", fares=[2, 3, 7]) + OPEN,
            "lessons/night.qmd": held,
            "index.qmd": HOME,
            **{name: (bundle.root() / name).read_text("utf-8") for name in PAGES},
        },
        theme="light",
    )
    settings = course / "_quarto.yml"
    settings.write_text(settings.read_text().replace("website:\n", "website:\n  llms-txt: true\n"))

    def render(name, *pages):
        done = quarto(course, "render", *pages)
        assert done.returncode == 0, done.stdout
        return shutil.copytree(course / "_site", copies / name)

    released = render("released")
    (course / "lessons/night.qmd").write_text(held.replace("---\n", "---\nsolutions: false\n", 1))
    switched = render("switched", "lessons/night.qmd")
    return SimpleNamespace(released=released, switched=switched, held=render("held"))


@pytest.fixture(scope="session")
def sites(once, make_course, quarto, tmp_path_factory):
    """`released`; `switched`, by rendering the one page over that; and `held`, built in full."""
    copies = tmp_path_factory.mktemp("sites")
    return once("class sites", lambda: _render_sites(make_course, quarto, copies))
