"""A clean copy of a table, for students to download and for the lesson's plain Python to read."""

import csv
import io
import os
import re
import tempfile
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.rounding import last_place
from lib.text import Shown, escape

MAX_BYTES = 1_000_000
_READS = re.compile(r"""read_csv\(\s*["']([^"']+)["']""")


@dataclass(frozen=True, repr=False)
class Download(Shown):
    """A CSV file that travels inside its link."""

    name: str
    text: str

    @property
    def markdown(self) -> str:
        """The link, for a sentence."""
        address = f"data:text/csv;charset=utf-8,{quote(self.text, safe=',')}"
        return (
            f'[{escape(self.name)}]({address}){{.table-download .verbatim download="{self.name}"}}'
        )


def download(table: object, name: str) -> Download:
    """A link to the table as a plain CSV, whatever form your own file has. Use it in a sentence.

    Later cells can read that very file, as a student would, with `pd.read_csv(name)`. The
    lesson's notebook carries it too. Every column is published, so give only those you mean to.

    >>> download(Table.of(Km=[1, 3], Fare=["6", None]), "rides.csv").text
    'Km,Fare\\n1,6\\n3,\\n'
    """
    if not re.fullmatch(r"[\w-]+\.csv", str(name)):
        raise LessonError('Give download a table and a plain file name, such as "houses.csv".')
    text = _as_csv(Table.of(table))
    if len(text.encode()) > MAX_BYTES:
        raise LessonError(f"{name} would add over 1 MB to the page. Give fewer rows or columns.")
    _students_folder().add(name, text)
    return Download(name, text)


def _as_csv(table: Table) -> str:
    def inert(text: str) -> str:
        return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text  # to a spreadsheet

    columns = []
    for field in table.fields:
        readable, cells = field.readable[table.rows], np.full(len(table), "", object)
        words = ~readable & ~field.missing[table.rows]
        cells[readable] = _numerals(field.numbers.take(table.rows[readable]))
        cells[words] = list(map(inert, field.text(table.rows[words])))
        columns.append(cells.tolist())
    stream = io.StringIO()
    rows = [map(inert, table.names), *zip(*columns, strict=True)]
    csv.writer(stream, lineterminator="\n").writerows(rows)
    return stream.getvalue()


def _numerals(column: Column) -> list[str]:
    """Each value in full, or else as the nearest float. Equal values are written only once."""
    units, places = np.unique(column.units, return_inverse=True)
    end = None if column.cells.approximate else last_place(Fraction(1, column.denominator))
    if end is None:
        texts = [repr(unit / column.denominator).removesuffix(".0") for unit in units.tolist()]
    else:
        scale = 10**end // column.denominator
        texts = [format(Decimal(f"{unit * scale}e-{end}"), "f") for unit in units.tolist()]
        if end and not column[0].fixed:
            texts = [text.rstrip("0").rstrip(".") for text in texts]
    return [texts[place] for place in places.tolist()]


class _StudentsFolder:
    """A folder of the downloads alone. A cell that reads one of them runs there."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix=".downloads-")
        self._home: Path | None = None

    def add(self, name: str, text: str) -> None:
        from IPython.core.getipython import get_ipython

        Path(self._folder.name, name).write_text(text, encoding="utf-8")
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._enter)
            shell.events.register("post_run_cell", self._leave)

    def _enter(self, cell: Any) -> None:
        names = {file.name for file in Path(self._folder.name).iterdir()}
        if names.intersection(_READS.findall(cell.raw_cell or "")):
            self._home = Path.cwd()
            os.chdir(self._folder.name)

    def _leave(self, _: object) -> None:
        if self._home:
            os.chdir(self._home)
            self._home = None


_students_folder = cache(_StudentsFolder)
