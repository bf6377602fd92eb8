"""Make a course's pages accessible and self-contained, where no filter reaches their markup."""

from functools import cache
from urllib.parse import quote

from lxml.cssselect import CSSSelector
from lxml.html import HtmlElement
from lxml.html.builder import CLASS, CODE, DIV, PRE, STYLE, E

from lib.extension.tools import toolchain

UNUSED = (
    # Formulas are typeset while building.
    'head [src$="katex.min.js"], head [href$="katex.min.css"]',
    # Pagefind does the searching.
    'head [src*="/quarto-search/"], #quarto-search-options, #quarto-search-results',
    # Quarto fetches these from another site for any HTML output, even a plain table.
    'head [src*="/requirejs@"], head [src*="/jquery@"]',
)
UNUSED_SCRIPTS = ("katex.render", "backupDefine", "define('jquery'")
ATTRIBUTES = {
    "nav.navbar": {"aria-label": "Site"},
    ".quarto-secondary-nav": {"aria-label": "This page"},
    "#quarto-sidebar": {"aria-label": "Contents and lessons"},
    "#TOC": {"aria-labelledby": "toc-title"},
    "nav.page-navigation": {"aria-label": "Previous and next"},
    # The dark theme lies over the light one, which is the one for paper.
    "link.quarto-color-alternate": {"media": "screen"},
}
ICONS_FROM_SCRIPTS = {
    "bi-caret-down-fill",
    "bi-check2",
    "bi-clipboard",
    "bi-exclamation-circle",
    "bi-search",
}
_AROUND_THE_TEXT = (
    "self::footer or self::nav or (starts-with(@id, 'quarto-') and @id != 'quarto-appendix')"
)
_select = cache(CSSSelector)


def repair(document: HtmlElement) -> None:
    """Make every repair on one page."""
    for element in _select(", ".join(UNUSED))(document):
        element.drop_tree()
    for script in document.findall("head/script"):
        if any(words in (script.text or "") for words in UNUSED_SCRIPTS):
            script.drop_tree()
    for selector, attributes in ATTRIBUTES.items():
        for element in _select(selector)(document):
            element.attrib.update(attributes)
    for contents in _select("#quarto-sidebar > .sidebar-menu-container ~ #TOC")(document):
        contents.xpath("preceding-sibling::*[1]")[0].addprevious(contents)
    # Quarto keeps the title of a section whose lessons are all drafts, or all gone.
    for section in _select("li.sidebar-item-section")(document)[::-1]:
        if not section.xpath(".//li | .//a[@href]"):
            section.drop_tree()
    # A page without a title gets an empty header, which a screen reader would announce.
    for header in document.xpath("//header[@id='title-block-header'][not(normalize-space())]"):
        header.drop_tree()
    for output in _select(".cell-output-display:not(.cell-output-markdown)")(document):
        _repair_output(output)
    _inline_icons(document)


def add_main(lesson: HtmlElement) -> None:
    """A lesson's scripts and downloads start from `main`, which some of Quarto's layouts lack."""
    if lesson.find(".//main") is None:
        holder = lesson.xpath("body | //*[@id='quarto-content']")[-1]
        if own := holder.xpath(f"*[not({_AROUND_THE_TEXT})]"):
            own[0].addprevious(main := E.main(CLASS("content")))
            main.extend(own)


def _repair_output(output: HtmlElement) -> None:
    """The class `verbatim` tells the checks that this is data."""
    # scikit-learn's diagram works by pointer alone, and comes with its own plain form.
    if estimator := _select(".sk-text-repr-fallback > pre")(output):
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


def _inline_icons(document: HtmlElement) -> None:
    """A page shows a handful of icons; the font that holds them all weighs 190 KB."""
    used = {name for icon in _select('[class*="bi-"]')(document) for name in icon.classes}
    rules = _icon_rules(frozenset(used | ICONS_FROM_SCRIPTS))
    for link in _select('link[href$="bootstrap-icons.css"]')(document):
        link.addprevious(STYLE(rules))
        link.drop_tree()


@cache
def _icon_rules(classes: frozenset[str]) -> str:
    icons = toolchain.packages() / "bootstrap-icons" / "icons"
    return "".join(
        f'.{name}::before{{content:"";width:1em;height:1em;background:currentColor;'
        f'mask:url("data:image/svg+xml,{quote(file.read_bytes(), safe=" =/:")}") center/contain '
        "no-repeat}"
        for name in sorted(classes)
        if name.startswith("bi-") and (file := icons / f"{name[3:]}.svg").is_file()
    )
