"""Work printed arithmetic out again, sharing nothing with the code that printed it."""

import operator
from collections.abc import Iterable, Iterator
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from lib.checks.arithmetic.calculator import UnreadableError, Value, evaluate, rounded
from lib.checks.arithmetic.chains import Step, steps
from lib.checks.arithmetic.tokens import Kind, Token, plain_tokens, tex_tokens
from lib.source.problem import Fault, excerpt

_HOLDS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
}
_USE_WORKING = "Let working(...) print the step, or correct it"


class Piece(NamedTuple):
    """A stretch of plain text, or one formula."""

    text: str
    is_tex: bool = False


def verdicts(pieces: Iterable[Piece], named: bool = False) -> Iterator[Fault | None]:
    """For each numeric step of a passage, its fault, or None if it is true.

    If `named`, a chain may begin with a header from the user's table, such as "5% > 3".
    """
    for step in steps(_tokens(pieces), named):
        if relation := _net_relation(step):
            yield _judge(step, relation)


def _tokens(pieces: Iterable[Piece]) -> Iterator[Token]:
    at = 0
    for text, is_tex in pieces:
        if is_tex:
            gap = Token(Kind.GAP, " ", at)
            yield from (gap, *tex_tokens(text, at), gap)
        else:
            yield from plain_tokens(text, at)
        at += len(text)


def _net_relation(step: Step) -> str | None:
    """What the relations together say of the two sides. `a < x > b` says nothing."""
    written = [token.text for token in step.relations if token.text != "="]
    signs = set(written)
    if len(written) <= 1 or signs == {"≈"}:
        return written[0] if written else "="
    for strict, loose in ("<≤", ">≥"):
        if signs <= {strict, loose, "≈"}:
            return strict if strict in signs and "≈" not in signs else loose
    return None


def _judge(step: Step, relation: str) -> Fault | None:
    try:
        left, right = evaluate(step.left), evaluate(step.right)
        remedy = _remedy(left, relation, right, any(r.text == "≈" for r in step.relations))
    except UnreadableError as reason:
        what = f"The step {_quoted(step, relation)} can't be checked: {reason}"
        remedy = "Write it with numbers, + − × /, brackets, whole powers and square roots alone."
    else:
        if remedy is None:
            return None
        what = f"False arithmetic: {_quoted(step, relation)}"
    return Fault(step.relations[-1].at, what, remedy)


def _remedy(left: Value, relation: str, right: Value, rough: bool) -> str | None:
    """How to mend the step, or None if it is true."""
    if relation == "≈":
        if right.places is None:
            if left.amount == right.amount:
                return None
            raise UnreadableError("≈ means that the left rounds to one number on the right")
        if rounded(left.amount, right.places) == right.amount:
            return None
    elif rough and (places := [v.places for v in (left, right) if v.places is not None]):
        slack = Fraction(10) ** -min(places) / 2
        if _HOLDS[relation](left.amount, right.amount + (slack if relation == "≤" else -slack)):
            return None
    elif _HOLDS[relation](left.amount, right.amount):
        return None
    elif relation == "=":
        if right.places is not None and rounded(left.amount, right.places) == right.amount:
            return "The right side is rounded: write ≈, or let `{python} result.equals` choose."
        if not (left.exact and right.exact) and right.places is None:
            raise UnreadableError("it holds a root that never ends")
    return f"The left side comes to {_decimal(left.amount)}. {_USE_WORKING}."


def _decimal(amount: Fraction) -> str:
    shown = Context(prec=12).divide(Decimal(amount.numerator), Decimal(amount.denominator))
    return f"{shown:f}" + ("" if Fraction(shown) == amount else "…")


def _quoted(step: Step, relation: str) -> str:
    left, right = (
        excerpt("".join(f" {t.text} " if t.text in "+−×/" and i else t.text for i, t in side))
        for side in (enumerate(step.left), enumerate(step.right))
    )
    return f'"{left} {relation} {right}"'
