"""The figure of each method, as SVG in the theme's colours. The browser has no matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lib.data import Column
from lib.exact.number import Number
from lib.showing.figures.lettering import plain, shorten
from lib.showing.figures.span import Floats, Span, thinned
from lib.stats import Line, Logistic, Node, Roc, Score
from lib.text import Name, escape, listed, markdown

_WIDTH, _HEIGHT, _TOP, _BOTTOM = 340, 250, 26, 208
_CHARACTER = 6.4
_LONGEST_TITLE = 50
_CROWD = 40
_CURVE_POINTS = 80
_GAPS = "Each upright stroke is a residual."


class Picture(NamedTuple):
    """A figure, and the plain text under it."""

    svg: str
    caption: str


@dataclass
class _Plot:
    """Two axes and the marks on them. A long table's rows are thinned."""

    x: Span
    y: Span
    rows: int
    marks: list[str] = field(default_factory=list)

    def strokes(self, x: Floats, y: Floats, to_x: Floats, to_y: Floats, style: str) -> None:
        ends = np.broadcast_arrays(self._across(x), self._up(y), self._across(to_x), self._up(to_y))
        moves = (f"M{a:.1f} {b:.1f}L{c:.1f} {d:.1f}" for a, b, c, d in zip(*ends, strict=True))
        self.marks.append(f'<path d="{"".join(moves)}" style="{style}"/>')

    def line(self, x: Sequence[object], y: Sequence[object], tone: str, dashes: str = "0") -> None:
        across, up = self.x.floats(x), self.y.floats(y)
        style = f"stroke:var(--rw-{tone});stroke-width:2;stroke-dasharray:{dashes}"
        self.strokes(across[:1], up[:1], across[1:], up[1:], style)

    def curve(self, x: Column, y: Column) -> None:
        across, up = self.x.floats(x), self.y.floats(y)
        style = "stroke:var(--rw-model);stroke-width:2;stroke-linecap:round"
        self.strokes(across[:-1], up[:-1], across[1:], up[1:], style)

    def rows_at(self, x: Column, y: Column, predicted: Column | Number, tone: str) -> None:
        """A dot for each row, and a stroke to its prediction."""
        across, up, crowded = self.x.floats(x), self.y.floats(y), self.rows > _CROWD
        gap = f"stroke:var(--rw-residual);stroke-width:{0.4 if crowded else 1.3}"
        self.strokes(across, up, across, self.y.floats(predicted), gap)
        size = "4;opacity:.6" if crowded else "7"
        dot = f"stroke:var(--rw-{tone});stroke-linecap:round;stroke-width:{size}"
        self.strokes(across, up, across, up, dot)

    def picture(self, caption: str, ticks: dict[float, str] | None = None) -> Picture:
        if (drawn := len(thinned(self.rows))) < self.rows:
            caption += f" Drawn: {drawn} of the {self.rows} rows. Results use them all."
        ticks = self._ticks_across() if ticks is None else ticks
        levels = {float(self._up(at)): text for at, text in self.y.ticks(7).items()}
        grid = "".join(f"M{self._left:.1f} {up:.1f}H{_WIDTH}" for up in levels)
        axis = f"M{self._left:.1f} {_BOTTOM}H{_WIDTH}"
        labels = [
            _text(shorten(self.y.title, _LONGEST_TITLE), 0, 13, "start"),
            _text(shorten(self.x.title, _LONGEST_TITLE), _WIDTH, _HEIGHT - 6, "end"),
            *(_text(text, self._left - 5, up + 4, "end") for up, text in levels.items()),
            *(_text(text, self._across(at), _BOTTOM + 16, "middle") for at, text in ticks.items()),
        ]
        alt = escape(plain(f"A plot of {self.y.name} against {self.x.name}. {caption}"))
        return Picture(
            f'<svg class="workbench-plot" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
            f'font-size="12" fill="var(--rw-muted)" aria-label="{alt}">'
            f'<path stroke="var(--rw-rule)" stroke-width="0.6" d="{grid}"/>'
            f'<path stroke="var(--rw-muted)" stroke-width="0.6" d="{axis}"/>'
            f"{''.join(labels)}{''.join(self.marks)}</svg>",
            plain(caption),
        )

    @cached_property
    def _left(self) -> float:
        return 7 + _CHARACTER * max(map(len, self.y.ticks(7).values()), default=0)

    def _ticks_across(self) -> dict[float, str]:
        longest = max(map(len, self.x.ticks(7).values()), default=0) * _CHARACTER
        ticks = self.x.ticks((_WIDTH - self._left) / max(38, longest + 10))
        return {at: text for at, text in ticks.items() if self._across(at) + longest / 2 < _WIDTH}

    def _across(self, x: Floats | float) -> Floats:
        return np.asarray(np.interp(x, _ends(self.x), (self._left, _WIDTH)))

    def _up(self, y: Floats | float) -> Floats:
        return np.asarray(np.interp(y, _ends(self.y), (_BOTTOM, _TOP)))


