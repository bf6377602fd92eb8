"""Cells with no header, or typed across the page, get a button that rewrites them as a table.

Nothing is guessed in silence: the student presses it, and sees the new text in the box.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from lib.data.numerals import parse_number
from lib.errors import LessonError
from lib.showing.workbench.advice import Action
from lib.showing.workbench.choices import numeric_columns
from lib.showing.workbench.reading import read
from lib.showing.workbench.request import MAX_COLUMNS, MAX_ROWS, Request
from lib.text import counted

# The likeliest first. A bare comma comes last, as it may stand inside a number.
_SEPARATORS = ("\t", ";", ", ", " ", ",")
# A book gives a list as "x: 1, 2, 3" or "x = 1, 2, 3", and a student may leave out the sign.
_NAMED = re.compile(r"\s*([^\W\d][^\d\t;,:=]{0,60}?)(?: *[:=]\s*| +(?=-?\d[\d.]*, ))")
_LACKS_HEADER = re.compile("no header above|no rows under its header")


def reshapings(request: Request, fault: str) -> list[Action]:
    """If the fault is the lack of a header, each rewriting that gives a table with numbers."""
    lines = [line for line in request.text.splitlines() if line.strip()]
    if not (_LACKS_HEADER.search(fault) and 0 < len(lines) <= MAX_ROWS):
        return []
    return [
        Action(label, {"text": text, "header": 0, "skip_rows": []})
        for label, text in _rewritten(lines)
        if _is_table(replace(request, text=text, header=0, skip_rows=()))
    ]


def _rewritten(lines: list[str]) -> Iterator[tuple[str, str]]:
    named = [_NAMED.match(line) for line in lines]
    lists = [line[name.end() :] if name else line for name, line in zip(named, lines, strict=True)]
    separator = next((mark for mark in _SEPARATORS if mark in lists[0].strip()), "\t")
    pattern = " +" if separator == " " else separator
    rows = [[cell.strip() for cell in re.split(pattern, line.strip(" "))] for line in lists]
    rows = [[name[1], *row] if name else row for name, row in zip(named, rows, strict=True)]
    if not any(map(parse_number, rows[0])):
        return
    # This comes first, as $120,000 is likelier one price than two cells.
    if len(lines) > 1 and separator != " " and all(map(parse_number, lines)):
        yield "Name it as one column", "\n".join(["y", *lines])
    if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
        columns = [list(column) for column in zip(*rows, strict=True)]
        is_named = not any(map(parse_number, columns[0]))
        if len(rows) < len(columns) <= MAX_ROWS and len(rows) <= MAX_COLUMNS:
            label = "Turn each row into a column"
            yield label, _joined(columns if is_named else _headed(columns))
        if len(rows) > 1 and len(columns) <= MAX_COLUMNS:
            yield f"Name the {counted(len(columns), 'column')} for me", _joined(_headed(rows))


def _headed(rows: list[list[str]]) -> list[list[str]]:
    features = len(rows[0]) - 1
    names = ["x"] if features == 1 else [f"x{place + 1}" for place in range(features)]
    return [[*names, "y"], *rows]


def _joined(rows: list[list[str]]) -> str:
    return "\n".join(map("\t".join, rows))


def _is_table(request: Request) -> bool:
    """A row of totals is no objection, as it gets buttons of its own afterwards."""
    try:
        return bool(numeric_columns(read(replace(request, keep_totals=True))))
    except LessonError:
        return False
