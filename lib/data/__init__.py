"""Tables of exact numbers, read from the files that people save."""

from lib.data.column import Column
from lib.data.files import load
from lib.data.table import Table

__all__ = ["Column", "Table", "load"]
