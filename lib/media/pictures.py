"""A figure's SVG as a PNG, for readers that have none of the page's colours or fonts."""

import html
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache

PALETTE = {
    "paper": "#ffffff",
    "panel": "#f7f5f2",
    "ink": "#26221f",
    "muted": "#625b55",
    "rule": "#ddd7d0",
    "accent": "#a8350f",
    "good": "#1b6b3a",
    "bad": "#b3202c",
    "model": "#6a3fb0",
    "residual": "#b8325f",
    "total": "#55606e",
    "explained": "#1c7046",
    "train": "#55606e",
    "held-out": "#a8350f",
    "node": "#55606e",
    "node-l": "#1561ad",
    "node-r": "#9c5400",
    "node-ll": "#0a6f7d",
    "node-lr": "#5048c0",
    "node-rl": "#6b6a00",
    "node-rr": "#a03a86",
}
"""The light theme's `--rw-*` colours."""
TONE = re.compile(r"var\(--rw-([\w-]+)\)")
FONT_SCALE = 1.15
"""matplotlib lays text out in DejaVu Sans. The page's font fits the same room at this size."""
_PIXELS = 2.5
_MARGIN = 4


@dataclass(frozen=True)
class Picture:
    """A PNG in base64, its alt text, and its width on a screen."""

    png: str
    alt: str
    width: int

    @property
    def address(self) -> str:
        """An address that holds the whole picture."""
        return f"data:image/png;base64,{self.png}"


def alt_text(svg: str) -> str:
    """What the drawing shows, in words."""
    return html.unescape(_attribute(svg, "aria-label"))


# A preview's kernel draws the same figures again at each save.
@lru_cache(maxsize=64)
def picture(svg: str) -> Picture:
    """The drawing on white, since its ink would vanish in a dark theme."""
    # The browser has neither of these, and draws the SVG itself.
    import resvg_py
    from matplotlib import get_data_path

    wide, tall = (float(size) + 2 * _MARGIN for size in _attribute(svg, "viewBox").split()[2:])
    svg = TONE.sub(lambda tone: PALETTE.get(tone[1], PALETTE["ink"]), svg)
    file = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{_MARGIN} -{_MARGIN} {wide} {tall}" '
        f'font-family="DejaVu Sans" font-size="{_attribute(svg, "font-size")}" '
        f'fill="{_attribute(svg, "fill") or "black"}" stroke-linejoin="round">'
        + svg.partition(">")[2]
    )
    file = re.sub(
        r'(font-size="|font-size:)([\d.]+)(?=[p"])',
        lambda size: f"{size[1]}{float(size[2]) / FONT_SCALE:.1f}",
        file,
    )
    width = round(float(_attribute(svg, "width") or wide))
    png = resvg_py.svg_to_bytes(
        file,
        background="white",
        width=round(width * _PIXELS),
        font_files=[f"{get_data_path()}/fonts/ttf/DejaVuSans{cut}.ttf" for cut in ("", "-Bold")],
    )
    return Picture(b64encode(png).decode(), alt_text(svg), width)


def _attribute(svg: str, name: str) -> str:
    found = re.match(rf'<svg[^>]* {name}="([^"]*)"', svg)
    return found[1] if found else ""
