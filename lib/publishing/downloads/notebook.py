"""A lab's finished page as a Jupyter notebook that needs nothing from the course."""

import base64
import json
import re
import textwrap
from collections.abc import Iterator
from html import escape
from typing import Any

from lxml.html import HtmlElement, document_fromstring, tostring
from lxml.html import builder as tags

from lib.errors import LessonError
from lib.publishing.downloads.elements import drop, having
from lib.publishing.downloads.pictures import Palette, standalone_svg
from lib.publishing.downloads.programs import pandoc

Cell = dict[str, Any]

_LEFT_OUT = (
    *("solution", "answer", "code-fold", "hidden", "visually-hidden", "downloads"),
    *("widget-live", "question-live", "lab-live", "lab-static", "lab-label", "lab-given"),
    *("quarto-title-meta", "quarto-title-breadcrumbs"),
)
_MARKDOWN = "commonmark+tex_math_dollars+pipe_tables-raw_html"
_EXERCISE = "LABEXERCISEGOESHERE"
_WELCOME = (
    "**How to use this notebook.** Run the next cell first: it holds the checks. Then, in each "
    "exercise, replace the `...` with your code, run that cell, and run the check below it. "
    "You need numpy and matplotlib. The data is included; the solutions are on the course website."
)
_SET_UP = '''\
# Run this cell first. You don't need to read it.
import json
import types

import matplotlib.pyplot as plt
import numpy as np

_checker = types.ModuleType("checker")
exec({checker}, vars(_checker))
_specs = json.loads({specs})


def lesson_data(exercise):
    """The arrays that an exercise works on."""
    return [np.array(values) for values in _specs[exercise]["data"].values()]


def check(exercise):
    """Try your function on several cases and, if it makes a line, draw it."""
    verdict = _checker.judge(exercise, globals(), _specs)
    print(verdict)
    spec = _specs[exercise]
    if spec["plot"] and verdict.status in ("passed", "wrong"):
        curve = _checker.student_line(spec, globals()[exercise])
        if curve is not None:
            x, y = spec["plot"]["x"], spec["plot"]["y"]
            _, axes = plt.subplots()
            axes.scatter(spec["data"][x["variable"]], spec["data"][y["variable"]], alpha=0.4)
            axes.plot(*curve.T, color="black", label="your line")
            axes.set_xlabel(x["label"], parse_math=False)
            axes.set_ylabel(y["label"], parse_math=False)
            axes.legend()
            plt.show()'''


def notebook(html: str, palette: Palette) -> str | None:
    """The text of the .ipynb file, or None if the page has no exercise."""
    main = document_fromstring(html).findall(".//main")[0]
    labs = [json.loads(script.text or "") for script in having(main, "lab-data")]
    if not labs:
        return None
    _require_order([lab["spec"] for lab in labs])
    for lab in having(main, "lab"):
        lab.append(tags.P(_EXERCISE))
    _keep_what_reads(main)
    pictures = _detach_pictures(main, palette)
    _simplify(main)
    text = pandoc(tostring(main, encoding="unicode"), "-f", "html", "-t", _MARKDOWN, "--wrap=none")
    opening, *passages = text.split(_EXERCISE)
    title, *introduction = _prose(opening, pictures)
    cells = [title, _markdown(_WELCOME), _set_up(labs), *introduction]
    for lab, passage in zip(labs, passages, strict=True):
        cells += [*_exercise(lab), *_prose(passage, pictures)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells)],
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def _require_order(specs: list[dict[str, Any]]) -> None:
    shown: list[str] = []
    for spec in specs:
        if spec["name"] in shown:
            raise LessonError(f"The exercise {spec['name']} is shown twice. Show it once.")
        if absent := [name for name in spec["after"] if name not in shown]:
            raise LessonError(
                f"The exercise {spec['name']} comes after {absent[0]}. "
                f"Show {absent[0]} higher up on the same page."
            )
        shown.append(spec["name"])


