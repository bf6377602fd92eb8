"""Fill in what depends on the order of the lessons, from the page's own menu of them."""

from copy import deepcopy
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from lxml.html import HtmlElement, fragment_fromstring
from lxml.html.builder import H3, LI, OL, A

from lib.extension.source.contents import front_matter
from lib.extension.tools.programs import pandoc


def lesson_menu(document: HtmlElement) -> list[HtmlElement]:
    """The page's links to the lessons, in their order."""
    return document.cssselect('#quarto-sidebar a.sidebar-link[href$=".html"]')


def follow_order(document: HtmlElement, folder: Path) -> None:
    """Link the marked words, and fill a `.lesson-list`. `folder` holds the page's source."""
    menu = lesson_menu(document)
    here = next((i for i, link in enumerate(menu) if "active" in link.classes), None)
    before, after = ([], []) if here is None else (menu[:here], menu[here + 1 :])
    for name, links in {"first": menu[:1], "previous": before[-1:], "next": after[:1]}.items():
        # Where there is no such lesson, as when it is held back, the words stay plain.
        for link in links:
            for words in document.cssselect(f"span.{name}-lesson"):
                words.tag = "a"
                words.set("href", link.attrib["href"])
    for box in document.cssselect("div.lesson-list"):
        box.classes.add("path")
        entries = zip(menu, _descriptions(menu, folder), strict=True)
        parts = [(title, list(group)) for title, group in groupby(entries, lambda e: _part(e[0]))]
        for title, group in parts:
            box.extend([H3(title)] if title and len(parts) > 1 else [])
            box.append(OL(*(_entry(*entry) for entry in group)))


def _part(link: HtmlElement) -> str:
    """The title of the menu's section that holds the link."""
    title = "ancestor::li[contains(@class, 'sidebar-item-section')][1]/div"
    return str(link.xpath(f"normalize-space({title})"))


def _entry(link: HtmlElement, description: HtmlElement) -> HtmlElement:
    return LI(A(*map(deepcopy, link), href=link.attrib["href"]), *description)


def _descriptions(menu: list[HtmlElement], folder: Path) -> list[HtmlElement]:
    """The `description` in each lesson's front matter, which is Markdown."""
    blocks = []
    for link in menu:
        source = Path(unquote(link.attrib["href"])).with_suffix(".qmd")
        settings = front_matter(folder, str(source)) if (folder / source).is_file() else {}
        blocks.append(f"::: description\n{settings.get('description', '')}\n:::\n\n")
    return list(fragment_fromstring(pandoc("".join(blocks), "--katex")[0], create_parent=True))
