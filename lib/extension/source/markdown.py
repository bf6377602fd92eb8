"""Take Quarto Markdown apart into what a reader sees: prose and formulas.

Pandoc's reader keeps no positions, so this works on the text itself. Whatever is not prose is
overwritten in place, which keeps every offset, and so every line number, true.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

VALUE = "\N{OBJECT REPLACEMENT CHARACTER}"
"""Stands for a computed value."""
_HIDDEN = "\N{REPLACEMENT CHARACTER}"

_MARGIN = r"^[ \t>]*"
FENCE = re.compile(
    rf"{_MARGIN}(?:(?:[-*+]|\d+[.)])[ \t]+)?"
    rf"(?P<fence>`{{3,}}(?=[^`\n]*$)|~{{3,}})[ \t]*(?P<info>.*)\n"
    rf"(?P<body>(?:.*\n)*?)(?:(?P<end>{_MARGIN}(?P=fence)[`~]*)[ \t]*$|\Z)"
    r"|<!--(?s:.*?)-->|(?P<ticks>`+).+?(?P=ticks)",
    re.MULTILINE,
)
_INLINE_CODE = re.compile(r"`\{python\}[ \t]([^`]+)`")
_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*\n))"
_ATTRIBUTES = r"""\{[ \t]*(?:[#.=-]|[\w-]+=)(?:"(?:\\.|[^"\\])*"|'[^'\n]*'|[^{}])*+\}"""
_INLINE = re.compile(
    rf"""(?P<escape>\\[^a-zA-Z0-9])
    | (?P<ticks>`+)(?!`)(?P<code>{_IN_PARAGRAPH}+?)(?<!`)(?P=ticks)(?!`)(?P<raw>\{{=html\}})?
    | \$\$(?P<display>{_IN_PARAGRAPH}+?)\$\$
    | \$(?![\s$])(?P<math>(?:\\.|(?!\$){_IN_PARAGRAPH})++)(?<!\s)\$(?!\d)
    | (?P<dollar>(?<!\()\$+|\$+(?!\)))
    | (?P<command>\\(?!newpage|pagebreak)[a-zA-Z]+)
    | <(?P<element>script|style|code|pre|kbd|samp)\b(?s:.*?)</(?P=element)>
    | (?P<literal><span\ class="literal">(?s:.*?)</span>)
    | <(?P<script>su[bp])>[-−]?\d{{1,3}}</(?P=script)>
    | (?P<tag></?[a-zA-Z][\w-]*(?:\s(?:"[^"]*"|'[^']*'|[^<>])*+)?/?>)
    | \{{\{{<(?s:.*?)>\}}\}}
    | (?P<attributes>{_ATTRIBUTES})
    | (?<=\])(?P<target>\((?:<[^>\n]*>|(?:[^()\n"]|\([^()\n]*\))*+)\s*(?P<title>"[^"]*")?\))
    | ^[ ]{{0,3}}\[(?!\^)[^\]\n]+\]:[ \t]+\S+
    | \[\^[^\]\s]+\] | (?<=\])\[[^\]\n]*\](?![({{])
    | \[[^\[\]]*?(?<![\w\\])@(?!(?:fig|tbl|eq|sec|lst)-)\w[^\[\]]*\](?![({{])
    | [\w.+-]*@\w(?:[\w:.-]*\w)?(?:\ \[(?:pp?|chap|sec)\.[^\]]*\])?
    | (?:https?://|mailto:|doi:|www\.)[^\s<>\]]+
    | (?P<entity>&\#?\w+;)
    | ^[ \t]*:{{3,}}[ \t]*[\w-]+[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
LITERAL = re.compile(r"(?:^|\.)(?:literal|mistake|unchecked)(?![\w-])")
"""The classes of text in which numbers may be typed."""
SHOWN_ATTRIBUTE = r"alt|title|aria-label|(?:fig|tbl|lst)-(?:alt|cap|subcap|scap)"
_SHOWN = re.compile(rf"""(?<![\w-])(?:{SHOWN_ATTRIBUTE})=("(?:\\.|[^"\\])*"|'[^']*'|[^\s}}>]+)""")
_LIST_MARKER = re.compile(r"([ \t>]*(?:(?:[-*+:~]|\(?\d{1,3}[.)]|\[\^\S+\]:)[ \t]+)+)")
_GRID_TABLE = re.compile(r"^([ \t]*\+[-=:+]+\+)[ \t]*\n(?:[ \t]*[|+].*\n?)+", re.MULTILINE)


class Span(NamedTuple):
    """Some text, and its offset in the source."""

    at: int
    text: str


@dataclass
class Parts:
    """What a piece of Markdown holds."""

    prose: list[Span] = field(default_factory=list)
    formulas: list[Span] = field(default_factory=list)
    inline_code: list[Span] = field(default_factory=list)
    cells: list[Span] = field(default_factory=list)
    stray_tex: list[Span] = field(default_factory=list)
    """Each `$` without a partner, and each TeX command outside math."""
    literals: list[range] = field(default_factory=list)


def blank(text: str, filler: str = " ") -> str:
    """Filler of the same length, on the same lines."""
    return "\n".join(filler * len(line) for line in text.split("\n"))


def without_code_blocks(source: str) -> tuple[str, list[Span]]:
    """The source with fenced blocks and comments blanked, and the code of its Python cells."""
    cells = []

    def replace(match: re.Match[str]) -> str:
        if match["ticks"]:
            return match[0]
        info = (match["info"] or "").strip()
        if re.match(r"\{python[\s,}]", info):
            cells.append(Span(match.start("body"), match["body"]))
        elif info == "{=html}":
            first, last = (at - match.start() for at in match.span("body"))
            # In raw HTML, dollars and backslashes are only text.
            body = re.sub(r"(?s)<!--.*?-->|[$\\`]", lambda m: blank(m[0]), match["body"])
            body = re.sub(r"(?m)^[ \t]+", lambda m: blank(m[0], _HIDDEN), body)
            return blank(match[0][:first]) + body + blank(match[0][last:])
        return blank(match[0])

    return FENCE.sub(replace, source), cells


def read(source: str) -> Parts:
    """The parts of a page's body, or of a caption."""
    text, cells = without_code_blocks(source)
    parts = Parts(cells=cells)
    parts.inline_code = [Span(m.start(1), m[1]) for m in _INLINE_CODE.finditer(text)]
    text = _INLINE_CODE.sub(lambda match: VALUE * len(match[0]), text)
    for table in _GRID_TABLE.finditer(text):
        for column in _columns(table):
            _read_flow(column, table.start(), parts)
    _read_flow(_GRID_TABLE.sub(lambda match: blank(match[0]), text), 0, parts)
    return parts


def _columns(table: re.Match[str]) -> Iterator[str]:
    """The table once for each column with the others blanked, since a cell may wrap."""
    lines = table[0].split("\n")
    count = table[1].count("+") - 1
    edges = [i for i, char in enumerate(table[1]) if char == "+"]
    cuts = []
    for line in lines:
        bars = [i for i, char in enumerate(line) if char == "|"]
        inner = bars[1:-1] if len(bars) == count + 1 else edges[1:-1]
        cuts.append([0, *inner, len(line)])
    for column in range(count):
        kept = []
        for line, edge in zip(lines, cuts, strict=True):
            first, last = edge[column : column + 2]
            cell = "" if line.lstrip().startswith("+") else line[first:last].replace("|", " ")
            # A quote's margin keeps the cell from being read as indented code.
            kept.append((">" * first + cell).ljust(len(line))[: len(line)])
        yield "\n".join(kept)


def without_margins(text: str) -> str:
    """Blank list markers and indented code. Mid-paragraph, "2010. Then" starts no list."""
    lines = text.split("\n")
    in_list = in_code = False
    for i, (above, line) in enumerate(pairwise(["", *lines])):
        if not line.strip():
            continue
        starts_block = not above.strip(" \t>") or above.lstrip().startswith(("#", ":::"))
        indented = line.startswith(("    ", "\t"))
        in_code = indented and not in_list and (in_code or not above.strip())
        marker = _LIST_MARKER.match(line)
        if in_code and not line.lstrip().startswith("<") and not _is_table(lines, i):
            lines[i] = blank(line)
        elif marker and (starts_block or in_list):
            lines[i] = blank(marker[1]) + line[marker.end() :]
            in_list = True
        elif starts_block and not line.startswith((" ", "\t")):
            in_list = False
    return "\n".join(lines)


def _is_table(lines: list[str], i: int) -> bool:
    """Whether an indented line belongs to a table that is ruled with dashes."""
    return any(re.fullmatch(r" *-{2,}( +-+)+ *", line) for line in lines[max(0, i - 1) : i + 2])


def _read_flow(text: str, start: int, parts: Parts) -> None:
    text = without_margins(text)
    literal_ends = []

    def replace(match: re.Match[str]) -> str:
        at = start + match.start()
        if match["escape"]:
            return match[0] if match[0][1] not in "[]" else _HIDDEN * 2
        if name := next((name for name in ("display", "math") if match[name]), None):
            parts.formulas.append(Span(start + match.start(name), match[name]))
        elif match["dollar"] or match["command"]:
            parts.stray_tex.append(Span(at, match[0]))
        elif match["raw"]:
            _read_flow(match["code"], start + match.start("code"), parts)
        elif match["title"]:
            parts.prose.append(Span(start + match.start("title"), match["title"]))
        elif match["entity"] and html.unescape(match[0]).isdecimal():
            return match[0]
        elif match["tag"] or match["attributes"]:
            for shown in _SHOWN.finditer(match[0]):
                _read_flow(shown[1], at + shown.start(1), parts)
            if match["attributes"] and LITERAL.search(match[0]):
                literal_ends.append(match.start())
        return blank(match[0], _HIDDEN)

    prose = _INLINE.sub(replace, text)
    parts.prose.append(Span(start, prose))
    for end in literal_ends:
        parts.literals.append(range(start + _opening_bracket(prose, end), start + end))


def _opening_bracket(text: str, end: int) -> int:
    """Where the bracketed span that ends at `end` begins. With no such span, `end`."""
    depth = 0
    for at in range(end - 1, -1, -1):
        depth += (text[at] == "]") - (text[at] == "[")
        if depth <= 0:
            return at if text[at] == "[" else end
    return end
