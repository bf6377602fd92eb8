"""A small course with hard data, rendered once, and a reader for PDFs."""

import io
import re
from functools import cached_property

import pdfplumber
import pypdfium2
import pytest
from pdfminer.pdftypes import resolve1

MARGIN = 2.3 / 2.54 * 72
HEADERS = ('Built <b>{{< meta title >}}</b> #panic("x")', "Price ($) \\ *net* // m^2 & 5%")
HOUSES = "2010,0.20\n2015,0.35\n2012,0.25\n2000,0.15\n2018,0.40\n2014,0.27\n2008,0.45\n2011,0.26\n"
LESSON = """---
title: "Odd *headers*"
---

::: objectives
Read @sec-tasks, [the other lesson](other.qmd#later) and [the manual](https://example.org/manual).
:::

## Splitting

```{python}
from lib import download, ask, exercise, figures, load, show, split, widgets, working

folded_secret = load("lessons/data/odd.csv")
x, y = folded_secret.names
s = split(folded_secret, x=x, y=y, at=2010)
show(folded_secret, by=s)
```

In a formula: $`{python} s.y.tex`$.

```{python}
working(s)
```

::: {#fig-tree}
```{python}
figures.tree(s)
```

The root and its leaves.
:::

```{python}
widgets.constant(folded_secret, y=y)
```

```{python}
#| code-fold: false
shown_in_full = 1
```

Take `{python} download(load("lessons/data/houses.csv"), "houses.csv")`.

```{python}
#| code-fold: false
import pandas as pd

x = pd.read_csv("houses.csv")
sq_err = "a take-away variable"  # <1>
print(len(x), "houses")
```
1. An exercise has this name too.

```{python}
#| code-fold: false
print(s.sse)
```

## Tasks {#sec-tasks}

::: question
What is the mean of the left node?

```{python}
ask(s.left.mean)
```
:::

```{python}
#| echo: false
exercise("lessons/exercises/sq_err.py")
```
"""
OTHER = """---
title: Other
---

## Later

Nothing to run.[^note]

[^note]: Words at the foot.

::: {.callout-tip collapse="true"}
## A hint
Folded words.
:::

::: panel-tabset
## First tab
First pane.

## Second tab
Second pane.
:::

::: {layout-ncol=2}
Western

Eastern
:::

![](dot.svg){width=25% fig-alt="A dot."}

Some say [it rains upward]{.mistake}.
"""
DOT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3">
<rect width="9" height="3" fill="blue"/></svg>"""


@pytest.fixture(scope="session")
def odd_headers():
    return HEADERS


@pytest.fixture(scope="session")
def odd_site(once, make_course, quarto, worked):
    """The `_site` of a course that had worksheets in their default folder when it was rendered."""

    def build():
        header = ",".join('"' + name.replace('"', '""') + '"' for name in HEADERS)
        course = make_course(
            {
                "lessons/odd.qmd": LESSON,
                "lessons/other.qmd": OTHER,
                "lessons/dot.svg": DOT,
                "lessons/data/odd.csv": f"{header}\n{HOUSES}",
            }
        )
        for done in worked(course, "worksheets", "--count=1"), quarto(course, "render"):
            assert done.returncode == 0, done.stdout
        return course / "_site"

    return once("odd", build)


class Pdf:
    """What a reader, or a screen reader, gets from a PDF. Each part is read when it is wanted."""

    def __init__(self, content):
        self._pdf = pdfplumber.open(io.BytesIO(content))
        # It knows less of each letter, and is twenty times as quick.
        self._skimmed = [(p.get_textpage(), p.get_width()) for p in pypdfium2.PdfDocument(content)]
        self.metadata = self._pdf.metadata

    @cached_property
    def pages(self):
        return [page.extract_text(use_text_flow=True, x_tolerance=1.5) for page in self._pdf.pages]

    @cached_property
    def text(self):
        return " ".join(" ".join(self.pages).split())

    @property
    def skimmed(self):
        """The text, without its spacing put right."""
        return " ".join(page.get_text_range() for page, _ in self._skimmed)

    @property
    def overhang(self):
        """How far any letter reaches into the side margins, in points."""
        boxes = (
            (page.get_charbox(n, loose=True), width)
            for page, width in self._skimmed
            for n in range(page.count_chars())
            if not chr(pypdfium2.raw.FPDFText_GetUnicode(page, n)).isspace()
        )
        return max(max(MARGIN - box[0], box[2] + MARGIN - width) for box, width in boxes)

    @property
    def alts(self):
        return list(_alts(self._pdf.structure_tree))

    @property
    def addresses(self):
        return [link["uri"] for link in self._pdf.hyperlinks]

    @property
    def jumps(self):
        """Each link within the file: the page that it is on and the page that it leads to."""
        return list(_jumps(self._pdf))

    @cached_property
    def letters(self):
        """As pdfplumber gives them, with their places and fonts."""
        return [letter for letter in self._pdf.chars if not letter["text"].isspace()]

    @property
    def fonts(self):
        return {re.sub(r".*\+|-.*", "", letter["fontname"]) for letter in self.letters}

    @property
    def shapes(self):
        return self._pdf.rects + self._pdf.curves + self._pdf.lines + self._pdf.images

    @property
    def fills(self):
        filled = (shape for shape in self._pdf.rects + self._pdf.curves if shape["fill"])
        colours = {shape["non_stroking_color"] for shape in filled}
        return {bytes(round(255 * part) for part in c).hex() for c in colours if type(c) is tuple}

    def start_of(self, word):
        """The first letter of a word."""
        return self.letters["".join(c["text"][0] for c in self.letters).index(word)]

    def page_of(self, words):
        return next(n for n, page in enumerate(self.pages) if words in " ".join(page.split()))


def _alts(elements):
    for element in elements:
        if element["type"] == "Figure":
            yield element.get("alt_text", "")
        yield from _alts(element.get("children", []))


def _jumps(pdf):
    numbers = {page.page_obj.pageid: n for n, page in enumerate(pdf.pages)}
    for number, page in enumerate(pdf.pages):
        for link in map(resolve1, resolve1(page.page_obj.annots) or []):
            if "Dest" in link:
                target = resolve1(link["Dest"])
                if not isinstance(target, list):
                    target = resolve1(pdf.doc.get_dest(target))
                yield number, numbers[target[0].objid]


@pytest.fixture(scope="session")
def read_pdf():
    """`read_pdf(content)`: a `Pdf`."""
    return Pdf
