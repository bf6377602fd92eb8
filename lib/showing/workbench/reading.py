"""Take pasted text or a picked file to the reader that lessons use."""

import base64
from functools import lru_cache
from typing import NamedTuple

from lib.data import Table
from lib.data.delimited import decode
from lib.data.files import WORKBOOK_MARKS, table_of
from lib.data.header import could_be_header
from lib.data.sheet import Row, require_within
from lib.data.totals import refuse_notes, refuse_totals
from lib.errors import LessonError
from lib.showing.figures.lettering import shorten
from lib.showing.workbench.advice import Action
from lib.showing.workbench.cells import Cells, best_split, is_in_doubt
from lib.showing.workbench.choices import numeric_columns
from lib.showing.workbench.request import MAX_CHARACTERS, MAX_ROWS, Request
from lib.showing.workbench.typed import has_lists

# Titles, notes and blank lines aren't rows of data, and a spreadsheet may leave many.
_MOST_LINES = 3 * MAX_ROWS


def file_text(name: str, content: str) -> str:
    """The text of a file whose bytes are given in base 64."""
    data = base64.b64decode(content)
    if data.startswith(WORKBOOK_MARKS):
        raise LessonError(
            f"{shorten(name)} is a workbook. Open it, copy its cells and paste them here, "
            'or save it as "CSV UTF-8".'
        )
    return decode(data, shorten(name))


def read(request: Request) -> Table:
    """The request's table. A change of method or of columns doesn't read it again."""
    if not request.text.strip():
        raise LessonError("Paste a table, or type it into the cells.")
    table = _table(laid_out(request), _Options.of(request))
    require_within(table.source, len(table), MAX_ROWS, "rows")
    if not request.keep_totals:
        refuse_totals(table)
    refuse_notes(table)
    return table


def laid_out(request: Request) -> Cells:
    """The request's text as cells, which `read` may yet refuse."""
    return _laid_out(request.text, request.separator, request.swap, _Options.of(request))


def other_layouts(request: Request) -> list[Action]:
    """Where the cells have no header, a button for each way to lay them out with one."""
    cells, plain = laid_out(request), _Options(request.source)
    rows = [Row(0, row) for row in cells.filled]
    if not rows or could_be_header(rows[0], rows[1:]) or _is_table(cells, _Options.of(request)):
        return []
    fresh = {"swap": False, "header": 0, "skip_rows": []}
    if cells.runs_across:
        return [Action("Swap rows and columns", fresh | {"swap": not request.swap})]
    offers = {"Name the columns for me": cells.named(above=True)}
    if is_in_doubt(request.text) and not request.separator:
        column = Cells([[line] for line in request.text.split()], "\t")
        offers = {
            "Each line is one number": column.named(),
            "Commas part the columns": cells.named(),
        }
    return [
        Action(label, fresh | {"text": each.text, "separator": each.written_with})
        for label, each in offers.items()
        if _is_table(each, plain)
    ]


class _Options(NamedTuple):
    """What the reader is told besides the cells."""

    source: str
    decimal: str = ""
    header: int = 0
    skip_rows: tuple[int, ...] = ()
    missing: tuple[str, ...] = ()

    @classmethod
    def of(cls, request: Request) -> "_Options":
        options = cls(*(getattr(request, name) for name in cls._fields))
        return options._replace(source=shorten(request.source) or "Your table")


@lru_cache(maxsize=1)
def _laid_out(text: str, separator: str, swap: bool, options: _Options) -> Cells:
    source = options.source
    require_within(source, len(text), MAX_CHARACTERS, "characters")
    if max(map(text.count, "\r\n")) > _MOST_LINES:
        require_within(source, _MOST_LINES, MAX_ROWS, "rows")
    text = decode(text.encode(errors="replace"), source)
    try:
        cells = Cells.of(text, source, separator)
    except LessonError:
        # The quotes of {"x": [1, 2]} are no file's.
        if separator or not has_lists(text):
            raise
        cells = Cells([], "\t")
    if separator or (_stands(cells, options) and not has_lists(text)):
        return cells.turned().named() if swap else cells
    if is_in_doubt(text) and not swap:
        return cells
    cells = best_split(text, cells)
    return (cells.turned() if cells.runs_across != swap else cells).named()


def _stands(cells: Cells, options: _Options) -> bool:
    """Whether they are a table already. One column of text may be lines that weren't split."""
    if not _is_table(cells, options):
        return False
    table = _table(cells, options)
    return len(table.names) > 1 or bool(numeric_columns(table))


def _is_table(cells: Cells, options: _Options) -> bool:
    """Whether they have a header over several rows. A total gets its own buttons later."""
    try:
        return len(_table(cells, options)) > 1
    except LessonError:
        return False


@lru_cache(maxsize=2)
def _table(cells: Cells, options: _Options) -> Table:
    source, decimal, header, skip_rows, missing = options
    sheet = cells.sheet(source)
    return table_of(sheet, decimal or None, header or None, set(skip_rows), missing or None)
