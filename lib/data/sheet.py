"""The rows of a file, whatever its format, and the limits on their size."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lib.data.numerals import MISSING
from lib.errors import LessonError

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000


class Stored(str):
    """The text of a cell that a workbook holds as a number."""

    __slots__ = ()


class Row(NamedTuple):
    """A row's cells, and its number as a spreadsheet shows it."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    @property
    def extent(self) -> int:
        """How many cells there are up to the last that isn't empty."""
        return next(i for i in range(len(self.cells), 0, -1) if self.cells[i - 1].strip())

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith("#")


@dataclass(frozen=True)
class Sheet:
    """Rows that have been split into cells, but not yet understood."""

    source: str
    """What to call the file in a message."""
    rows: Iterator[Row]
    separator: str | None
    """None for a workbook."""
    opens_quoted: bool = False
    """Whether every line starts with a quotation mark, as where R has written row names."""
    missing: frozenset[str] = MISSING
    """The marks that mean a missing value, in lower case."""


def require_within(source: str, count: int, limit: int, things: str) -> None:
    """Refuse a file that is past a limit."""
    if count > limit:
        raise LessonError(
            f"{source} is past the limit of {limit:,} {things}. "
            "Keep only the rows and columns that you need."
        )
