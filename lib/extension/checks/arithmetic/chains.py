"""Find the chains in a run of tokens, such as `SSE = 1 + 4 = 5`, and their numeric steps."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from lib.extension.checks.arithmetic.tokens import OPENING_BAR, Kind, Token

_REACHES_RIGHT = (Kind.RELATION, Kind.OPERATOR, Kind.SIGN, Kind.FUNCTION, Kind.OPEN, Kind.COMMA)
_REACHES_LEFT = (Kind.RELATION, Kind.OPERATOR, Kind.CLOSE, Kind.COMMA)
_WORD = re.compile(r"[^\W\d_]{3,}")
# After any other word, a whole number ends a name, as in "depth 2 = 0.47" or "Area 2020 > 5".
_LINKING_WORD = re.compile(
    "also|and|because|but|check|clearly|finds?|gets?|gives?|have|hence|here|if|indeed|is|makes?|"
    "now|says?|see|shows?|so|that|then|therefore|thus|was|when|where|while|why|yet",
    re.IGNORECASE,
)
# These act on what follows them, so the side's value is not that of its numbers.
_OPERATING_WORD = re.compile("times|plus|minus|negative|twice|log|root", re.IGNORECASE)
_KEY = re.compile(r"(?:\d{4}−)?\d+=\d[\d.,]*(?:−\d[\d.,]*)?")


class Step(NamedTuple):
    """Two numeric sides of a chain, with the relations between them.

    There is more than one relation where symbolic sides were passed over.
    """

    left: list[Token]
    relations: list[Token]
    right: list[Token]
    after: str = ""
    """The word or mark that ends the chain, if `right` is its last side."""


def steps(tokens: Iterable[Token], named: bool = False) -> Iterator[Step]:
    """The numeric steps. If `named`, a chain may begin with a header from the user's table."""
    for before, chain, after in chains(without_bars(tokens)):
        marks = [i for i, token in enumerate(chain) if token.kind is Kind.RELATION]
        if not marks or after == "?":
            continue
        if named and any(chain[mark].text not in "=≈" for mark in marks):
            continue  # a branch's condition, whose left side is a header
        parts = list(map(_without_labels, sides(chain)))
        numeric = [i for i, side in enumerate(parts) if is_numeric(side)]
        if numeric[:1] == [0] and _starts_earlier(parts[0], chain[marks[0]], before, named):
            del numeric[0]
        if numeric[-1:] == [len(marks)] and after[:1].isdigit():
            del numeric[-1]  # it runs on, as in 2 1/2
        for a, b in pairwise(numeric):
            relations = [chain[mark] for mark in marks[a:b]]
            step = Step(parts[a], relations, parts[b], after if b == len(marks) else "")
            if not (a == 0 and _is_key(step)):
                yield step


def sides(chain: list[Token]) -> list[list[Token]]:
    """What stands between the relations."""
    marks = [i for i, token in enumerate(chain) if token.kind is Kind.RELATION]
    return [chain[a + 1 : b] for a, b in pairwise([-1, *marks, len(chain)])]


def depths(side: list[Token]) -> list[int]:
    """How many brackets are open after each token."""
    return list(accumulate((t.kind is Kind.OPEN) - (t.kind is Kind.CLOSE) for t in side))


def without_bars(tokens: Iterable[Token]) -> list[Token]:
    """Write |…| as abs(…). A bar closes if it follows an operand and one is open on its side."""
    done: list[Token] = []
    opened: list[int] = []
    wants_operand = True
    for token in tokens:
        is_bar = token.text in ("|", OPENING_BAR) and token.kind is Kind.UNKNOWN
        if is_bar and token.text == "|" and opened and not wants_operand:
            at = opened.pop()
            opening = (Kind.FUNCTION, "abs"), (Kind.OPEN, "(")
            done[at : at + 1] = [Token(*part, done[at].at) for part in opening]
            done.append(Token(Kind.CLOSE, ")", token.at))
            continue
        if is_bar:
            opened.append(len(done))
        elif token.kind in (Kind.RELATION, Kind.STOP):
            opened.clear()
        elif token.kind is Kind.COMMA and opened and depths(done[opened[-1] :])[-1] <= 0:
            opened.clear()  # unlike the comma in |max(1, 2)|
        if token.kind is not Kind.GAP:
            wants_operand = is_bar or _reaches_right(token)
        done.append(token)
    return done


def is_numeric(side: list[Token]) -> bool:
    """Whether a side holds numbers and no symbol."""
    kinds = {token.kind for token in side}
    return Kind.NUMBER in kinds and Kind.SYMBOL not in kinds


