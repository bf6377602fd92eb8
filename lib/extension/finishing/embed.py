"""Put styles, scripts, fonts and pictures inside a page, so that it needs no other file."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement
from lxml.html import builder as html

from lib.extension.finishing.addresses import SitePage

_CSS_ADDRESS = re.compile(r"""url\(\s*(["']?)(?!data:|#)([^"'()]+)\1\s*\)""")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def style(file: Path) -> HtmlElement:
    """A style sheet, with the fonts and pictures that it names."""
    return style_text(_source(file), file.parent)


def style_text(css: str, folder: Path) -> HtmlElement:
    """The same for CSS whose addresses start from `folder`."""

    def embedded(match: re.Match[str]) -> str:
        target = folder / unquote(urlsplit(match[2]).path)
        return f'url("{_data_address(target)}")' if target.is_file() else match[0]

    return html.STYLE(_CSS_ADDRESS.sub(embedded, css))


def script(file: Path) -> HtmlElement:
    """A script, to run where it stands."""
    # HTML can't hold the control characters that a minifier leaves in strings.
    return html.SCRIPT(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", _source(file)))


def images(root: HtmlElement, home: SitePage) -> None:
    """Put each of the site's own pictures into its element."""
    for image in root.iterfind(".//img[@src]"):
        if not urlsplit(image.attrib["src"]).scheme:
            image.set("src", _data_address(home.file(image.attrib["src"])))


def licences(assets: Path, packages: tuple[str, ...]) -> Iterator[HtmlElement]:
    """The terms of the fonts and packages in a file, which must go wherever they go."""
    for file in sorted((assets / "licenses").glob("*.txt")):
        if file.name.startswith(packages):
            yield from (html.H2(file.stem), html.PRE(file.read_text(encoding="utf-8")))


def _source(file: Path) -> str:
    """A script or style, without anything that would end its element early."""
    source = file.read_text(encoding="utf-8-sig")
    return re.sub(r"<(?=/script|/style|!--)", r"<\\", source, flags=re.IGNORECASE)


def _data_address(file: Path) -> str:
    kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
    return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
