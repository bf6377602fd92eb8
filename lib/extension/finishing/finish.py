"""Turn the pages that Quarto wrote into the pages that students get."""

from collections.abc import Iterable
from pathlib import Path

from lxml.html import HtmlElement, tostring
from lxml.html.builder import LINK, SCRIPT

from lib.extension.finishing import bundles
from lib.extension.finishing.brand import Brand
from lib.extension.finishing.bundles import COURSE_FOLDER, OWN_SITE_FOLDER
from lib.extension.finishing.links import link_code
from lib.extension.finishing.names import PAGE as REFERENCE
from lib.extension.finishing.order import follow_order
from lib.extension.finishing.own_slides import add_slide_layout, as_course_slides, is_slides
from lib.extension.finishing.plotly_figures import serve_plotly
from lib.extension.finishing.progress import list_lessons, name_work
from lib.extension.finishing.repairs import add_main, repair
from lib.extension.finishing.search import index_pages
from lib.extension.finishing.typeset import typeset
from lib.extension.finishing.withdraw import unlink_pages
from lib.extension.source.contents import is_lesson
from lib.extension.source.rendered import having, read_page
from lib.extension.source.settings import Settings
from lib.extension.tools.assets import site_assets


def finish_pages(project: Path, site_dir: Path, pages: list[Path], unpublished: set[str]) -> bool:
    """Finish freshly rendered pages in place, beside their assets. False means some bad TeX.

    In someone's own site, only what lib wrote is touched.
    """
    is_course, assets = Settings(project).is_course, site_assets()
    folder = COURSE_FOLDER if is_course else OWN_SITE_FOLDER
    names = [page.relative_to(site_dir).as_posix() for page in pages]
    documents = {name: read_page(site_dir / name) for name in names}
    with_python = is_course or any(map(bundles.needs_python, documents.values()))
    bundles.copy_assets(assets, site_dir / folder, with_python)
    for name, document in documents.items():
        document.set("data-root", _root(name) or "./")
        for style in document.xpath("head/style[@id='unchecked']"):
            style.drop_tree()
        unlink_pages(document, name, unpublished)
        if is_course:
            _finish_for_course(document, project, site_dir, name)
        needed = ["page" if is_course else "components", "article", *bundles.needed_by(document)]
        if is_slides(document):
            needed.remove("article")
        bundles.link_bundles(document, needed, assets, _root(name) + folder)
        if is_slides(document):
            add_slide_layout(document, project, name, _root(name) + folder)
        if is_course:
            _add_brand(document, project, name)
    all_typeset = _typeset_pages(documents.values(), is_course)
    for name, document in documents.items():
        name_work(document, name)
        html = tostring(document, encoding="unicode", doctype="<!DOCTYPE html>")
        if is_course and f"{REFERENCE}.html" not in unpublished:
            html = link_code(html, _root(name), (project / name).with_suffix(".qmd"))
        (site_dir / name).write_text(html, encoding="utf-8")
    if is_course:
        index_pages(site_dir, documents)
        list_lessons(site_dir, documents)
    return all_typeset


def _typeset_pages(documents: Iterable[HtmlElement], is_course: bool) -> bool:
    """Where a site has a math engine of its own, math.lua has marked the formulas to take."""
    ours = "math" if is_course else "worked-math"
    spans = [each for page in documents for each in having(page, ours) if each.tag == "span"]
    if not typeset(spans):
        return False
    if not is_course:
        # Quarto's script for KaTeX would stop at a `span.math` that is typeset already.
        for span in spans:
            span.tag = "bdi"
    return True


def _root(name: str) -> str:
    """The way from a page to the top of the site."""
    return "../" * name.count("/")


def _finish_for_course(document: HtmlElement, project: Path, site_dir: Path, name: str) -> None:
    if is_slides(document):
        as_course_slides(document, project)
    elif is_lesson(name):
        add_main(document)
    repair(document)
    follow_order(document, (project / name).parent)
    serve_plotly(document, site_dir, _root(name))
    early = SCRIPT(src=f"{_root(name)}{COURSE_FOLDER}/early.js")
    document.findall("head/title")[0].addnext(early)


def _add_brand(document: HtmlElement, project: Path, name: str) -> None:
    """Last of the styles, so that it wins over `styles.css`."""
    if brand := Brand.of(project):
        rules = LINK(rel="stylesheet", href=f"{_root(name)}{COURSE_FOLDER}/brand.css")
        document.findall("head")[0].extend([rules, brand.style()])
