"""Read a table from a file."""

import csv
from dataclasses import replace
from pathlib import Path

from lib.data.table import Table


def load(path: str | Path) -> Table:
    """Read a table from a CSV file."""
    header, *rows = csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines())
    table = Table.of({name: [row[i] for row in rows] for i, name in enumerate(header)})
    return replace(table, source=str(path), row_numbers=table.row_numbers + 1)
