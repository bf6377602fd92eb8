"""A page that Quarto has rendered, as a tree."""

from pathlib import Path

from lxml.html import HtmlElement, HTMLParser, document_fromstring


def read_page(path: Path) -> HtmlElement:
    """The whole page, however large a widget or a picture in it is."""
    parser = HTMLParser(encoding="utf-8", huge_tree=True)
    return document_fromstring(path.read_bytes() or b"<p>", parser)


def having(root: HtmlElement, *classes: str) -> list[HtmlElement]:
    """The elements from `root` down that have any of the classes, in the page's order.

    `find_class` takes over twice as long among the many elements of typeset formulas.
    """
    likely = " or ".join(f"contains(., '{name}')" for name in classes)
    return [e for e in root.xpath(f".//@class[{likely}]/..") if set(classes) & set(e.classes)]
