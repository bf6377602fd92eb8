"""Take a page's pictures out as files, in the light theme's colours."""

import re
from urllib.parse import urlsplit

from lxml import etree
from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.errors import LessonError
from lib.extension.finishing.addresses import SitePage

_VARIABLE = re.compile(r"var\(--rw-([\w-]+)[^()]*\)")
# An HTML parser folds names to lower case, and SVG as a file doesn't know them so.
_MIXED_CASE = (
    "viewBox preserveAspectRatio clipPath clipPathUnits linearGradient radialGradient "
    "gradientUnits gradientTransform patternUnits patternTransform markerWidth markerHeight "
    "markerUnits refX refY textPath textLength lengthAdjust"
)
_SPELLING = {name.lower(): name for name in _MIXED_CASE.split()} | {"xlink:href": "href"}
_FONT = "text, tspan { font-family: 'Libertinus Serif' !important }"


def detach_pictures(main: HtmlElement, page: SitePage, palette: dict[str, str]) -> dict[str, bytes]:
    """Leave an `img` with a plain name for each picture, and give the files by those names."""
    files = {}
    for number, picture in enumerate(main.xpath(".//img | .//svg[not(ancestor::svg)]")):
        name, address = f"picture-{number}", picture.get("src", "")
        if picture.tag == "svg":
            width = picture.get("width") or picture.get("viewbox", "").rsplit(" ", 2)[-2:][0]
            image = html.IMG(src=f"{name}.svg", alt=picture.get("aria-label", ""), width=width)
            files[f"{name}.svg"] = _svg_file(picture, palette)
            picture.addprevious(html.P(image) if picture.getparent().tag == "div" else image)
            picture.drop_tree()
        elif not urlsplit(address).scheme and (file := page.file(address)).is_file():
            picture.set("src", name + file.suffix)
            files[name + file.suffix] = file.read_bytes()
        else:
            picture.tag, picture.text = "span", picture.get("alt")
    return files


def _svg_file(svg: HtmlElement, palette: dict[str, str]) -> bytes:
    def colour(match: re.Match[str]) -> str:
        if match[1] not in palette:
            raise LessonError(f"A figure uses --rw-{match[1]}. Add it to :root in styles.css.")
        return palette[match[1]]

    etree.strip_elements(svg, "metadata")
    svg.attrib.update({"xmlns": "http://www.w3.org/2000/svg", "color": palette["ink"]})
    svg.attrib.pop("aria-label", None)
    svg.append(html.STYLE(_FONT))
    for element in svg.iter(etree.Element):
        element.tag = _SPELLING.get(str(element.tag), element.tag)
        if element.tag == "style":
            element.text = _VARIABLE.sub(colour, element.text or "")
        for name, value in element.items():
            if name in _SPELLING or "var(" in value:
                del element.attrib[name]
                element.set(_SPELLING.get(name, name), _VARIABLE.sub(colour, value))
    return etree.tostring(svg, encoding="utf-8", with_tail=False)
