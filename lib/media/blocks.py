"""Read the parts of Pandoc's Markdown that other readers lack: divs, spans and raw HTML."""

from __future__ import annotations

import html
import json
import re
import string
from collections.abc import Callable, Iterator
from dataclasses import dataclass

WORKING_LINK = "#working-"
"""How the address of a regression table, or of one of its workings, begins."""
_OPENING = re.compile(r":{3,} *(\{.*\}|[\w-]+) *")
_CLOSING = re.compile(r":{3,} *")
_FENCE = re.compile(r"(`{3,})([^`]*)")
_INLINE = re.compile(
    r"(?P<code>(?P<ticks>`+).+?(?P=ticks))"
    r"|(?P<display>\$\$(?:\\.|[^$\\])+\$\$)"
    r"|\$(?P<math>(?!\s)(?:\\.|[^$\\])+)(?<!\s)\$(?!\d)"
    r"|(?P<opening>!?\[)"
    r"|(?P<closing>\](?:\((?P<target>[^()\s]*)\))?(?:\{(?P<attributes>[^{}]*)\})?)"
    r"|\\.|[^`$\[\]!\\]+|.",
    re.DOTALL,
)
_HTML = re.compile(
    r'<script[^>]* class="hint-data">(?P<hints>.*?)</script>'
    r"|<(?P<unseen>script|style|button|textarea)\b.*?</(?P=unseen)>"
    r'|(?P<drawings>(?:<svg class="[\w-]*plot".*?</svg>)+)'
    r"|<details\b[^>]*>\s*<summary>(?P<summary>.*?)</summary>"
    r"|(?P<end></details>)"
    r"|<(?P<tag>p|figcaption)\b[^>]*>(?P<words>.*?)</(?P=tag)>",
    re.DOTALL,
)


@dataclass(frozen=True)
class Div:
    """A fenced div, with the lines that open and close it."""

    opening: str
    blocks: tuple[Block, ...]
    closing: str

    @property
    def classes(self) -> list[str]:
        """The names of its classes."""
        attributes = self.opening.strip(": ")
        return _classes(attributes) if attributes.startswith("{") else [attributes]

    @property
    def identifier(self) -> str:
        """Its id, if it has one."""
        found = re.search(r"\{#([\w-]+)", self.opening)
        return found[1] if found else ""

    @property
    def is_hidden(self) -> bool:
        """Whether only a script would show it."""
        return ' hidden=""' in self.opening


@dataclass(frozen=True)
class Fenced:
    """Code or raw HTML, with the line that opens it."""

    opening: str
    text: str
    closing: str

    @property
    def is_html(self) -> bool:
        """Whether Pandoc passes it to the page."""
        return self.opening.endswith("{=html}")


Block = Div | Fenced | str


@dataclass(frozen=True)
class Drawings:
    """Figures of lib's, as SVG, that stand side by side."""

    svgs: tuple[str, ...]


@dataclass(frozen=True)
class Fold:
    """The start of a `details` element, or with no summary its end."""

    html: str = "</details>"
    summary: str = ""


@dataclass(frozen=True)
class Span:
    """What follows words in square brackets."""

    classes: list[str]
    target: str | None
    is_image: bool


def escape(text: str) -> str:
    """Spell punctuation as character references, which Markdown and HTML both read as text.

    A backslash would not do: Quarto finds shortcodes and inline code before it reads escapes.
    """
    one_line = " ".join(text.split())
    return "".join(f"&#{ord(c)};" if c in string.punctuation else c for c in one_line)


def raw_html(element: str) -> str:
    """HTML that Pandoc passes through untouched."""
    return f"```{{=html}}\n{element}\n```"


def read(markdown: str) -> tuple[Block, ...]:
    """The blocks. A string is a run of lines that are in no fence."""
    return _read(iter(markdown.split("\n")), is_inner=False)[0]


def _read(lines: Iterator[str], is_inner: bool) -> tuple[tuple[Block, ...], str]:
    blocks: list[Block] = []
    for line in lines:
        if fence := _FENCE.fullmatch(line):
            blocks.append(Fenced(line, "\n".join(_until(fence[1], lines)), fence[1]))
        elif _OPENING.fullmatch(line):
            blocks.append(Div(line, *_read(lines, is_inner=True)))
        elif is_inner and _CLOSING.fullmatch(line):
            return tuple(blocks), line
        elif blocks and isinstance(blocks[-1], str):
            blocks[-1] += f"\n{line}"
        else:
            blocks.append(line)
    return tuple(blocks), ""


def _until(fence: str, lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line.rstrip() == fence:
            return
        yield line


def still_parts(element: str) -> Iterator[Drawings | Fold | str]:
    """What raw HTML shows without scripts: drawings, folds, and paragraphs as Markdown."""
    for part in _HTML.finditer(element):
        if part["drawings"]:
            yield Drawings(tuple(re.findall(r"(?s)<svg\b.*?</svg>", part["drawings"])))
        elif part["summary"] or part["end"]:
            yield Fold(part[0], part["summary"] or "")
        elif part["hints"]:
            for number, hint in enumerate(json.loads(part["hints"]), start=1):
                start = Fold(f"<details><summary>Hint {number}</summary>", f"Hint {number}")
                yield from (start, escape(hint), Fold())
        elif part["words"]:
            strong = re.split("</?strong>", part["words"])
            words = (re.sub("<[^>]*>", "", each) for each in strong)
            yield "**".join(re.sub(r"\S+", lambda w: escape(html.unescape(w[0])), w) for w in words)


def rewrite(
    markdown: str,
    text: Callable[[str], str],
    code: Callable[[str], str],
    math: Callable[[str, bool], str],
    span: Callable[[str, Span], str],
) -> str:
    """Running text with each kind of part rewritten. `math` is told whether it is displayed."""
    openings: list[str] = []
    written = [""]
    for part in _INLINE.finditer(markdown):
        if part["code"]:
            written[-1] += code(part["code"])
        elif part["math"] or part["display"]:
            written[-1] += math(part["math"] or part["display"][2:-2], not part["math"])
        elif part["opening"]:
            openings.append(part["opening"])
            written.append("")
        elif part["closing"] and openings:
            opening, words = openings.pop(), written.pop()
            marks = Span(_classes(part["attributes"] or ""), part["target"], opening == "![")
            written[-1] += f"{opening}{words}]" if part[0] == "]" else span(words, marks)
        else:
            written[-1] += text(part[0])
    return "".join(opening + words for opening, words in zip(["", *openings], written, strict=True))


def _classes(attributes: str) -> list[str]:
    return re.findall(r"(?<![^\s{])\.([\w-]+)", re.sub('"[^"]*"', "", attributes))
