"""Small helpers for reading and rearranging a page."""

import re

from lxml.html import HtmlElement

_TEX_COMMAND = re.compile(r"\\[A-Za-z]+|[{}\s]")


def having(root: HtmlElement, *classes: str) -> list[HtmlElement]:
    """The elements under `root` that have any of the classes, in the page's order."""
    wanted = set(classes)
    return [e for e in root.iterfind(".//*[@class]") if wanted & set(e.attrib["class"].split())]


def drop(root: HtmlElement, *classes: str) -> None:
    """Take out every element that has one of the classes."""
    for element in having(root, *classes):
        element.drop_tree()


def words(element: HtmlElement) -> str:
    """An element's text on one line."""
    return " ".join(element.text_content().split())


def tex_of(math: HtmlElement) -> str:
    """A formula's source: its annotation once KaTeX has set it, and its text before."""
    annotation = math.find(".//annotation")
    return (math if annotation is None else annotation).text_content().strip()


def tex_length(tex: str) -> int:
    """About how many characters a formula shows."""
    return len(_TEX_COMMAND.sub("", tex))
