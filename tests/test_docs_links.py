"""No relative link in the README, the changelog or docs/ leads to a missing file or heading."""

from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html

from lib.extension.tools import bundle
from lib.extension.tools.programs import pandoc


@cache
def rendered(page: Path) -> lxml.html.HtmlElement:
    """The page as GitHub reads it, with GitHub's names for its headings."""
    [html] = pandoc(page.read_text(encoding="utf-8"), "--from=gfm", "--to=html")
    return lxml.html.document_fromstring(html)


def dead_links(page: Path) -> list[str]:
    dead = []
    for link in rendered(page).xpath("//a/@href | //img/@src"):
        address = urlsplit(link)
        if address.scheme:
            continue
        target = (page.parent / unquote(address.path)).resolve() if address.path else page
        anchor = unquote(address.fragment) if target.suffix == ".md" else ""
        if not target.exists() or (anchor and anchor not in rendered(target).xpath("//@id")):
            dead.append(link)
    return dead


def test_no_link_is_dead():
    root = bundle.root()
    pages = [root / "README.md", root / "CHANGELOG.md", *root.glob("docs/*.md")]
    assert len(pages) > 2
    assert [f"{page.name}: {link}" for page in pages for link in dead_links(page)] == []


def test_planted_dead_links_are_found(tmp_path):
    (tmp_path / "b.md").write_text("## 3. `Publish` it\n\n```sh\n# comment\n```\n")
    (tmp_path / "a.md").write_text(
        "# Top\n\n[a](#top) [b](b.md#3-publish-it) [c](https://example.org/x) `[d](code.md)`\n"
        "[e](gone.md) [f](b.md#comment) [g](#gone) ![h](gone.png)\n"
    )
    assert dead_links(tmp_path / "a.md") == ["gone.md", "b.md#comment", "#gone", "gone.png"]
