"""How a score changes with a choice: the constant, the threshold or the depth."""

from collections.abc import Sequence
from fractions import Fraction

from lib.data import Column
from lib.errors import LessonError
from lib.showing.figures import svg
from lib.showing.figures.axis import Axis
from lib.showing.figures.canvas import DASHED, Point
from lib.showing.figures.lettering import counted, plain
from lib.showing.figures.plot import Plot, along, thinned
from lib.showing.figures.shapes import stated
from lib.stats import Constant, CrossValidation, DepthCurve, Ranking, Split
from lib.text import Markup

_PANEL = (240, 150)
_CURVE_STRETCHES = 48
_MOST_THRESHOLDS = 200
_MOST_DOTS = 30
_RING = 14


def sse_by_constant(guess: Constant) -> Markup:
    """The SSE of every constant guess, lowest at the mean. Another guess is marked too.

    >>> from lib import Table, constant, figures
    >>> figures.sse_by_constant(constant(Table.of(y=[2, 4, 9]), y="y", at=3))
    <Markup>
    """
    node = guess.node
    reach = [node.values.min().exact, node.values.max().exact, guess.value.exact]
    own = (
        "" if guess.value == node.mean else f"guess {guess.value.text}, {stated('SSE', guess.sse)}"
    )
    plot = bowl(guess, Axis.over(f"Guess for {guess.y}", *reach), own)
    lowest = f"mean {node.mean.text}, {stated('SSE', node.sse)}"
    alt = f"SSE against the guess for {plain(guess.y)}: a bowl, lowest at the {lowest}."
    spot = plot.at(guess.value, guess.sse)
    if own:
        plot.scatter(spot, "model", "mark")
        plot.label("guess", "model", spot)
        alt += f" Higher up its side is the {own}."
    plot.label(lowest, "good", _around(plot.at(node.mean, node.sse)))
    return svg.raw(plot.finish(alt))


def bowl(guess: Constant, x: Axis, readout: str = "") -> Plot:
    """The parabola of SSE over these guesses, with a ring at its lowest point."""
    node = guess.node
    guesses = [x.low + (x.high - x.low) * k / _CURVE_STRETCHES for k in range(_CURVE_STRETCHES + 1)]
    errors = [node.sse.exact + node.n * (value - node.mean.exact) ** 2 for value in guesses]
    plot = Plot(x, Axis.from_zero("SSE", max(errors)), readout=(readout, "model"))
    plot.lines([list(map(plot.at, guesses, errors))], "residual", "curve")
    _ring(plot, [plot.at(node.mean, node.sse)])
    return plot


def sse_by_threshold(ranking: Ranking, mark: Split | None = None) -> Markup:
    """The SSE of every split, in a panel for each feature. The best, and `mark`, are pointed out.

    >>> from lib import Table, figures, rank_splits
    >>> table = Table.of(a=[1, 2, 3], b=[5, 3, 4], y=[2, 4, 9])
    >>> figures.sse_by_threshold(rank_splits(table, x=["a", "b"], y="y"))
    <Markup>
    """
    if mark is not None and mark.x not in ranking.features:
        raise LessonError(
            f'The split to mark is on "{mark.x}", which is not among the ranked features. '
            "Add it to x= in rank_splits."
        )
    alone = len(ranking.features) == 1
    drawings = []
    for feature in ranking.features:
        plot, alt = threshold_curve(ranking, feature, None if alone else _PANEL, mark)
        drawings.append(plot.finish(alt))
    return svg.raw(drawings[0] if alone else svg.panels(drawings, _PANEL[0], abreast=3))


