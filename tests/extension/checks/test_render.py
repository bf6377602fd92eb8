"""The checks stop a real render, and point at the lines that Quarto's own HTML came from."""

LESSON = """\
---
title: Planted faults
---

```{python}
#| eval: false
never_run()
```

```{python}
from lib.text import Markup
Markup("$1 + 1 = 3$")
```

This paragraph has several lines,
and says that [$1 / 3 = 0.33$]{.literal} on its second.
Its third shows `{python} float("nan")` to the reader.

See @fig-missing.

Go to [a lost page](lost.qmd) or [the home page](../index.qmd).

This formula, $\\frac{a}{\\nonsense}$, does not typeset.

A slip is [$(2+3)^2 = 2^2 + 3^2$]{.mistake}.

This is no slip: [$2 + 2 = 4$]{.mistake}.

::: {.literal .data-table .sum-table}
| $x_i$ | $\\lvert x_i - 4 \\rvert$ |
|--:|--:|
| 1 | 3 |
| 6 | 1 |
| Total | 4 |
:::
"""


def test_each_planted_fault_stops_the_render_at_its_line(make_course, quarto):
    course = make_course({"lessons/page.qmd": LESSON}, theme="none")
    done = quarto(course, "render", "lessons/page.qmd")
    assert done.returncode != 0
    found = [line for line in done.stdout.splitlines() if "lessons/page.qmd:" in line]
    expected = {
        12: '"1 + 1 = 3"',
        16: '"1 / 3 = 0.33"',
        17: "not a number",
        19: "?@fig-missing",
        21: "lost.qmd",
        23: "not typeset",
        27: "its arithmetic is true",
        30: "row 2",
    }
    assert len(found) == len(expected), done.stdout
    for line, (number, words) in zip(found, expected.items(), strict=True):
        assert f"lessons/page.qmd:{number}: " in line
        assert words in line
