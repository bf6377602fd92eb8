"""Turn the pages that Quarto wrote into the pages that students get."""

import shutil
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from lib.publishing.links import link_code
from lib.publishing.mend import mend
from lib.publishing.search import index_pages
from lib.publishing.typeset import typeset
from lib.tools import toolchain

# Each bundle of web/src, and what a page must hold to need it.
BUNDLES = {"page": "body", "widgets": ".widget", "questions": ".question", "lab": ".lab"}
UNPUBLISHED = (
    "#unchecked",
    # A question's code holds its answer.
    ".question .cell details.code-fold",
    ".question .cell > .code-copy-outer-scaffold",
    ".question .cell-code",
    'head script[src$="katex.min.js"]',
    'head link[href$="katex.min.css"]',
)


def finish_pages(project: Path, site_dir: Path, pages: list[Path]) -> bool:
    """Finish freshly rendered pages in place, beside their assets. False means some bad TeX."""
    assets = toolchain.assets()
    icons = toolchain.packages() / "bootstrap-icons" / "icons"
    shutil.copytree(assets, site_dir / "assets", dirs_exist_ok=True)
    documents = {page: LexborHTMLParser(page.read_text(encoding="utf-8")) for page in pages}
    for document in documents.values():
        _drop_unpublished(document)
        mend(document, icons)
    all_typeset = typeset(documents.values())
    for page, document in documents.items():
        source = page.relative_to(site_dir).with_suffix(".qmd")
        root = "../" * (len(source.parts) - 1)
        _add_bundles(document, assets, root)
        page.write_text(link_code(document.html or "", root, project / source), encoding="utf-8")
    index_pages(site_dir, documents)
    return all_typeset


def _drop_unpublished(document: LexborHTMLParser) -> None:
    for selector in UNPUBLISHED:
        for node in document.css(selector):
            node.decompose()
    for script in document.css("head script"):
        if "katex.render" in script.text() or "backupDefine" in script.text():
            script.decompose()


def _add_bundles(document: LexborHTMLParser, assets: Path, root: str) -> None:
    """Link only what this page needs, ahead of the course's own styles so that those win."""
    tags = []
    for name, selector in BUNDLES.items():
        if document.css_first(selector) is not None:
            tags.append(f'<script defer src="{root}assets/{name}.js"></script>')
            if (assets / f"{name}.css").exists():
                tags.append(f'<link rel="stylesheet" href="{root}assets/{name}.css">')
    own_styles = document.css_first(f'head link[href="{root}styles.css"]')
    add = document.css("head")[0].insert_child if own_styles is None else own_styles.insert_before
    for tag in LexborHTMLParser("".join(tags)).css("script, link"):
        add(tag)
