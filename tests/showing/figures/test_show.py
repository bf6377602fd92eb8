"""An instructor's own matplotlib figure, given the course's look."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pdfplumber
import pytest
from matplotlib.figure import Figure

from lib import LessonError, figures

VALUES = np.random.default_rng(0).normal(size=(3, 40))
LESSON = """---
title: Own figures
---

```{python}
#| output: false
import matplotlib.pyplot as plt

fig, ax = plt.subplots()
ax.plot([1, 2, 4], label="Rising")
ax.legend()
plt.show()
```

::: {#fig-own}
```{python}
#| echo: false
from lib import figures

figures.show(fig, alt="A rising line.")
```

Shown by a hidden cell.
:::

```{python}
plt.imshow([[1, 2], [3, 4]])
plt.colorbar(label="Warmth")
plt.title(r"$\\sqrt{x}$")
figures.show(plt.gcf(), alt="Four cells.")
```

```{python}
#| fig-alt: A falling line.
plt.plot([4, 2, 1])
plt.show()
```
"""


def shown(read, draw):
    fig = Figure()
    draw(fig.subplots())
    return read(figures.show(fig, alt="A figure."))[0]


def colours(element):
    styles = " ".join(part.get("style", "") for part in element.iter())
    return set(re.findall(r"--rw-[a-z-]+|#[0-9a-f]{6}", styles))


def test_matplotlibs_own_colours_become_the_themes(read):
    def draw(ax):
        ax.hist(VALUES[0], label="Counts")
        ax.plot([0, 1], [3, 4], "k--")
        ax.scatter([0], [9], color="C1")
        ax.grid()
        ax.legend()

    plot = shown(read, draw)
    tones = ["paper", "ink", "muted", "rule", "node-l", "node-r"]
    assert colours(plot.element) == {f"--rw-{tone}" for tone in tones}
    assert "Counts" in plot.texts()


def test_another_colour_is_kept_unless_a_dark_page_would_hide_it(read):
    plot = shown(read, lambda ax: ax.bar([1, 2], [1, 2], color=["navy", "gold"]))
    assert {c for c in colours(plot.element) if c[0] == "#"} == {"#5858ac", "#ffd700"}


def test_a_colour_map_and_the_text_on_it_keep_their_colours(read):
    def draw(ax):
        ax.scatter([0, 1], [0, 1], c=[0, 1], cmap="gray")
        ax.text(0.5, 0.5, "On it")

    kept = shown(read, draw).element.find_class("unthemed")
    assert set().union(*map(colours, kept)) == {"#000000", "#ffffff"}
    assert "On it" in [part.text for part in kept]


def test_formulas_are_outlines_and_other_text_stays_text(read):
    plot = shown(
        read, lambda ax: ax.set(yscale="log", xlabel="{{< meta title >}} `$", title="$x^2$")
    )
    assert "{{< meta title >}} `$" in plot.texts()
    assert not plot.element.xpath(".//tspan | .//path[not(ancestor-or-self::g/@style | @style)]")
    assert not [text for text in plot.texts() if "x" in text]


def test_axes_from_pandas_stand_for_their_figure_which_pyplot_then_forgets(read):
    axes = pd.DataFrame(VALUES.T, columns=["Ash", "Elm", "Oak"]).plot(subplots=True)
    [plot] = read(figures.show(axes, alt="Three series."))
    assert {"Ash", "Elm", "Oak"} <= set(plot.texts())
    assert not plt.fignum_exists(axes[0].figure.number)


def test_a_wide_figure_is_redrawn_at_a_phones_width(read):
    fig = Figure((14, 4))
    fig.subplots(1, 2)
    assert int(read(figures.show(fig, alt="Two plots."))[0].element.get("width")) <= 370


def test_a_legend_outside_the_axes_is_not_cut_off(read):
    def draw(ax):
        ax.plot([1, 2], label="Outside")
        ax.legend(loc="upper left", bbox_to_anchor=(1.2, 1))

    plot = shown(read, draw).element
    [text] = plot.xpath(".//text[.='Outside']")
    assert float(text.get("x")) + 38 < float(plot.get("viewbox").split()[2])


def test_what_cannot_be_shown_is_refused_with_a_remedy():
    for fig, alt, remedy in [
        (None, "A", "Give it one"),
        ([], "A", "Give it one"),
        (Figure(), " ", "alt="),
    ]:
        with pytest.raises(LessonError, match=remedy):
            figures.show(fig, alt=alt)


def test_each_figure_reaches_the_page_and_the_pdf_once(make_course, quarto, serve, open_page):
    site = make_course({"lessons/page.qmd": LESSON}) / "_site"
    done = quarto(site.parent, "render")
    assert done.returncode == 0, done.stdout
    page = open_page(serve(site) + "lessons/page.html", dark=True)
    pictures = page.locator("main svg.plot, main img")
    alts = pictures.evaluate_all("all => all.map(one => one.ariaLabel ?? one.alt)")
    assert alts == ["A rising line.", "Four cells.", "A falling line."]
    fill = page.locator("svg text", has_text="Rising").evaluate("t => getComputedStyle(t).fill")
    assert fill == page.locator("#fig-own").evaluate(
        "f => { f.style.color = 'var(--rw-ink)'; return getComputedStyle(f).color; }"
    )
    with pdfplumber.open(site / "downloads" / "page.pdf") as pdf:
        assert "Rising" in "".join(sheet.extract_text() for sheet in pdf.pages)
        # The heat map, its colour bar, and the figure that was left to pyplot.
        assert sum(len(sheet.images) for sheet in pdf.pages) == 3
