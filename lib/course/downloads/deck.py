"""A lesson as reveal.js slides, in one file that needs no network."""

import copy
from pathlib import Path

from lxml.html import HtmlElement, tostring
from lxml.html import builder as html

from lib.course.downloads.course import Course
from lib.course.downloads.repeats import drop_repeated_working
from lib.course.downloads.still import drop
from lib.course.slides.outline import outline
from lib.course.slides.parts import Part, Place, block
from lib.extension.finishing import embed
from lib.extension.finishing.addresses import SitePage, mend_links
from lib.extension.finishing.brand import Brand
from lib.extension.finishing.colours import colours
from lib.extension.source.rendered import having

_LEFT_OUT = (
    *("code-fold", "code-copy-button", "hidden", "screen-reader-only"),
    *("callout-icon-container", "callout-btn-toggle", "widget-fold", "question-live"),
    *("lab-live", "lab-static", "lab-given", "lab-data", "hint-data"),
    *("workings", "linked-how"),
)
_EMBEDDED = ("fontsource", "katex", "reveal", "marked")
_KEYS = "→ next · ↓ into a folded box · S speaker’s notes · F full screen · O overview"


def deck(page: HtmlElement, home: SitePage, course: Course, assets: Path) -> str:
    """The deck of a finished page."""
    main = copy.deepcopy(page.findall(".//main")[0])
    drop(main, *_LEFT_OUT)
    drop_repeated_working(main)
    for data in main.xpath(".//script[not(@class='widget-data')]"):
        data.drop_tree()
    embed.images(main, home)
    header = main.get_element_by_id("title-block-header")
    header.drop_tree()
    title = having(header, "title")[0]
    place = Place().within(title)
    credits = having(main, "credit")
    for credit in credits:
        credit.drop_tree()
    moves = ["widgets"] * bool(having(main, "widget"))
    parts = [*outline(main, _opening(page, header, place)), _closing(page, credits, place)]
    slides = html.DIV(html.CLASS("slides"), *(part.section() for part in parts))
    mend_links(slides, home)
    for link in slides.xpath(".//a[not(@href) or starts-with(@href, '#') or @class='lib-name']"):
        link.drop_tag()
    head = html.HEAD(
        html.META(charset="utf-8"),
        html.META(name="viewport", content="width=device-width, initial-scale=1"),
        html.TITLE(page.findtext("head/title", "")),
        html.LINK(rel="icon", href="data:,"),
        *(embed.style(assets / f"{name}.css") for name in ("page", *moves, "slides")),
        colours(course.folder),
        *_brand_styles(course, assets),
    )
    body = html.BODY(
        html.E.noscript("These slides need JavaScript."),
        html.E.main(html.CLASS("reveal deck"), slides),
        html.DIV(*embed.licences(assets, _EMBEDDED), id="licences", popover="", tabindex="0"),
        *(embed.script(assets / f"{name}.js") for name in (*moves, "slides")),
    )
    root = html.HTML(head, body, lang=page.get("lang", "en"))
    return tostring(root, encoding="unicode", doctype="<!DOCTYPE html>")


def _brand_styles(course: Course, assets: Path) -> list[HtmlElement]:
    if not (brand := Brand.of(course.folder)):
        return []
    fonts = embed.style_text(brand.font_faces, course.folder)
    return [embed.style(assets / "brand.css"), fonts, brand.style()]


def _opening(page: HtmlElement, header: HtmlElement, place: Place) -> Part:
    authors = ", ".join(page.xpath("head/meta[@name='author']/@content"))
    lines = [*(line.text_content() for line in having(header, "subtitle")), authors]
    keys = html.P(html.CLASS("slide-keys"), _KEYS)
    return Part(place, [*map(html.P, filter(None, lines)), keys], "title")


def _closing(page: HtmlElement, credits: list[HtmlElement], place: Place) -> Part:
    footers = map(copy.deepcopy, having(page, "site-footer"))
    lines = [line for box in (*credits, *footers) for line in box.iterchildren("*")]
    button = html.BUTTON("Licences of the fonts and scripts", popovertarget="licences")
    return Part(place.within("Credits"), [block(*lines, button)])
