"""Turn the pages that Quarto wrote into the pages that students get."""

import shutil
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from lib.errors import LessonError
from lib.site import toolchain
from lib.site.typeset import typeset

# Each bundle of web/src, and what a page must hold to need it.
BUNDLES = {"page": "body", "widgets": ".widget", "questions": ".question", "lab": ".lab"}


def finish_pages(site_dir: Path, pages: list[Path]) -> None:
    """Finish freshly rendered pages in place, and put the assets beside them."""
    assets = toolchain.assets()
    shutil.copytree(assets, site_dir / "assets", dirs_exist_ok=True)
    documents = [LexborHTMLParser(page.read_text(encoding="utf-8")) for page in pages]
    for document in documents:
        _drop_unpublished(document)
    faults = [
        f"{page.relative_to(site_dir).with_suffix('.qmd').as_posix()}: {fault} Correct its TeX."
        for page, found in zip(pages, typeset(documents), strict=True)
        for fault in found
    ]
    if faults:
        raise LessonError("\n".join(faults))
    for page, document in zip(pages, documents, strict=True):
        root = "../" * (len(page.relative_to(site_dir).parts) - 1)
        html = (document.html or "").replace("</head>", _tags(document, assets, root) + "</head>", 1)
        try:  # GUARD
            from lib.site.reference import link_code
            html = link_code(html, root)
        except ImportError:
            pass
        page.write_text(html, encoding="utf-8")


def _drop_unpublished(document: LexborHTMLParser) -> None:
    """Remove the code that gives answers away, and Quarto's loader for KaTeX."""
    for selector in (
        ".question .cell > details.code-fold",
        ".question .cell > .code-copy-outer-scaffold",
        ".question .cell > .cell-code",
        'head [src*="katex.min"], head [href*="katex.min"]',
    ):
        for node in document.css(selector):
            node.decompose()
    for script in document.css("head script"):
        if "katex.render" in script.text() or "backupDefine" in script.text():
            script.decompose()


def _tags(document: LexborHTMLParser, assets: Path, root: str) -> str:
    """The styles and scripts that this page needs, and no others."""
    tags = []
    for name, selector in BUNDLES.items():
        if document.css_first(selector) is None:
            continue
        if (assets / f"{name}.css").exists():
            tags.append(f'<link rel="stylesheet" href="{root}assets/{name}.css">\n')
        tags.append(f'<script defer src="{root}assets/{name}.js"></script>\n')
    return "".join(tags)
