"""The faults in a piece of Markdown: typed numbers, and TeX that Pandoc would drop."""

import re
from collections.abc import Iterator

from lib.checks.source import formula
from lib.source.markdown import Parts, Span, read
from lib.source.problem import Fault

_NUMBER = re.compile(
    r"""[^\W\d_]\d{1,2}(?![.,]?\d)  # part of a name: CC0, float32
    | (?<=[^\W_])\\?[_~]\d{1,3}(?![.,]?\d)  # a subscript: y_1, y~1~
    | (?<=[^\s\\])\\?\^[-−]?\d{1,3}(?![.,]?\d)  # a power: x^2, R^2^
    | (?P<typed>(?:(?<![\w.])\.)?\d+(?:[.,]\d+)*(?:%|(?:st|nd|rd|th)\b)?|[¼-¾⅐-⅞])""",
    re.VERBOSE,
)


def faults(parts: Parts) -> Iterator[Fault]:
    """Every fault in the prose and the formulas."""
    for number, escape in _typed_numbers(parts):
        if not any(number.at in literal for literal in parts.literals):
            yield typed(number.at, number.text, escape)
    yield from _stray_tex(parts)


def quoted_faults(markdown: str, source: Span) -> Iterator[Fault]:
    """The faults of a YAML or Python string, placed in the source text that spells it."""
    for fault in faults(read(markdown)):
        yield fault._replace(at=place_in(source, markdown, fault.at))


def place_in(source: Span, value: str, at: int) -> int:
    """Where the character at `at` in a string's value stands among its quotes and escapes."""
    word = re.match(r"(?s)\d[\d.]*|.", value[at:])
    assert word  # a fault points at a character
    places = [match.start() for match in re.finditer(re.escape(word[0]), source.text)]
    nth = value.count(word[0], 0, at)
    return source.at + (places[nth] if nth < len(places) else 0)


def typed(at: int, number: str, escape: str | None = None) -> Fault:
    """The fault of a typed number. `escape` is what to mark as literal, if more than the number."""
    return Fault(
        at,
        f"The number {number} is typed",
        "Compute it, as in `{python} s.sse`. "
        f"If it is no result, write [{escape or number}]{{.literal}}.",
    )


def _typed_numbers(parts: Parts) -> Iterator[tuple[Span, str]]:
    for start, prose in parts.prose:
        for match in _NUMBER.finditer(prose):
            if match["typed"]:
                yield Span(start + match.start(), match[0]), match[0]
    for start, tex in parts.formulas:
        for at, text in formula.typed_numbers(tex):
            yield Span(start + at, text), "$the whole formula$"


def _stray_tex(parts: Parts) -> Iterator[Fault]:
    for at, text in parts.stray_tex:
        if text.startswith("$"):
            yield Fault(
                at,
                f"A {text} has no partner, so its formula would not be typeset",
                "Close the formula, with no space just inside either $ and no digit or blank "
                r"line after it. For a dollar sign, write \$.",
            )
        else:
            yield Fault(
                at,
                f"The TeX command {text} is outside math, where it would be deleted",
                "Put it between $ signs, with no space just inside either.",
            )
