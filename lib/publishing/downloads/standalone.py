"""A lesson's page as one HTML file that needs no other file and no network."""

import base64
import copy
import mimetypes
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement, tostring
from lxml.html import builder as html

from lib.publishing.downloads.addresses import Place, mend_links
from lib.publishing.downloads.elements import drop, having

# Python can't start from a file, so labs keep their readable form. The rest serve the site's menus.
_UNUSED = re.compile(r"/lab\.js$|/tippy\.css$|/bootstrap-icons\.css$|site_libs/.*\.js$")
_CSS_ADDRESS = re.compile(r"""url\(\s*(["']?)(?!data:|#)([^"'()]+)\1\s*\)""")


def standalone(page: HtmlElement, place: Place, assets: Path) -> str:
    """The single file for a finished page. `assets` holds the built `standalone.js` and `.css`."""
    main = copy.deepcopy(page.findall(".//main")[0])
    main.tail = None
    drop(main, "code-copy-button", "lab-live", "lab-data")
    for image in main.iterfind(".//img[@src]"):
        if not urlsplit(image.attrib["src"]).scheme:
            image.set("src", _data_address(place.file(image.attrib["src"])))
    main.get_element_by_id("title-block-header").addnext(_contents(page))
    body = html.BODY(
        html.CLASS("standalone quarto-light"),
        _script(assets / "standalone.js"),
        main,
        *map(copy.deepcopy, having(page, "site-footer")),
        *_scripts(page, place),
    )
    mend_links(body, place)
    head = html.HEAD(
        html.META(charset="utf-8"),
        *map(
            copy.deepcopy, page.xpath("head/title | head/meta[@name='viewport' or @name='author']")
        ),
        # Without this, the browser asks for an icon file.
        html.LINK(rel="icon", href="data:,"),
        *_styles(page, place),
        _style(assets / "standalone.css"),
    )
    root = html.HTML(head, body, lang=page.get("lang", "en"))
    return tostring(root, encoding="unicode", doctype="<!DOCTYPE html>")


def _contents(page: HtmlElement) -> HtmlElement:
    """The table of contents, folded, since the sidebar is gone."""
    lists = page.xpath("//nav[@id='TOC']/ul")
    contents = html.DIV(html.CLASS("standalone-contents"))
    for entries in map(copy.deepcopy, lists):
        for element in entries.iter("ul", "a"):
            for name in set(element.keys()) - {"href"}:
                del element.attrib[name]
        contents.append(html.E.details(html.E.summary("Contents"), entries))
    return contents


def _scripts(page: HtmlElement, place: Place) -> list[HtmlElement]:
    addresses = (script.attrib["src"] for script in page.iterfind("head/script[@src]"))
    return [_script(place.file(address)) for address in addresses if not _UNUSED.search(address)]


def _styles(page: HtmlElement, place: Place) -> list[HtmlElement]:
    """The page's styles in their order, the dark theme's switched off."""
    styles = []
    for element in page.xpath("head/style | head/link[@rel='stylesheet']"):
        if element.tag == "style":
            styles.append(copy.deepcopy(element))
        elif "quarto-color-scheme-extra" in element.classes or _UNUSED.search(element.get("href")):
            continue
        else:
            styles.append(_style(place.file(element.get("href"))))
            if "quarto-color-alternate" in element.classes:
                styles[-1].attrib.update({"class": "dark-theme", "media": "not all"})
    return styles


def _style(file: Path) -> HtmlElement:
    def embedded(match: re.Match[str]) -> str:
        target = file.parent / unquote(urlsplit(match[2]).path)
        return f'url("{_data_address(target)}")' if target.is_file() else match[0]

    return html.STYLE(_safe(_CSS_ADDRESS.sub(embedded, file.read_text(encoding="utf-8-sig"))))


def _script(file: Path) -> HtmlElement:
    return html.SCRIPT(_safe(file.read_text(encoding="utf-8")))


def _safe(source: str) -> str:
    """The same script or style, without anything that would end its element early."""
    return re.sub(r"<(?=/script|/style|!--)", r"<\\", source, flags=re.IGNORECASE)


def _data_address(file: Path) -> str:
    kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
