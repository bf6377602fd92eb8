"""What the page asks for, and the limits on it. It may have come from a stranger's link."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from lib.data.sheet import MAX_COLUMNS
from lib.errors import LessonError

MAX_CHARACTERS = 1_000_000
MAX_ROWS = 10_000
MAX_FEATURES = 8
MAX_DEPTH = 4
MAX_TYPED = 1000
MAX_DIGITS = 30
"""From the first digit of a column's largest number to the last decimal of any."""

METHODS = {
    "mean": "Mean and SSE",
    "split": "A given split",
    "best": "The best split",
    "tree": "A tree",
    "line": "A line",
    "table": "Regression table",
    "interval": "Prediction interval",
    "logistic": "Logistic regression",
    "score": "R² of predictions",
}


@dataclass(frozen=True)
class Request:
    """A table as text, how to read it, and what to work out."""

    text: str = ""
    source: str = ""
    """The name of the file that the text came from."""
    separator: str = ""
    """What parts the cells, if the page wrote the text from them. They then stand as they are."""
    swap: bool = False
    """Whether rows and columns change places, from how the text would be read."""
    decimal: str = ""
    header: int = 0
    skip_rows: tuple[int, ...] = ()
    keep_totals: bool = False
    missing: tuple[str, ...] = ()
    """The marks for a missing value, if they aren't the usual ones."""
    complete: bool = False
    """Whether to leave out the rows that have a gap in a chosen column."""
    method: str = "line"
    y: str = ""
    x: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    """The features that are declared as levels."""
    at: str = ""
    positive: str = ""
    """The class that counts as 1, if it isn't the usual one."""
    row: tuple[str, ...] = ()
    """The new row to predict: each feature's name, and then what was typed for it."""
    depth: int = 2
    rivals: bool = False
    """Whether a tree's working ranks the splits of each node."""
    predicted: str = ""
    """The column of predictions. Without one, they are typed in `guesses`."""
    guesses: str = ""
    table: bool = True
    """Whether sums are set as column tables, or term by term."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Request":
        """The request in some JSON, if each value is one that the page could have sent."""
        usual = {field.name: field.default for field in fields(cls)}
        values: dict[str, Any] = {
            name: tuple(value) if type(value) is list else value
            for name, value in given.items()
            if name in usual
        }
        request = cls(**values)
        if not (
            all(type(value) is type(usual[name]) for name, value in values.items())
            and all(type(name) is str for name in (*request.x, *request.groups, *request.missing))
            and all(type(text) is str and len(text) <= MAX_TYPED for text in request.row[1::2])
            and all(type(name) is str for name in request.row[::2])
            and all(type(row) is int for row in request.skip_rows)
            and len(request.skip_rows) <= MAX_ROWS
            and len(request.missing) <= MAX_COLUMNS
            and request.method in METHODS
            and request.decimal in ("", ".", ",")
            and request.separator in ("", ",", "\t")
            and request.header >= 0
            and 1 <= request.depth <= MAX_DEPTH
        ):
            raise LessonError(
                "These choices are damaged. If they came in a link, ask for it again."
            )
        return request
