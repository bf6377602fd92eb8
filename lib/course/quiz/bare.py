"""HTML for a site that has none of the course's CSS, and that sets formulas with MathJax."""

import re
from collections.abc import Mapping
from copy import deepcopy

from lxml import etree
from lxml.html import HtmlElement, tostring

from lib.errors import LessonError
from lib.extension.source.rendered import having

# Canvas's sanitiser allows each of these properties. Colours that aren't named follow the theme.
_STYLES = {
    "data-table": "overflow-x:auto",
    "working": "margin:1em 0;padding-left:0.8em;border-left:3px solid",
    "working-title": "font-weight:bold",
    "line": "display:block;overflow-x:auto;overflow-y:hidden;padding:0.2em 0",
    "continued": "margin-left:1em",
    "rule": "white-space:nowrap",
    "note": "font-size:0.9em",
    "question-request": "font-style:italic",
}
_CELL = "padding:2px 10px;border-bottom:1px solid #999"
_KEPT = {"style", "href", "colspan", "rowspan", "start", "type"}
# MathJax reads no command inside \text, so these signs step out of it.
_SIGNS = {
    r"\textbackslash{}": r"\backslash",
    r"\textasciicircum{}": r"\hat{\ }",
    r"\textasciitilde{}": r"{\sim}",
    r"\textless{}": r"{\lt}",
    r"\textgreater{}": r"{\gt}",
    r"\textbar{}": "|",
    **{f"\\{sign}": f"\\{sign}" for sign in "{}$&#%_,"},
}
_SIGN = "|".join(map(re.escape, _SIGNS))
_TEXT = re.compile(rf"\\text\{{((?:{_SIGN}|\{{\}}|[^{{}}\\])*)\}}")
_TEX_PIECE = re.compile(r"\\(?:left|right|begin|end)(?![a-z])|\\.|[{}]| [+=] | \\approx ")
_DEPTH = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
_FALSE_DELIMITER = re.compile(r"(\\(?=[()\[\]]|begin|ref|eqref)|\$(?=\$))")


def strip_down(box: HtmlElement, palette: Mapping[str, str]) -> None:
    """Turn what the classes mean into styles, and formulas into TeX that MathJax finds."""
    if box.xpath(".//img | .//svg"):
        raise LessonError("A quiz can't hold a picture. Give the data as a table.")
    for unwanted in [*having(box, "screen-only"), *box.iter("summary", "colgroup")]:
        unwanted.drop_tree()
    for link in box.xpath(".//a[not(contains(@href, '://'))]"):
        link.drop_tag()
    for element in list(box.iter(etree.Element)):
        if "math" in element.classes:
            element.text = _delimited(element.text_content(), "display" in element.classes)
        elif element.tag not in ("script", "code"):
            _part_delimiters(element)
        if styles := [
            *filter(None, [element.get("style", "").strip("; ")]),
            *_styles(element, palette),
        ]:
            element.set("style", ";".join(styles))


def inner_html(element: HtmlElement) -> str:
    """What the element holds, without the classes, which may mean something else there."""
    copy = deepcopy(element)
    for inner in list(copy.iterdescendants(etree.Element)):
        is_math = "math" in inner.classes
        for name in set(inner.keys()) - _KEPT:
            del inner.attrib[name]
        if inner.tag == "div" and not inner.keys():
            inner.drop_tag()
        elif is_math:
            inner.set("class", "nolink")  # Or Moodle would make an emoticon of the (y) in f(y).
    copy.attrib.clear()
    whole = tostring(copy, encoding="unicode", with_tail=False)
    return whole[whole.index(">") + 1 : whole.rindex("<")].strip()


def _styles(element: HtmlElement, palette: Mapping[str, str]) -> list[str]:
    styles = [_STYLES[name] for name in element.classes if name in _STYLES]
    for name in element.classes:
        if name.startswith("tone-") and (colour := palette.get(name[5:], "")).startswith("#"):
            styles.append(f"{'border-color' if element.tag == 'div' else 'color'}:{colour}")
    if element.tag == "table":
        styles.append("border-collapse:collapse;margin:0.6em 0;width:auto")
    if element.tag in ("td", "th"):
        styles.append(_CELL)
    return styles


def _delimited(tex: str, displayed: bool) -> str:
    """MathJax can't break a line, so a long one on a phone goes as a formula for each term."""
    tex = _TEXT.sub(_plain_text, tex)
    if displayed:
        return rf"\[{tex}\]"
    style = r"\displaystyle "
    if not tex.startswith(style):
        return rf"\({tex}\)"
    cuts, depth = [len(style)], 0
    for piece in _TEX_PIECE.finditer(tex):
        depth += _DEPTH.get(piece[0], 0)
        if piece[0].startswith(" ") and not depth and piece.start() - cuts[-1] > 16:
            cuts.append(piece.start())
    terms = [tex[a:b] for a, b in zip(cuts, [*cuts[1:], len(tex)], strict=True)]
    return "\N{ZERO WIDTH SPACE}".join(rf"\({style}{{}}{term}\)" for term in terms)


def _plain_text(text: re.Match[str]) -> str:
    pieces = [piece for piece in re.split(f"({_SIGN})", text[1]) if piece]
    written = [_SIGNS.get(piece) or rf"\text{{{piece.replace('{}', '')}}}" for piece in pieces]
    return f"{{{''.join(written)}}}" if _SIGNS.keys() & pieces else "".join(written)


def _part_delimiters(element: HtmlElement) -> None:
    """A tag inside a `$$` or `\\(` of the author's own words keeps MathJax from reading it."""
    for place, before in reversed(list(enumerate([None, *element]))):
        first, *rest = _FALSE_DELIMITER.split(
            (element.text if before is None else before.tail) or ""
        )
        if not rest:
            continue
        if before is None:
            element.text = first
        else:
            before.tail = first
        for sign, tail in reversed(list(zip(rest[::2], rest[1::2], strict=True))):
            element.insert(place, apart := element.makeelement("span"))
            apart.text, apart.tail = sign, tail
