"""Index what a student can read: no TeX, no folded code, no answers, no widget states."""

import json
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

from lxml.html import HtmlElement

_HIDDEN_TAGS = {"script", "style", "svg", "details", "button", "header", "annotation"}
_HIDDEN_CLASSES = {"screen-reader-only", "widget-live", "question-live", "lab-live", "line"}
_HIDDEN_CLASSES |= {"katex-display", "katex-html", "workings", "linked-how"}
_SYMBOL = re.compile(r"\b(?:[A-Z]+²|[A-Z]+_[A-Za-z]+|r²)\b")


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
            text = _text(parts[1:] if anchor else pages[name].cssselect("main > :not(section)"))
            entry["text"] = _with_spellings(text, entry["section"] or entry["title"])
    _write(site_dir, entries)


def forget_pages(site_dir: Path, pages: list[Path]) -> None:
    """Take these pages out of the index."""
    names = {page.relative_to(site_dir).as_posix() for page in pages}
    _write(site_dir, [e for e in _read(site_dir) if e["href"].partition("#")[0] not in names])


def _text(elements: list[HtmlElement]) -> str:
    # Quarto's search box writes this text into the page as HTML.
    return escape(" ".join(" ".join(map(_words, elements)).split()), quote=False)


def _words(element: HtmlElement) -> str:
    if not isinstance(element.tag, str) or element.tag in _HIDDEN_TAGS:
        return ""
    if _HIDDEN_CLASSES.intersection(element.get("class", "").split()):
        return ""
    if element.tag == "math" and element.xpath(".//mfrac | .//munderover | .//mtable"):
        return "…"
    parts = [_words(child) + (child.tail or "") for child in element]
    if element.tag in ("msub", "msubsup"):
        parts[1] = f"_{parts[1]}"
    if element.tag in ("msup", "msubsup"):
        parts[-1] = "²" if parts[-1] == "2" else f"^{parts[-1]}"
    return (element.text or "") + "".join(parts)


def _with_spellings(text: str, heading: str) -> str:
    """Follow each symbol, once, with what a keyboard makes of it. landing.ts reads those back."""
    for symbol in dict.fromkeys(_SYMBOL.findall(f"{heading} {text}")):
        ends = ("^2", "2", "-squared", " squared") if "²" in symbol else ("",)
        typed = ", ".join(re.sub("[_²]", "", symbol) + end for end in ends)
        text, found = re.subn(rf"\b{symbol}\b", f"{symbol} ({typed})", text, count=1)
        text = text if found else f"{symbol} ({typed}): {text}"
    return text


def _read(site_dir: Path) -> list[dict[str, Any]]:
    index = site_dir / "search.json"
    return json.loads(index.read_bytes()) if index.exists() else []


def _write(site_dir: Path, entries: list[dict[str, Any]]) -> None:
    if (index := site_dir / "search.json").exists():
        index.write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")
