"""The working as a LaTeX fragment, which needs only amsmath."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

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

_Row = Sequence[str]

_MATH = re.compile(r"(\$(?:\\.|[^$\\])+\$)")
# A student's own brackets are character references, so these are all lib's.
_SPAN_MARKS = re.compile(r"\]\{[^{}]*\}|\[")
_POWER = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWERED = {raised: chr(digit) for digit, raised in RAISED.items()}
_LINE_CHARACTERS = 70
_PAGE_LINES = 32
_ROOT_CHARACTERS = 60
_MOST_COLUMNS = 7
_WORD = re.compile(r"(?:\$(?:\\.|[^$\\])+\$|\\[^_]|[^\s\\])+(?:\\_)* *|\\_ *")
_NEW_LINE = r"\\{}"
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
_OPENING = r"""% Needs \usepackage{amsmath}.
% Names in other alphabets need XeLaTeX and a font for them.
\begingroup\raggedright\setlength{\parskip}{1ex}
% A table is set in the largest type in which it fits the line.
\def\trysize#1#2{\ifdim\wd0>\linewidth\sbox0{#1\setlength{\tabcolsep}{0.35em}#2}\fi}
\def\fittable#1{\begin{center}\sbox0{#1}\trysize\small{#1}\trysize\footnotesize{#1}%
\trysize\scriptsize{#1}\trysize\tiny{#1}\usebox0\end{center}}"""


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
    return "\n\n".join([_OPENING, *blocks, "\\endgroup\n"])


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
    return _signs(_breakable(" ".join(parts)).replace("≈", r"\approx"))


def _breakable(tex: str) -> str:
    """A root can't break over lines, so a long one is written as a power."""
    before, root, rest = tex.partition(r"\sqrt{")
    if not root:
        return tex
    depths = accumulate((sign == "{") - (sign == "}") for sign in rest)
    end = next(place for place, depth in enumerate(depths) if depth < 0)
    is_long = _printed_length(inside := rest[:end]) > _ROOT_CHARACTERS
    written = rf"\bigl({inside}\bigr)^{{1/2}}" if is_long else rf"\sqrt{{{inside}}}"
    return before + written + _breakable(rest[end + 1 :])


def _printed_length(tex: str) -> int:
    return len(re.sub(r"\\[a-z]+|[{}$\\^]", "", tex))


def _sum_table(table: ColumnTable) -> str:
    gap = [""] * (len(table.headers) - 2)
    rows = [[f"${value.tex}$" for value in row] for row in table.rows]
    if table.rest:
        rows.append([f"{table.rest[0]} more rows", *gap, f"${table.rest[1].tex}$"])
    total = ["Total", *gap, f"${table.total.tex}$"]
    headers = [f"${header}$" for header in table.headers]
    return _tabular("r" * len(headers), headers, rows, [total])


def _grid(grid: Grid) -> str:
    """One with too many columns is set as two, one under the other."""
    count = len(grid.columns)
    each = count if count <= _MOST_COLUMNS else -(-count // 2)
    panels = (slice(start, start + each) for start in range(0, count, each))
    tables = [_panel(grid.headers[panel], grid.columns[panel]) for panel in panels]
    return "\n\n".join([*tables, _note(grid.remark)] if grid.remark else tables)


def _panel(names: Sequence[object], columns: Sequence[Sequence[object]]) -> str:
    sides = ["r" if any(isinstance(c, Number | int) for c in cells) else "l" for cells in columns]
    headers = [_wrapped(n, "b", s, 0.8 / len(sides)) for n, s in zip(names, sides, strict=True)]
    share = 0.9 / max(sides.count("l"), 2)
    rows = [[_wrapped(cell, "t", "l", share) for cell in row] for row in zip(*columns, strict=True)]
    return _tabular("".join(sides), headers, rows)


def _section(section: Section) -> str:
    rows = ((name, *("" if cell is None else cell for cell in row)) for name, row in section.rows)
    return _grid(Grid(section.headers, tuple(zip(*rows, strict=True))))


def _wrapped(cell: object, level: str, side: str, share: float) -> str:
    """A cell of words, in lines if it needs more than its share of the page's width."""
    lines = [""]
    for word in _WORD.findall(_words(cell)):
        if lines[-1] and _printed_length(lines[-1] + word.rstrip()) > share * _LINE_CHARACTERS:
            lines.append("")
        lines[-1] += word
    if len(lines) == 1:
        return lines[0]
    stacked = _NEW_LINE.join(map(str.strip, lines))
    return rf"\begin{{tabular}}[{level}]{{@{{}}{side}@{{}}}}{stacked}\end{{tabular}}"


def _tabular(aligned: str, headers: _Row, rows: Sequence[_Row], foot: Sequence[_Row] = ()) -> str:
    """A table can't run over a page, so a long one is several, each with the headers."""
    pages: list[list[_Row]] = [[]]
    for row in rows:
        if pages[-1] and sum(map(_height, [headers, *pages[-1], row, *foot])) > _PAGE_LINES:
            pages.append([])
        pages[-1].append(row)
    tables = []
    for page in pages:
        sections = filter(None, [[headers], page, foot if page is pages[-1] else ()])
        body = "\\hline\n".join("".join(map(_line, section)) for section in sections)
        tables.append(f"\\fittable{{\\begin{{tabular}}{{{aligned}}}\n{body}\\end{{tabular}}}}")
    return "\n\n".join(tables)


def _height(row: _Row) -> int:
    return 1 + max(cell.count(_NEW_LINE) for cell in row)


def _line(row: _Row) -> str:
    # Without the braces, a row that opens with [ or * would be read as an option of \\.
    return "{}" * row[0].startswith(("[", "*")) + " & ".join(row) + " \\\\\n"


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
