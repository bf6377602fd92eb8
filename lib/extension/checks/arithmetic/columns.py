"""Redo a column table: each cell from the cells to its left, and each total from those above."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lib.extension.checks.arithmetic.calculator import UnreadableError, evaluate
from lib.extension.checks.arithmetic.chains import depths, is_numeric, sides
from lib.extension.checks.arithmetic.judge import fault, quoted, remedy
from lib.extension.checks.arithmetic.tokens import Kind, Token
from lib.extension.source.problem import Fault

Row = list[list[Token]]
_CELL = "<cell>"
"""The text of a token that stands for a cell. Its `at` says which."""
_TOTAL = "the total"
# In ŷ⁽¹⁾ and y*, the script is part of the name. In xᵢyᵢ, two names are multiplied.
_NAMING_SCRIPT = re.compile(r"\^ (?:\( \( .*? \) \)|×|\\prime)")
_OPERATION = re.compile(
    r"(?:^| )(?:[−+×/^√]|ln|log\d*|exp|abs|floor|max|min|[\d.]+) |_\S* (?:s|\\hat)"
)


class _Header(NamedTuple):
    """A way to write an earlier column, and its loosest operation: "+", "×" or none."""

    words: list[str]
    column: int
    loosest: str = ""


def table_verdicts(table: list[Row]) -> Iterator[Fault | None]:
    """For each worked cell and each total, its fault, or None if it is true."""
    headers, *rows = [row + [[]] * (max(map(len, table)) - len(row)) for row in table]
    totals = rows.pop() if rows else []
    # "37 more rows" heads subtotals, which only count toward the total.
    is_long = rows and "more" in [token.text for token in rows[-1][0]]
    for column, formula in _formulas(headers):
        for number, row in enumerate(rows[:-1] if is_long else rows, start=1):
            yield _verdict(f"row {number}", headers[column], row[column], formula, row)
    plus = Token(Kind.OPERATOR, "+", 0)
    terms = [term for at in range(len(rows)) for term in (plus, Token(Kind.CONSTANT, _CELL, at))]
    for column, total in enumerate(totals):
        if is_numeric(total) or (column and total):
            above = [row[column] for row in rows]
            yield _verdict(_TOTAL, headers[column], total, terms, above)


def _verdict(
    place: str, header: list[Token], printed: list[Token], formula: list[Token], cells: Row
) -> Fault | None:
    """Put the cells into the formula, and compare. A total must be exact; a cell may be rounded."""
    step = f'{place} under "{quoted(header)}" is "{quoted(printed)}"'
    try:
        keyed = [
            t._replace(text=str(evaluate(cells[t.at]).amount)) if t.text == _CELL else t
            for t in formula
        ]
        shown = evaluate(printed)
        if place == _TOTAL or shown.places is None:
            return fault(0, step, remedy(evaluate(keyed), "=", shown._replace(places=None)))
        return fault(0, step, remedy(evaluate(keyed), "≈", shown))
    except UnreadableError as reason:
        return fault(0, step, reason)


def _formulas(headers: Row) -> Iterator[tuple[int, list[Token]]]:
    """Each column that is not given, and its formula with a cell for each earlier column."""
    known: list[_Header] = []
    for column, header in enumerate(headers):
        *names, written = ([token.text for token in side] for side in sides(header))
        formula = list(_with_columns(sides(header)[-1], known))
        shape = "".join("s " if t.kind is Kind.SYMBOL else f"{t.text} " for t in sides(header)[-1])
        has_operation = _OPERATION.search(_NAMING_SCRIPT.sub("", shape))
        is_worked = has_operation or {token.text for token in formula} == {_CELL}
        if is_worked:
            yield column, formula
        known += [_Header(name, column) for name in names]
        known.append(_Header(written, column, _loosest(formula) if is_worked else ""))
        known = sorted((h for h in known if h.words), key=lambda h: (-len(h.words), -h.column))


def _with_columns(tokens: list[Token], known: list[_Header]) -> Iterator[Token]:
    """The longest header wins, unless an operator beside it binds tighter, as in 2x − 4."""
    words, at = ["(", *(token.text for token in tokens), ")"], 0
    while at < len(tokens):
        for header in known:
            end = at + 1 + len(header.words)
            if words[at + 1 : min(end, len(words) - 1)] != header.words:
                continue
            before, after = words[at], words[end]
            if header.loosest == "+" and not (before in "(+" and after in ")+−"):
                continue
            if header.loosest != "×" or not (before in "/^" or after == "^"):
                yield Token(Kind.CONSTANT, _CELL, header.column)
                at = end - 1
                break
        else:
            yield tokens[at]
            at += 1


def _loosest(formula: list[Token]) -> str:
    outside = [token for token, depth in zip(formula, depths(formula), strict=True) if not depth]
    words = [token.text for token in outside]
    if "+" in words or "−" in words:
        return "+"
    operands = sum(t.kind in (Kind.NUMBER, Kind.CONSTANT, Kind.CLOSE) for t in outside)
    return "×" if operands - words.count("^") > 1 else ""
