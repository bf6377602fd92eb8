"""Turn a matplotlib figure into SVG that can stand inside a page, in either theme."""

import html
import io
import re
import warnings
from collections.abc import Sequence
from xml.etree import ElementTree

import matplotlib
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from lib.showing.figures.lettering import LEVEL, LOWERED, RAISED, SIZE
from lib.text import Markup, raw_html

_SVG = "{http://www.w3.org/2000/svg}"
_HREF = "{http://www.w3.org/1999/xlink}href"
_FONTS = "'Source Sans 3', 'Source Sans 3 Variable', Arial, sans-serif"
_HALO = "paint-order:stroke;stroke:var(--rw-paper);stroke-width:3px;stroke-linejoin:round"
_SET_BY_THE_ROOT = {"font-size", "font-family", "font-weight", "stroke-dashoffset"}
_DECIMAL = re.compile(r"-?\d+\.\d+")
_SHIFTED = re.compile(f"([{LOWERED}{RAISED}])(.*?){LEVEL}([^{LOWERED}{RAISED}]*)")
# How far a drawing grows on a wide page, and shrinks on a narrow one, before its text suffers.
_LARGEST, _SMALLEST = 1.28, 0.86
_GAP = 12


class Palette:
    """Stand-in colours for matplotlib, each later swapped for a variable of styles.css."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}

    def __getitem__(self, tone: str) -> str:
        return self._stand_ins.setdefault(tone, f"#{len(self._stand_ins) + 1:06x}")

    def themed(self, style: str) -> str:
        """The style with its stand-ins swapped."""
        for tone, stand_in in self._stand_ins.items():
            style = style.replace(stand_in, f"var(--rw-{tone})")
        return style


def inline(figure: Figure, palette: Palette, alt: str) -> str:
    """The figure as one line of SVG. An artist's gid becomes its class.

    It has no ids, so that any number of figures can share a page.
    """
    stream = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        # The reader's fonts draw the text, so a glyph that matplotlib lacks is no fault.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        FigureCanvasSVG(figure).print_svg(stream)  # type: ignore[no-untyped-call]
    root = ElementTree.fromstring(stream.getvalue())
    shapes = {f"#{path.get('id')}": path.get("d", "") for path in root.iter(f"{_SVG}path")}
    body = "".join(_artist(group, shapes, palette) for group in root.iterfind(f"{_SVG}g/{_SVG}g"))
    width, height = (round(side) for side in figure.bbox.size)
    return (
        f'<svg class="plot" role="img" aria-label="{escape(alt)}" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" font-family="{_FONTS}" font-size="{SIZE}" '
        f'style="display:block;margin:0 auto;width:100%;height:auto;'
        f'max-width:{widest(width)}px">{body}</svg>'
    )


def widest(width: int) -> int:
    """How many pixels a drawing of this width takes up at most."""
    return round(width * _LARGEST)


def panels(drawings: Sequence[str], width: int, abreast: int) -> str:
    """Drawings of one width, side by side where there is room and stacked where there isn't."""
    abreast = min(abreast, len(drawings))
    gaps = _GAP * (abreast - 1)
    least, most = round(width * _SMALLEST), widest(width)
    # Columns, unlike a wrapping row, keep a panel that is alone in its row at the others' size.
    column = f"minmax(max(min({least}px,100%),(100% - {gaps + 1}px)/{abreast}),1fr)"
    return (
        f'<div class="panels" style="display:grid;gap:{_GAP}px;align-items:start;margin:0 auto;'
        f"grid-template-columns:repeat(auto-fit,{column});"
        f'max-width:{most * abreast + gaps}px">{"".join(drawings)}</div>'
    )


def raw(markup: str) -> Markup:
    """HTML as a cell's result."""
    return Markup(raw_html(markup) + "\n")


def escape(text: str) -> str:
    """Text for HTML, in which Quarto finds no shortcode, inline code or math."""
    return re.sub(r"[{}$`]", lambda sign: f"&#{ord(sign[0])};", html.escape(text))


def _artist(group: ElementTree.Element, shapes: dict[str, str], palette: Palette) -> str:
    role = group.get("id", "")
    parts = [part for part in group.iter() if "style" in part.attrib and "id" not in part.attrib]
    if not parts:
        return ""
    style = palette.themed(_style(parts[0]))
    if parts[0].tag == f"{_SVG}text":
        return _text(parts[0], role, style)
    return f'<g class="{role}" style="{style}">{"".join(_shape(p, shapes) for p in parts)}</g>'


def _style(part: ElementTree.Element) -> str:
    rules = [rule.split(": ") for rule in part.attrib["style"].split("; ")]
    kept = [f"{name}:{value}" for name, value in rules if name not in _SET_BY_THE_ROOT]
    return ";".join(kept + ["font-weight:600"] * any(name == "font-weight" for name, _ in rules))


def _shape(part: ElementTree.Element, markers: dict[str, str]) -> str:
    if part.tag == f"{_SVG}path":
        return f'<path d="{_short(part.get("d", ""))}"/>'
    x, y, marker = _short(part.attrib["x"]), _short(part.attrib["y"]), markers[part.attrib[_HREF]]
    if "C" in marker:
        # matplotlib's circle is eight curves, starting one radius below the centre.
        return f'<circle cx="{x}" cy="{y}" r="{_short(marker.split()[2])}"/>'
    return f'<path transform="translate({x} {y})" d="{_short(marker)}"/>'


def _text(part: ElementTree.Element, role: str, style: str) -> str:
    def shift(match: re.Match[str]) -> str:
        drop = 3 if match[1] == LOWERED else -4
        return (
            f'<tspan dy="{drop}" font-size="{SIZE - 2}">{match[2]}</tspan>'
            f'<tspan dy="{-drop}">{match[3]}</tspan>'
        )

    x, y = _short(part.attrib["x"]), _short(part.attrib["y"])
    style += f";{_HALO}" * (role == "label")
    words = _SHIFTED.sub(shift, escape(part.text or ""))
    return f'<text class="{role}" x="{x}" y="{y}" style="{style}">{words}</text>'


def _short(numbers: str) -> str:
    return _DECIMAL.sub(lambda match: f"{round(float(match[0]), 1):g}", " ".join(numbers.split()))
