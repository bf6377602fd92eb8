"""Link a page to copies of its themes without the rules that can't apply to it: two in three.

A rule stays if its classes are in the page, or are named in the scripts that the page may run.
Where that can't be known, the page keeps the whole themes. Pages that are alike share a copy.
"""

import hashlib
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from lxml.html import HtmlElement

from lib.publishing.weight.rules import read_sheet
from lib.publishing.weight.scripts import has_own_script

FOLDER = "assets/themes"
# These show whatever Python writes in the browser.
_OPEN_ENDED = {"review", "workbench", "marking"}
_NEARBY_FILE = re.compile(r"""url\((?!["']?(data:|https?:|/|#))|@import\s*["'](?!https?:)""")
_WORD = re.compile(r"[\w-]+")
# The start of a name that a script completes: `bs-${kind}` or "bs-" + kind.
_STEM = re.compile(r"""(?<![\w-])([\w-]+-)(?:\$\{|["']\s*\+)""")


def trim_themes(document: HtmlElement, site_dir: Path, address: str) -> None:
    """Write the copies that this page needs, once it links to all its scripts and styles."""
    links = document.xpath("head/link[@id='quarto-bootstrap']")
    folder = (site_dir / address).parent
    code = _code(document, folder) if links else None
    classes = set(" ".join(document.xpath("//@class")).split())
    if code is None or classes & _OPEN_ENDED:
        return
    words = classes.union(*(_names(each)[0] for each in code))
    stems = tuple({stem for each in code for stem in _names(each)[1]})
    for link in links:
        file = folder / unquote(link.get("href"))
        css = file.read_text(encoding="utf-8") if file.is_file() else ""
        if css and not _names_a_file(css):
            used = {n for n in read_sheet(css).classes if n in words or n.startswith(stems)}
            trimmed = _trimmed(css, frozenset(used))
            digest = hashlib.sha256(trimmed).hexdigest()[:12]
            copy = f"{FOLDER}/{link.get('data-mode')}-{digest}.css"
            (site_dir / FOLDER).mkdir(parents=True, exist_ok=True)
            (site_dir / copy).write_bytes(trimmed)
            link.set("href", "../" * address.count("/") + copy)


def read_ahead(site_dir: Path) -> None:
    """Digest the scripts and themes of the last render, as the next will mostly bring the same."""
    scripts = [*site_dir.glob("assets/*.js"), *site_dir.glob("site_libs/**/*.js")]
    with suppress(OSError):
        for script in scripts:
            _names(script.read_text(encoding="utf-8", errors="replace"))
        themes = sorted(site_dir.glob("site_libs/bootstrap/*.min.css"), key=os.path.getmtime)
        for css in (theme.read_text(encoding="utf-8") for theme in themes[-2:]):
            if not _names_a_file(css):
                read_sheet(css)


def _code(document: HtmlElement, folder: Path) -> list[str] | None:
    """All that may name a class later on, or None if that can't be known."""
    if has_own_script(document):
        return None
    code = document.xpath("//@*[starts-with(name(), 'on') or starts-with(name(), 'data-bs-')]")
    code += document.xpath("//script/text()")
    # KaTeX's classes, which the page doesn't have yet, are named in page.css.
    addresses = document.xpath("//script/@src | head/link/@href[contains(., 'assets/page.css')]")
    files = [folder / address for address in addresses]
    if not all(file.is_file() for file in files):
        return None
    # Scripts fetch these when they need them.
    files += [lazy for assets in {f.parent for f in files} for lazy in assets.glob("*.lazy.js")]
    return [*map(str, code), *(file.read_text(encoding="utf-8") for file in files)]


@cache
def _names(code: str) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(_WORD.findall(code)), frozenset(_STEM.findall(code))


@cache
def _names_a_file(css: str) -> bool:
    """A copy in another folder would not find it."""
    return bool(_NEARBY_FILE.search(css))


@cache
def _trimmed(css: str, classes: frozenset[str]) -> bytes:
    return read_sheet(css).only_for(classes).encode()
