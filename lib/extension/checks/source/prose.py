"""The faults in a piece of Markdown: typed numbers, and TeX that Pandoc would drop."""

import re
from collections.abc import Iterable, Iterator

from lib.extension.checks.rules import Rules
from lib.extension.checks.source import formula, numerals
from lib.extension.source.markdown import Parts, Span, read
from lib.extension.source.problem import Fault

_PRICE = re.compile(r"\$[\d.,]*+(?<=[\d.,])(?![\w^\\]| ?[+=])")


class Typed(Fault):
    """A typed number: the one fault that marking its text as literal excuses."""

    @classmethod
    def number(cls, at: int, number: object, remedy: str) -> "Typed":
        """The fault of this number."""
        return cls(at, f"The number {number} is typed", remedy)


def faults(source: str, parts: Parts, rules: Rules) -> Iterator[Fault]:
    """Every fault in the prose and the formulas of `source`, excused or not."""
    for (at, number), escape in _typed_numbers(source, parts, rules):
        yield Typed.number(
            at,
            number,
            f"Compute it, as in `{{python}} s.sse`. If it is no result, "
            f"write [{escape}]{{.literal}}, use ::: {{.literal}} for a block, "
            'or list it under "worked: constants:" in _quarto.yml.',
        )
    yield from _stray_tex(source, parts)


def unexcused(found: Iterable[Fault], literals: list[range]) -> Iterator[Fault]:
    """The faults, but for the numbers typed in literal text."""
    for fault in found:
        if not (isinstance(fault, Typed) and any(fault.at in literal for literal in literals)):
            yield fault


def quoted_faults(markdown: str, source: Span, rules: Rules) -> Iterator[Fault]:
    """The faults of a YAML or Python string, placed in the source text that spells it."""
    parts = read(markdown)
    for fault in unexcused(faults(markdown, parts, rules), parts.literals):
        yield fault._replace(at=place_in(source, markdown, fault.at))


def place_in(source: Span, value: str, at: int) -> int:
    """Where the character at `at` in a string's value stands among its quotes and escapes."""
    word = re.match(r"(?s)\d[\d.]*|.", value[at:])
    assert word  # a fault points at a character
    places = [match.start() for match in re.finditer(re.escape(word[0]), source.text)]
    nth = value.count(word[0], 0, at)
    return source.at + (places[nth] if nth < len(places) else 0)


def _typed_numbers(source: str, parts: Parts, rules: Rules) -> Iterator[tuple[Span, str]]:
    for start, prose in parts.prose:
        for at, text in numerals.typed_numbers(prose, rules, source[start : start + len(prose)]):
            yield Span(start + at, text), text
    for start, tex in parts.formulas:
        for at, text in formula.typed_numbers(tex, rules):
            yield Span(start + at, text), "$the whole formula$"


def _stray_tex(source: str, parts: Parts) -> Iterator[Fault]:
    for at, text in parts.stray_tex:
        if text == "$" and _PRICE.match(source, at):
            continue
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
