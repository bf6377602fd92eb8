"""A course's `_brand.yml`, as our `--rw-*` colours and fonts."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import yaml
from lxml.html import HtmlElement
from lxml.html import builder as html
from tinycss2.color3 import RGBA, parse_color

from lib.errors import LessonError
from lib.extension.source.settings import Settings
from lib.media.pictures import PALETTE

_FILES = ("_brand.yml", "_brand.yaml", "_brand/_brand.yml", "_brand/_brand.yaml")
# Our name for a colour, and the brand's.
_ROLES = {
    "paper": "background",
    "ink": "foreground",
    "accent": "primary",
    "model": "primary",
    "good": "success",
    "bad": "danger",
}
# How much ink each shade of the paper holds.
_SHADES = {"panel": 0.04, "rule": 0.18, "muted": 0.75}
_PLAIN = {"light": ("#ffffff", PALETTE["ink"]), "dark": ("#121315", "#e6e3df")}
_FONTS = {"sans": "base", "serif": "base", "headings": "headings"}


@dataclass(frozen=True)
class Brand:
    """What the brand sets, by our names: each theme's colours as hex codes, and font families."""

    light: dict[str, str]
    dark: dict[str, str]
    fonts: dict[str, str]
    font_faces: str
    """CSS for the fonts that are files, with addresses that start from the course's folder."""

    @classmethod
    def of(cls, project: Path) -> Self | None:
        """The brand that Quarto finds for the course, if there is one."""
        settings = Settings(project)
        named = settings.text("brand", "light") or settings.text("brand")
        files = [project / name for name in ([named] if named else _FILES)]
        if not (file := next(filter(Path.is_file, files), None)):
            return None
        brand = yaml.safe_load(file.read_bytes()) or {}
        dark = _colours(file, "dark")
        if name := settings.text("brand", "dark"):
            dark = _colours(project / name, "dark", is_dark_file=True)
        typography = brand.get("typography") or {}
        families = {ours: _family(typography.get(theirs)) for ours, theirs in _FONTS.items()}
        fonts = {name: family for name, family in families.items() if family}
        folder = file.parent.relative_to(project)
        return cls(_colours(file, "light"), dark, fonts, "".join(_faces(typography, folder)))

    @property
    def for_paper(self) -> dict[str, str]:
        """The colours that suit white paper. Of those for a dark page, none do."""
        if _is_dark(self.light.get("paper", "#ffffff")):
            return {}
        return {name: colour for name, colour in self.light.items() if name != "paper"}

    def style(self) -> HtmlElement:
        """A style element that sets the variables."""
        fonts = {name: f"{_quoted(each)}, sans-serif" for name, each in self.fonts.items()}
        rules = {":root": self.light, "body.quarto-dark": self.dark, "body": fonts}
        return html.STYLE(
            "".join(
                f"{selector}{{{';'.join(f'--rw-{name}:{value}' for name, value in each.items())}}}"
                for selector, each in rules.items()
            )
        )


def _colours(file: Path, theme: str, is_dark_file: bool = False) -> dict[str, str]:
    section = (yaml.safe_load(file.read_bytes()) or {}).get("color") or {}
    palette = section.get("palette") or {}
    known = section | palette
    wanted = _ROLES | {name: f"rw-{name}" for name in PALETTE if f"rw-{name}" in palette}
    found = {}
    for ours, theirs in wanted.items():
        value, is_for_theme = section.get(theirs) or palette.get(theirs), is_dark_file
        # A value may be the name of another. There are no more steps than names.
        for _ in range(len(known) + 1):
            if isinstance(value, dict):
                value, is_for_theme = value.get(theme), True
            value = known.get(value, value)
        if value is None:
            continue
        if not isinstance(colour := parse_color(str(value)), RGBA):
            raise LessonError(f'{file.name}: {theirs} is {value}. Write it like "#1561ad".')
        if theme == "light" or is_for_theme:
            found[ours] = _hex(*colour[:3])
        elif ours not in ("paper", "ink", *_SHADES):
            found[ours] = _lightened(_hex(*colour[:3]))
    if "paper" in found or "ink" in found:
        paper = found.get("paper", _PLAIN[theme][0])
        ink = found.setdefault("ink", _PLAIN["dark" if _is_dark(paper) else "light"][1])
        found = {name: _mix(paper, ink, share) for name, share in _SHADES.items()} | found
        if theme == "light" and _is_dark(paper):
            found = {name: _lightened(each) for name, each in PALETTE.items()} | found
    return found


def _is_dark(colour: str) -> bool:
    return sum(bytes.fromhex(colour[1:])) < 3 * 128


def _lightened(colour: str) -> str:
    """A colour that was chosen for a white page would be lost on a dark one."""
    return _mix(colour, "#ffffff", 0.55)


def _hex(*channels: float) -> str:
    return "#" + "".join(f"{round(255 * min(max(each, 0), 1)):02x}" for each in channels)


def _mix(first: str, second: str, share: float) -> str:
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return _hex(*((a + (b - a) * share) / 255 for a, b in pairs))


def _family(setting: dict[str, Any] | str | None) -> str:
    return str(setting.get("family", "") if isinstance(setting, dict) else setting or "")


def _quoted(family: str) -> str:
    """A name as CSS. A generic family, such as `serif`, must stay bare."""
    is_generic = family in ("serif", "sans-serif", "monospace", "system-ui", "cursive")
    return family if is_generic else json.dumps(family, ensure_ascii=False).replace("<", r"\3c ")


def _faces(typography: dict[str, Any], folder: Path) -> Iterator[str]:
    for font in typography.get("fonts") or ():
        for each in font.get("files", ()) if font.get("source") == "file" else ():
            file = each if isinstance(each, dict) else {"path": each}
            weight = str(file.get("weight", "normal")).replace("..", " ")
            yield (
                f"@font-face{{font-family:{_quoted(font['family'])};font-weight:{weight};"
                f"font-style:{file.get('style', 'normal')};"
                f'src:url("{quote((folder / file["path"]).as_posix())}")}}'
            )
