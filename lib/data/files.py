"""Read a table from a file."""

import codecs
import difflib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from lib.data.delimited import decode, read_delimited
from lib.data.layout import read_columns
from lib.data.notation import read_fields
from lib.data.numerals import MARKS, as_code
from lib.data.sheet import MAX_BYTES, MEGABYTE, Sheet, require_within
from lib.data.table import Table
from lib.data.totals import refuse_notes, refuse_totals
from lib.errors import LessonError
from lib.paths import locate

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
WORKBOOK_MARKS = (_ZIP, _OLD_OR_LOCKED_WORKBOOK)
# By suffix: the format's name, pandas' reader for it, and the package that this needs.
_PANDAS_READS = {
    ".dta": ("a Stata file", "read_stata", ""),
    ".sav": ("an SPSS file", "read_spss", "pyreadstat"),
    ".zsav": ("an SPSS file", "read_spss", "pyreadstat"),
    ".sas7bdat": ("a SAS file", "read_sas", ""),
    ".xpt": ("a SAS file", "read_sas", ""),
    ".parquet": ("a Parquet file", "read_parquet", "pyarrow"),
    ".ods": ("an OpenDocument workbook", "read_excel", "odfpy"),
    ".xls": ("an old Excel workbook", "read_excel", "xlrd"),
}


def load(
    path: str | Path,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    skip_rows: Iterable[int] = (),
    keep_totals: bool = False,
    encoding: str | None = None,
    missing: Iterable[str | float] | None = None,
) -> Table:
    """Read a table from a CSV, TSV or xlsx file, as a spreadsheet in any locale saves it.

    The path starts from the current folder, or else from the course's. Most files need no option,
    and a file that needs one gets a message that names it.

    - `decimal`: `"."` or `","`, where the file doesn't settle what `1,500` means.
    - `sheet`: the sheet to read, where a workbook has numbers on several.
    - `header`: the number of the row that names the columns, where the file leaves a doubt.
    - `skip_rows`: rows that aren't data, such as units or totals, by their number in the file.
    - `keep_totals`: read a row that looks like a total as data.
    - `encoding`: such as `"cp1251"`, for text that is neither Unicode nor Western European.
    - `missing`: the marks that mean a missing value, such as `["n.d.", -99]`, in place of the
      usual ones such as `NA`. An empty cell is always missing.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "houses.csv")
    ...     _ = file.write_bytes(b"Year;Price\\n2010;0,20\\n2015;0,35\\n")
    ...     load(file)["Price"]
    Price: [0.20, 0.35]
    """
    if decimal is not None and decimal not in MARKS:
        raise LessonError(f'decimal={decimal!r} is not a decimal mark. Write "." or ",".')
    if header is not None and (type(header) is not int or header < 1):
        raise LessonError("Give header the number of a row, counted from 1, as in header=3.")
    skipped = _row_numbers(skip_rows)
    table = table_of(_open(Path(path), sheet, encoding), decimal, header, skipped, missing)
    if not keep_totals:
        refuse_totals(table)
    refuse_notes(table)
    return table


def table_of(
    content: Sheet,
    decimal: str | None,
    header: int | None,
    skip_rows: Collection[int],
    missing: Iterable[str | float] | None = None,
) -> Table:
    """The table in some rows, whether they came from a file or were pasted, totals and all."""
    if missing is not None:
        content = replace(content, missing=_marks(missing))
    columns, row_numbers = read_columns(content, skip_rows, header)
    one_column = content.separator is not None and len(columns) == 1
    commas = content.separator == "," or one_column
    fields = read_fields(columns, decimal, comma_separated=commas, missing=content.missing)
    return Table(fields, np.arange(len(row_numbers)), row_numbers, content.source)


def _row_numbers(rows: Iterable[int]) -> frozenset[int]:
    numbers = frozenset(rows) if isinstance(rows, Iterable) else None
    if numbers is None or not all(isinstance(number, int) for number in numbers):
        raise LessonError("Give skip_rows a list of row numbers, as in skip_rows=[2, 10].")
    return numbers


def _marks(missing: Iterable[str | float]) -> frozenset[str]:
    if isinstance(missing, str | Mapping) or not isinstance(missing, Iterable):
        raise LessonError('Give missing a list of marks, as in missing=["n.d.", -99].')
    return frozenset({"", *(str(mark).strip().casefold() for mark in missing)})


def _open(path: Path, sheet: str | None, encoding: str | None) -> Sheet:
    source, data = path.as_posix(), _read(path)
    suffix, is_old = path.suffix.lower(), data.startswith(_OLD_OR_LOCKED_WORKBOOK)
    # Text and xlsx files are sometimes saved under these suffixes too.
    if suffix in _PANDAS_READS and (is_old if suffix == ".xls" else b"\0" in data[:2000]):
        kind, reader, package = _PANDAS_READS[suffix]
        needs = f" That needs the package {package}." if package else ""
        raise LessonError(
            f'{source} is {kind}, which load can\'t read. Save it as xlsx or as "CSV UTF-8", or '
            f"let pandas read it: Table.of(pd.{reader}({as_code(source)})).{needs}"
        )
    if is_old or suffix == ".numbers":
        raise LessonError(
            f"{source} is in a format that can't be read, or has a password. "
            'Save it without a password, as xlsx or as "CSV UTF-8".'
        )
    # Its library is slow to import, and the browser doesn't have it.
    if data.startswith(_ZIP):
        from lib.data.workbook import read_workbook

        return read_workbook(data, source, sheet)
    if sheet is not None:
        raise LessonError(f"{source} is a text file, which has no sheets. Leave out sheet=.")
    try:
        codec = encoding and codecs.lookup(encoding).name
    except LookupError:
        raise LessonError(f'"{encoding}" is not an encoding. Name one such as "cp1251".') from None
    return read_delimited(decode(data, source, codec), source)


def _read(path: Path) -> bytes:
    try:
        file = locate(path)
        if not file.is_file():
            names = [each.name for each in locate(path.parent).glob("*") if each.is_file()]
            near = difflib.get_close_matches(path.name, names, n=1)
            remedy = f'Did you mean "{near[0]}"?' if near else "Start from the course's folder."
            raise LessonError(f"There is no file {path.as_posix()}. {remedy}")
        megabytes = -(-file.stat().st_size // MEGABYTE)
        require_within(path.as_posix(), megabytes, MAX_BYTES // MEGABYTE, "MB")
        return file.read_bytes()
    except OSError as error:
        raise LessonError(
            f"{path.as_posix()} can't be read ({error.strerror}). "
            "Close it in any other program, and check its permissions."
        ) from None
