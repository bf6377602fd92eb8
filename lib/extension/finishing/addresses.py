"""Where a lesson's links lead once the lesson has left its site."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit

from lxml.html import HtmlElement


@dataclass(frozen=True)
class SitePage:
    """A page of the rendered site, and the site's public address if it has one."""

    site_dir: Path
    path: Path
    site_url: str = ""

    def file(self, address: str) -> Path:
        """The file that an address on this page names."""
        path = unquote(urlsplit(address).path)
        return self.site_dir / path[1:] if path.startswith("/") else self.path.parent / path

    def from_outside(self, address: str) -> str | None:
        """The address as it works away from the site, or None if nothing would."""
        if urlsplit(address).scheme or address.startswith("#"):
            return address
        fragment = urldefrag(address).fragment
        if fragment and self.file(address).resolve() == self.path.resolve():
            return f"#{fragment}"
        if not self.site_url:
            return None
        page = quote(self.path.relative_to(self.site_dir).as_posix())
        return urljoin(f"{self.site_url.rstrip('/')}/{page}", address)


def mend_links(root: HtmlElement, page: SitePage) -> None:
    """Point each link at something that exists, or leave just its words."""
    ids = set(root.xpath(".//@id"))
    for link in root.xpath(".//a[@href != '']"):
        address = page.from_outside(link.attrib["href"])
        if address is None or (address.startswith("#") and unquote(address[1:]) not in ids):
            link.drop_tag()
        else:
            link.set("href", address)
