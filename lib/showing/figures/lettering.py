"""Measure and wrap the text of a figure."""

import re
import unicodedata
from functools import cache

from matplotlib import get_data_path
from matplotlib.font_manager import get_font
from matplotlib.ft2font import LoadFlags

from lib.exact.number import Number

SIZE = 13
LEADING = 16
# Private-use characters, which `plain` keeps out of a table's text.
LOWERED, RAISED, LEVEL = "\ue000", "\ue001", "\ue002"
_SHIFTS = dict.fromkeys(map(ord, LOWERED + RAISED + LEVEL))
# The page sets the text in Source Sans 3, which is at most this wide beside DejaVu Sans.
_NARROWER = {False: 0.87, True: 0.91}
_UNKNOWN_GLYPH_EMS = 1.3
_WORD = re.compile(r"[^ _]*_|[^ _]+ ?| ")


def plain(text: str) -> str:
    """A table's text on one line, without the characters that SVG can't hold."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if unicodedata.category(c) not in {"Cc", "Co", "Cs", "Cn"})


def sum_of_squares(kind: str) -> str:
    """SS with a subscript."""
    return f"SS{LOWERED}{kind}{LEVEL}"


def power_of_ten(exponent: int) -> str:
    """10 with a superscript."""
    return f"10{RAISED}{Number.of(exponent).text}{LEVEL}"


def counted(count: int, one: str, many: str = "") -> str:
    """A count with its noun: "1 row", "8 rows"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def width(text: str, bold: bool = False) -> float:
    """The room that one line of text needs."""
    return sum(map(_ems, text.translate(_SHIFTS))) * SIZE * _NARROWER[bold]


def fits(text: str, room: float, bold: bool = False) -> bool:
    """Whether the text wraps into the room without breaking a word."""
    return all(width(word, bold) <= room for word in text.split(" "))


def wrap(text: str, room: float, bold: bool = False) -> list[str]:
    """The text in lines that fit the room. A word breaks only if it is longer than a line."""
    lines = [""]
    for word in _WORD.findall(text):
        for part in [word] if width(word.rstrip(), bold) <= room else word:
            if width((lines[-1] + part).rstrip(), bold) > room:
                lines.append("")
            lines[-1] += part
    return [line.strip() for line in lines if line.strip()]


def shorten(name: str, most: int = 60) -> str:
    """A header or a cell, cut short if it would crowd out the drawing."""
    text = plain(name)
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@cache
def _ems(character: str) -> float:
    font = get_font(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf")
    if not font.get_char_index(ord(character)):
        return _UNKNOWN_GLYPH_EMS
    return font.load_char(ord(character), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM
