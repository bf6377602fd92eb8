"""Tell a typed result in a formula from the whole numbers of its algebra."""

import re

from lib.extension.checks.arithmetic import chains
from lib.extension.checks.arithmetic.tokens import (
    ENVIRONMENT,
    LAYOUT,
    TEXTS,
    Kind,
    Token,
    argument,
    tex_tokens,
)
from lib.extension.checks.rules import Rules
from lib.extension.checks.source import numerals
from lib.extension.source.markdown import VALUE, Span, blank

_PART = re.compile(rf"{LAYOUT}|{ENVIRONMENT}|(?P<word>\\[a-zA-Z]+|\\.|[_^])")
_BRACE_LABEL = (r"\underbrace", r"\overbrace")
# Where a whole number stands alone and is still no result.
_NOTATION = re.compile(
    r"""(?<![\d.])1\s*[,+]\s*2(?:\s*[,+]\s*[3-6])*(?![.\d]|\s*=)  # i = 1, 2, 3
    | ^\s*\d(?:\s*\\times\s*\d)+\s*$  # the shape of a table
    | (?:\bP|\\Pr|\bE|\{[PE]\})\s*(?:\\left)?[(\[][^()]*  # an event: P(X = 3)
    | \bH_\{?\w\}?\s*(?::|\\colon).*  # a hypothesis""",
    re.VERBOSE,
)
_WHOLE = re.compile(r"(?<![\d.])(?<!\{,\})\d+(?![.\d]|\{,\}|\\%)")
_LETTER = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]")
_COMPUTED = "\N{GREEK SMALL LETTER KOPPA}"
"""A letter for a computed value, which no formula uses for anything else."""


def typed_numbers(tex: str, rules: Rules) -> list[Span]:
    """The numbers in a formula that could be results."""
    typed: list[Span] = []
    bare = _set_aside(tex, rules, typed)
    bare = _NOTATION.sub(lambda match: _WHOLE.sub(lambda n: "n" * len(n[0]), match[0]), bare)
    for _, chain, _ in chains.chains(tex_tokens(bare.replace(VALUE, _COMPUTED))):
        marks = [i for i, token in enumerate(chain) if token.kind is Kind.RELATION]
        sides = chains.sides(chain)
        for i, side in enumerate(sides):
            relations = {chain[mark].text for mark in marks[max(i - 1, 0) : i + 1]}
            is_bound = any(map(_has_letters, sides)) and not relations & {"=", "≈"}
            typed += [
                Span(token.at, token.text)
                for at, token in enumerate(side)
                if token.kind is Kind.NUMBER and not _is_algebra(side, at, is_bound)
                if not _is_fixed(tex, token.at, rules)
            ]
    return sorted(typed)


def _set_aside(tex: str, rules: Rules, typed: list[Span]) -> str:
    """The formula with the digits of its scripts and texts judged, then turned into letters."""
    bare, at = tex, 0
    labels = set()
    while match := _PART.search(tex, at):
        word, at = match["word"], match.end()
        if word in _BRACE_LABEL:
            labels.add(argument(tex, at)[2])
        elif word in TEXTS or word in ("_", "^"):
            first, last, at = argument(tex, at)
            inside = tex[first:last]
            if word in TEXTS or match.start() in labels:
                found = [*numerals.typed_numbers(inside, rules)]
            else:
                found = [] if word == "^" else _in_subscript(inside, rules)
            typed += [Span(first + number.at, number.text) for number in found]
            if word == "^" and not _LETTER.search(inside):
                # A numeric power is dropped whole: it makes nothing symbolic that was not already.
                bare = bare[: match.start()] + blank(tex[match.start() : at]) + bare[at:]
            else:
                bare = bare[:first] + re.sub(r"\d", "n", inside) + bare[last:]
    return bare


def _in_subscript(script: str, rules: Rules) -> list[Span]:
    """A subscript may hold indices and levels, as t_{0.975, 8} does."""
    return [
        Span(number.start(), number[0])
        for number in re.finditer(r"\d*(?:\.|\{,\})\d+", script)
        if not (numerals.is_level(number[0]) or rules.is_constant(numerals.spelling(number[0])))
    ]


def _has_letters(side: list[Token]) -> bool:
    return any(token.kind is Kind.SYMBOL and token.text != _COMPUTED for token in side)


def _is_algebra(side: list[Token], at: int, is_bound: bool) -> bool:
    """Whole numbers are algebra among letters, or as a bound. Among results, only 2 is."""
    words = ["", *(token.text for token in side), ""]
    before, number, after = words[at : at + 3]
    # A comma with no space parts two numbers in F(2,33).
    parts = number.split(",") if (before, after) == ("(", ")") else [number]
    if after == "%":
        return False
    if is_bound or _has_letters(side):
        return all(re.fullmatch(r"\d|[1-9]\d|10+", n) or numerals.is_year(n) for n in parts)
    return set(parts) <= ({"0", "1", "2"} if _COMPUTED in words else {"0", "1"})


def _is_fixed(tex: str, at: int, rules: Rules) -> bool:
    number = numerals.NUMBER.match(tex, at)
    return bool(number and numerals.is_fixed(tex, *number.span(), rules))
