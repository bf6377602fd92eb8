"""How sure a line is, and whether its residuals look normal."""

from statistics import NormalDist

import numpy as np

from lib.data import Column
from lib.data.kinds import Kind
from lib.errors import LessonError, brief
from lib.exact.number import Number, exact
from lib.showing.figures.chart import Chart
from lib.showing.figures.display import show
from lib.showing.figures.models import Data, describe
from lib.showing.figures.span import Span, thinned
from lib.showing.figures.svg import colour
from lib.stats.inference import LeastSquares
from lib.text import Markup, counted

_STRETCHES = 40
_KEPT_IN_EACH_TAIL = 25


def bands(line: LeastSquares, level: object = 0.95) -> Markup:
    """A line on one feature, with the interval for the mean shaded and that for one row dashed.

    >>> from lib import Table, figures, fit_line
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> figures.bands(fit_line(rides, x="Km", y="Fare"))
    <Markup>
    """
    first, *others = features = _fitted(line, "bands").features  # type: ignore[attr-defined]
    if others or line.table.kind(first) is not Kind.NUMBERS:
        raise LessonError(
            f"figures.bands draws a line on one column of numbers, and this one is on "
            f"{', '.join(features)}. For one row's intervals, use its .prediction_interval(row)."
        )
    data = Data.of(line)
    low, high = data.x.min(), data.x.max()
    xs = [(low + (high - low) * k / _STRETCHES).exact for k in range(_STRETCHES + 1)]
    means = [line.mean_interval({first: x}, level) for x in xs]
    rows = [line.prediction_interval({first: x}, level) for x in xs]
    chart = data.chart(*(end for interval in rows for end in interval))
    share = f"{Number.of(exact(level) * 100).text}%"
    lower, upper = (chart.at(xs, list(ends)) for ends in zip(*means, strict=True))
    chart.fill(*np.vstack([lower, upper[::-1]]).T, fc=(colour("model"), 0.18), lw=0, gid="band")
    for ends, words in zip(zip(*rows, strict=True), ("", f"{share} for one row"), strict=True):
        chart.line(chart.at(xs, list(ends)), "residual", "band", lw=1.2, ls="--", label=words)
    chart.line(lower, "model", "band", lw=0.5, label=f"{share} for the mean")
    chart.line(upper, "model", "band", lw=0.5)
    chart.line(chart.at(xs, [each.prediction for each in means]), "model", "model")
    data.scatter(chart)
    reach = (
        f"from {min(each.margin for each in band).text} to {max(each.margin for each in band).text}"
        for band in (means, rows)
    )
    alt = (
        f"{data.text}, with {describe(line)}. The {share} band for the mean reaches {next(reach)} "
        f"to each side of it, and that for one row {next(reach)}."
    )
    return show(chart, alt=alt)


def qq_plot(line: LeastSquares) -> Markup:
    """A line's studentised residuals, in order, against what a normal distribution would give.

    Normal errors lie near the diagonal. The i-th of n stands at the quantile (i − ½) / n.

    >>> from lib import Table, figures, fit_line
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> figures.qq_plot(fit_line(rides, x="Km", y="Fare"))
    <Markup>
    """
    residuals = _fitted(line, "qq_plot").studentised
    n, heights = len(residuals), np.sort(residuals.to_numpy())
    # The tails are what this figure is read for.
    tail = np.arange(min(n, _KEPT_IN_EACH_TAIL))
    ranks = np.unique([*tail, *thinned(n), *(n - 1 - tail)])
    expected = Column.of([NormalDist().inv_cdf((rank + 0.5) / n) for rank in ranks])
    chart = Chart(
        Span.over("Normal quantile", expected),
        Span.over("Studentised residual", residuals, expected),
        grid=False,
    )
    ends = [expected.min(), expected.max()]
    chart.line(chart.at(ends, ends), "model", "model", lw=1.1, dashes=(3, 2.5), label="if normal")
    chart.dots(chart.at(expected, heights[ranks]), "residual", "points")
    chart.say_thinned(len(ranks), n)
    alt = (
        f"A Q–Q plot of {counted(n, 'studentised residual')}. They run from {residuals.min().text} "
        f"to {residuals.max().text}, and their normal quantiles from {ends[0].rounded(2).text} to "
        f"{ends[1].rounded(2).text}."
    )
    return show(chart, alt=alt)


def _fitted(line: object, figure: str) -> LeastSquares:
    if not isinstance(line, LeastSquares):
        raise LessonError(f"figures.{figure} takes the result of fit_line, not {brief(line)}.")
    return line
