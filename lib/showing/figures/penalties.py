"""The slopes of a ridge or lasso line as its penalty grows."""

from itertools import cycle, product

from lib.errors import LessonError, brief
from lib.exact.functions import ln
from lib.exact.number import Number
from lib.showing.figures.chart import Chart
from lib.showing.figures.display import show
from lib.showing.figures.lettering import plain, shorten
from lib.showing.figures.span import Span
from lib.stats.penalised import Penalised, PenaltyPath
from lib.text import Markup, counted

_TONES = ("model", "residual", "explained", "node-l", "ink")
_MOST_NAMED = 8


def penalty_path(model: Penalised | PenaltyPath) -> Markup:
    """Each slope of a ridge or lasso line against the penalty. The line's own penalty is marked.

    Give the line, or its `.path([...])` at penalties of your own. Ridge's are set out by powers of
    ten. Slopes that were standardised are drawn so, which puts them all in the units of y.

    >>> from lib import Table, figures, fit_lasso
    >>> rides = Table.of(Km=[1, 3, 5, 7], Stops=[0, 0, 2, 1], Fare=[6, 8, 14, 16])
    >>> figures.penalty_path(fit_lasso(rides, "Fare ~ Km + Stops", penalty=2))
    <Markup>
    """
    if not isinstance(model, Penalised | PenaltyPath):
        raise LessonError(
            f"figures.penalty_path takes the result of fit_ridge or fit_lasso, not {brief(model)}."
        )
    path = model.path() if isinstance(model, Penalised) else model
    first, penalties = path.models[0], path.penalties
    own = [model.penalty] if isinstance(model, Penalised) else []
    by_powers = first.method == "ridge" and penalties[0] > 0
    if own and (own[0] > penalties[-1] or 0 < own[0] < penalties[0]):
        path = first.path([*penalties, *own])

    def places(values: list[Number]) -> list[Number]:
        return [ln(each) / ln(10) for each in values if each] if by_powers else values

    across, slopes = places(list(path.penalties)), path.slopes
    if first.standardise:
        for name, spread in first.spreads.items():
            slopes[name] = tuple(slope * spread for slope in slopes[name])
    x = Span.over("Penalty, as a power of ten" if by_powers else "Penalty", *across)
    heights = (value for values in slopes.values() for value in values)
    y = Span.over("Slope per standard deviation" if first.standardise else "Slope", 0, *heights)
    chart = Chart(x, y, grid=False)
    chart.line(chart.at([x.low, x.high], 0), "node", "zero", lw=0.6)
    ends = f"{path.penalties[0].text} to {path.penalties[-1].text}"
    alt = f"The {first.method} line's {counted(len(slopes), 'slope')}, at penalties from {ends}."
    # A name at the end of the zero line would read as that of the last slope to get there.
    moving = [name for name in slopes if any(slopes[name])]
    largest = sorted(moving, key=lambda name: -max(map(abs, slopes[name])))[:_MOST_NAMED]
    for name, (dash, tone) in zip(slopes, cycle(product(("-", "--"), _TONES))):
        values, is_named = slopes[name], name in largest
        spots, words = chart.at(across, list(values)), shorten(name, 24) if is_named else ""
        # A slope that has reached zero for good ends there, so that its label stays by its curve.
        spots = spots[: max((k for k, value in enumerate(values) if value), default=len(spots)) + 2]
        chart.line(spots, tone, "curve", lw=1.6 if is_named else 0.6, ls=dash, label=words)
        if is_named:
            alt += f" {plain(name)} goes from {values[0].text} to {values[-1].text}."
    for place in places(own):
        words = f"penalty {own[0].text}"
        upright = chart.at(place, [y.low, y.high])
        chart.line(upright, "total", "mark", lw=1.1, dashes=(3, 2.5), label=words)
        alt += f" An upright line marks the {words}."
    return show(chart, alt=alt)
