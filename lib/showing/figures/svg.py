"""Turn matplotlib's SVG into one light line for a page, coloured by the theme's variables."""

import re

import numpy as np
from lxml import etree
from matplotlib.colors import TABLEAU_COLORS, to_hex, to_rgb

from lib.media.pictures import FONT_SCALE
from lib.showing.figures.lettering import LOWERED, SIZE, plain

ZOOM = 1.13
"""Pixels to a point, at which matplotlib's usual sizes are legible on a phone."""
LARGEST = ZOOM * 1.28
"""Pixels to a point on a wide page."""
UNTHEMED = "unthemed"
"""The gid of an artist that keeps its own colours."""

# The tones that come nearest to matplotlib's ten colours, and to its greys from black to white.
_CYCLE = "node-l node-r explained bad model accent node-rr total node-rl node-ll"
_GREYS = ("ink", "muted", "muted", "rule", "rule", "paper")
_TONES = dict(zip(map(to_hex, TABLEAU_COLORS), _CYCLE.split(), strict=True))
_DARKEST = 0.38
_FONTS = "'Source Sans 3', 'Source Sans 3 Variable', Arial, sans-serif"
_HALO = "paint-order:stroke;stroke:var(--rw-paper);stroke-width:2.6"
_NEEDLESS = re.compile(
    r"<metadata>.*?</metadata>|<style.*?</style>| xmlns(:xlink)?=\"[^\"]*\"|xlink:(?=href=\")"
    r"| transform=\"rotate\(-0 [^\"]*\"",
    re.DOTALL,
)


def colour(tone: str) -> str:
    """A stand-in for matplotlib to draw with, which becomes `--rw-<tone>` in the page."""
    known = (stand_in for stand_in, name in _TONES.items() if name == tone)
    stand_in = next(known, f"#0102{len(_TONES):02x}")
    _TONES[stand_in] = tone
    return stand_in


def inline(source: str, alt: str) -> str:
    """A saved figure as an `svg.plot` element. An artist's gid becomes its class."""
    parser = etree.XMLParser(remove_blank_text=True, recover=True, huge_tree=True)
    root = etree.fromstring(_NEEDLESS.sub("", source[source.index("<svg") :]), parser)
    _place_markers(root)
    for element in root.iter("path", "text", "circle", "rect"):
        _restyle(element)
        for name in {"d", "x", "y", "cx", "cy", "r"}.intersection(element.keys()):
            element.set(name, _short(element.attrib[name]))
    for group in reversed(list(root.iter("g", "defs"))):
        _tidy(group)
    etree.strip_tags(root, "unwrap")
    width, height = map(float, root.attrib["viewBox"].split()[2:])
    body = "".join(etree.tostring(part, encoding="unicode") for part in root).replace("\n", "")
    body = re.sub(
        f"{LOWERED}([A-Z]+)([^<]*)",
        rf'<tspan dy="3" font-size="{SIZE}">\1</tspan><tspan dy="-3">\2</tspan>',
        body,
    )
    return (
        f'<svg class="plot" role="img" aria-label="{escape(alt)}" '
        f'viewBox="0 0 {width:g} {height:g}" width="{width * ZOOM:.0f}" '
        f'height="{height * ZOOM:.0f}" font-family="{_FONTS}" font-size="{SIZE * FONT_SCALE:g}" '
        f'stroke-linejoin="round" style="display:block;margin:0 auto;width:100%;height:auto;'
        f'max-width:{width * LARGEST:.0f}px">{_referenced("{}$`", body)}</svg>'
    )


def escape(text: str) -> str:
    """Text for HTML, in which Quarto finds no shortcode, inline code or math."""
    return _referenced('&<>"{}$`', plain(text))


def _referenced(signs: str, text: str) -> str:
    return re.sub(f"[{signs}]", lambda sign: f"&#{ord(sign[0])};", text)


def _place_markers(root: etree._Element) -> None:
    """Put each marker's shape where it is used, so that it needs no id and a script can read it."""
    shapes = {f"#{path.get('id')}": path for path in root.iterfind(".//defs/path")}
    for use in root.iter("use"):
        x, y, name = (use.attrib.pop(name, "0") for name in ("x", "y", "href"))
        outline = shapes[name].attrib["d"]
        # A round marker is eight curves, starting one radius below the centre.
        if name.startswith("#m") and outline.startswith("M 0 ") and outline.count("C") == 8:
            use.tag = "circle"
            use.attrib.update({"cx": x, "cy": y, "r": outline.split()[2]})
        else:
            use.tag = "path"
            use.attrib.update({"transform": _short(f"translate({x} {y})"), "d": outline})
    for shape in shapes.values():
        shape.clear()
        shape.tag = "unwrap"


def _restyle(element: etree._Element) -> None:
    style = dict(re.findall(r"([\w-]+): ([^;]+)", element.get("style", "")))
    roles = [group.get("id", "") for group in element.iterancestors()]
    for name in ("font-family", "stroke-dashoffset", "stroke-linejoin"):
        style.pop(name, None)
    if (size := float(style.pop("font-size", "0").removesuffix("px"))) not in (0, SIZE):
        style["font-size"] = f"{size * FONT_SCALE:.1f}px"
    if "font-weight" in style:
        style["font-weight"] = "600"
    style.setdefault("fill", element.attrib.pop("fill", "#000000"))
    for name in ("fill", "stroke"):
        if style.get(name, "").startswith("#") and UNTHEMED not in roles:
            style[name] = _themed(style[name])
    rules = [f"{name}:{value}" for name, value in style.items()]
    if element.tag == "text" and "label" in roles and "paper" not in style["fill"]:
        rules.append(_HALO)
    element.set("style", ";".join(rules))


def _themed(given: str) -> str:
    """A tone's variable, or else the colour itself, lightened if a dark page would hide it."""
    if given in _TONES:
        return f"var(--rw-{_TONES[given]})"
    channels = np.array(to_rgb(given))
    lightness = float(channels @ [0.3, 0.59, 0.11])
    if not np.ptp(channels):
        return f"var(--rw-{_GREYS[round(lightness * (len(_GREYS) - 1))]})"
    return to_hex(tuple(channels + (1 - channels) * max(0, _DARKEST - lightness) / (1 - lightness)))


def _tidy(group: etree._Element) -> None:
    """Keep a group only if it has a role or an effect, and give it the style its parts share."""
    etree.strip_tags(group, "unwrap")
    # matplotlib numbers the groups that have no gid: line2d_4, xtick_2.
    role = re.sub(r"^[xy](tick)_\d+$|.*_\d+$", r"\1", group.attrib.pop("id", ""))
    styles = {part.get("style") for part in group}
    if role and len(group) == 1 and group[0].tag == "text":
        group[0].set("class", role)
    elif role:
        group.set("class", role)
    if group.attrib and len(styles) == 1 and (shared := styles.pop()):
        etree.strip_attributes(group, "style")
        group.set("style", shared)
    if not len(group) or (group.tag == "g" and not group.attrib):
        group.tag = "unwrap"


def _short(numbers: str) -> str:
    rounded = re.sub(r"-?\d+\.\d\d+", lambda match: f"{round(float(match[0]), 1):g}", numbers)
    return re.sub(r" ?([MLQCz]) ?", r"\1", " ".join(rounded.split()))
