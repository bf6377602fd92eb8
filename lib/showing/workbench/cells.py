"""Lay a student's text out as cells, with the names on top and one row for each observation.

A table that `load` would read stays as it is. Other text is split in whichever way finds the most
numbers, turned if it runs across the page, and given names if it has none. The page shows the
result, so the student sees what was done and can undo it.
"""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from lib.data import Table
from lib.data.delimited import read_delimited
from lib.data.numerals import parse_number
from lib.data.sheet import Row, Sheet
from lib.showing.workbench.typed import Rows, splittings

_SAMPLE_ROWS = 100
_TURNED = "Each row of your text is read as a column."


@dataclass(frozen=True, eq=False)
class Cells:
    """Rows of text, numbered from 1."""

    rows: Rows
    separator: str
    opens_quoted: bool = False
    notes: tuple[str, ...] = ()
    """How they differ from the text."""

    @classmethod
    def of(cls, text: str, source: str, separator: str = "") -> "Cells":
        """The text as `load` would split it, or split at this separator."""
        sheet = read_delimited(text, source, separator)
        rows: Rows = []
        for number, cells in sheet.rows:
            rows += [*([] for _ in range(number - 1 - len(rows))), cells]
        return cls(rows, sheet.separator or "\t", sheet.opens_quoted and not separator)

    def sheet(self, source: str) -> Sheet:
        """Them, for the reader that lessons use."""
        rows = (Row(number, cells) for number, cells in enumerate(self.rows, start=1))
        return Sheet(source, rows, self.separator, self.opens_quoted)

    @property
    def filled(self) -> Rows:
        """The rows that aren't empty, comments or a title."""
        rows = [row for row in self.rows if "".join(row).strip() and not row[0].startswith("# ")]
        wide = (place for place, row in enumerate(rows) if "".join(row[1:]).strip())
        top = next(wide, 0)
        return rows if any(parse_number(row[0]) for row in rows[:top]) else rows[top:]

    @property
    def runs_across(self) -> bool:
        """Whether they are wider than long, and have no row of names over rows of data."""
        rows = self.filled
        if not rows or len(rows) >= min(map(len, rows)):
            return False
        if parse_number(rows[0][0]) and not any(parse_number(row[-1]) for row in rows[1:] or rows):
            return False  # The last column is one of words.
        is_one_series = len(rows) == 2 and not parse_number(rows[1][0])
        return is_one_series or any(map(parse_number, rows[0]))

    def turned(self) -> "Cells":
        """With rows and columns swapped."""
        rows = self.filled
        # The corner is often left out, above the names of the rows.
        is_short = rows[1:] and all(len(row) == len(rows[0]) + 1 for row in rows[1:])
        if is_short and not parse_number(rows[1][0]) and not _opens_with_a_name(rows[0]):
            rows = [["", *rows[0]], *rows[1:]]
        # Rows that all open with one word are named by the number after it too, as Test 1 is.
        if len(rows) > 1 == len({row[0] for row in rows}) and rows[0][0].isalpha():
            rows = [[" ".join(row[:2]), *row[2:]] for row in rows]
        columns = [list(column) for column in zip_longest(*rows, fillvalue="")]
        return Cells([each for each in columns if any(each)], self.separator, notes=(_TURNED,))

    def named(self, above: bool = False) -> "Cells":
        """With x or y for each column that has no name: in a new row, if the first is all data."""
        if not (rows := self.filled):
            return self
        if above or all(parse_number(cell) for cell in rows[0] if cell.strip()):
            rows = [[""] * len(rows[0]), *rows]
        elif not self.notes:
            return self
        features = len(rows[0]) - 1
        usual = [*(["x"] if features == 1 else (f"x{i + 1}" for i in range(features))), "y"]
        names = [own.strip() or name for name, own in zip(usual, rows[0], strict=True)]
        note = "A column with no name is called x, or y if it is the last."
        notes = (*self.notes, note) if not all(map(str.strip, rows[0])) else self.notes
        return Cells([names, *rows[1:]], self.separator, notes=notes)

    @property
    def text(self) -> str:
        """Them, as text that `of` reads back when it is given `written_with`."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.written_with, lineterminator="\n").writerows(self.rows)
        return text.getvalue()

    @property
    def written_with(self) -> str:
        """The separator to write them with. A comma is kept, as it tells what 1.500 means."""
        return "," if self.separator == "," else "\t"


def rows_of(table: Table) -> Rows:
    """A table's names and cells, as they were written."""
    columns = ([str(field.name), *field.text(table.rows)] for field in table.fields)
    return [list(row) for row in zip(*columns, strict=True)]


def is_in_doubt(text: str) -> bool:
    """Whether each line could be one number, such as 1,5 or $120,000, or else two cells."""
    lines = text.split()
    is_column = 1 < len(lines) == len(text.strip().splitlines())
    return is_column and "," in text and all(map(parse_number, lines))


def best_split(text: str, as_file: Cells) -> Cells:
    """The split that leaves the most digits in numbers, then the most even, then the plainest."""
    # With no decimal comma in sight, a point marks decimals, as in a comma-separated file.
    typed = (
        Cells(rows, "\t" if any("," in cell for row in rows for cell in row) else ",")
        for rows in splittings(text)
    )
    # Among typed splits the likelier separator takes a tie, as another may have lost the headings.
    best = max(typed, key=lambda cells: _merit(cells)[:2], default=as_file)
    best = max(as_file, best, key=_merit)
    return best if _merit(best)[0] else as_file


def _merit(cells: Cells) -> tuple[float, ...]:
    """Digits count only in the lower rows, as a title or a heading may have some."""
    rows = [row for row in cells.rows if "".join(row).strip()]
    lower = [cell for row in rows[len(rows) // 2 :][:_SAMPLE_ROWS] for cell in row]
    share = _digits(filter(parse_number, lower)) / (_digits(lower) or 1)
    words = [cell for row in rows[:_SAMPLE_ROWS] for cell in row if not parse_number(cell)]
    return share, -len(set(map(len, rows))), -len(words), -len("".join(words)), len(rows)


def _digits(cells: Iterable[str]) -> int:
    return sum(map(str.isdigit, "".join(cells)))


def _opens_with_a_name(row: list[str]) -> bool:
    return not parse_number(row[0]) and any(map(parse_number, row[1:]))
