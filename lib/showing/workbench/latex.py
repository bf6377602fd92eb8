"""The working as a LaTeX fragment, which needs only amsmath."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from lib.exact.number import Number
from lib.exact.rounding import MINUS, RAISED
from lib.showing.derivations.layout import Block
from lib.showing.derivations.settle import Chain
from lib.showing.derivations.steps import ColumnTable, Step
from lib.showing.figures.lettering import plain
from lib.showing.linked.table import LinkedTable
from lib.showing.prose import worded
from lib.showing.tables import Grid
from lib.stats.summaries import Section
from lib.text import escape_tex

_MATH = re.compile(r"(\$(?:\\.|[^$\\])+\$)")
# A student's own brackets are character references, so these are all lib's.
_SPAN_MARKS = re.compile(r"\]\{[^{}]*\}|\[")
_POWER = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = {raised: chr(digit) for digit, raised in RAISED.items()}
_LINE_CHARACTERS = 70
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma tau phi chi "
    "psi omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
_COMMANDS = {
    **{MINUS: "-", "≈": r"\approx", "≤": r"\le", "≥": r"\ge", "×": r"\times", "ŷ": r"\hat y"},
    **{html.unescape(f"&{letter};"): rf"\{letter}" for letter in _GREEK.split()},
}
_SIGNS = str.maketrans({sign: rf"\ensuremath{{{tex}}}" for sign, tex in _COMMANDS.items()})
_QUOTES = str.maketrans(
    {"`": r"\textasciigrave{}", "'": r"\textquotesingle{}", '"': r"\texttt{\char34}"}
)
_NEEDS = r"% Needs \usepackage{amsmath}. Names in other alphabets need XeLaTeX and a font for them."


def latex(title: object, parts: Iterable[object]) -> str:
    """Sentences, tables and blocks of working under a title."""
    blocks = [rf"\subsection*{{{_words(title)}}}"]
    for part in parts:
        if isinstance(part, Block):
            blocks += _block(part)
        elif isinstance(part, LinkedTable):
            blocks += map(_section, part.summary.sections)
            blocks += map(_note, part.summary.remarks)
        else:
            blocks.append(_grid(part) if isinstance(part, Grid) else _words(part))
    opening = rf"{_NEEDS}{chr(10)}\begingroup\raggedright\setlength{{\parskip}}{{1ex}}"
    return "\n\n".join([opening, *blocks, "\\endgroup\n"])


def _block(block: Block) -> Iterator[str]:
    if block.topic.title:
        yield rf"\subsubsection*{{{_words(block.topic.title)}}}"
    for step in block.steps:
        yield from _step(step)
    yield from map(_note, block.remarks)


def _step(step: Step) -> Iterator[str]:
    yield _words(step.why)
    if step.table:
        yield _sum_table(step.table)
    # Unlike a display, a formula in a paragraph breaks between its terms where it must.
    yield from (rf"\hangindent=3em\quad$\displaystyle {_chain(each)}$" for each in step.chains)
    yield from map(_note, step.notes)


def _chain(chain: Chain) -> str:
    sides = chain.links() if chain.sides else ()
    links = [part for sign, side in sides for part in (sign, side.tex)]
    parts = [chain.formula, *links] if chain.formula else links[1:]
    return _signs(" ".join(parts).replace("≈", r"\approx"))


def _sum_table(table: ColumnTable) -> str:
    gap = [""] * (len(table.headers) - 2)
    rows = [[f"${value.tex}$" for value in row] for row in table.rows]
    if table.rest:
        rows.append([f"{table.rest[0]} more rows", *gap, f"${table.rest[1].tex}$"])
    total = ["Total", *gap, f"${table.total.tex}$"]
    headers = [f"${header}$" for header in table.headers]
    return _tabular("r" * len(headers), [headers], rows, [total])


def _grid(grid: Grid) -> str:
    numeric = [any(isinstance(cell, Number | int) for cell in cells) for cells in grid.columns]
    headers = [_wrapped(header, "b", 0.8 / len(numeric)) for header in grid.headers]
    rows = [[_wrapped(cell, "t", 0.5) for cell in row] for row in zip(*grid.columns, strict=True)]
    table = _tabular("".join("r" if right else "l" for right in numeric), [headers], rows)
    return f"{table}\n\n{_note(grid.remark)}" if grid.remark else table


def _section(section: Section) -> str:
    rows = ((name, *("" if cell is None else cell for cell in row)) for name, row in section.rows)
    return _grid(Grid(section.headers, tuple(zip(*rows, strict=True))))


def _wrapped(cell: object, level: str, share: float) -> str:
    """A cell of words, in lines if it needs more than its share of the page's width."""
    tex = _words(cell)
    if tex.startswith("$") or len(re.sub(r"\\[a-z]+|[{}]", "", tex)) <= share * _LINE_CHARACTERS:
        return tex
    return rf"\parbox[{level}]{{{share:.2f}\linewidth}}{{\raggedright\strut {tex}\strut}}"


def _tabular(aligned: str, *sections: Sequence[Sequence[str]]) -> str:
    # Without the braces, a row that opens with [ or * would be read as an option of \\.
    body = "\\hline\n".join(
        "".join("{}" * row[0].startswith(("[", "*")) + " & ".join(row) + " \\\\\n" for row in rows)
        for rows in sections
    )
    return (
        f"\\begin{{center}}\\begin{{tabular}}{{{aligned}}}\n{body}\\end{{tabular}}\\end{{center}}"
    )


def _note(words: object) -> str:
    return rf"{{\small\itshape {_words(words)}\par}}"


def _words(wording: object) -> str:
    """The Markdown of a sentence as LaTeX."""
    pieces = _MATH.split(worded(wording))
    for place in range(0, len(pieces), 2):
        text = html.unescape(_SPAN_MARKS.sub("", pieces[place]))
        printable = "".join(c for c in text if c == " " or plain(c))
        pieces[place] = escape_tex(printable).translate(_QUOTES)
    return _signs("".join(pieces))


def _signs(tex: str) -> str:
    """pdfLaTeX has no letters for the signs that lib prints."""
    raised = _POWER.sub(lambda power: rf"\ensuremath{{^{{{power[0].translate(_LOWERED)}}}}}", tex)
    return raised.translate(_SIGNS)
