"""Tables for the page: the data, with rows coloured by node, and small tables of results."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from lib.data import Table
from lib.data.table import cells_shown, rows_shown
from lib.errors import LessonError
from lib.exact.functions import apart
from lib.exact.number import Number
from lib.exact.rounding import MINUS
from lib.showing.prose import worded
from lib.stats import Node, Split, Tree
from lib.text import Markup, Name, Shown, data_table, markdown

_NO_VALUE = "\N{EM DASH}"
_NODE_NAMES = {"": "Root", "L": "Left", "R": "Right"}


@dataclass(frozen=True, repr=False)
class Grid(Shown):
    """Headings, the cells under each, and a remark under them all."""

    headers: tuple[object, ...]
    columns: tuple[tuple[object, ...], ...]
    remark: str = ""
    kind: str = ""

    @classmethod
    def of(cls, columns: Mapping[Any, Sequence[object]], remark: str = "", kind: str = "") -> Grid:
        """Results by heading. Two in a column that differ never print alike."""
        return cls(tuple(columns), tuple(apart(*cells) for cells in columns.values()), remark, kind)

    @property
    def markdown(self) -> str:
        """The table for a page, with columns of numbers set to the right."""
        numeric = [any(isinstance(cell, Number | int) for cell in cells) for cells in self.columns]
        rows = [self.headers, *zip(*self.columns, strict=True)]
        table = data_table((map(worded, row) for row in rows), numeric, self.remark)
        return f":::: {{.{self.kind}}}\n{table}\n::::" if self.kind else table


def show(
    table: object, columns: Sequence[str] | None = None, by: Split | Tree | None = None
) -> Grid:
    """The data as a table. `by` colours each row by the node of a split or tree that it is in.

    A table of more than 40 rows shows its first few, and says so.

    >>> show(Table.of(x=[1, 2], y=[0.2, 0.35]))
    <Grid>
    """
    data = Table.of(table)
    shown, remark = rows_shown(data)
    wanted = [columns] if isinstance(columns, str) else columns or data.names
    headers = [data.header(name) for name in wanted]
    body = [cells_shown(data.take(slice(shown)), name) for name in headers]
    if by is not None:
        if by.y not in data or list(data[by.y][:shown]) != list(by.table[by.y][:shown]):
            raise LessonError("`by` was fitted to another table. Show the table that it came from.")
        headers.append(Name("Node"))
        body.append(
            _node_labels([by.left, by.right] if isinstance(by, Split) else by.leaves, shown)
        )
    return Grid(tuple(headers), tuple(map(tuple, body)), remark)


def grid(columns: Mapping[str, Sequence[object]]) -> Grid:
    """A small table of results: each heading with the cells under it.

    An interval prints as (low, high), and `None` as a dash.

    >>> grid({"Model": ["Mean"], "SSE": [Number.of(20)]})
    <Grid>
    """
    body = {heading: list(map(_cell, cells)) for heading, cells in columns.items()}
    if len({len(cells) for cells in body.values()}) != 1:
        raise LessonError("Give every heading of the grid the same number of cells.")
    return Grid.of(body)


def _cell(value: object) -> object:
    """A result of any kind as the page would print one of ours."""
    if (
        isinstance(value, tuple | list | np.ndarray)
        and len(value) > 1
        and all(map(_is_number, value))
    ):
        return Markup(f"({', '.join(map(markdown, apart(*map(_cell, value))))})")
    if isinstance(value, float | np.floating) and not math.isfinite(value):
        return _NO_VALUE if math.isnan(value) else "∞" if value > 0 else f"{MINUS}∞"
    if value is None:
        return _NO_VALUE
    return Number.of(value) if _is_number(value) else value


def _is_number(value: object) -> bool:
    return isinstance(value, Number | Real | Decimal) and not isinstance(value, bool)


def _node_labels(nodes: Sequence[Node], shown: int) -> list[str]:
    labels = [""] * shown
    for node in nodes:
        for row in node.members[node.members < shown]:
            labels[row] = f"[{_NODE_NAMES.get(node.path, node.path)}]{{.tone-{node.colour}}}"
    return labels
