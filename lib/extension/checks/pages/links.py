"""Links that lead nowhere, and assets that would be fetched from another site."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from lib.extension.source.outputs import source_of
from lib.extension.source.rendered import read_page

_ADDRESSES = {
    "a": ("href",),
    "link": ("href",),
    "object": ("data",),
    **dict.fromkeys(("image", "use"), ("href", "xlink:href")),
    **dict.fromkeys(("img", "source"), ("src", "srcset", "data-src")),
    **dict.fromkeys(("iframe", "audio", "video"), ("src", "poster", "data-src")),
    **dict.fromkeys(("script", "embed", "track"), ("src",)),
}
_NOT_FETCHED = {"canonical", "alternate", "license", "author", "prev", "next"}
_CSS_ADDRESS = re.compile(
    r"""/\*.*?\*/|(?:url\(\s*|@import\s*(?=["']))(?:"([^"]*)"|'([^']*)'|([^)]*))""", re.DOTALL
)
_SCHEME = re.compile(r"([a-zA-Z][\w+.-]*):|//")


class BadLink(NamedTuple):
    """An address, the element that holds it, and what is wrong with it."""

    element: HtmlElement
    address: str
    what: str
    remedy: str


class Site:
    """The rendered folder. Unless it is `whole`, other pages in it may be missing or old."""

    def __init__(self, project: Path, folder: Path, whole: bool) -> None:
        self._project, self._folder, self._whole = project, folder, whole
        self._ids: dict[str, set[str]] = {}
        self._stylesheets: set[str] = set()
        self._files: dict[tuple[str, str], str | None] = {}

    def learn(self, page: str, root: HtmlElement) -> None:
        """Note the places in a page that a link may point to."""
        self._ids[page] = {"top", *map(str, root.xpath("//@id | //a/@name"))}

    def bad_links(self, page: str, root: HtmlElement) -> Iterator[BadLink]:
        """The faulty addresses of a page, and of the stylesheets that it is first to load."""
        for element, address in _addresses(root):
            is_asset = element.tag != "a" and element.get("rel") not in _NOT_FETCHED
            if fault := _foreign(address, is_asset) or self._dead(page, address):
                yield BadLink(element, address, *fault)
            elif element.get("rel") == "stylesheet" and not _SCHEME.match(address):
                yield from self._stylesheet(element, _target(page, address))

    def _stylesheet(self, link: HtmlElement, name: str) -> Iterator[BadLink]:
        if name in self._stylesheets or not (self._folder / name).is_file():
            return
        self._stylesheets.add(name)
        css = (self._folder / name).read_text(encoding="utf-8", errors="replace")
        for address in _css_addresses(css):
            if fault := _foreign(address, is_asset=True):
                yield BadLink(link, address, f"{fault[0]}, in {name}", fault[1])
            elif address.endswith(".css"):
                yield from self._stylesheet(link, _target(name, address))

    def _dead(self, page: str, address: str) -> tuple[str, str] | None:
        if _SCHEME.match(address):
            return None
        path = re.split("[?#]", address)[0]
        # Every page of a folder has the same menu.
        if (key := (posixpath.dirname(page) if path else page, path)) not in self._files:
            self._files[key] = self._file(page, path)
        if (target := self._files[key]) is None:
            return f'"{address}" leads to no file of the site', "Correct the path, or add the file."
        # reveal.js writes #/name for a slide, or its number.
        fragment = re.sub(r"^/([\d/]*$)?", "", urlsplit(address).fragment.partition(":~:")[0])
        if self._whole and fragment and target.endswith(".html") and target not in self._ids:
            self.learn(target, read_page(self._folder / target))
        if (
            fragment
            and target in self._ids
            and not {fragment, unquote(fragment)} & self._ids[target]
        ):
            return (
                f'"{address}" leads to no place in {target}',
                "Use a label that the page has, such as a heading's {#name}.",
            )
        return None

    def _file(self, page: str, path: str) -> str | None:
        """The file of the site that a path leads to, if there is one."""
        target = _target(page, path)
        if (self._folder / target).is_dir() or path.endswith("/"):
            target = posixpath.normpath(f"{target}/index.html")
        return target if self._exists(target) else None

    def _exists(self, target: str) -> bool:
        if target.startswith("../") or target.endswith(".qmd"):
            return False
        if self._whole or target in self._ids:
            return (self._folder / target).is_file()
        # Any lesson's downloads may be still to come.
        if target.startswith("downloads/"):
            return True
        source = self._project / target
        if target.endswith(".html"):
            return source.is_file() or bool(source_of(self._project, target))
        return (self._folder / target).is_file() or source.is_file()


def _foreign(address: str, is_asset: bool) -> tuple[str, str] | None:
    """What is wrong with an address that does not start from the page."""
    if scheme := _SCHEME.match(address):
        name = (scheme[1] or "https").lower()
        if name == "file" or len(name) == 1:
            what = f'"{address}" is a file on this computer'
        elif is_asset and name not in ("data", "blob", "about"):
            what = f'"{address}" would be fetched from another site'
        else:
            return None
        return what, "Copy the file into the project, and point to the copy."
    if address.startswith("/"):
        what = f'"{address}" starts at the root of the server, so it breaks on a sub-path'
        return what, "Give the path from this page, without the leading /."
    return None


def _target(page: str, address: str) -> str:
    path = unquote(urlsplit(address).path)
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page


def _addresses(root: HtmlElement) -> Iterator[tuple[HtmlElement, str]]:
    for element in root.iter(*_ADDRESSES):
        for name in _ADDRESSES[str(element.tag)]:
            value = element.get(name, "").strip()
            several = name == "srcset" and not value.startswith("data:")
            for address in re.findall(r"(?:^|,)\s*([^\s,]+)", value) if several else [value]:
                if address:
                    yield element, address
    for element in root.xpath("//style | //@style[contains(., 'url(')]/.."):
        css = element.text if element.tag == "style" else element.get("style")
        yield from ((element, address) for address in _css_addresses(css or ""))


def _css_addresses(css: str) -> Iterator[str]:
    for match in _CSS_ADDRESS.finditer(css):
        if address := (match[1] or match[2] or match[3] or "").strip():
            yield address
