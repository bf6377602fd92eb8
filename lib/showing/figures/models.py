"""What any model of one feature looks like: its rows, and the graph of its predictions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any, Protocol

import numpy as np

from lib.data import Column, Table
from lib.errors import LessonError
from lib.showing.figures.chart import CROWD, Chart
from lib.showing.figures.lettering import plain, shorten
from lib.showing.figures.span import Floats, Span, thinned
from lib.stats import Constant, Line, Score, Split, Tree, score
from lib.text import counted

_SAMPLES = 1200
_MOST_LABELLED_STEPS = 4
_MOST_SEPARATE_STEPS = 16


class Model(Protocol):
    """Whatever predicts a column of a table. It may also have `features` and a `name`."""

    @property
    def table(self) -> Any:
        """The rows that it was made for."""

    @property
    def y(self) -> str:
        """The name of the column that it predicts."""

    def predict(self, table: Any) -> Any:
        """A number for each row of a table."""


@dataclass(frozen=True)
class Data:
    """The rows under a model. Without a feature, they stand in order, numbered from 1."""

    x: Column
    y: Column
    numbered: bool = False

    @classmethod
    def of(cls, *models: Model, x: str | None = None) -> Data:
        """The first model's rows, against the feature that all the models share."""
        names = {name for model in models for name in features(model, x)}
        if len(names) > 1 or len({model.y for model in models}) > 1:
            used = ", ".join(f'"{name}"' for name in sorted(names | {m.y for m in models}))
            raise LessonError(
                f"This figure has room for one feature and one outcome, but got {used}. "
                "Fit on one feature and, for a model of your own, name it in x=. "
                "Or hold the others with figures.along, or draw a tree with "
                "figures.partition or figures.tree."
            )
        table, x = Table.of(own_rows(models[0])), names.pop() if names else x
        return cls(table[x], table[models[0].y]) if x else cls.numbered_rows(table[models[0].y])

    @classmethod
    def numbered_rows(cls, y: Column) -> Data:
        """Values with no feature to stand against."""
        return cls(Column.of(np.arange(1, len(y) + 1), "Row"), Column.of(y, y.name or "y"), True)

    @property
    def text(self) -> str:
        """The data in words, for alt text."""
        x, y = (f"{plain(c.name)} ({c.min().text} to {c.max().text})" for c in (self.x, self.y))
        return f"{y}{f' against {x}' * (not self.numbered)}, for {counted(len(self.y), 'row')}"

    def x_span(self, *more: object) -> Span:
        """The span of the feature, holding any further values too."""
        return Span.over(self.x.name, self.x, *more, whole=self.numbered)

    def y_span(self, *more: object) -> Span:
        """The span of the outcome, holding any further values too."""
        return Span.over(self.y.name, self.y, *more)

    def predictions(self, model: Model, values: object) -> Any:
        """A model's predictions for other values of the feature."""
        return _predict(model, Column.of(values, self.x.name))

    def on(self, chart: Chart, heights: Column | None = None) -> Floats:
        """Where the drawn rows lie, at their own heights or at the given ones."""
        rows = thinned(len(self.y))
        return chart.at(self.x.take(rows), (self.y if heights is None else heights).take(rows))

    def chart(self, *heights: object, **options: Any) -> Chart:
        """An empty chart without a grid that holds the rows, and these heights too."""
        return Chart(self.x_span(), self.y_span(*heights), grid=False, **options)

    def scatter(self, chart: Chart, tone: str = "ink", label: str = "") -> None:
        """Draw the rows, and say so if that is not all of them."""
        chart.dots(spots := self.on(chart), tone, "points", label=label)
        chart.say_thinned(len(spots), len(self.y))

    def hollow(self, chart: Chart, among: int) -> None:
        """Draw the rows as held out from so many others."""
        size = 5 if max(among, len(self.y)) > CROWD else 7
        chart.rings(spots := self.on(chart), "held-out", "held-out", size, label="held out")
        chart.say_thinned(len(spots), len(self.y), "held-out rows")


def features(model: Model, x: str | None = None) -> list[str]:
    """The columns that a model predicts from: those it names, or `x`, or all but its outcome."""
    if not all(hasattr(model, part) for part in ("table", "y", "predict")):
        raise LessonError(
            f"This figure draws a model, not a {type(model).__name__}. Give it the result of "
            "fit_line or grow_tree, say, or anything with .table, .y and .predict(table)."
        )
    if isinstance(model, Tree):
        used = {split.x for split in model.splits} or model.features[:1]
        return [name for name in model.features if name in used]
    if hasattr(model, "features"):
        return list(model.features)
    table = Table.of(model.table)
    return [table.header(x)] if x else [n for n in table.names if n != table.header(model.y)]


def scored(model: Model) -> Score:
    """A model's predictions beside its own rows."""
    rows = own_rows(model)
    return score(rows[model.y], model.predict(rows))


