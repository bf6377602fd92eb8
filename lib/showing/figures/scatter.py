"""The data alone."""

import numpy as np

from lib.data import Table
from lib.errors import LessonError
from lib.showing.figures import svg
from lib.showing.figures.lettering import plain, shorten
from lib.showing.figures.plot import Plot
from lib.showing.figures.shapes import Data
from lib.text import Markup, Name

_GROUP_LOOKS = [
    ("node-ll", "o"),
    ("node-r", "^"),
    ("node-rr", "s"),
    ("node-lr", "D"),
    ("node-rl", "v"),
    ("node", "P"),
]


def points(table: object, *, x: str, y: str, by: str | None = None) -> Markup:
    """A scatter plot. `by` names a text column whose groups get a colour, a marker and a label.

    >>> from lib import Table, figures
    >>> figures.points(Table.of(x=[1, 2, 3], y=[2, 4, 5]), x="x", y="y")
    <Markup>
    """
    rows = Table.of(table)
    data = Data(rows[x], rows[y])
    plot = Plot(data.x_axis(), data.y_axis())
    alt = f"Scatter plot of {data.text}."
    if by is None:
        data.scatter(plot)
    else:
        alt += f" Groups by {plain(by)}: {_scatter_groups(plot, data, rows.text(by), by)}."
    return svg.raw(plot.finish(alt))


def _scatter_groups(plot: Plot, data: Data, cells: tuple[Name, ...], by: str) -> str:
    groups = list(dict.fromkeys(cells))
    if len(groups) > len(_GROUP_LOOKS):
        raise LessonError(
            f'"{by}" has {len(groups)} different values, and a plot can tell only '
            f"{len(_GROUP_LOOKS)} apart. Choose a column with fewer, or leave out by=."
        )
    spots, drawn = data.locate(plot), np.array([cells[row] for row in data.rows])
    looks = {g: look for g, look in zip(groups, _GROUP_LOOKS, strict=False) if g in drawn}
    for group, (tone, marker) in looks.items():
        plot.scatter(spots[drawn == group], tone, marker=marker, among=len(spots))
    for group, (tone, _) in looks.items():
        own, others = spots[drawn == group], spots[drawn != group]
        if len(others):
            # A label is least likely to be misread on the side away from the other groups.
            apart = np.linalg.norm(own[:, None] - others, axis=2).min(axis=1)
            own = own[np.argsort(-apart, kind="stable")[: len(own) // 3 + 1]]
        plot.label(shorten(group) or "(blank)", tone, own)
    plot.say_thinned(len(spots), len(cells))
    return ", ".join(f"{plain(group)} ({cells.count(group)})" for group in groups)
