"""Index what a student can read: no TeX, no folded code, no answers, no widget states.

Quarto's `search.json` lists the sections and follows each render. Pagefind's index is made from it.
"""

import hashlib
import json
import posixpath
import shutil
from collections.abc import Iterator, Mapping
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml.html import HtmlElement

from lib.extension.finishing.bundles import COURSE_FOLDER
from lib.extension.tools import toolchain

_HIDDEN_TAGS = {"script", "style", "svg", "details", "button", "header", "annotation"}
_HIDDEN_CLASSES = {"screen-reader-only", "widget-live", "question-live", "lab-live", "line"}
_HIDDEN_CLASSES |= {"katex-display", "katex-html", "workings", "linked-how", "lesson-list"}
_HIDDEN_CLASSES |= {"header-section-number"}
_INDEX = Path(COURSE_FOLDER, "search")
# A figure lists its readouts in the same way, and the Reference page its functions.
_TERMS = "descendant-or-self::dl[parent::section or parent::main]/dt[not(.//code)]"

Entry = dict[str, Any]


def index_pages(site_dir: Path, pages: Mapping[str, HtmlElement]) -> None:
    """Replace the text that Quarto indexed for these finished pages, given by their addresses."""
    # In one order, whichever order the pages were rendered in.
    entries = sorted(_read(site_dir), key=lambda entry: entry["href"].partition("#")[0])
    for entry in entries:
        name, _, anchor = entry["href"].partition("#")
        if name in pages:
            parts = pages[name].xpath("//section[@id=$id]/*", id=anchor)
            if anchor:
                entry["section"] = _text(parts[:1])
            body = parts[1:] if anchor else pages[name].cssselect("main > :not(section)")
            entry["text"] = _text(body)
            entry["terms"] = [_term(dt, name) for part in body for dt in part.xpath(_TERMS)]
    _write(site_dir, entries)
    shutil.rmtree(site_dir / "site_libs" / "quarto-search", ignore_errors=True)
    _run_pagefind(site_dir)


def forget_pages(site_dir: Path, pages: list[Path]) -> None:
    """Take these pages out of the index."""
    names = {page.relative_to(site_dir).as_posix() for page in pages}
    _write(site_dir, [e for e in _read(site_dir) if e["href"].partition("#")[0] not in names])
    if (site_dir / _INDEX).is_dir():
        _run_pagefind(site_dir)


def _term(term: HtmlElement, page: str) -> Entry:
    """An entry of a definition list. Its italics are synonyms, and its last link defines it."""
    definition = term.xpath("following-sibling::dd[1]")
    italics = [each for dd in definition for each in dd.iter("em")]
    links = [link for dd in definition for link in dd.xpath(".//a[@href]")][-1:]
    ending = [link for link in links if not (link.tail or "").strip()]
    return {
        "names": [*_text([term]).split(", "), *(_text([each]) for each in italics)],
        "text": _text(definition).removesuffix(_text(ending)).strip(),
        "links": [
            posixpath.normpath(
                posixpath.join(posixpath.dirname(page), unquote(link.attrib["href"]))
            )
            for link in links
        ],
    }


def _records(entries: list[Entry]) -> Iterator[dict[str, str]]:
    """What Pagefind indexes: each section, and each name of a term, which leads to its section."""
    by_address = {entry["href"]: entry for entry in entries}
    for entry in entries:
        heading = entry["section"] or entry["title"]
        page = entry["title"] if entry["section"] else ""
        yield {"href": entry["href"], "title": heading, "page": page, "content": entry["text"]}
        for term in entry.get("terms", ()):
            # The link may be to a subsection, which Quarto lists as part of its section.
            href = next((h for h in term["links"] if h.partition("#")[0] in by_address), None)
            home = by_address[href.partition("#")[0]] if href else entry
            for name in term["names"]:
                yield {
                    "href": href or entry["href"],
                    "title": name[:1].upper() + name[1:],
                    "page": home["title"],
                    "content": name,
                    "definition": term["text"],
                    "names": "\n".join([name, *term["names"]]),
                }


def _run_pagefind(site_dir: Path) -> None:
    """Write the index afresh, unless it was made from these very records."""
    records = [{k: unescape(v) for k, v in each.items()} for each in _records(_read(site_dir))]
    given, folder = json.dumps(records), site_dir / _INDEX
    stamp = folder / f"{hashlib.sha256(given.encode()).hexdigest()[:16]}.txt"
    if [*folder.glob("*.txt")] != [stamp]:
        shutil.rmtree(folder, ignore_errors=True)
        if records:
            toolchain.run_script("search.js", str(folder.resolve()), given=given)
            stamp.touch()


def _text(elements: list[HtmlElement]) -> str:
    # The text in Quarto's file is HTML.
    return escape(" ".join(" ".join(map(_words, elements)).split()), quote=False)


def _words(element: HtmlElement) -> str:
    if not isinstance(element.tag, str) or element.tag in _HIDDEN_TAGS:
        return ""
    if _HIDDEN_CLASSES.intersection(element.get("class", "").split()):
        return ""
    if element.tag == "math" and element.xpath(".//mfrac | .//munderover | .//mtable"):
        return "…"
    parts = [_words(child) + (child.tail or "") for child in element]
    if element.tag in ("msup", "msubsup"):
        parts[-1] = "²" if parts[-1] == "2" else f"^{parts[-1]}"
    return (element.text or "") + "".join(parts)


def _read(site_dir: Path) -> list[Entry]:
    index = site_dir / "search.json"
    return json.loads(index.read_bytes()) if index.exists() else []


def _write(site_dir: Path, entries: list[Entry]) -> None:
    if (index := site_dir / "search.json").exists():
        index.write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")