def threshold_curve(
    ranking: Ranking, feature: str, size: tuple[int, int] | None = None, mark: Split | None = None
) -> tuple[Plot, str]:
    """One feature's SSE against its threshold, with the alt text."""
    column, unsplit = ranking.table[feature], ranking.best.parent.sse
    marks = [mark] if mark is not None and mark.x == feature else []
    x, y = Axis.over(column.name, column), Axis.from_zero("SSE", unsplit)
    plot = Plot(x, y, size=size) if size else Plot(x, y)
    every = ranking.on(feature)
    best = [split for split in ranking.ties if split.x == feature][:_MOST_DOTS]
    drawn = {split.at: split for split in [*map(every.__getitem__, _sample(every)), *best]}
    splits = [drawn[at] for at in sorted(drawn)]
    level = [(plot.left, plot.down(unsplit)), (plot.right, plot.down(unsplit))]
    plot.lines([level], "total", "unsplit", 1.2, DASHED)
    alt = f"SSE against the threshold on {plain(feature)}, for {counted(len(every), 'split')}."
    if splits:
        plot.lines([_staircase(plot, column, splits)], "residual", "curve", 1.2)
    if len(splits) <= _MOST_DOTS:
        plot.scatter([plot.at(split.at, split.sse) for split in splits], "residual", "splits")
    _ring(plot, [plot.at(split.at, split.sse) for split in best])
    for split in marks:
        plot.dots(plot.at(split.at, split.sse), "ink", "mark", _RING - 1, "s", hollow=True)
    plot.label("no split", "total", along(level)[::-1], bold=False)
    for split in best[:1]:
        verdict = "best" if len(ranking.ties) == 1 else "joint best"
        plot.label(f"{verdict} {split.sse.text}", "good", _around(plot.at(split.at, split.sse)))
        alt += f" The {verdict} is {plain(split.rule.text)}, where {stated('SSE', split.sse)}."
    for split in marks:
        plot.label(plain(split.rule.text), "ink", _around(plot.at(split.at, split.sse)))
        alt += f" For {plain(split.rule.text)}, {stated('SSE', split.sse)}."
    if not every:
        plot.paragraph("It has one value, so no split.")
    plot.say_thinned(len(drawn), len(every), "splits")
    return plot, f"{alt} With no split, {stated('SSE', unsplit)}."


def depth_curve(result: DepthCurve | CrossValidation) -> Markup:
    """Training against held-out R² by depth. A cross-validation also shows the line's level.

    >>> from lib import Table, cross_validate, figures
    >>> table = Table.of(x=range(12), y=[1, 2, 4, 3, 6, 8, 7, 11, 9, 14, 12, 15])
    >>> figures.depth_curve(cross_validate(table, x="x", y="y", depths=[1, 2], k=2))
    <Markup>
    """
    plot, alt = depth_plot(result)
    return svg.raw(plot.finish(alt))


def depth_plot(
    result: DepthCurve | CrossValidation, room: Fraction = Fraction(0)
) -> tuple[Plot, str]:
    """The two curves by depth, with the alt text. `room` is a share of the axis left free below."""
    if isinstance(result, CrossValidation):
        rows = [(t.depth or 0, t.train_r_squared, t.r_squared) for t in result.trees]
        lines = [result.line.r_squared] if result.line else []
    else:
        rows = [(p.depth, p.train_r_squared, p.held_out_r_squared) for p in result.points]
        lines = []
    depths, training, held_out = zip(*sorted(rows), strict=True)
    best = depths.index(result.best.depth)
    y = Axis.over("R²", 0, 1, *held_out, *lines).widened(room, Fraction(0))
    plot = Plot(Axis.over("Depth of the tree", *depths, whole=True), y)
    alt = (
        f"R² against depth, from {depths[0]} to {depths[-1]}. On the training rows it goes from "
        f"{training[0].text} to {training[-1].text}. On held-out rows it is highest at depth "
        f"{depths[best]}, at {held_out[best].text}, and ends at {held_out[-1].text}."
    )
    labels: list[tuple[str, str, Sequence[Point]]] = []
    for value in lines:
        level = [(plot.left, plot.down(value)), (plot.right, plot.down(value))]
        plot.lines([level], "model", "line", 1.4, DASHED)
        labels.append((f"line, held out {value.text}", "model", level))
        alt += f" The line's held-out {stated('R²', value)}."
    for words, tone, scores in [
        ("training", "train", training),
        ("held out", "held-out", held_out),
    ]:
        curve = list(map(plot.at, depths, scores))
        plot.lines([curve], tone, "curve", 1.8)
        plot.scatter(curve, tone, tone, "o" if tone == "train" else "s")
        labels.append((words, tone, curve))
    peak = plot.at(depths[best], held_out[best])
    _ring(plot, [peak])
    plot.label(f"best {held_out[best].text}", "good", _around(peak))
    for words, tone, line in reversed(labels):
        plot.label(words, tone, along(line)[::-1])
    return plot, alt


def _staircase(plot: Plot, feature: Column, splits: list[Split]) -> list[Point]:
    """Every threshold between two neighbouring values has the same SSE, so the curve is steps."""
    corners = []
    for split in splits:
        gap = feature.take(split.right.members).max(), feature.take(split.left.members).min()
        corners += [plot.at(end, split.sse) for end in gap]
    return corners


def _sample(splits: Sequence[Split]) -> list[int]:
    return [int(position) for position in thinned(len(splits), _MOST_THRESHOLDS)]


def _ring(plot: Plot, spots: list[Point]) -> None:
    plot.dots(spots, "good", "best", _RING, hollow=True)
    for spot in spots:
        plot.avoid(_around(spot))


def _around(spot: Point) -> list[Point]:
    """Anchors just outside a ring."""
    x, y = spot
    return [(x, y + 4), (x, y - 4), (x + 5, y), (x - 5, y)]
