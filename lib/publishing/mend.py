"""Mend the markup that Quarto writes, and that other packages' values bring with them."""

from urllib.parse import quote

from lxml.html import HtmlElement
from lxml.html.builder import CLASS, CODE, DIV, PRE, STYLE

from lib.tools import toolchain

UNPUBLISHED = (
    "#unchecked",
    # A question's code holds its answer.
    ".question .cell details.code-fold, .question .cell > .code-copy-outer-scaffold",
    ".question .cell-code",
    # Formulas are typeset while building.
    'head [src$="katex.min.js"], head [href$="katex.min.css"]',
    'head script:contains("katex.render"), head script:contains("backupDefine")',
    # Quarto fetches these from another site for any HTML output, even a plain table.
    'head [src*="/requirejs@"], head [src*="/jquery@"]',
    """head script:contains("define('jquery'")""",
)
ATTRIBUTES = {
    "nav.navbar": {"aria-label": "Site"},
    ".quarto-secondary-nav": {"aria-label": "This page"},
    "#quarto-sidebar": {"aria-label": "Contents and lessons"},
    "#TOC": {"aria-labelledby": "toc-title"},
    "nav.page-navigation": {"aria-label": "Previous and next"},
    # The dark theme lies over the light one, which is the one for paper.
    "link.quarto-color-alternate": {"media": "screen"},
}
ICONS_FROM_SCRIPTS = {"bi-caret-down-fill", "bi-check2", "bi-clipboard", "bi-exclamation-circle"}


def mend(document: HtmlElement) -> None:
    """Make every repair on one page."""
    for element in document.cssselect(", ".join(UNPUBLISHED)):
        element.drop_tree()
    for selector, attributes in ATTRIBUTES.items():
        for element in document.cssselect(selector):
            element.attrib.update(attributes)
    for contents in document.cssselect("#quarto-sidebar > .sidebar-menu-container ~ #TOC"):
        contents.xpath("preceding-sibling::*[1]")[0].addprevious(contents)
    # A page without a title gets an empty header, which a screen reader would announce.
    for header in document.xpath("//header[@id='title-block-header'][not(normalize-space())]"):
        header.drop_tree()
    for output in document.cssselect(".cell-output-display:not(.cell-output-markdown)"):
        _mend_output(output)
    _draw_icons(document)


def _mend_output(output: HtmlElement) -> None:
    """The class `verbatim` tells the checks that this is data."""
    # scikit-learn's diagram works by pointer alone, and comes with its own plain form.
    if estimator := output.cssselect(".sk-text-repr-fallback > pre"):
        output[:] = [PRE(CLASS("verbatim"), CODE(estimator[0].text_content()))]
    for table in output.findall(".//table"):
        table.classes.add("verbatim")
        table.classes -= {"table-striped", "small"}
        for heading in table.iter("th"):
            if heading.text_content().strip():
                heading.set("scope", "col" if heading.xpath("ancestor::thead") else "row")
            else:
                heading.tag = "td"
        table.addprevious(box := DIV(CLASS("data-table frame")))
        box.append(table)


def _draw_icons(document: HtmlElement) -> None:
    """A page shows a handful of icons; the font that holds them all weighs 190 KB."""
    icons = toolchain.packages() / "bootstrap-icons" / "icons"
    used = {name for icon in document.cssselect('[class*="bi-"]') for name in icon.classes}
    rules = [
        f'.{name}::before{{content:"";width:1em;height:1em;background:currentColor;'
        f'mask:url("data:image/svg+xml,{quote(file.read_bytes(), safe=" =/:")}") center/contain}}'
        for name in sorted(used | ICONS_FROM_SCRIPTS)
        if name.startswith("bi-") and (file := icons / f"{name[3:]}.svg").is_file()
    ]
    for link in document.cssselect('link[href$="bootstrap-icons.css"]'):
        link.addprevious(STYLE("".join(rules)))
        link.drop_tree()
