"""Small helpers for reading and rearranging a page."""

from lxml.html import HtmlElement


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
