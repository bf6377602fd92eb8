"""Tell a typed result in a formula from the digits that belong to its structure."""

import re

from lib.checks.arithmetic import chains
from lib.checks.arithmetic.tokens import (
    ENVIRONMENT,
    LAYOUT,
    TEXTS,
    Kind,
    Token,
    argument,
    tex_tokens,
)
from lib.source.markdown import VALUE, Span, blank

_DIGITS = re.compile(r"\d*\.?\d+")
_PART = re.compile(rf"{LAYOUT}|{ENVIRONMENT}|(?P<word>\\[a-zA-Z]+|\\.|[_^])")
_INDEX = re.compile(r"\d{1,3}")
_SUM = re.compile(r"\\(?:sum|prod)(?:\\limits)?\s*$")
_BRACE_LABEL = (r"\underbrace", r"\overbrace")
# A list that trails off, or a set of landmarks: 1, 2, \dots and \in [0, 1].
_ENUMERATION = re.compile(
    r"(?<![\d.])(?:[0-3]\s*[,+]\s*)+\\[lc]?dots"
    r"|\\in\s*(?:\\left)?(?:[\[(]|\\\{)(?:[-−\s,]|\\infty|(?<![\d.])[012](?![\d.]))+"
)
_PERCENTAGE = re.compile(r"(?<=\\times)\s*100(?![\d.])|(?<![\d.])100\s*\\%?\s*\\?times")
_ONE_IS_A_LANDMARK = re.compile(r"[Rr](\^.*|_.*)?|[ijk]")


def typed_numbers(tex: str) -> list[Span]:
    """The numbers in a formula that are not structure."""
    typed: list[Span] = []
    bare = _set_aside(tex, typed)
    for pattern in (_ENUMERATION, _PERCENTAGE):
        bare = pattern.sub(lambda match: re.sub(r"\d", "n", match[0]), bare)
    for _, chain, _ in chains.chains(tex_tokens(bare.replace(VALUE, "v"))):
        marks = [i for i, token in enumerate(chain) if token.kind is Kind.RELATION]
        sides = chains.sides(chain)
        for i, side in enumerate(sides):
            if _is_symbolic(side):
                found = [token for at, token in enumerate(side) if _is_typed(side, at)]
            elif _is_landmark(side, {chain[m].text for m in marks[max(i - 1, 0) : i + 1]}, sides):
                found = []
            else:
                found = [token for token in side if token.kind is Kind.NUMBER]
            typed += [Span(token.at, token.text) for token in found]
    return sorted(typed)


def _set_aside(tex: str, typed: list[Span]) -> str:
    """The formula with the digits of its scripts and texts judged, then turned into letters."""
    bare, at = tex, 0
    labels, in_sum = set(), -1
    while match := _PART.search(tex, at):
        word, at = match["word"], match.end()
        if word in _BRACE_LABEL:
            labels.add(argument(tex, at)[2])
        elif word in TEXTS or word in ("_", "^"):
            first, last, at = argument(tex, at)
            is_limit = match.start() == in_sum or bool(_SUM.search(tex, 0, match.start()))
            in_sum = at if is_limit else -1
            for number in _DIGITS.finditer(tex, first, last):
                if word in TEXTS:
                    passes = tex[number.start() - 1].isalpha() and len(number[0]) <= 2
                elif match.start() in labels or is_limit:
                    is_script = (
                        tex[: number.start()].endswith(("^", "_")) and number.start() > first
                    )
                    passes = is_script or number[0] in ("012" if is_limit else "0")
                else:
                    passes = word == "^" or bool(_INDEX.fullmatch(number[0]))
                if not passes:
                    typed.append(Span(number.start(), number[0]))
            # A power is dropped whole: it makes nothing symbolic that was not already.
            start, filler = (match.start(), " ") if word == "^" else (first, "n")
            end = at if word == "^" else last
            inside = tex[start:end]
            hidden = blank(inside) if filler == " " else re.sub(r"\d", filler, inside)
            bare = bare[:start] + hidden + bare[end:]
    return bare


def _is_symbolic(side: list[Token]) -> bool:
    return any(token.kind is Kind.SYMBOL for token in side)


def _is_typed(side: list[Token], at: int) -> bool:
    """Among symbols, 0 and 1 are algebra. So is 2 as a factor, a divisor or in n − 2."""
    if side[at].kind is not Kind.NUMBER:
        return False
    before = [token.text for token in side[max(at - 2, 0) : at]]
    after = side[at + 1].text if side[at + 1 :] else ")"
    if side[at].text != "2" or after == "%":
        return side[at].text not in ("0", "1") or after == "%"
    is_term = after in ("+", "−", ")", ",") and before[-1:] not in (["×"], ["/"])
    return is_term and before != ["n", "−"]


def _is_landmark(side: list[Token], relations: set[str], sides: list[list[Token]]) -> bool:
    """Whether a side of bare numbers is a bound, a zero, or the 1 of a perfect score."""
    numbers = {token.text for token in side if token.kind is Kind.NUMBER}
    others = [other for other in sides if _is_symbolic(other)]
    if not numbers <= {"0", "1"} or not others or "≈" in relations:
        return False
    if "=" not in relations or numbers == {"0"}:
        return True
    if [token.text for token in side] == ["−", "1"] or any(t.text == "+" for t in side):
        return False
    return any(
        _ONE_IS_A_LANDMARK.fullmatch("".join(token.text for token in other))
        or any(token.kind is Kind.OPERATOR or token.text == r"\sum" for token in other)
        for other in others
    )
