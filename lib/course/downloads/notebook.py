"""A lesson as a Jupyter notebook that runs in an empty folder and needs nothing from the course."""

import copy
import json
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

from lxml.html import HtmlElement, tostring
from lxml.html import builder as html

from lib.course.downloads.live import live_cells
from lib.course.downloads.still import drop
from lib.course.downloads.typst import to_png
from lib.errors import LessonError
from lib.extension.source.rendered import having
from lib.extension.tools.programs import pandoc
from lib.media.notebook import CommonMark

Cell = dict[str, Any]

_MARKDOWN = "commonmark+tex_math_dollars+pipe_tables+fenced_divs+bracketed_spans-raw_html"
_CUT = "NOTEBOOKISCUTHERE"
_WELCOME = (
    "**How to use this notebook.** Run the cells in order. They need numpy, pandas, matplotlib "
    "and scikit-learn at most."
)
_ANSWERS = " The answers are on the course website."
_EXERCISES = (
    " In an exercise, replace the `...` with your code and run the cell: that checks it. "
    "Keep its first line, which keeps the exercise's names apart from the rest of the notebook."
)
_YOUR_ANSWER = "**Your answer:** *double-click here, and write it in place of these words.*"
_CHECKER = (
    *("cases", "checker", "limits", "look_ups", "results", "returns"),
    *("runner", "tracebacks", "try_outs", "verdicts"),
)
_SET_UP = (Path(__file__).parent / "set_up.py").read_text(encoding="utf-8")


def notebook(
    still: HtmlElement,
    pictures: dict[str, bytes],
    project: Path,
    lesson: Path,
    files: dict[str, bytes],
) -> bytes:
    """The .ipynb file from a page's still copy, carrying the tables that the page offers."""
    body = copy.deepcopy(still)
    labs = [json.loads(script.text or "") for script in having(body, "lab-data")]
    _require_order([lab["spec"] for lab in labs])
    drop(body, "code-fold", "folded-answer", "lab-static", "lab-data", "site-footer")
    shown = having(body, "cell-code")
    codes = [listing.text_content().strip() for listing in shown]
    live = live_cells(project, lesson, codes, files)
    # The cells that go after each of these elements.
    after = {box: _exercise(box, lab) for box, lab in zip(having(body, "lab"), labs, strict=True)}
    after |= {lines: [_markdown(_YOUR_ANSWER)] for lines in having(body, "writing-lines")}
    drop(body, "hint-data")
    for listing, code, runs in zip(shown, codes, live, strict=True):
        cell = next(iter(listing.xpath("ancestor::div[@data-execution_count][1]")), listing)
        if runs and not having(cell, "cell-output-error"):
            drop(cell, "cell-output")
            listing.clear(keep_tail=True)
            after[listing] = [_code(code)]
    answers = _ANSWERS * bool(having(still, "folded-answer"))
    welcome = _markdown(_WELCOME + answers + _EXERCISES * bool(labs))
    after[body.get_element_by_id("title-block-header")] = [welcome, *_set_up(labs, files)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [{"id": f"cell-{n}", **cell} for n, cell in enumerate(_cells(body, after, pictures))]
    book = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(book, indent=1, ensure_ascii=False).encode()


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


def _cells(
    body: HtmlElement, after: dict[HtmlElement, list[Cell]], pictures: dict[str, bytes]
) -> list[Cell]:
    """The prose as Markdown, cut at each section and wherever other cells go."""
    after = {section: [] for section in body.iter("section")} | after
    for number, element in enumerate(after):
        element.append(html.P(f"{_CUT}{number}"))
    for title in having(body, "run-in", "callout-title-container"):
        title.tag = "strong"
    for table in body.iter("table"):
        table.attrib.clear()
    for link in body.xpath(".//a[starts-with(@href, '#') and not(@role)]"):
        link.drop_tag()
    options = "--from=html", "--lua-filter=notebook.lua", f"--to={_MARKDOWN}"
    [markdown] = pandoc(tostring(body, encoding="unicode"), *options, filters=Path(__file__).parent)
    text = CommonMark().write(markdown)
    # Colab shows no attachments, so each picture is its own address.
    for name, png in to_png({n: file for n, file in pictures.items() if f"]({n}" in text}).items():
        text = text.replace(f"]({name}", f"](data:image/png;base64,{b64encode(png).decode()}")
    cells, others = [], list(after.values())
    for prose, number in re.findall(rf"(?s)(.*?)(?:{_CUT}(\d+)|\Z)", text):
        cells += [_markdown(prose.strip())] * bool(prose.strip())
        cells += others[int(number)] if number else []
    return cells


def _exercise(box: HtmlElement, lab: dict[str, Any]) -> list[Cell]:
    """The starter, and the hints unless the page holds them back."""
    hints = [hint for data in having(box, "hint-data") for hint in json.loads(data.text or "")]
    folds = "\n".join(
        f"<details><summary>Hint {number}</summary>{escape(hint)}</details>"
        for number, hint in enumerate(hints, start=1)
    )
    starter = _code(f"%%exercise {lab['spec']['name']}\n{lab['starter']}")
    return [starter, _markdown(folds)] if hints else [starter]


def _set_up(labs: list[dict[str, Any]], files: dict[str, bytes]) -> list[Cell]:
    """The first cell, if there are tables to write or exercises to check."""
    given = {
        "tables": files,
        "specs": {lab["spec"]["name"]: lab["spec"] for lab in labs},
        "checker": _checker() if labs else {},
    }
    arguments = "".join(f"    {name}={value!r},\n" for name, value in given.items())
    code = f"{_SET_UP}\n\n_set_up(\n{arguments})"
    return [_code(code, jupyter={"source_hidden": True}, cellView="form")] if labs or files else []


def _checker() -> dict[str, str]:
    """The source of the checks that the page runs."""
    folder = Path(__file__).parents[2] / "showing" / "exercises"
    files = [
        *(folder / f"{name}.py" for name in _CHECKER),
        folder.parents[1] / "stats" / "tails.py",
    ]
    return {file.name: file.read_text("utf-8") for file in files}


def _markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, **metadata: object) -> Cell:
    empty: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **empty}
