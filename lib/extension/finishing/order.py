"""Fill in what depends on the order of the lessons, from the page's own menu of them."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from lxml.html import HtmlElement, fragment_fromstring
from lxml.html.builder import CLASS, H3, LI, OL, A, E, P

from lib.extension.source.contents import front_matter, routes_of
from lib.extension.tools.programs import pandoc


def lesson_menu(document: HtmlElement) -> list[HtmlElement]:
    """The page's links to the lessons, in their order."""
    return document.cssselect('#quarto-sidebar a.sidebar-link[href$=".html"]')


def follow_order(document: HtmlElement, folder: Path) -> None:
    """Link the marked words, and fill the lists of lessons. `folder` holds the page's source."""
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
    for box in document.cssselect(".route-list"):
        route = box.get("data-route", "")
        if links := [link for link in menu if route in _routes(link, folder)]:
            count = E.summary(f"Its {len(links)} lessons" if links[1:] else "Its lesson")
            box.append(E.details(count, OL(*(LI(_copy(link)) for link in links))))
    if here is not None:
        for pages in document.cssselect("nav.page-navigation"):
            pages.extend(_turnings(menu[here], after, folder))


def _turnings(here: HtmlElement, after: list[HtmlElement], folder: Path) -> Iterator[HtmlElement]:
    """For each route that leaves the course's order at this lesson, where it goes."""
    for route in _routes(here, folder) if after else ():
        onward = next((link for link in after if route in _routes(link, folder)), None)
        if onward is None:
            yield P(CLASS("route-next"), "The ", E.b(route), " route ends here.")
        elif onward is not after[0]:
            yield P(
                CLASS("route-next"), "The ", E.b(route), " route goes on to ", _copy(onward), "."
            )


def _routes(link: HtmlElement, folder: Path) -> list[str]:
    return routes_of(folder, source) if (source := _source(link, folder)) else []


def _source(link: HtmlElement, folder: Path) -> str:
    """The file of the lesson, from `folder`. A page of another kind has none."""
    source = Path(unquote(link.attrib["href"])).with_suffix(".qmd")
    return str(source) if (folder / source).is_file() else ""


def _copy(link: HtmlElement) -> HtmlElement:
    return A(*map(deepcopy, link), href=link.attrib["href"])


def _part(link: HtmlElement) -> str:
    """The title of the menu's section that holds the link."""
    title = "ancestor::li[contains(@class, 'sidebar-item-section')][1]/div"
    return str(link.xpath(f"normalize-space({title})"))


def _entry(link: HtmlElement, description: HtmlElement) -> HtmlElement:
    return LI(_copy(link), *description)


def _descriptions(menu: list[HtmlElement], folder: Path) -> list[HtmlElement]:
    """The `description` in each lesson's front matter, which is Markdown."""
    blocks = []
    for link in menu:
        settings = front_matter(folder, source) if (source := _source(link, folder)) else {}
        blocks.append(f"::: description\n{settings.get('description', '')}\n:::\n\n")
    return list(fragment_fromstring(pandoc("".join(blocks), "--katex")[0], create_parent=True))
