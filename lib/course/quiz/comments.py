"""Fit a part's working into the few thousand characters that Canvas allows a comment."""

import re

from lxml.html import HtmlElement, fragment_fromstring, tostring

LONGEST_COMMENT = 4_600
"""Canvas imports any length, but saves no edit over 5,120. Its editor adds spaces and entities."""
_FORMULA = re.compile(r"\\\(\\displaystyle (.*?)\\\)")
# Without one of these, a formula looks the same in display style and in text style.
_TALL = re.compile(r"\\(?:frac|sum|prod|binom)")
_LEFT_OUT = "<p><em>The first steps are left out, as Canvas has no room for them.</em></p>"


def working_comment(working: str) -> str:
    """The answer and its working without their styles, which are most of their length.

    If that is still too long, the steps go from the first onward: the last ones give the answer.
    """
    root = _unstyled(working)
    if len(_html(root)) > LONGEST_COMMENT:
        root.insert(1, fragment_fromstring(_LEFT_OUT))
        while len(root) > 2 and len(_html(root)) > LONGEST_COMMENT:
            root.remove(root[2])
    return _html(root)


def _unstyled(markup: str) -> HtmlElement:
    root = fragment_fromstring(markup, create_parent="div")
    for span in root.findall(".//span"):
        style = span.attrib.pop("style", "")
        if "display:block" in style and span.getnext() is not None:
            span.addnext(fragment_fromstring("<br>"))
        if "font-weight:bold" in style:
            span.tag = "strong"
        else:
            span.drop_tag()
    for box in root.findall(".//div"):
        box.drop_tag()
    for cell in root.iter("td", "th"):
        cell.attrib.pop("style", "")
    for table in root.iter("table"):
        table.attrib.update({"style": "text-align:right", "cellpadding": "6"})
    root.set("style", "overflow-x:auto")
    return root


def _html(root: HtmlElement) -> str:
    markup = re.sub(r">\s*\n\s*<", "><", tostring(root, encoding="unicode"))
    return _FORMULA.sub(lambda tex: tex[0] if _TALL.search(tex[1]) else rf"\({tex[1]}\)", markup)
