"""Index what a student can read: no TeX, no folded code, no answers, no widget states."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

NOT_INDEXED = (
    "script, style, svg, details, button, #title-block-header, .screen-reader-only, .downloads, "
    ".widget-live, .question-live, .lab-live, .working .line, .math.display, "
    ".katex-html, annotation"
)


def index_pages(site_dir: Path, pages: Mapping[Path, LexborHTMLParser]) -> None:
    """Replace the text that Quarto indexed for these finished pages, which are used up."""
    names = {page.relative_to(site_dir).as_posix(): page for page in pages}
    entries = _read(site_dir)
    for document in pages.values():
        _strip(document)
    for entry in entries:
        name, _, anchor = entry["href"].partition("#")
        if name in names:
            document = pages[names[name]]
            entry |= _section(document, anchor) if anchor else {"text": _opening(document)}
    _write(site_dir, entries)


def forget_pages(site_dir: Path, pages: list[Path]) -> None:
    """Take these pages out of the index."""
    names = {page.relative_to(site_dir).as_posix() for page in pages}
    _write(site_dir, [e for e in _read(site_dir) if e["href"].partition("#")[0] not in names])


def _strip(document: LexborHTMLParser) -> None:
    # Innermost first, so that no node is touched after its parent has gone.
    for node in reversed(document.css(NOT_INDEXED)):
        node.decompose()
    for formula in document.css("span.math"):
        if formula.css_first("mfrac, munderover, mtable") is not None:
            formula.replace_with("…")
        for subscript in formula.css("msub > :last-child"):
            subscript.insert_before("_")
        for exponent in formula.css("msup > mn:last-child"):
            exponent.replace_with("²" if exponent.text() == "2" else f"^{exponent.text()}")


def _section(document: LexborHTMLParser, anchor: str) -> dict[str, str]:
    section = next((node for node in document.css("section") if node.id == anchor), None)
    if section is None:
        return {"text": "", "section": ""}
    heading = _text(section.css_first("h1, h2"))
    return {"text": _text(section).removeprefix(heading).strip(), "section": heading}


def _opening(document: LexborHTMLParser) -> str:
    return " ".join(filter(None, map(_text, document.css("main > :not(section)"))))


def _text(node: LexborNode | None) -> str:
    # Quarto's search box writes this text into the page as HTML.
    text = " ".join(node.text().split()) if node is not None else ""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _read(site_dir: Path) -> list[dict[str, Any]]:
    index = site_dir / "search.json"
    return json.loads(index.read_bytes()) if index.exists() else []


def _write(site_dir: Path, entries: list[dict[str, Any]]) -> None:
    if (index := site_dir / "search.json").exists():
        index.write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")