def graph(chart: Chart, model: Model) -> Floats:
    """The corners of a model's graph across the chart, with gaps where it leaves the frame."""
    span, (low, high) = chart.x, chart.get_ylim()
    start, end = getattr(model, "drawn_between", None) or (span.low, span.high)
    try:
        x, y = _samples(chart, model, start, end)
    except LessonError:
        # A logarithm or a root may have no value in the margin beside the rows.
        own = Table.of(own_rows(model))[span.name]
        x, y = _samples(chart, model, own.min().exact, own.max().exact)
    rises = abs(np.diff(y))
    around = np.pad(rises, 1, mode="edge")
    # A rise that dwarfs a neighbour is a step: both its ends go to the middle of the gap.
    jumps = np.flatnonzero(rises > 10 * np.minimum(around[:-2], around[2:]))
    x[jumps] = x[jumps + 1] = (x[jumps] + x[jumps + 1]) / 2
    turns = np.pad((rises[:-1] != 0) | (rises[1:] != 0), 1, constant_values=True)
    y[(y < low) | (y > high)] = np.nan
    return np.column_stack([x[turns], y[turns]])


def _samples(chart: Chart, model: Model, start: Fraction, end: Fraction) -> tuple[Floats, Floats]:
    xs = Column.of(np.arange(_SAMPLES + 1)) * ((end - start) / _SAMPLES) + start
    with np.errstate(all="ignore"):
        y = chart.y.floats(_predict(model, Column.of(xs, chart.x.name))).ravel()
    first, last = chart.x.floats([start, end])
    return np.linspace(first, last, len(y)), y


def is_stepped(corners: Floats) -> bool:
    """Whether a graph is mostly level."""
    runs, rises = np.diff(corners, axis=0).T
    return bool(runs[rises == 0].sum() > runs.sum() / 2)


def draw(chart: Chart, model: Model, corners: Floats, named: bool = True) -> list[str]:
    """Draw a lone model, a tree's steps in their nodes' tones. Gives the tones, left to right."""
    if not isinstance(model, Split | Tree):
        chart.line(corners, "model", "model", label=name(model) * named)
        return ["model"]
    splits = model.splits if isinstance(model, Tree) else [model]
    leaves = (model.leaves if isinstance(model, Tree) else (model.left, model.right))[::-1]
    tones, few = [leaf.colour for leaf in leaves], len(leaves) <= _MOST_LABELLED_STEPS
    cuts = np.sort(chart.x.floats([split.at for split in splits]))
    stretches = np.stack([corners[:-1], corners[1:]], axis=1)
    steps = zip(np.searchsorted(cuts, stretches[:, :, 0].mean(axis=1)), stretches, strict=True)
    if len(leaves) > _MOST_SEPARATE_STEPS:
        # Steps this short would read as scattered dashes, so the risers take their tones.
        for tone, run in groupby(steps, lambda step: tones[step[0]]):
            starts, ends = zip(*(stretch for _, stretch in run), strict=True)
            chart.line([starts[0], *ends], tone, "model", lw=1.3)
        chart.say_thinned(int(np.count_nonzero(np.diff(corners[:, 1]))) + 1, len(leaves), "steps")
    else:
        chart.line(corners, "node", "risers", lw=0.6)
        for k, flat in (step for step in steps if not np.ptp(step[1][:, 1])):
            words = f"mean {leaves[k].mean.text}"
            chart.line(flat, tones[k], "model", label=words * (named and few))
    if named and not few:
        chart.line(corners, "ink", ls="none", label=name(model))
    return tones


def name(model: Model) -> str:
    """What a model's label calls it."""
    match model:
        case Constant():
            return f"{'mean' if model.value == model.node.mean else 'guess'} {model.value.text}"
        case Line():
            return "best-fit line" if model.fitted else "line"
        case Split():
            return "one split"
        case Tree():
            return f"tree, depth {model.depth}"
    return shorten(str(getattr(model, "name", type(model).__name__)))


def describe(model: Model) -> str:
    """A model in words, for alt text."""
    match model:
        case Constant():
            return f"a flat line at the {name(model)}"
        case Line():
            slope, intercept = model.slope.text, model.intercept.text
            return f"a {name(model)} with slope {slope} and intercept {intercept}"
        case Split():
            above, below = model.left.mean.text, model.right.mean.text
            return f"two steps, at {above} where {plain(model.rule.text)} and at {below} elsewhere"
        case Tree():
            return f"a tree of depth {model.depth} with {counted(len(model.leaves), 'step')}"
    return f"the predictions labelled “{name(model)}”"


def own_rows(model: Model) -> Any:
    """A model's rows. A split inside a tree was made for only some of its table's."""
    return model.parent.table.take(model.parent.rows) if isinstance(model, Split) else model.table


def _predict(model: Model, x: Column) -> Any:
    """The predictions for values of the one feature, asked with the model's own kind of table."""
    if isinstance(model.table, Table):
        return model.predict(Table.of({x.name: x}))
    return model.predict(type(model.table)({str(x.name): np.array(x)}))
