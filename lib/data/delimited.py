"""Split a text file into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from bs4.dammit import UnicodeDammit

from lib.data.separators import reader_of, separator_of
from lib.data.sheet import MAX_CELLS, MAX_ROWS, Row, Sheet, require_within
from lib.errors import LessonError

_SAMPLE_CHARACTERS = 200_000


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """A file's text: in the encoding named or marked, or else Unicode or Western European."""
    named = [encoding] if encoding else []
    text = UnicodeDammit(data, named, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    sample = text[:_SAMPLE_CHARACTERS]
    if sample.count("\0") * 4 > len(sample) or re.search("[\x01-\x08]", sample[:1000]):
        raise LessonError(f'{source} is not a table of text. Save it as "CSV UTF-8".')
    return text


def read_delimited(text: str, source: str, separator: str = "") -> Sheet:
    """The rows of a text, split at the separator that is given, declared or evidently used."""
    sample = text[:_SAMPLE_CHARACTERS]
    require_within(source, max(map(text.count, "\r\n")), MAX_ROWS, "rows")
    declared = re.match(r'"?sep=([^\r\n"])"?[,;]*[\r\n]', sample, re.IGNORECASE)
    opens_quoted = not re.search(r'^[^"#\r\n]', sample, re.MULTILINE)
    separator = separator or (declared[1] if declared else separator_of(sample, opens_quoted))
    require_within(source, text.count(separator), MAX_CELLS, "cells")
    rows = islice(_rows(text.encode(), separator, source), 1 if declared else 0, None)
    return Sheet(source, rows, separator, opens_quoted)


def _rows(data: bytes, separator: str, source: str) -> Iterator[Row]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline=None)
    reader = reader_of(text, separator)
    number = line = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if reader.line_num > line + 1 and _swallows_rows(cells, separator):
                raise _stray_quote(source, number)
            line = reader.line_num
            yield Row(number, cells)
    except csv.Error:
        raise _stray_quote(source, number + 1) from None


def _swallows_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell with line breaks is really whole rows between two stray quotation marks."""
    lines = separator.join(cells).split("\n")
    return len(cells) > 1 and all(line.count(separator) == len(cells) - 1 for line in lines)


def _stray_quote(source: str, row: int) -> LessonError:
    return LessonError(
        f'{source}, row {row}: a quotation mark (") opens a cell and does not close it, or the '
        f"cell is over {csv.field_size_limit():,} characters long. Remove the mark, or shorten it."
    )
