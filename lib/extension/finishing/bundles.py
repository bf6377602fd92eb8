"""Give a page the scripts and styles that it needs, and the site its copy of them."""

import filecmp
import shutil
from pathlib import Path

from lxml.html import HtmlElement
from lxml.html.builder import LINK, SCRIPT

from lib.extension.finishing import embed

COURSE_FOLDER = "assets"
OWN_SITE_FOLDER = "site_libs/worked"
"""In someone's own site, `assets/` may be theirs. Quarto keeps `site_libs/` for libraries."""
# Each bundle of web/src, and what a page must hold to need it.
_BUNDLES = {
    "widgets": ".widget",
    "linked": ".linked",
    "questions": ".question",
    "practice": ".practice",
    "review": ".review",
    "lab": ".lab",
    "workbench": ".workbench",
    "marking": "div.marking",
}
_WITH_PYTHON = {"practice", "review", "lab", "workbench", "marking"}
# Quarto puts these first, and then the sheets that `css:` names.
_IS_LIBRARY = "self::link[starts-with(@id, 'quarto-')] or (@href | @src)[contains(., '_libs/')]"


def needed_by(document: HtmlElement) -> list[str]:
    """The bundles of the components on a page."""
    return [name for name, selector in _BUNDLES.items() if document.cssselect(selector)]


def needs_python(document: HtmlElement) -> bool:
    """Whether the page may start Pyodide."""
    return not _WITH_PYTHON.isdisjoint(needed_by(document))


def copy_assets(assets: Path, folder: Path, with_python: bool) -> None:
    """A site that is rendered into again has most of the files already."""

    def refresh(source: str, copy: str) -> None:
        if not (Path(copy).is_file() and filecmp.cmp(source, copy)):
            shutil.copy2(source, copy)

    ignore = None if with_python else shutil.ignore_patterns("pyodide")
    shutil.copytree(assets, folder, ignore=ignore, copy_function=refresh, dirs_exist_ok=True)


def link_bundles(document: HtmlElement, names: list[str], assets: Path, address: str) -> None:
    """Add the bundles, which the page finds at `address`, ahead of the site's own styles."""
    [head], [body] = document.findall("head"), document.findall("body")
    is_embedded = _is_embedded(document)
    following = head.xpath(f"*[{_IS_LIBRARY}][last()]/following-sibling::*[1]")
    add = following[0].addprevious if following else head.append
    for name in names:
        if (file := assets / f"{name}.js").exists():
            if is_embedded:
                body.append(script := embed.script(file))
                script.set("data-src", f"{address}/{file.name}")
            else:
                add(SCRIPT(defer="", src=f"{address}/{file.name}"))
        if (file := assets / f"{name}.css").exists():
            link = LINK(rel="stylesheet", href=f"{address}/{file.name}")
            add(embed.style(file) if is_embedded else link)


def _is_embedded(document: HtmlElement) -> bool:
    """Whether Quarto has put the page's style sheets inside it, as `embed-resources` asks."""
    return bool(document.xpath("head/link[starts-with(@href, 'data:text/css')]"))