def _keep_what_reads(main: HtmlElement) -> None:
    drop(main, *_LEFT_OUT)
    for unseen in main.xpath(".//script | .//button | .//noscript | .//style[not(ancestor::svg)]"):
        unseen.drop_tree()


def _detach_pictures(main: HtmlElement, palette: Palette) -> dict[str, str]:
    """Put a link to an attachment in each figure's place, and give the attachments."""
    pictures = {}
    for number, svg in enumerate(main.xpath(".//svg[not(ancestor::svg)]"), start=1):
        name = f"figure-{number}.svg"
        # The notebook's theme may be dark, and the picture's ink is not.
        svg.set("style", f"background:var(--rw-paper);{svg.get('style', '')}")
        pictures[name] = base64.b64encode(standalone_svg(svg, palette).encode()).decode()
        image = tags.IMG(src=f"attachment:{name}", alt=svg.get("aria-label", ""))
        svg.addprevious(tags.P(image))
        svg.drop_tree()
    return pictures


def _simplify(main: HtmlElement) -> None:
    """Leave only what Pandoc writes as plain Markdown."""
    for line in having(main, "line"):
        if line.getnext() is not None:
            line.append(tags.BR())
    for math in having(main, "math"):
        kind = "math/tex; mode=display" if "display" in math.classes else "math/tex"
        tex = " ".join(math.findtext(".//annotation", "").split())
        math.addprevious(tags.SCRIPT(tex, type=kind))
        math.drop_tree()
    for listing in main.findall(".//pre"):
        language = {"class": "python" if "python" in listing.classes else "text"}
        listing.addprevious(tags.PRE(tags.CODE(listing.text_content(), language)))
        listing.drop_tree()
    for link in main.findall(".//a"):
        if not link.get("href", "").startswith(("https:", "http:", "mailto:")):
            link.drop_tag()
    for title in having(main, "working-title"):
        title.tag = "strong"
    for caption in main.findall(".//figcaption"):
        caption.tag = "p"
    for wrapper in main.xpath(".//figure | .//header"):
        wrapper.drop_tag()


def _prose(text: str, pictures: dict[str, str]) -> Iterator[Cell]:
    """A cell for each section. A heading inside a fenced listing is a comment, not a section."""
    sections, fenced = [""], False
    for line in text.splitlines(keepends=True):
        fenced ^= line.startswith("```")
        if not fenced and re.match("##+ ", line):
            sections.append("")
        sections[-1] += line
    for section in filter(None, map(str.strip, sections)):
        shown = {
            name: {"image/svg+xml": picture}
            for name, picture in pictures.items()
            if f"(attachment:{name})" in section
        }
        yield _markdown(section) | ({"attachments": shown} if shown else {})


def _exercise(lab: dict[str, Any]) -> Iterator[Cell]:
    name, variables = lab["spec"]["name"], ", ".join(lab["spec"]["data"])
    if variables:
        yield _code(f'[{variables}] = lesson_data("{name}")')
    yield from map(_code, lab["spec"].get("given", {}).values())
    yield _code(lab["starter"], tags=["exercise"], exercise=name)
    yield _code(f'check("{name}")', tags=["check"])
    yield _markdown(
        "\n".join(
            f"<details><summary>Hint {number}</summary>{escape(hint)}</details>"
            for number, hint in enumerate(lab["hints"], start=1)
        )
    )


def _set_up(labs: list[dict[str, Any]]) -> Cell:
    specs = json.dumps({lab["spec"]["name"]: lab["spec"] for lab in labs})
    code = _SET_UP.format(
        checker=_literal(labs[0]["python"]["checker.py"].splitlines(keepends=True)),
        specs=_literal(textwrap.wrap(specs, 2000, drop_whitespace=False)),
    )
    return _code(code, jupyter={"source_hidden": True}, cellView="form")


def _literal(pieces: list[str]) -> str:
    """Python for one long string, a piece to a line."""
    return "\n" + "\n".join(f"    {piece!r}" for piece in pieces)


def _markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, **metadata: object) -> Cell:
    empty: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **empty}
