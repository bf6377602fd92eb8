"""A finished page with nothing folded or moving, in the plain HTML that Pandoc reads well."""

import copy

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.course.downloads.repeats import drop_repeated_working
from lib.extension.source.rendered import having

_SCREEN_ONLY = (
    *("screen-only", "hidden", "visually-hidden", "screen-reader-only", "callout-icon-container"),
    *("callout-btn-toggle", "widget-live", "question-live", "lab-live", "lab-how", "lab-label"),
    *("quarto-title-meta", "quarto-title-breadcrumbs", "downloads", "nav-tabs"),
)
_UNSEEN = ".//button|.//input|.//noscript|.//*[@id='footnotes']/h2|.//style[not(ancestor::svg)]"
# Pandoc would drop these elements, or their classes. They become divs, and gain these classes.
_AS_DIV = {"details": "", "summary": "run-in", "figure": "figure", "figcaption": "caption"}


def drop(root: HtmlElement, *classes: str) -> None:
    """Take out every element that has one of the classes."""
    for element in having(root, *classes):
        element.drop_tree()


def still_copy(page: HtmlElement) -> HtmlElement:
    """The page's `main` element, and the site's footer within it."""
    main = copy.deepcopy(page.findall(".//main")[0])
    drop_repeated_working(main)
    main.extend(map(copy.deepcopy, page.xpath("//body//footer[@class='site-footer']")))
    for math in main.xpath(".//span[@class='math inline' or @class='math display']"):
        tex = math.findtext(".//annotation") or math.text_content()
        source = html.E.annotation(" ".join(tex.split()), encoding="application/x-tex")
        kind = "block" if "display" in math.classes else "inline"
        math.addprevious(html.E.math(html.E.semantics(source), display=kind))
        math.drop_tree()
    for pane in having(main, "tab-pane"):
        tab = main.get_element_by_id(pane.attrib["aria-labelledby"])
        pane.insert(0, html.DIV(html.CLASS("run-in"), tab.text or "", *tab))
    for box in having(main, "question-written"):
        box.addprevious(html.DIV(html.CLASS("writing-lines")))
    drop(main, *_SCREEN_ONLY)
    for mistake in having(main, "mistake"):
        label = html.STRONG(html.SPAN(html.CLASS("verdict"), "×\xa0Wrong:"))
        label.tail, mistake.text = f"\xa0{mistake.text or ''}", None
        mistake.insert(0, label)
    for mark in main.xpath(".//*[@class='code-annotation-anchor']"):
        mark.xpath("following-sibling::span")[0].append(html.SPAN(f"  # <{mark.text}>"))
        mark.drop_tree()
    for listing in main.findall(".//pre"):
        language = html.CLASS("python" if "python" in listing.classes else "text")
        listing.addprevious(html.PRE(html.CODE(language, listing.text_content())))
        listing.drop_tree()
    for fold in main.xpath(".//details[@class='answer' or @class='solution']"):
        fold.set("class", "folded-answer")
        fold.remove(fold.find("summary"))
    for element in main.iter(*_AS_DIV, "header", "footer"):
        element.classes.update(_AS_DIV.get(str(element.tag), "").split())
        element.tag = "div"
    for unseen in main.xpath(_UNSEEN):
        unseen.drop_tree()
    return main
