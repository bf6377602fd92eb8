"""A page that Quarto has rendered, as a tree."""

from pathlib import Path

from lxml.html import HtmlElement, HTMLParser, document_fromstring


def read_page(path: Path) -> HtmlElement:
    """The whole page, however large a widget or a picture in it is."""
    parser = HTMLParser(encoding="utf-8", huge_tree=True)
    return document_fromstring(path.read_bytes() or b"<p>", parser)
