"""A result as plain text, for `print` and a console."""

import html
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from lib.media import tex
from lib.media.blocks import Block, Div, Drawings, Fenced, Fold, Span, read, rewrite, still_parts
from lib.media.pictures import alt_text

_LINE_CHARACTERS = 72
_RULE = re.compile(r"\|?( *:?-+:? *\|)+( *:?-+:? *)?")
_EMPHASIS = re.compile(r"(\*{1,3})(?=\S)(.+?)(?<=\S)\1")


def text(markdown: str) -> str:
    """A page's Markdown with no markup left."""
    if "\n" not in markdown:
        return _words(markdown)
    return "\n\n".join(_blocks(read(markdown)))


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Div(is_hidden=True):
                pass
            case Div() if "step" in block.classes:
                why, *rest = _blocks(block.blocks)
                yield f"{why}\n" + textwrap.indent("\n\n".join(rest), "    ")
            case Div():
                yield from _blocks(block.blocks)
            case Fenced(is_html=True):
                yield from _html(block.text)
            case Fenced():
                yield textwrap.indent(block.text, "    ")
            case _:
                yield from map(_paragraph, filter(None, re.split(r"\n\s*\n", block.strip("\n"))))


def _html(element: str) -> Iterator[str]:
    for part in still_parts(element):
        match part:
            case Drawings():
                yield from (f"[Figure: {alt_text(svg)}]" for svg in part.svgs)
            case Fold(_, summary) if summary:
                yield _underlined(html.unescape(summary))
            case str():
                yield _words(part)


def _paragraph(markdown: str) -> str:
    lines = markdown.split("\n")
    if len(lines) < 2 or not _RULE.fullmatch(lines[1]):
        return _words(markdown).lstrip("\n")
    head, rule, *body = (re.split(r"(?<!\\)\|", line.strip().strip("|")) for line in lines)
    rows = [[_words(cell).strip() for cell in row] for row in (head, *body)]
    return _table(rows, [cell.strip().endswith(":") for cell in rule])


def _table(rows: Sequence[Sequence[str]], to_the_right: Sequence[bool]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=False)]

    def line(row: Sequence[str]) -> str:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=False))
        cells = zip(row, gaps, to_the_right, strict=False)
        return "  ".join(gap + cell if right else cell + gap for cell, gap, right in cells).rstrip()

    return "\n".join(map(line, [rows[0], ["-" * width for width in widths], *rows[1:]]))


def _width(words: str) -> int:
    """How many of a terminal's columns they fill."""
    letters = (letter for letter in words if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def _underlined(title: str) -> str:
    return f"{title}\n{'-' * _width(title)}"


def _wrapped(line: str) -> str:
    """A long sum in several lines, broken before a plus sign."""
    lines = [""]
    for term in re.split(r"(?= \+ )", line):
        if lines[-1] and len(lines[-1] + term) > _LINE_CHARACTERS:
            lines.append("   ")
        lines[-1] += term
    return "\n".join(lines)


def _words(markdown: str) -> str:
    def literal(words: str) -> str:
        return words.replace("&", "&amp;").replace("*", "&ast;")

    def span(words: str, marks: Span) -> str:
        if "line" in marks.classes:
            return "\n" + "  " * ("continued" in marks.classes) + _wrapped(words)
        if "working-title" in marks.classes:
            return literal(_underlined(html.unescape(words)))
        return words

    written = rewrite(
        markdown,
        text=lambda words: literal(words[1]) if re.fullmatch(r"\\\W", words) else words,
        code=lambda code: literal(code.strip("`")),
        math=lambda formula, _: literal(tex.plain(formula)),
        span=span,
    )
    return html.unescape(_EMPHASIS.sub(r"\2", written)).replace(" \n", "\n")
