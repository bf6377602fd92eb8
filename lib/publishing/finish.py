"""Turn the pages that Quarto wrote into the pages that students get."""

import filecmp
import shutil
from pathlib import Path
from typing import NamedTuple, Self

from lxml.html import HtmlElement, tostring
from lxml.html.builder import LINK, SCRIPT

from lib.publishing.links import link_code
from lib.publishing.mend import give_main, mend
from lib.publishing.order import follow_order
from lib.publishing.plotly_figures import serve_plotly
from lib.publishing.progress import list_lessons, name_work
from lib.publishing.search import index_pages
from lib.publishing.slides.own import fit_out, is_slides
from lib.publishing.typeset import Typesetter
from lib.publishing.weight.later import put_off
from lib.publishing.weight.themes import trim_themes
from lib.publishing.withdraw import unlink_pages
from lib.source.contents import is_lesson
from lib.source.rendered import read_page
from lib.tools.assets import site_assets

# Each bundle of web/src, and what a page must hold to need it.
BUNDLES = {
    "page": "body",
    "widgets": ".widget",
    "questions": ".question",
    "practice": ".practice",
    "review": ".review",
    "lab": ".lab",
    "workbench": ".workbench",
    "marking": "div.marking",
}


class Kit(NamedTuple):
    """What finishing takes, and can be had before there are any pages."""

    typesetter: Typesetter
    assets: Path

    @classmethod
    def fetch(cls) -> Self:
        """Node starts first, as it needs the longest."""
        return cls(Typesetter(), site_assets())


def finish_pages(
    project: Path, site_dir: Path, pages: list[Path], held_back: set[str], kit: Kit | None = None
) -> bool:
    """Finish freshly rendered pages in place, beside their assets. False means some bad TeX."""
    typesetter, assets = kit or Kit.fetch()
    shutil.copytree(assets, site_dir / "assets", copy_function=_refresh, dirs_exist_ok=True)
    names = [page.relative_to(site_dir).as_posix() for page in pages]
    documents = {name: read_page(site_dir / name) for name in names}
    for name, document in documents.items():
        unlink_pages(document, name, held_back)
        if is_lesson(name) and not is_slides(document):
            give_main(document)
        mend(document)
        fit_out(document, project, name)
        follow_order(document, (project / name).parent)
        _add_bundles(document, assets, "../" * name.count("/"))
        serve_plotly(document, site_dir, "../" * name.count("/"))
        trim_themes(document, site_dir, name)
        put_off(document)
    all_typeset = typesetter.typeset(documents.values())
    for name, document in documents.items():
        name_work(document, name)
        html = tostring(document, encoding="unicode", doctype="<!DOCTYPE html>")
        html = link_code(html, "../" * name.count("/"), (project / name).with_suffix(".qmd"))
        (site_dir / name).write_text(html, encoding="utf-8")
    index_pages(site_dir, documents)
    list_lessons(site_dir, documents)
    return all_typeset


def _refresh(source: str, copy: str) -> None:
    """A site that is rendered into again has most of the assets already."""
    if not (Path(copy).is_file() and filecmp.cmp(source, copy)):
        shutil.copy2(source, copy)


def _add_bundles(document: HtmlElement, assets: Path, root: str) -> None:
    """Link only what this page needs, ahead of the course's own styles so that those win."""
    [head] = document.findall("head")
    head.findall("title")[0].addnext(SCRIPT(src=f"{root}assets/early.js"))
    own_styles = head.find(f'link[@href="{root}styles.css"]')
    add = head.append if own_styles is None else own_styles.addprevious
    for name, selector in BUNDLES.items():
        if document.cssselect(selector):
            add(SCRIPT(defer="", src=f"{root}assets/{name}.js"))
            if (assets / f"{name}.css").exists():
                add(LINK(rel="stylesheet", href=f"{root}assets/{name}.css"))
