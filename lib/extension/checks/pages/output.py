"""Signs that something did not render: leftover code, Python's own printing, raw TeX."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from lib.extension.checks.arithmetic import Piece
from lib.extension.checks.pages.passages import Passage, TextKind, classes
from lib.extension.source.problem import Fault, excerpt


class _Sign(NamedTuple):
    pattern: re.Pattern[str]
    what: str
    remedy: str

    def fault(self, at: int, text: str) -> Fault:
        return Fault(at, f'{self.what}: "{excerpt(text)}"', self.remedy)


_LEFTOVER = _Sign(
    re.compile(r"\{python\}"),
    "Inline code was not run",
    "Write it as `{python} name`, in the text of the page and not in a cell's options.",
)
_SCALAR = _Sign(
    re.compile(r"\b(?:np|numpy)\.(?:[a-z]+\d*_?\([-\d'ni]|True_|False_)\S*"),
    "A numpy value printed as code",
    "Show a result from lib, or wrap the value in Number.of(...); in a cell, print it.",
)
_NOT_A_NUMBER = _Sign(
    re.compile(r"(?<![\w\\])(?:nan|inf|<NA>|NaN)(?!\w)"),
    "A result is not a number",
    "Look for a missing value or a division by zero. If it is meant, use ::: {.unchecked}.",
)
_OBJECT = _Sign(
    re.compile(
        r"<(?:[A-Z][a-z]\w+[ :>]|class '|function |bound method |module ')\S*"
        r"|<[\w.<> ]+ at 0x[0-9a-fA-F]+>|\b[A-Z]\w+\(\w+=\S*"
    ),
    "A Python object printed in place of a result",
    "Show one of its numbers, such as s.sse, or end the cell with working(...) or a figure.",
)
_CONTAINER = _Sign(
    re.compile(r"\b(?:array\(\[|Fraction\(-?\d|Decimal\('|dtype: )\S*"), *_OBJECT[1:]
)
_RAW_TEX = _Sign(
    re.compile(r"\$\$\S*|\$(?:\\|[A-Za-z]\w*\s*[\^_=$])\S*|(?<![\w:])\\[a-zA-Z]{2,}\S*|[\^_]\{\S*"),
    "TeX was not typeset",
    "Put it between two $ signs, with no space just inside either.",
)
_ESCAPED = _Sign(
    re.compile(r"\d\\\.\d+|\\-\d"),
    "A formula holds a number that Quarto escaped as text",
    "Put the result itself in the formula, not a string or a float made from it.",
)
_REFERENCE = _Sign(
    re.compile(r"\?@[\w:-]+|\?(?:meta|var|env):\S+"),
    "A cross-reference points at nothing",
    "Check its spelling against the label, as in {#fig-name}, on the same page.",
)
_MARKUP = _Sign(
    re.compile(r"\{\{<.*?>\}\}|(?<!\S):{3,}|\]\{[.#][\w-]+\}"),
    "Markdown was published as text",
    "Check its brackets, and leave a blank line before each ::: line.",
)
# One of lib's records inside a list prints as <Derivation>, say, which HTML takes for a tag.
_RECORDS = (
    "markup",
    "derivation",
    "block",
    "grid",
    "ask",
    "choose",
    "written",
    "exercise",
    "linkedtable",
    "download",
    "practice",
    "variant",
)
# What a package prints is ordinary output, gaps in its tables included. These two never are.
_PRINTED_NAN = _NOT_A_NUMBER._replace(pattern=re.compile(r"(?:^|[=:≈] ?|\bis |64\()-?nan\b"))
_PRINTED_ADDRESS = _OBJECT._replace(
    pattern=re.compile(r"^\[?<(?:[\w.<> ]+ at 0x[0-9a-fA-F]+|[A-Z][a-z]\w+(?:[ :].*)?)>\]?$")
)
_PLOTLY_TEX = _RAW_TEX._replace(
    pattern=re.compile(r'(?<="text":")\$[^"]+\$(?=")'),
    remedy="plotly needs another site's script for TeX. Write R² or R<sup>2</sup> instead.",
)
_MADE_BY_PYTHON = (_SCALAR, _NOT_A_NUMBER, _OBJECT, _CONTAINER)
_IN_PROSE = (_LEFTOVER, *_MADE_BY_PYTHON, _RAW_TEX, _REFERENCE, _MARKUP)
_IN_TEXT = {
    TextKind.PROSE: _IN_PROSE,
    TextKind.WORKING: _IN_PROSE,
    TextKind.PRINTED: (_PRINTED_NAN, _PRINTED_ADDRESS),
    TextKind.FIGURE: (),
    TextKind.STATE: (_SCALAR, _NOT_A_NUMBER._replace(pattern=re.compile(r"[=≈] [-−]?(nan|inf)\b"))),
}
_IN_TEX = (_LEFTOVER, *_MADE_BY_PYTHON, _ESCAPED)
_TEX_TEXT = re.compile(r"\\text\{(?:\\.|\{\}|[^{}])*\}")


def passage_faults(passage: Passage, is_typed: Callable[[str], bool]) -> Iterator[Fault]:
    """What is broken in a passage. If its author typed Pr(Y=1) or NaN, that isn't Python's."""
    at = 0
    for text, is_tex in passage.pieces:
        # Inside \text{} stands a header from the instructor's table.
        searched = _TEX_TEXT.sub(lambda match: " " * len(match[0]), text) if is_tex else text
        for sign in _IN_TEX if is_tex else _IN_TEXT[passage.kind]:
            for match in sign.pattern.finditer(searched):
                if not (sign in _MADE_BY_PYTHON and is_typed(re.split("[=']", match[0])[0])):
                    yield sign.fault(at + match.start(), match[0])
                    break
        at += len(text)


def element_faults(root: HtmlElement, strict: bool) -> Iterator[tuple[Passage, Fault]]:
    """What is broken in the markup itself, each with a passage by which to find its source."""
    shapes = ("path", "circle", "rect", "line")
    for element in root.iter("code", "span", "img", "script", *shapes, *_RECORDS):
        if (found := _element_fault(element)) and (strict or _is_ours(element)):
            text, sign = found
            yield Passage(element, TextKind.PROSE, [Piece(text)]), sign.fault(0, text)


def _is_ours(element: HtmlElement) -> bool:
    """Whether this is a formula that we typeset, or a part of one of our figures."""
    return bool(element.xpath("@data-error | ancestor::svg[@class='plot']"))


def _element_fault(element: HtmlElement) -> tuple[str, _Sign] | None:
    if element.tag == "span":
        names = classes(element)
        if "math" in names and (reason := element.get("data-error", "").rstrip(".")):
            return element.text_content(), _RAW_TEX._replace(remedy=f"{reason}. Correct the TeX.")
        if "citation" in names and re.search(r"@\w|\w\?", element.text_content()):
            return element.text_content(), _REFERENCE
    elif element.tag == "code":
        if (element.text or "").lower().startswith("{python}") and not element.xpath("parent::pre"):
            return element.text_content(), _LEFTOVER
    elif element.tag == "img":
        alt = element.get("alt", "")
        return next(
            ((alt, s) for s in (_LEFTOVER, _SCALAR, _MARKUP) if s.pattern.search(alt)), None
        )
    elif element.tag == "script":
        is_figure = element.get("type") == "module" and "Plotly.newPlot" in (element.text or "")
        if is_figure and (tex := _PLOTLY_TEX.pattern.search(element.text or "")):
            return tex[0], _PLOTLY_TEX
    elif element.tag in _RECORDS:
        return f"<{str(element.tag).title()}>", _OBJECT
    elif any("nan" in element.get(name, "") for name in ("d", "x", "y", "cx", "cy", "x1", "y1")):
        return "nan", _NOT_A_NUMBER._replace(what="A figure has a point that is not a number")
    return None
