"""The ways in which a reader could take a step. It is false only if it is false in them all."""

import re
from collections.abc import Iterator

from lib.extension.checks.arithmetic.chains import Step
from lib.extension.checks.arithmetic.tokens import Kind, Token, plain_tokens

Side = list[Token]

_COMMAS_GROUP = re.compile(r"[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?(?:e.*)?")
_POINTS_GROUP = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_PLAIN_NUMBER = re.compile(r"\d*\.?\d+(?:e.*)?")
_TIME = re.compile(r"\d\d?:[0-5]\d")
_SCALES = {
    r"\\?%|per ?cent.*|per|pro[cz]ent.*": "%",
    r"thousand|tausend": "×1000",
    r"millio.*": "×1000000",
    r"billion|milliard.*": "×1000000000",
}


def readings(step: Step, english: bool, exact: bool) -> Iterator[tuple[Side, Side]]:
    """The two sides in each reading, the likeliest first. What is `exact` has no loose notation."""
    for marks in decimal_marks([*step.left, *step.right], english, exact):
        left, right = with_points(step.left, marks), with_points(step.right, marks)
        if exact:
            yield left, right
            continue
        for base in ("ln", "log10", "log2") if _has([*left, *right], "log") else ("",):
            for one in _notations(_replaced(left, "log", base)):
                for other in _notations(_replaced(right, "log", base)):
                    yield one, other
                    if suffix := _suffix(step.after):
                        yield one, [*other, *suffix]
                    # In 13/20 × 100 = 65%, the sign is only a unit.
                    if other[-1].text == "%" and _has(one, "100"):
                        yield one, other[:-1]


def decimal_marks(tokens: Side, english: bool, exact: bool) -> list[str]:
    """Which marks may stand for the decimal point. A page may mix typed commas with Python's."""
    has_comma = any(t.kind is Kind.NUMBER and "," in t.text for t in tokens)
    if english:
        is_plain = all(t.kind is not Kind.UNKNOWN for t in with_points(tokens, "."))
        return ["."] if exact or is_plain else [".", ","]
    return [",", ".,", "."] if has_comma else [".", ","]


def with_points(side: Side, marks: str) -> Side:
    """The side with its numbers as Python spells them, given the `marks` for a decimal point."""
    done = []
    for token in side:
        if token.kind is not Kind.NUMBER:
            done.append(token)
            continue
        text = token.text
        if marks == "." and _COMMAS_GROUP.fullmatch(text):
            text = text.replace(",", "")
        elif marks == "," and _POINTS_GROUP.fullmatch(text):
            text = text.replace(".", "")
        # Any other comma parts two numbers, as in (2,4).
        for part in re.split("(,)", text.replace(",", ".") if "," in marks else text):
            kind = Kind.NUMBER if _PLAIN_NUMBER.fullmatch(part) else Kind.UNKNOWN
            done.append(token._replace(kind=kind, text=part))
    return done


def _notations(side: Side) -> Iterator[Side]:
    """A colon may divide or give odds, and 2½ may be a product or a mixed number."""
    words = [token.text for token in side]
    if words.count(":") == 1:
        a, b = side[: words.index(":")], side[words.index(":") + 1 :]
        if len(side) > 3 or _TIME.fullmatch("".join(words)):
            yield side  # It may be no division at all, so at worst it can't be read.
        yield _replaced(side, ":", "/")
        yield _formula("(a)/(b)", a=a, b=b)
        yield _formula("(a)/(a+b)", a=a, b=b)
        return
    yield side
    shape = "".join("n" if word.isdigit() else word[0] for word in words)
    mixed = side
    for found in reversed(list(re.finditer(r"n\(n/n\)", shape))):
        first, last = found.span()
        number = _formula("(a+b)", a=side[first : first + 1], b=side[first + 1 : last])
        mixed = [*mixed[:first], *number, *mixed[last:]]
    if mixed is not side:
        yield mixed


def _suffix(after: str) -> Side:
    """What the word or mark after a step may do to its last number."""
    if after == "!":
        return [Token(Kind.OPERATOR, "!", 0)]
    scales = (scale for word, scale in _SCALES.items() if re.fullmatch(word, after.lower()))
    return _formula(next(scales, ""))


def _formula(text: str, **sides: Side) -> Side:
    return [part for token in plain_tokens(text) for part in sides.get(token.text, [token])]


def _has(side: Side, text: str) -> bool:
    return any(token.text == text for token in side)


def _replaced(side: Side, old: str, new: str) -> Side:
    return [token._replace(text=new) if token.text == old else token for token in side]
