"""Work printed arithmetic out again, sharing nothing with the code that printed it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lib.extension.checks.arithmetic.chains import Step, steps, without_bars
from lib.extension.checks.arithmetic.columns import table_verdicts
from lib.extension.checks.arithmetic.judge import Rigour, Unreadable, judge, net_relation
from lib.extension.checks.arithmetic.readings import decimal_marks, with_points
from lib.extension.checks.arithmetic.tokens import Kind, Token, plain_tokens, tex_tokens
from lib.extension.source.problem import Fault

__all__ = ["Piece", "Rigour", "Unreadable", "column_verdicts", "verdicts"]


class Piece(NamedTuple):
    """A stretch of plain text, or one formula."""

    text: str
    is_tex: bool = False


def verdicts(
    pieces: Sequence[Piece], rigour: Rigour, english: bool, named: bool = False
) -> Iterator[Fault | None]:
    """For each numeric step of a passage, its fault, or None if it is true.

    If `named`, a chain may begin with a header from the user's table, such as "5% > 3".
    """
    text = "".join(piece.text for piece in pieces)
    for step in steps(_tokens(pieces), named):
        relation = net_relation(step)
        if relation and (rigour is not Rigour.LENIENT or _is_calculation(step, relation, text)):
            yield judge(step, relation, rigour, english)


def column_verdicts(table: list[list[list[Piece]]], english: bool) -> list[Fault | None]:
    """The same for each worked cell and each total of a column table, given row by row."""
    rows = [[without_bars(_tokens(cell)) for cell in row] for row in table]
    rows = [[[t for t in cell if t.kind is not Kind.GAP] for cell in row] for row in rows]
    tokens = [token for row in rows for cell in row for token in cell]
    readings = (
        list(table_verdicts([[with_points(cell, marks) for cell in row] for row in rows]))
        for marks in decimal_marks(tokens, english, exact=True)
    )
    return min(readings, key=lambda found: len(found) - found.count(None))


def _is_calculation(step: Step, relation: str, text: str) -> bool:
    """Whether this is plainly meant as arithmetic: "0 = 1" may end a proof, and 9/11 be a date."""
    signs = [
        token
        for token in (*step.left[1:], *step.right[1:])
        if token.kind is Kind.OPERATOR and token.text != "%"
        if not token.in_prose or token.text in "+×^" or text[token.at - 1].isspace()
    ]
    has_function = any(token.kind is Kind.FUNCTION for token in (*step.left, *step.right))
    is_product = sum(t.kind is Kind.NUMBER and not t.in_prose for t in step.left) > 1
    return relation != "≠" and (bool(signs) or has_function or is_product)


def _tokens(pieces: Iterable[Piece]) -> Iterator[Token]:
    at = 0
    for text, is_tex in pieces:
        if is_tex:
            gap = Token(Kind.GAP, " ", at)
            yield from (gap, *tex_tokens(text, at), gap)
        else:
            yield from (token._replace(in_prose=True) for token in plain_tokens(text, at))
        at += len(text)
