"""Make a page's inline SVG stand alone, in the light theme's colours."""

import copy
import re
from collections.abc import Mapping

from lxml import etree
from lxml.html import HtmlElement

from lib.errors import LessonError

Palette = Mapping[str, str]
"""Colours by the name of their variable, without `--rw-`."""

_VARIABLE = re.compile(r"var\(--rw-([\w-]+)[^()]*\)")
# An HTML parser folds names to lower case, and SVG as a file doesn't know them so.
_MIXED_CASE = (
    "viewBox preserveAspectRatio clipPath clipPathUnits linearGradient radialGradient "
    "gradientUnits gradientTransform patternUnits patternTransform markerWidth markerHeight "
    "markerUnits refX refY textPath textLength lengthAdjust"
)
_SPELLING = {name.lower(): name for name in _MIXED_CASE.split()}


def read_palette(css: str) -> Palette:
    """The `--rw-*` colours of a style sheet's `:root`."""
    rules = "".join(re.findall(r":root\s*\{([^{}]*)\}", css))
    return dict(re.findall(r"--rw-([\w-]+)\s*:\s*([^;]*[^;\s])\s*;", rules))


def standalone_svg(inline: HtmlElement, palette: Palette) -> str:
    """The picture as the text of an SVG file."""
    svg = copy.deepcopy(inline)
    svg.attrib.pop("aria-label", None)
    svg.set("xmlns", "http://www.w3.org/2000/svg")
    svg.set("font-family", "Libertinus Serif")
    for element in svg.iter(etree.Element):
        element.tag = _SPELLING.get(str(element.tag), element.tag)
        for name, value in element.items():
            del element.attrib[name]
            element.set(_SPELLING.get(name, name), _resolved(value, palette))
    return etree.tostring(svg, encoding="unicode", with_tail=False)


def _resolved(style: str, palette: Palette) -> str:
    def colour(match: re.Match[str]) -> str:
        if match[1] not in palette:
            raise LessonError(f"A figure uses --rw-{match[1]}. Add it to :root in styles.css.")
        return palette[match[1]]

    return _VARIABLE.sub(colour, style)
