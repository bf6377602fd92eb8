"""Slide a tree's depth, and watch it fit the training rows ever better and the others worse."""

from lib import figures
from lib.errors import LessonError
from lib.showing.derivations.steps import r_squared_step
from lib.showing.figures.curves import depth_plot
from lib.showing.figures.plot import Plot
from lib.showing.figures.shapes import Data, outline, pieces
from lib.showing.widgets import markup
from lib.showing.widgets.states import State, Track, frame, pixel, stroke
from lib.stats import DepthCurve, DepthPoint
from lib.text import Markup

_HANDLE_LIFT = 10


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
    test = train.within(curve.test)
    plot = Plot(train.x_axis(test.x), train.y_axis(test.y), grid=False)
    plot.scatter(train.locate(plot), "train")
    plot.scatter(test.locate(plot), "held-out", "held-out", hollow=True, among=len(train.rows))
    plot.say_thinned(len(train.rows) + len(test.rows), len(train.y) + len(test.y))
    plot.label("held out", "held-out", test.locate(plot))
    plot.label("training", "train", train.locate(plot))
    scores, alt = depth_plot(curve, room=2 * markup.HANDLE_ROOM)
    states = [_state(point, plot, scores) for point in points]
    labels = [("Depth", "ink"), ("Leaves", "model")]
    formula = f"R² = 1 − {markup.SS_RES} / {markup.SS_TOT}"
    parts = [
        markup.toolbar("Drag the depth.", markup.button("best", "Best on held-out rows")),
        markup.readouts([*labels, ("Training R²", "train"), ("Held-out R²", "held-out")], states),
        markup.track(
            markup.stage(plot.finish(f"{train.text}, with held-out rows and the tree's steps.")),
            markup.stage(scores.finish(alt), markup.handle("Depth of the tree", upright=False)),
        ),
        markup.steps([f"Training {formula}", f"Held-out {formula}"], states),
    ]
    track = Track(states=states, start=0, best=points.index(curve.best))
    content = {"tracks": [track], "frames": [frame(scores, len(points))]}
    return markup.widget("depth", figures.depth_curve(curve), parts, content)


def _state(point: DepthPoint, plot: Plot, scores: Plot) -> State:
    tree, held_out = point.tree, point.score
    both = (point.train_r_squared, point.held_out_r_squared)
    return State(
        readouts=[str(point.depth), str(len(tree.leaves)), *(score.text for score in both)],
        steps=[
            r_squared_step(both[0], tree.sse, tree.root.sse).plain,
            r_squared_step(both[1], held_out.ss_res, held_out.ss_tot).plain,
        ],
        handle=pixel((scores.across(point.depth), scores.bottom - _HANDLE_LIFT)),
        graph=[stroke(outline(pieces(plot, tree)), "model")],
        cursors=[pixel(scores.at(point.depth, score)) for score in both],
    )
