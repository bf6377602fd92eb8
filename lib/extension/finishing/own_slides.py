"""Finish an instructor's own `format: revealjs` page, which has none of the site's settings."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.extension.finishing.colours import colours
from lib.extension.source.contents import page_options
from lib.extension.source.document import read_document
from lib.extension.source.markdown import without_code_blocks
from lib.extension.source.options import Option, cell_code, cell_options
from lib.extension.source.outputs import source_of
from lib.extension.source.rendered import having
from lib.extension.source.settings import Setting, Settings

_DELIMITED = re.compile(r"\\[(\[](.*)\\[)\]]", re.DOTALL)
_DIV_FENCE = re.compile(r"^[ \t]*:{3,}(.*)$", re.MULTILINE)
_PACE = re.compile(r"(?<![\w-])(?:non)?incremental(?![\w-])")
# Formulas are typeset while building. This plugin would fetch MathJax from another site.
_NO_MATHJAX = 'window.RevealMath = { id: "math" };'
_START = "body/script[contains(., 'Reveal.initialize(')][last()]"


def is_slides(document: HtmlElement) -> bool:
    """Whether Quarto made this page for reveal.js."""
    return bool(document.xpath("body/div[contains(@class, 'reveal')]/div[@class='slides']"))


def as_course_slides(document: HtmlElement, project: Path) -> None:
    """Give the slides the course's colours, and ready their formulas for typesetting."""
    for formula in having(document, "math"):
        if tex := _DELIMITED.fullmatch(formula.text or ""):
            formula.text = tex[1]
    document.findall("head")[0].append(colours(project))
    for start in document.xpath(_START):
        start.addprevious(html.SCRIPT(_NO_MATHJAX))


def add_slide_layout(document: HtmlElement, project: Path, address: str, assets: str) -> None:
    """Fit lib's output to the slides, as in a deck. `assets` leads from the page to that folder."""
    document.findall("head")[0].append(html.LINK(rel="stylesheet", href=f"{assets}/slides-own.css"))
    for start in document.xpath(_START):
        start.addprevious(html.SCRIPT(src=f"{assets}/slides-own.js"))
    if source := source_of(project, address):
        _mark_incremental(document, project, source)


def _mark_incremental(document: HtmlElement, project: Path, source: str) -> None:
    """Pandoc applies `incremental` to lists and then forgets it, so it is read from the source."""
    options: list[Setting | Option] = [*Settings(project).under(), *page_options(project, source)]
    said = [option.value.lower() for option in options if option.keys[-1] == "incremental"]
    default = "incremental" if said[-1:] == ["true"] else ""
    paces = dict(enumerate(_paces(read_document(project, project / source).text), start=1))
    for cell in document.xpath("//div[contains(@class, 'cell')][@data-execution_count]"):
        of_slide = _PACE.findall(" ".join(cell.xpath("ancestor::section/@class")))
        of_div = paces.get(int(cell.get("data-execution_count")), [])
        if [default, *of_slide, *of_div][-1] == "incremental":
            cell.classes.add("slide-in-turn")


def _paces(source: str) -> Iterator[list[str]]:
    """For each cell that runs, what the divs around it say, from the outermost."""
    text, cells = without_code_blocks(source)
    for cell in cells:
        is_skipped = any(o.keys == ("eval",) and not o.is_on for o in cell_options(cell))
        if is_skipped or not cell_code(cell).text.strip():
            continue
        around: list[str] = []
        for opening in _DIV_FENCE.findall(text, 0, cell.at):
            around = [*around, opening] if opening.strip() else around[:-1]
        yield _PACE.findall(" ".join(around))