def _starts_earlier(side: list[Token], relation: Token, before: str, named: bool) -> bool:
    """Whether what stands before a chain belongs to its first side: "the root of 2.25 = 1.5"."""
    follows_word = before[-1:].isalpha() and not _LINKING_WORD.fullmatch(before)
    is_whole = len(side) == 1 and side[0].text.isdigit()
    if named:
        return is_whole or (follows_word and sum(t.kind is Kind.NUMBER for t in side) == 1)
    if before[:1].isdigit() or _OPERATING_WORD.fullmatch(before):
        return True
    is_lone = side[0].in_prose and [token.text for token in side[1:]] in ([], ["%"])
    return follows_word and (is_whole or (is_lone and relation.text in "=≈"))


def _is_key(step: Step) -> bool:
    """In prose, "1 = 18-24, 2 = 25-34" gives codes their meaning, and "2015 = 100" a base."""
    tokens = [*step.left, *step.relations, *step.right]
    is_spaced = len(step.right) == 3 and step.right[2].at > step.right[1].at + 1
    text = "".join(token.text for token in tokens)
    return all(token.in_prose for token in tokens) and not is_spaced and bool(_KEY.fullmatch(text))


def _without_labels(side: list[Token]) -> list[Token]:
    """In "Homework 30% + final exam 70%", the words only label the shares."""
    shape = " ".join("w" if _WORD.fullmatch(token.text) else token.text for token in side)
    if re.fullmatch(r"[\d.]+ %(?: \+ (?:w )*[\d.]+ %)+", shape):
        return [token for token in side if token.kind is not Kind.SYMBOL]
    return side


def _without_gaps(tokens: Iterable[Token]) -> Iterator[Token]:
    """Close each gap that a sign reaches across. Any other stops the chain, and names its end."""
    last, open_gap, in_label = None, False, False
    for token in tokens:
        if token.kind is Kind.GAP:
            open_gap = True
            continue
        if open_gap and last and not in_label and not _joined(last, token):
            yield Token(Kind.STOP, _beside_gap(last, token), token.at)
        yield token
        # The words of "+ final exam 40%" belong to the sum, which does not begin again after them.
        is_word = _WORD.fullmatch(token.text) and not _LINKING_WORD.fullmatch(token.text)
        in_label = bool(is_word and last and (in_label or last.text == "+"))
        last, open_gap = token, False


def _beside_gap(left: Token, right: Token) -> str:
    """The word on one side of a gap, or the number that a mere space parts from another."""
    if left.kind is Kind.SYMBOL or right.kind is Kind.SYMBOL:
        return (left if left.kind is Kind.SYMBOL else right).text.strip()
    runs_on = left.kind is Kind.NUMBER and right.kind in (Kind.NUMBER, Kind.FUNCTION)
    return left.text if runs_on and left.in_prose and right.in_prose else ""


def _reaches_right(token: Token) -> bool:
    return token.kind in _REACHES_RIGHT and token.text not in ("%", "!")


def _joined(left: Token, right: Token) -> bool:
    if _reaches_right(left):
        return True
    return right.kind in _REACHES_LEFT or (left.kind, right.kind) == (Kind.CLOSE, Kind.OPEN)


def chains(tokens: Iterable[Token]) -> Iterator[tuple[str, list[Token], str]]:
    """Each run between stops, with the text of those stops.

    Brackets that hold a relation or a stop are a remark: a chain apart, and a symbol outside.
    """
    levels: list[list[Token]] = [[]]
    for token in _without_gaps(tokens):
        if token.kind is Kind.OPEN:
            levels.append([token])
        elif token.kind is not Kind.CLOSE:
            levels[-1].append(token)
        elif len(levels) == 1:
            levels[0].append(Token(Kind.STOP, "", token.at))
        else:
            inner = levels.pop()
            if all(part.kind not in (Kind.RELATION, Kind.SYMBOL) for part in inner):
                # With decimal commas, an interval is written [1,3; 2,3].
                inner = [Token(Kind.COMMA, ",", t.at) if t.text == ";" else t for t in inner]
            if any(part.kind in (Kind.RELATION, Kind.STOP) for part in inner):
                yield from _runs(inner[1:])
                levels[-1].append(Token(Kind.SYMBOL, "(…)", token.at))
            else:
                levels[-1] += [*map(_inside_brackets, inner), token]
    yield from _runs(levels[0])
    for unclosed in levels[1:]:
        yield from _runs(unclosed[1:])


def _inside_brackets(token: Token) -> Token:
    return token._replace(kind=Kind.UNKNOWN) if token.kind is Kind.COMMA else token


def _runs(tokens: list[Token]) -> Iterator[tuple[str, list[Token], str]]:
    stops = [i for i, token in enumerate(tokens) if token.kind in (Kind.STOP, Kind.COMMA)]
    for a, b in pairwise([-1, *stops, len(tokens)]):
        before = tokens[a].text if a >= 0 else ""
        yield before, tokens[a + 1 : b], tokens[b].text if b < len(tokens) else ""
