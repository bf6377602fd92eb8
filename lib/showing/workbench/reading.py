"""Take pasted text or a picked file to the reader that lessons use."""

import base64
from dataclasses import replace
from functools import lru_cache

from lib.data import Table
from lib.data.delimited import decode, read_delimited
from lib.data.files import WORKBOOK_MARKS, table_of
from lib.data.sheet import require_within
from lib.errors import LessonError
from lib.showing.figures.lettering import shorten
from lib.showing.workbench.request import MAX_CHARACTERS, MAX_COLUMNS, MAX_ROWS, Request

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
        raise LessonError("Paste some cells, with the names of the columns in the first row.")
    source = shorten(request.source) or "Your table"
    options = request.decimal, request.header, request.skip_rows, request.keep_totals
    return _read(request.text, source, *options, request.missing)


@lru_cache(maxsize=1)
def _read(
    text: str,
    source: str,
    decimal: str,
    header: int,
    skip_rows: tuple[int, ...],
    keep_totals: bool,
    missing: tuple[str, ...],
) -> Table:
    require_within(source, len(text), MAX_CHARACTERS, "characters")
    if max(map(text.count, "\r\n")) > _MOST_LINES:
        require_within(source, _MOST_LINES, MAX_ROWS, "rows")
    sheet = read_delimited(decode(text.encode(errors="replace"), source), source)
    sheet = replace(sheet, max_columns=MAX_COLUMNS)
    table = table_of(
        sheet, decimal or None, header or None, frozenset(skip_rows), keep_totals, missing or None
    )
    require_within(source, len(table), MAX_ROWS, "rows")
    return table
