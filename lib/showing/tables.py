"""Tables for the page: the data, with rows coloured by node, and small tables of results."""

from collections.abc import Mapping, Sequence

from lib.data import Table
from lib.errors import LessonError
from lib.exact.number import Number
from lib.showing.colours import node_colour
from lib.stats import Node, Split, Tree
from lib.text import Markup, Name, markdown

MAX_ROWS = 40
"""A table of up to this many rows is shown whole."""
HEAD_ROWS = 6
_NODE_NAMES = {"": "Root", "L": "Left", "R": "Right"}


def show(
    table: object, columns: Sequence[str] | None = None, by: Split | Tree | None = None
) -> Markup:
    """The data as a table. `by` colours each row by the node of a split or tree that it is in.

    A table of more than 40 rows shows its first few, and says so.

    >>> show(Table.of(x=[1, 2], y=[0.2, 0.35]))
    <Markup>
    """
    data = Table.of(table)
    shown = len(data) if len(data) <= MAX_ROWS else HEAD_ROWS
    wanted = [columns] if isinstance(columns, str) else columns or data.names
    headers = [data.header(name) for name in wanted]
    body = [_cells(data.take(slice(shown)), name) for name in headers]
    if by is not None:
        if by.y not in data or list(data[by.y][:shown]) != list(by.table[by.y][:shown]):
            raise LessonError("`by` was fitted to another table. Show the table that it came from.")
        headers.append(Name("Node"))
        body.append(
            _node_labels([by.left, by.right] if isinstance(by, Split) else by.leaves, shown)
        )
    remark = f"The first {shown} of {len(data)} rows." if shown < len(data) else ""
    return lay_out(headers, body, remark)


def grid(columns: Mapping[str, Sequence[object]]) -> Markup:
    """A small table of results: each heading with the cells under it.

    >>> grid({"Model": ["Mean"], "SSE": [Number.of(20)]})
    <Markup>
    """
    body = [list(cells) for cells in columns.values()]
    if len({len(cells) for cells in body}) != 1:
        raise LessonError("Give every heading of the grid the same number of cells.")
    return lay_out(list(columns), body)


def lay_out(
    headers: Sequence[object], columns: Sequence[Sequence[object]], remark: str = ""
) -> Markup:
    """A Markdown table, with columns of numbers set to the right."""

    def row(cells: Sequence[object]) -> str:
        return "| " + " | ".join(markdown(cell) for cell in cells) + " |"

    numeric = [any(isinstance(cell, Number | int) for cell in cells) for cells in columns]
    rule = "|" + "|".join("--:" if right else ":--" for right in numeric) + "|"
    rows = "\n".join([row(headers), rule, *map(row, zip(*columns, strict=True))])
    under = f"\n\n[{remark}]{{.note}}" if remark else ""
    return Markup(f"::: {{.data-table}}\n{rows}{under}\n:::")


def _cells(table: Table, name: str) -> Sequence[object]:
    whole = name in table.numeric_names and len(table.complete(name)) == len(table)
    return table[name] if whole else table.text(name)


def _node_labels(nodes: Sequence[Node], shown: int) -> list[str]:
    labels = [""] * shown
    for node in nodes:
        for row in node.members[node.members < shown]:
            labels[row] = (
                f"[{_NODE_NAMES.get(node.path, node.path)}]{{.tone-{node_colour(node.path)}}}"
            )
    return labels
