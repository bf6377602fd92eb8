"""The rectangles into which a tree cuts the plane of two features."""

from collections.abc import Iterator

from lib.errors import LessonError
from lib.showing.colours import node_colour
from lib.showing.figures import svg
from lib.showing.figures.canvas import WIDTH, Box
from lib.showing.figures.lettering import counted, plain
from lib.showing.figures.plot import Plot
from lib.showing.figures.shapes import Data, features
from lib.stats import Node, Tree
from lib.text import Markup

_MOST_REGIONS = 256
_MOST_LISTED = 8


def partition(tree: Tree, x: str | None = None, y: str | None = None) -> Markup:
    """A tree's leaves as regions of two features, each with its mean.

    `x` and `y` are the features along the axes: by default, the first two that the tree uses.

    >>> from lib import Table, figures, grow_tree
    >>> table = Table.of(a=[1, 2, 3, 4], b=[5, 3, 6, 4], y=[2, 4, 9, 20])
    >>> figures.partition(grow_tree(table, x=["a", "b"], y="y", max_depth=2))
    <Markup>
    """
    data = _plane(tree, x, y)
    plot = Plot(data.x_axis(), data.y_axis(), size=(WIDTH, 240), grid=False)
    shown = tree
    while len(shown.leaves) > _MOST_REGIONS:
        shown = tree.cut(min(shown.depth - 1, _MOST_REGIONS.bit_length() - 1))
    regions = list(_regions(plot, shown.root, data.x.name))
    for leaf, box in regions:
        plot.box(box, node_colour(leaf.path), "region", tint=0.13)
    for _, (left, top, right, bottom) in regions:
        cuts = [[(left, top), (left, bottom)]] * (left > plot.left)
        cuts += [[(left, top), (right, top)]] * (top > plot.top)
        plot.strokes(cuts, "muted", "cut", 0.9)
    data.scatter(plot)
    small = [
        (leaf, box)
        for leaf, box in regions
        if not plot.label_within(leaf.mean.text, node_colour(leaf.path), box)
    ]
    plot.paragraph(f"Each region shows its mean {plain(tree.y)}.")
    if len(regions) <= _MOST_LISTED:
        for leaf, box in small:
            plot.label(
                leaf.mean.text, node_colour(leaf.path), ((box[0] + box[2]) / 2, sum(box[1::2]) / 2)
            )
    elif small:
        plot.paragraph(f"Too small to label: {counted(len(small), 'region')}.")
    if shown is not tree:
        plot.paragraph(f"Drawn to depth {shown.depth} of {tree.depth}.")
    alt = f"{data.text}, cut into {counted(len(regions), 'region')}."
    for leaf, _ in regions if 1 < len(regions) <= _MOST_LISTED else []:
        where = " and ".join(plain(condition.text) for condition in leaf.conditions)
        alt += f" Where {where}, the mean is {leaf.mean.text}."
    return svg.raw(plot.finish(alt))


def _plane(tree: Tree, x: str | None, y: str | None) -> Data:
    given = [None if name is None else tree.table[name].name for name in (x, y)]
    spare = [name for name in dict.fromkeys([*features(tree), *tree.features]) if name not in given]
    names = [name or (spare.pop(0) if spare else None) for name in given]
    if names[0] is None or names[1] is None or names[0] == names[1]:
        raise LessonError(
            "A partition needs two different features. For one feature, use figures.fit."
        )
    for split in tree.splits:
        if split.x not in names:
            raise LessonError(
                f'The tree also splits on "{split.x}", so its leaves are not regions of '
                f'"{names[0]}" and "{names[1]}". Grow it on those two alone.'
            )
    return Data(tree.table[names[0]], tree.table[names[1]])


def _regions(plot: Plot, root: Node, across: str) -> Iterator[tuple[Node, Box]]:
    waiting: list[tuple[Node, Box]] = [(root, (plot.left, plot.top, plot.right, plot.bottom))]
    while waiting:
        node, box = waiting.pop()
        left, top, right, bottom = box
        if (split := node.split) is None:
            yield node, box
        elif split.x == across:
            cut = plot.across(split.at)
            waiting += [(split.right, (left, top, cut, bottom))]
            waiting += [(split.left, (cut, top, right, bottom))]
        else:
            cut = plot.down(split.at)
            waiting += [(split.right, (left, cut, right, bottom))]
            waiting += [(split.left, (left, top, right, cut))]
