"""A lesson's page as one HTML file that needs no other file and no network."""

import re
from pathlib import Path
from urllib.parse import quote

from lxml import etree
from lxml.html import HtmlElement, tostring
from lxml.html import builder as html

from lib.course.downloads.still import drop
from lib.extension.finishing import embed
from lib.extension.finishing.addresses import SitePage, mend_links
from lib.extension.source.rendered import having

# Python can't start from a file, so labs keep their readable form. Bootstrap opens the tabs and
# callouts; Quarto's other scripts serve the site's menus.
_UNUSED = re.compile(
    r"//|/((lab|practice)\.js|(tippy|bootstrap-icons)\.css)$|site_libs/(?!boot).*js$"
)
_EMBEDDED = ("bootstrap", "bootswatch", "fontsource", "katex", "popper", "quarto")


def standalone(page: HtmlElement, home: SitePage, assets: Path) -> str:
    """The single file, for which it takes the page apart. `assets` holds `standalone.js`."""
    main = page.findall(".//main")[0]
    drop(
        main, "code-copy-button", "lab-live", "lab-data", "hint-data", "practice-data", "downloads"
    )
    embed.images(main, home)
    main.get_element_by_id("title-block-header").addnext(_contents(page))
    body = html.BODY(
        html.CLASS("standalone quarto-light"),
        embed.script(assets / "standalone.js"),
        main,
        *having(page, "site-footer"),
        html.E.details(
            html.CLASS("standalone-licences"),
            html.E.summary("Licences"),
            *embed.licences(assets, _EMBEDDED),
        ),
        *_scripts(page, home),
    )
    mend_links(body, home)
    head = html.HEAD(
        html.META(charset="utf-8"),
        *page.xpath("head/title | head/meta[@name='viewport' or @name='author']"),
        # Without this, the browser asks for an icon file.
        html.LINK(rel="icon", href="data:,"),
        *_styles(page, home),
        embed.style(assets / "standalone.css"),
    )
    root = html.HTML(head, body, lang=page.get("lang", "en"))
    root.set("data-work", _storage_scope(main, home))
    return tostring(root, encoding="unicode", doctype="<!DOCTYPE html>")


def _storage_scope(main: HtmlElement, home: SitePage) -> str:
    """What the browser keeps this file's answers under, wherever the file is put."""
    lesson = home.path.relative_to(home.site_dir).as_posix()
    return f"lesson/{quote(main.get('data-course', ''), safe='')}/{quote(lesson)}"


def _contents(page: HtmlElement) -> HtmlElement:
    """The table of contents, folded, since the sidebar is gone."""
    contents = html.DIV(html.CLASS("standalone-contents"))
    for entries in page.xpath("//nav[@id='TOC']/ul"):
        etree.strip_attributes(entries, "class", "id")
        contents.append(html.E.details(html.E.summary("Contents"), entries))
    return contents


def _scripts(page: HtmlElement, home: SitePage) -> list[HtmlElement]:
    addresses = (script.attrib["src"] for script in page.iterfind("head/script[@src]"))
    return [
        embed.script(home.file(address)) for address in addresses if not _UNUSED.search(address)
    ]


def _styles(page: HtmlElement, home: SitePage) -> list[HtmlElement]:
    """The page's styles in their order, the dark theme's switched off."""
    styles = []
    for element in page.xpath("head/style | head/link[contains(@rel, 'stylesheet')]"):
        if element.tag == "style":
            styles.append(element)
        elif "quarto-color-scheme-extra" in element.classes or _UNUSED.search(element.get("href")):
            continue
        else:
            styles.append(embed.style(home.file(element.get("href"))))
            if "quarto-color-alternate" in element.classes:
                styles[-1].attrib.update({"class": "dark-theme", "media": "not all"})
    return styles
