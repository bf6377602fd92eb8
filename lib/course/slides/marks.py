"""Which of a lesson's prose the class sees: what its author marked `.on-slide`."""

import copy

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.extension.source.rendered import having

MARK = "on-slide"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PROSE = ("p", "ul", "ol", "dl", "blockquote")
_PICTURE_OR_OUTPUT = (
    ".//img | .//svg[@class='plot'] | .//table | .//pre"
    " | ancestor::*[contains(@class, 'cell-output')] | .//*[contains(@class, 'cell-output')]"
)


def is_prose(item: HtmlElement) -> bool:
    """Whether it is only the author's words, and not marked as a whole."""
    return item.tag in _PROSE and MARK not in item.classes and not item.xpath(_PICTURE_OR_OUTPUT)


def marked(prose: HtmlElement) -> list[HtmlElement]:
    """A copy of its marked sentences: a paragraph for each paragraph or list item that has any."""
    found: dict[HtmlElement, HtmlElement] = {}
    for mark in having(prose, MARK):
        if not any(MARK in outer.classes for outer in mark.iterancestors()):
            twin = copy.deepcopy(mark)
            twin.tail = " "
            home = next(mark.iterancestors("li", "dd", *_PROSE))
            found.setdefault(home, html.P() if mark.tag == "span" else html.DIV()).append(twin)
    return list(found.values())


def mark_by_default(main: HtmlElement) -> None:
    """Where the author marked no sentence, mark the paragraphs that a class most likely needs."""
    if any(mark.tag == "span" for mark in having(main, MARK)):
        return
    chosen = [
        each
        for each in main.iter(*_PROSE)
        if each.tag != "p" or each.xpath("strong | span[@class='math display']")
    ]
    for box in [*main.iter("section"), *having(main, "callout-body", "tab-pane")]:
        content = [each for each in box.iterchildren("*") if each.text_content().strip()]
        if all(each.tag in HEADINGS or is_prose(each) for each in content):
            chosen += content
    for each in filter(is_prose, chosen):
        each.classes.add(MARK)
