"""Join pages that were rendered apart into the site that one render would have made."""

import filecmp
import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from lib.extension.finishing.notices import is_notice
from lib.extension.finishing.progress import MANIFEST, list_lessons
from lib.extension.finishing.search import index_pages
from lib.extension.finishing.withdraw import is_rendered, site_pages
from lib.extension.source.rendered import read_page
from lib.extension.source.settings import Settings

_SITEMAP_ENTRY = re.compile(r"\s*<url>.*?</url>", re.DOTALL)
# What Quarto adds for the pages that need it: a library, or a theme with its hash.
_LIBRARIES = ("site_libs/*/", "site_libs/quarto-contrib/*/", "site_libs/*/*-????????*.css")


def merge(part: Path, site_dir: Path) -> None:
    """Move the files of one render into the site."""
    for file in filter(Path.is_file, sorted(part.rglob("*"))):
        name = file.relative_to(part).as_posix()
        target = site_dir / name
        if target.exists() and (join := _JOINS.get(name)):
            target.write_text(join(target.read_text("utf-8"), file.read_text("utf-8")), "utf-8")
        elif name == "index.html" and target.exists() and not is_rendered(file):
            continue  # Quarto writes this stand-in whenever it hasn't made the home page.
        elif not is_notice(file):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(file, target)


def complete(project: Path, site_dir: Path) -> None:
    """Write what depends on all the pages, and drop what none of them needs any longer."""
    pages = {page.relative_to(site_dir).as_posix(): page for page in site_pages(project, site_dir)}
    index_pages(site_dir, {})
    if Settings(project).is_course:
        (site_dir / MANIFEST).unlink(missing_ok=True)
        list_lessons(site_dir, {name: read_page(page) for name, page in pages.items()})
    text = b"".join(page.read_bytes() for page in pages.values())
    for library in [each for pattern in _LIBRARIES for each in site_dir.glob(pattern)]:
        if library.exists() and library.relative_to(site_dir).as_posix().encode() not in text:
            shutil.rmtree(library) if library.is_dir() else library.unlink()
    # A picture that only a style sheet names is no page's input.
    for copy in sorted(site_dir.rglob("*"), reverse=True):
        original = project / copy.relative_to(site_dir)
        if copy.is_dir():
            if not any(copy.iterdir()):
                copy.rmdir()
        elif (
            original.is_file()
            and copy.suffix not in (".css", ".html")
            and not filecmp.cmp(original, copy)
        ):
            shutil.copy2(original, copy)


def _join_sitemaps(first: str, second: str) -> str:
    entries = sorted({*_SITEMAP_ENTRY.findall(first), *_SITEMAP_ENTRY.findall(second)})
    before, end, after = _SITEMAP_ENTRY.sub("", first).rpartition("\n</urlset>")
    return before + "".join(entries) + end + after


_JOINS: dict[str, Callable[[str, str], str]] = {
    "search.json": lambda first, second: json.dumps(json.loads(first) + json.loads(second)),
    "sitemap.xml": _join_sitemaps,
}
