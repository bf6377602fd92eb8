"""Work printed arithmetic out again, sharing nothing with the code that printed it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lib.checks.arithmetic.chains import steps, without_bars
from lib.checks.arithmetic.columns import table_verdicts
from lib.checks.arithmetic.judge import judge, net_relation
from lib.checks.arithmetic.tokens import Kind, Token, plain_tokens, tex_tokens
from lib.source.problem import Fault


class Piece(NamedTuple):
    """A stretch of plain text, or one formula."""

    text: str
    is_tex: bool = False


def verdicts(pieces: Iterable[Piece], named: bool = False) -> Iterator[Fault | None]:
    """For each numeric step of a passage, its fault, or None if it is true.

    If `named`, a chain may begin with a header from the user's table, such as "5% > 3".
    """
    for step in steps(_tokens(pieces), named):
        if relation := net_relation(step):
            yield judge(step, relation)


def column_verdicts(table: list[list[list[Piece]]]) -> Iterator[Fault | None]:
    """The same for each worked cell and each total of a column table, given row by row."""
    rows = [[without_bars(_tokens(cell)) for cell in row] for row in table]
    return table_verdicts([[[t for t in c if t.kind is not Kind.GAP] for c in r] for r in rows])


def _tokens(pieces: Iterable[Piece]) -> Iterator[Token]:
    at = 0
    for text, is_tex in pieces:
        if is_tex:
            gap = Token(Kind.GAP, " ", at)
            yield from (gap, *tex_tokens(text, at), gap)
        else:
            yield from plain_tokens(text, at)
        at += len(text)
