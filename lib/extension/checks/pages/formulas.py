"""The TeX of a formula in a page, whichever `html-math-method` wrote it."""

import re

from lxml.html import HtmlElement

_DELIMITED = re.compile(r"\s*(?:\\[(\[](.*)\\[)\]]|\$\$?(.*?)\$?\$)\s*", re.DOTALL)
# Pandoc's plain method sets these round each operator and relation.
_MATH_SPACE = re.compile("[\u2004-\u2006]")
_PLAIN_TO_TEX = {
    "[%{}]": r"\\\g<0>",
    r"(?<=\d),\u2006(?=\d)": ",",
    "\u2001+": r"\\qquad ",
    r"(?<![^\W\d])(?:ln|log|exp|max|min)(?![^\W\d])": r"\\\g<0> ",
    r"(?<![^\W\d])(?<!\\) ?[^\W\d_]{2,} ?": r"\\text{\g<0>}",
    "[\u2061-\u2064]": "",
}


def tex_of(element: HtmlElement) -> str | None:
    """The TeX, if the element is a formula."""
    if element.tag not in ("math", "eq") and "math" not in element.get("class", "").split():
        return None
    if element.tag == "img":
        return element.get("alt", "")
    if (annotation := element.findtext(".//annotation")) is not None:
        return annotation
    text = element.text_content()
    if delimited := _DELIMITED.fullmatch(text):
        return delimited[1] or delimited[2] or ""
    if element.tag == "math":
        return ""  # MathML that was written by hand has no TeX.
    return _from_plain(element) if len(element) or _MATH_SPACE.search(text) else text


def _from_plain(element: HtmlElement) -> str:
    tex = _as_tex(element.text)
    for child in element:
        inside = _from_plain(child)
        script = {"sup": "^", "sub": "_"}.get(str(child.tag), "")
        tex += script + (f"{{{inside}}}" if len(inside) > 1 else inside) + _as_tex(child.tail)
    return tex


def _as_tex(plain: str | None) -> str:
    text = plain or ""
    for pattern, tex in _PLAIN_TO_TEX.items():
        text = re.sub(pattern, tex, text)
    return text
