"""Drag a threshold, or change the feature, and watch the whole split follow."""

from collections.abc import Sequence

from lib import figures
from lib.errors import LessonError
from lib.showing.derivations import working
from lib.showing.figures.curves import threshold_curve
from lib.showing.figures.lettering import plain
from lib.showing.figures.plot import Plot, thinned
from lib.showing.figures.shapes import Data, pieces
from lib.showing.widgets import markup
from lib.showing.widgets.states import State, Track, frame, pixel, stroke
from lib.stats import Ranking, Split, rank_splits
from lib.text import Markup

# Each state carries a typeset derivation, whose size grows with the rows.
_MOST_STATES = 24
_MOST_STATES_FOR_MANY_ROWS = 12
_FEW_ROWS = 12
_MOST_FEATURES = 6


def threshold(
    table: object, *, x: str | Sequence[str], y: str, start: Split | None = None
) -> Markup:
    """A threshold to drag, on any of the features `x`. The nodes, the SSE and the working follow.

    `start` is the split shown first; without it, the best. A big table offers only some of its
    thresholds, and says so.

    >>> from lib import Table, widgets
    >>> widgets.threshold(Table.of(x=[1, 2, 3], y=[2, 4, 9]), x=["x"], y="y")
    <Markup>
    """
    ranking = rank_splits(table, x=x, y=y)
    first = ranking.best if start is None else start
    features = [name for name in ranking.features if ranking.on(name)]
    _check(ranking, features, first)
    most = _MOST_STATES if ranking.node.n <= _FEW_ROWS else _MOST_STATES_FOR_MANY_ROWS
    share = len(ranking) if len(ranking) <= most else most // len(features)
    tracks, frames, drawings = [], [], []
    workings: list[Markup] = []
    for feature in features:
        splits = _offered(ranking, feature, share, first)
        data = Data.of(splits[0])
        plot = Plot(data.x_axis(), data.y_axis(), grid=False)
        data.scatter(plot)
        curve, alt = threshold_curve(ranking, feature)
        best = min(range(len(splits)), key=[split.sse for split in splits].__getitem__)
        states = [_state(split, data, plot, curve) for split in splits]
        begin = splits.index(first) if first.x == feature else len(splits) // 2
        tracks.append(Track(states=states, start=begin, best=best))
        frames.append(frame(plot, len(data.rows)))
        workings += map(working, splits)
        scatter = plot.finish(f"{data.text}, with the threshold and the mean on each side.")
        knob = markup.handle(f"Threshold on {feature}", upright=False)
        drawings.append(markup.track(markup.stage(scatter, knob), markup.stage(curve.finish(alt))))
    hint = "Drag the threshold" + (", or change the feature." if len(features) > 1 else ".")
    if len(workings) < len(ranking):
        hint += f" It stops at {len(workings)} of the {len(ranking)} possible splits."
    labels = [("Split", "ink"), ("Left mean", "node-l"), ("Right mean", "node-r")]
    every = [state for track in tracks for state in track["states"]]
    chooser = [markup.chooser(features)] * (len(features) > 1)
    parts = [
        markup.toolbar(hint, *chooser, markup.button("best", "Lowest SSE")),
        markup.readouts([*labels, ("SSE", "residual")], every),
        *drawings,
    ]
    content = {"tracks": tracks, "frames": frames, "first": features.index(first.x)}
    return markup.widget("threshold", figures.residuals(first), parts, content, workings)


def _check(ranking: Ranking, features: Sequence[str], first: Split) -> None:
    if len(features) > _MOST_FEATURES:
        raise LessonError(
            f"This figure has room for {_MOST_FEATURES} features, not {len(features)}. "
            "Give fewer in x=."
        )
    root = ranking.node
    same_rows = (first.y, first.parent.n, first.parent.sse) == (root.y, root.n, root.sse)
    if first.x not in features or not same_rows:
        raise LessonError(
            f"The split {first.rule.text} is not one of this figure's. "
            "Give start= a split of the same table and y, on one of the features in x=."
        )


def _offered(ranking: Ranking, feature: str, most: int, first: Split) -> list[Split]:
    """Evenly spread splits and the feature's best. `first` replaces the one with its rows."""
    every = ranking.on(feature)
    splits = [every[int(position)] for position in thinned(len(every), most)]
    if len(splits) < len(every):
        splits.append(rank_splits(ranking.table, x=[feature], y=ranking.y).best)
    by_size = {split.right.n: split for split in [*splits, *[first] * (first.x == feature)]}
    return [by_size[size] for size in sorted(by_size)]


def _state(split: Split, data: Data, plot: Plot, curve: Plot) -> State:
    means = [split.left.mean.text, split.right.mean.text]
    return State(
        readouts=[plain(split.rule.text), *means, split.sse.text],
        steps=[],
        handle=pixel((plot.across(split.at), plot.top)),
        graph=[stroke([piece.start, piece.end], piece.tone) for piece in pieces(plot, split)],
        cursors=[pixel(curve.at(split.at, split.sse))],
        sides=[int(cell > split.at) for cell in data.x.take(data.rows)],
    )
