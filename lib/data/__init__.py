"""Tables of exact numbers, read from the files that people save."""

from lib.data.files import load
from lib.data.table import Table
from lib.exact.column import Column

__all__ = ["Column", "Table", "load"]