def by_node(nodes: Sequence[Node]) -> Picture:
    """The rows of each node side by side, about that node's mean."""
    y, whole = nodes[0].target, len(nodes) == 1
    name = "Row" if whole else "Rows, node by node"
    plot = _Plot(Span.over(name, 0.5, len(y) + 0.5, whole=True), Span.over(y.name, y), len(y))
    drawn, start, ticks = thinned(len(y)), 0, {}
    for node in nodes:
        own = drawn[(drawn >= start) & (drawn < start + node.n)]
        tone = "ink" if whole else node.colour
        plot.rows_at(Column.of(own + 1), node.values.take(own - start), node.mean, tone)
        ends = [start + 0.55, start + node.n + 0.45]
        plot.line(ends, [node.mean] * 2, "model" if whole else tone)
        if node.n / len(y) * (_WIDTH - 80) > len(node.path) * _CHARACTER:
            ticks[sum(ends) / 2] = node.path
        start += node.n
    if whole:
        return plot.picture(f"The level line is the mean, {nodes[0].mean.text}. {_GAPS}")
    return plot.picture(f"Each level line is the mean of a node. {_GAPS}", ticks)


def by_feature(nodes: Sequence[Node]) -> Picture:
    """Steps along the one column of numbers that parts these nodes, if one does."""
    conditions = [condition for node in nodes for condition in node.conditions]
    names = {condition.x for condition in conditions}
    if len(names) != 1 or isinstance(conditions[0].at, Name):
        return by_node(nodes)
    x, y = nodes[0].table[names.pop()], nodes[0].target
    plot = _Plot(Span.over(x.name, x), Span.over(y.name, y), len(y))
    cuts = sorted({Number.of(condition.at) for condition in conditions})
    for cut in cuts:
        plot.line([cut] * 2, [plot.y.low, plot.y.high], "rule", "4 3")
    edges = [plot.x.high, *reversed(cuts), plot.x.low]
    for place, node in enumerate(nodes):
        own = np.intersect1d(node.members, thinned(len(y)))
        plot.rows_at(x.take(own), y.take(own), node.mean, node.colour)
        plot.line(edges[place : place + 2], [node.mean] * 2, node.colour)
    where = f"The rows are split at {markdown(listed(cut.text for cut in cuts))}."
    return plot.picture(f"{where} Each level line is the mean of a node. {_GAPS}")


def line(fitted: Line) -> Picture:
    """The rows about their best-fit line."""
    x, y = fitted.feature, fitted.root.target
    across = Span.over(x.name, x)
    ends = [across.low, across.high]
    heights = [fitted.at(end) for end in ends]
    plot, drawn = _Plot(across, Span.over(y.name, y, *heights), len(y)), thinned(len(y))
    plot.rows_at(x.take(drawn), y.take(drawn), fitted.predict(fitted.table.take(drawn)), "ink")
    plot.line(ends, heights, "model")
    return plot.picture(f"The best-fit line, with a slope of {fitted.slope.text}. {_GAPS}")


def logistic(model: Logistic) -> Picture:
    """The rows at 0 and 1, about the curve of their probability."""
    x, y = model.table[model.features[0]], model.root.target
    across, drawn = Span.over(x.name, x), thinned(len(y))
    plot = _Plot(across, Span.over(f"Probability that {model.y} is {model.positive}", y), len(y))
    plot.rows_at(x.take(drawn), y.take(drawn), model.predict(model.table.take(drawn)), "ink")
    spacing = (across.high - across.low) / _CURVE_POINTS
    along = Column.of(range(_CURVE_POINTS + 1)) * spacing + across.low
    plot.curve(along, model.predict({x.name: along}))
    return plot.picture(f"The curve is the fitted probability. {_GAPS}")


def roc(curve: Roc) -> Picture:
    """The ROC curve, over the diagonal that guessing would give."""
    rates = curve.false_positive_rates, curve.true_positive_rates
    plot = _Plot(Span.over(rates[0].name, 0, 1), Span.over(rates[1].name, 0, 1), rows=0)
    plot.line([0, 1], [0, 1], "muted", "4 3")
    plot.curve(*(rate.take(thinned(len(rate))) for rate in rates))
    area = f"The ROC curve, with an area of {curve.auc.text} under it."
    return plot.picture(f"{area} Guessing would give the dashed line.")


def scored(sums: Score, y: str) -> Picture:
    """Real values against predictions, about the line where the two agree."""
    both, drawn = (sums.real, sums.predicted), thinned(sums.n)
    plot = _Plot(Span.over(f"Predicted {y}", *both), Span.over(y, *both), sums.n)
    real, predicted = (column.take(drawn) for column in both)
    plot.rows_at(predicted, real, predicted, "ink")
    plot.line([plot.x.low, plot.x.high], [plot.x.low, plot.x.high], "model")
    return plot.picture(f"A perfect prediction would lie on the slanting line. {_GAPS}")


def _ends(span: Span) -> Floats:
    return span.floats([span.low, span.high])


def _text(words: str, x: Floats | float, y: float, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'
