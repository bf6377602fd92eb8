"""Slide a tree's depth, and watch it fit the training rows ever better and the others worse."""

from lib import figures
from lib.errors import LessonError
from lib.showing.derivations import plain_step
from lib.showing.figures.chart import Chart
from lib.showing.figures.curves import depth_chart
from lib.showing.figures.models import Data, graph
from lib.showing.widgets import markup
from lib.showing.widgets.states import State, frame, pixels, stroke
from lib.stats import DepthCurve, DepthPoint
from lib.stats.scores import r_squared_of
from lib.text import Markup


def depth(curve: DepthCurve) -> Markup:
    """A depth to slide, for a `depth_curve` on one feature: the steps and both R² follow.

    >>> from lib import Table, depth_curve, widgets
    >>> train, test = Table.of(x=[1, 2, 3, 4], y=[2, 4, 9, 8]), Table.of(x=[1, 4], y=[3, 7])
    >>> widgets.depth(depth_curve(train, test, x=["x"], y="y", depths=[1, 2]))
    <Markup>
    """
    if not isinstance(curve, DepthCurve):
        raise LessonError("widgets.depth draws the result of depth_curve. Give it one.")
    points = sorted(curve.points, key=lambda point: point.depth)
    train = Data.of(points[-1].tree)
    test = Data(curve.test[train.x.name], curve.test[train.y.name])
    chart = Chart(train.x_span(test.x), train.y_span(test.y), grid=False)
    train.scatter(chart, "train", "training")
    test.hollow(chart, len(train.y))
    scores, alt = depth_chart(curve, room=2 * markup.HANDLE_ROOM)
    states = [_state(point, chart, scores) for point in points]
    tones = {"Depth": "ink", "Leaves": "model", "Training R²": "train", "Held-out R²": "held-out"}
    parts = [
        markup.toolbar("Drag the depth.", best="Best on held-out rows"),
        markup.readouts(tones, states),
        markup.track(
            markup.stage(chart, f"{train.text}, with held-out rows and the tree's steps."),
            markup.stage(scores, alt, "Depth of the tree"),
        ),
        markup.steps([f"Training {markup.R_SQUARED}", f"Held-out {markup.R_SQUARED}"], states),
    ]
    track = {"states": states, "start": 0, "best": points.index(curve.best)}
    content = {"tracks": [track], "frames": [frame(scores)]}
    return markup.widget("depth", figures.depth_curve(curve), parts, content)


def _state(point: DepthPoint, chart: Chart, scores: Chart) -> State:
    tree, held_out = point.tree, point.score
    both = (point.train_r_squared, point.held_out_r_squared)
    foot = scores.y.widened(-markup.HANDLE_ROOM, 0).low
    return {
        "readouts": [str(point.depth), str(len(tree.leaves)), *(score.text for score in both)],
        "steps": [
            plain_step(r_squared_of(tree.sse, tree.root.sse)),
            plain_step(r_squared_of(held_out.ss_res, held_out.ss_tot)),
        ],
        "handle": pixels(scores, scores.at(point.depth, foot))[0],
        "graph": [stroke(chart, graph(chart, tree), "model")],
        "cursors": pixels(scores, scores.at(point.depth, both)),
    }
