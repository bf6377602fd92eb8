"""Take pages out of a site, with everything else that would show them."""

import re
import shutil
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote, unquote, urljoin

from lxml.html import HtmlElement

from lib.extension.finishing.download_files import discard_downloads
from lib.extension.finishing.progress import forget_lessons
from lib.extension.finishing.search import forget_pages
from lib.extension.source.rendered import having
from lib.extension.source.settings import Settings

_INDEXES = {"sitemap.xml": r"(?s)\s*<url>.*?</url>", "llms.txt": r".*\n?"}


def site_pages(project: Path, site_dir: Path) -> list[Path]:
    """The pages that Quarto made: no download, and no file that it only copied."""
    return [
        page
        for page in sorted(site_dir.rglob("*.html"))
        if page.relative_to(site_dir).parts[0] != "downloads"
        and not (project / page.relative_to(site_dir)).exists()
        and is_rendered(page)
    ]


def is_rendered(page: Path) -> bool:
    """Whether Quarto made this file."""
    text = page.read_bytes() if page.is_file() else b""
    return b'<meta name="generator" content="quarto' in text


def withdraw(settings: Settings, site_dir: Path, pages: list[Path]) -> None:
    """Delete these pages, their figures and downloads, and their entries in each index."""
    for page in pages:
        page.unlink(missing_ok=True)
        page.with_suffix(".llms.md").unlink(missing_ok=True)
        shutil.rmtree(page.with_name(f"{page.stem}_files"), ignore_errors=True)
    forget_pages(site_dir, pages)
    if settings.is_course:
        discard_downloads(site_dir, pages)
        forget_lessons(site_dir, pages)
    stems = [page.relative_to(site_dir).with_suffix("").as_posix() for page in pages]

    def unless_withdrawn(entry: re.Match[str]) -> str:
        named = (re.search(rf"[/(]{re.escape(s)}\.(html|llms)", unquote(entry[0])) for s in stems)
        return "" if any(named) else entry[0]

    for name, entry in _INDEXES.items():
        if (index := site_dir / name).exists():
            index.write_text(re.sub(entry, unless_withdrawn, index.read_text("utf-8")), "utf-8")


def drop_unused(site_dir: Path, files: Collection[str]) -> None:
    """Delete the site's copies of these files of the course, unless it still refers to them."""
    inside = [name for name in files if not (name.startswith("../") or Path(name).is_absolute())]
    if copies := [site_dir / name for name in inside if (site_dir / name).is_file()]:
        users = [*site_dir.rglob("*.html"), *site_dir.rglob("*.css")]
        text = b"".join(user.read_bytes() for user in users).decode(errors="replace")
        text = text.replace("&amp;", "&").replace("%20", " ")
        for copy in copies:
            spellings = "|".join(map(re.escape, {copy.name, quote(copy.name, safe=" ")}))
            if not re.search(rf"""[/"'(]({spellings})["'#?) ]""", text):
                copy.unlink()


def unlink_pages(root: HtmlElement, address: str, names: Collection[str]) -> None:
    """Lead a page's menus past the named pages. Of its other links to them, leave the words."""
    for link in root.findall(".//*[@href]"):
        target = unquote(urljoin(quote(address), link.get("href")).partition("#")[0])
        # A listing quotes the pages that it lists, so there the dead link must stop the build.
        if target not in names or link.xpath("ancestor::*[contains(@class, 'quarto-listing')]"):
            continue
        if "pagination-link" in link.classes:
            _lead_on(link)
        elif link.tag == "link" or "dropdown-item" in link.classes:
            link.drop_tree()
        # To a preview, Quarto shows its drafts in the menus.
        elif {"sidebar-link", "nav-link"} & set(link.classes):
            entry = link.xpath("ancestor::li[1]")[0]
            (link if entry.find(".//li") is not None else entry).drop_tree()
        else:
            link.drop_tag()


def _lead_on(link: HtmlElement) -> None:
    """Quarto leaves a draft out of the sidebar, but not out of the previous and next links."""
    way = "following" if link.xpath("parent::*[contains(@class, 'next')]") else "preceding"
    entry = "a[@href][contains(@class, 'sidebar-link')]"
    if neighbours := link.xpath(f"//{entry}[contains(@class, 'active')]/{way}::{entry}[1]"):
        title = neighbours[0].text_content().strip()
        link.attrib.update({"href": neighbours[0].get("href"), "aria-label": title})
        [words] = having(link, "nav-page-text")
        words[:], words.text = [], title
    else:
        link.drop_tree()
