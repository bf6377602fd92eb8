"""Read the rows of an xlsx workbook."""

import contextlib
import datetime
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.exceptions import InvalidFileException

from lib.data.numerals import parse_number, quoted
from lib.data.sheet import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    Row,
    Sheet,
    Stored,
    require_within,
)
from lib.errors import LessonError
from lib.exact.cells import FLOAT_DIGITS

_SAMPLE_ROWS = 200
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
# openpyxl has no error of its own for a damaged file. SyntaxError covers every XML parser's.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, InvalidFileException, SyntaxError, EOFError, OSError),
    *(LookupError, ValueError, TypeError, AttributeError, OverflowError, RuntimeError),
)


def read_workbook(data: bytes, source: str, sheet: str | None) -> Sheet:
    """The rows of the sheet named, or of the only visible sheet that holds numbers."""
    with _refusing_damage(source):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist()) // MEGABYTE
            require_within(source, unpacked, MAX_UNPACKED_BYTES // MEGABYTE, "MB once unpacked")
            settings = archive.read("xl/workbook.xml")
            if _STRICT.search(settings):
                data = _transitional(archive)
        book = _open(data, results=False)
        chosen = _named(book, sheet, source) if sheet else _only_table(book, source)
    if len(book.worksheets) > 1:
        source = f"{source}, sheet {quoted(chosen.title)}"
    uncalculated = bool(re.search(rb'fullCalcOnLoad="(1|true)"', settings))
    return Sheet(source, iter(_rows(data, chosen, source, uncalculated)), separator=None)


@contextlib.contextmanager
def _refusing_damage(source: str) -> Iterator[None]:
    with warnings.catch_warnings():
        # openpyxl warns of styles and extensions that it skips, and a page would print that.
        warnings.simplefilter("ignore", UserWarning)
        try:
            yield
        except LessonError:
            raise
        except _DAMAGE as error:
            raise LessonError(
                f"{source} is damaged, or is not an xlsx workbook. "
                'Open it in a spreadsheet and save it as xlsx or as "CSV UTF-8".'
            ) from error


def _transitional(archive: zipfile.ZipFile) -> bytes:
    """A "Strict Open XML" workbook under the usual namespaces, the only ones openpyxl knows."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as copy:
        for name in archive.namelist():
            usual = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(name))
            copy.writestr(name, usual)
    return data.getvalue()


def _open(data: bytes, *, results: bool) -> Any:
    book: Any = openpyxl.load_workbook(
        io.BytesIO(data), read_only=True, data_only=results, keep_links=False
    )
    for sheet in book.worksheets:
        # Some programs declare too small a range, which would cut rows off.
        sheet.reset_dimensions()
    return book


def _named(book: Any, name: str, source: str) -> Any:
    for sheet in book.worksheets:
        if sheet.title.strip().casefold() == str(name).strip().casefold():
            return sheet
    titles = ", ".join(quoted(sheet.title) for sheet in book.worksheets)
    raise LessonError(f"{source} has no sheet {quoted(str(name))}. Its sheets are {titles}.")


def _only_table(book: Any, source: str) -> Any:
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    tables = [sheet for sheet in visible if _holds_numbers(sheet)]
    if len(tables) > 1:
        raise LessonError(
            f"{source} has numbers on the sheets {', '.join(quoted(s.title) for s in tables)}. "
            f"Name the one to read, as in load(..., sheet={quoted(tables[0].title)})."
        )
    return (tables or visible)[0]


def _holds_numbers(sheet: Any) -> bool:
    cells = (cell for row in islice(sheet.rows, _SAMPLE_ROWS) for cell in row if cell.value)
    return any(cell.data_type == "f" or parse_number(str(cell.value)) for cell in cells)


def _rows(data: bytes, sheet: Any, source: str, uncalculated: bool) -> list[Row]:
    rows: list[Row] = []
    formulas: dict[int, list[int]] = {}
    size = 0
    with _refusing_damage(source):
        for number, cells in enumerate(sheet.rows, start=1):
            size += len(cells)
            require_within(source, number, MAX_ROWS, "rows")
            require_within(source, size, MAX_CELLS, "cells")
            rows.append(Row(number, [_text(cell.value) for cell in cells]))
            if columns := [i for i, cell in enumerate(cells) if cell.data_type == "f"]:
                formulas[number] = columns
        if formulas:
            # openpyxl gives either the formulas or their results, so those take a second pass.
            for row, cells in zip(rows, _open(data, results=True)[sheet.title].rows, strict=True):
                for i in formulas.get(row.number, ()):
                    row.cells[i] = _result(cells[i], row.cells[i], uncalculated)
    return rows


def _result(cell: Any, formula: str, uncalculated: bool) -> str:
    """A formula's saved result, or the formula itself if none was saved."""
    # A program that can't calculate saves no result, or saves 0 and asks for a recalculation.
    if (cell.value is None and cell.data_type != "str") or (uncalculated and cell.value == 0):
        return formula if formula.startswith("=") else "=…"
    return _text(cell.value)


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int():
            return Stored(value)
        case float():
            # A spreadsheet shows 15 digits. Beyond them is the noise in 0.1 + 0.2.
            return Stored(f"{value:.{FLOAT_DIGITS}g}")
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
        case _:
            return str(value)
