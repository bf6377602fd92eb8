"""A derivation as a record, and as Markdown: each reason beside the lines of its calculation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lib.exact.formula import Topic
from lib.showing.derivations.printer import Printed
from lib.showing.derivations.settle import Chain
from lib.showing.derivations.steps import ColumnTable, Step
from lib.showing.tables import Grid
from lib.text import Shown, markdown

# Sides share a line while they fit in about the width of a phone.
_LINE_CHARACTERS = 26
_FORMULA = re.compile(r"[=(]| [-+/] |\\(frac|times|approx)")
_SIGNS = {"=": "=", "≈": r"\approx"}


@dataclass(frozen=True, repr=False)
class Block(Shown):
    """Steps under one title and in one colour, and any remarks on them."""

    topic: Topic
    steps: tuple[Step, ...]
    remarks: tuple[object, ...] = ()

    @property
    def markdown(self) -> str:
        """The block for a page."""
        title = [f"[{markdown(self.topic.title)}]{{.working-title}}"] * bool(self.topic.title)
        body = "\n\n".join([*title, *map(_step, self.steps), *map(_note, self.remarks)])
        return f"::::: {{.working .tone-{self.topic.colour}}}\n{body}\n:::::"


@dataclass(frozen=True, repr=False)
class Derivation(Shown):
    """What `working` gives: blocks of steps, and tables that compare."""

    parts: tuple[Block | Grid, ...]

    @property
    def markdown(self) -> str:
        """The derivation for a page."""
        return "\n\n".join(part.markdown for part in self.parts)


def in_numbers(chain: Chain) -> str:
    """The TeX of a chain's numbers alone."""
    return " ".join(f"{_SIGNS[sign]} {side.tex}" for sign, side in chain.links()).split(" ", 1)[1]


def _step(step: Step) -> str:
    lines = " ".join(
        rf"[$\displaystyle {tex}$]{{.line{' .continued' * bool(i)}}}"
        for chain in step.chains
        for i, tex in enumerate(_lines(chain, one_of_many=len(step.chains) > 2))
    )
    table = [_table(step.table)] if step.table else []
    parts = [f"[{markdown(step.why)}]{{.why}}", *table, lines, *map(_note, step.notes)]
    return ":::: {.step}\n" + "\n\n".join(parts) + "\n::::"


def _lines(chain: Chain, one_of_many: bool) -> Iterator[str]:
    """A chain after its formula in symbols, broken so that each later line starts with a sign."""
    row = chain.formula
    is_short = not _FORMULA.search(row.replace("^{(", ""))
    width = 0 if is_short or len(chain.sides) == 1 else _LINE_CHARACTERS
    for i, (sign, side) in enumerate(chain.links() if chain.sides else ()):
        tex = f"{_SIGNS[sign]} {side.tex}" if row else side.tex
        size = 2 + len(side.plain) * (6 if "frac" in side.tex else 9) // 10
        if width + size <= _LINE_CHARACTERS or (is_short and (i == 0 or one_of_many)):
            row, width = f"{row} {tex}".strip(), width + size
        else:
            yield row
            row, width = tex, size
    yield row


def _table(table: ColumnTable) -> str:
    def cell(value: Printed) -> str:
        return f"${value.tex}$" if "frac" in value.tex else value.plain

    gap = [""] * (len(table.headers) - 2)
    rows = [[cell(value) for value in row] for row in table.rows]
    if table.rest:
        rows.append([f"{table.rest[0]} more rows", *gap, cell(table.rest[1])])
    rows.append(["Total", *gap, cell(table.total)])
    headers = [f"${header}$" for header in table.headers]
    lines = [headers, ["--:"] * len(headers), *rows]
    body = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return f"::: {{.data-table .sum-table}}\n{body}\n:::"


def _note(words: object) -> str:
    return f"[{markdown(words)}]{{.note}}"
