"""A tree's nodes and branches: top down where that fits a phone, and as an outline where not."""

from dataclasses import dataclass
from itertools import groupby

from lib.errors import LessonError
from lib.showing.colours import node_colour
from lib.showing.figures import svg
from lib.showing.figures.canvas import WIDTH, Box, Canvas, Point
from lib.showing.figures.lettering import LEADING, counted, fits, plain, shorten, width, wrap
from lib.stats import Node, Route, Split, Tree
from lib.text import Markup

_MOST_NODES = 15
_DEEPEST = 8
_MOST_ABREAST = 4
_GAP, _PADDING, _INDENT, _DROP = 6, 6, 16, 30


@dataclass(frozen=True)
class _Card:
    """A node as it is drawn."""

    node: Node
    on_route: bool
    hidden_leaves: int
    depth: int
    """Levels below the top of the drawing."""

    @property
    def condition(self) -> str:
        if not self.node.path:
            return ""
        last = self.node.conditions[-1]
        return shorten(last.x) + plain(last.text).removeprefix(plain(last.x))

    @property
    def facts(self) -> list[str]:
        node = self.node
        facts = [counted(node.n, "row"), f"mean {node.mean.text}", f"SSE {node.sse.text}"]
        return facts + [f"{self.hidden_leaves} leaves not drawn"] * bool(self.hidden_leaves)


def tree(model: Split | Tree, route: Route | None = None) -> Markup:
    """A diagram of a split or a tree: each node's rows, mean and SSE, and each branch's condition.

    `route`, from `tree.route(...)`, highlights one row's way to its leaf. A big tree shows its
    top levels and says what it leaves out.

    >>> from lib import Table, figures, grow_tree
    >>> grown = grow_tree(Table.of(x=[1, 2, 3], y=[2, 4, 9]), x=["x"], y="y")
    >>> figures.tree(grown, route=grown.route(x=2))
    <Markup>
    """
    if not isinstance(model, Split | Tree):
        raise LessonError("figures.tree draws the result of split or grow_tree. Give it one.")
    cards = _cards(model, route)
    levels = [list(level) for _, level in groupby(sorted(cards, key=_depth), key=_depth)]
    canvas = Canvas()
    if all(map(_fits_abreast, levels)):
        _draw_top_down(canvas, levels)
    else:
        _draw_outline(canvas, cards)
    notes = []
    if isinstance(model, Tree) and len(cards) < len(model.nodes):
        notes.append(
            f"Drawn: {len(cards)} of the {len(model.nodes)} nodes in a tree of depth {model.depth}."
        )
    if route is not None:
        notes.append(f"The bold route predicts {route.prediction.text}.")
    canvas.height += 6 * bool(notes)
    for note in notes:
        canvas.paragraph(note, align="center")
    nodes = [f"{card.condition or 'Root'}: {', '.join(card.facts)}." for card in cards]
    return svg.raw(canvas.finish(" ".join([f"Tree for {plain(model.y)}.", *nodes, *notes])))


def _depth(card: _Card) -> int:
    return card.depth


def _cards(model: Split | Tree, route: Route | None) -> list[_Card]:
    """The nodes to draw, each before its children: whole levels, and the route below them."""
    taken = {node.path for node in route.nodes} if route else set()
    if isinstance(model, Split):
        nodes = [(model.parent, 0), (model.left, 1), (model.right, 1)]
        return [_Card(node, node.path in taken, 0, depth) for node, depth in nodes]
    depths = sorted(node.depth for node in model.nodes)
    whole = depths[_MOST_NODES] - 1 if len(depths) > _MOST_NODES else depths[-1]
    cards, waiting = [], [model.root]
    while waiting:
        node = waiting.pop()
        opened = node.depth < whole or (node.path in taken and node.depth < _DEEPEST)
        hidden = 0
        if node.split and opened:
            waiting += [node.split.right, node.split.left]
        elif node.split:
            hidden = sum(leaf.path.startswith(node.path) for leaf in model.leaves)
        cards.append(_Card(node, node.path in taken, hidden, node.depth))
    return cards


def _slot(level: list[_Card]) -> float:
    return (WIDTH - 2 + _GAP) / max(len(level), 2) - _GAP


def _fits_abreast(level: list[_Card]) -> bool:
    room = _slot(level)
    return len(level) <= _MOST_ABREAST and all(
        max(map(width, card.facts)) + _GAP <= room
        and fits(card.condition, room, bold=True)
        and len(wrap(card.condition, room, bold=True)) <= 2
        for card in level
    )


def _draw_top_down(canvas: Canvas, levels: list[list[_Card]]) -> None:
    feet: dict[str, Point] = {}
    canvas.height = 4
    for level in levels:
        slot = _slot(level)
        span = min(slot, max(width(fact) for card in level for fact in card.facts) + 28)
        conditions = [wrap(card.condition, slot, bold=True) for card in level]
        pitch = max(span, *(width(line, True) for lines in conditions for line in lines or [""]))
        swing = WIDTH / 2 ** (level[0].depth + 1)
        wishes = [
            feet[path[:-1]][0] + (-swing if path[-1] == "L" else swing) if feet else WIDTH / 2
            for path in (card.node.path for card in level)
        ]
        top = canvas.height + _DROP * bool(feet) + LEADING * max(map(len, conditions))
        for card, lines, x in zip(level, conditions, _spread(wishes, pitch), strict=True):
            shade, words = node_colour(card.node.path), top - 3 - LEADING * len(lines)
            if card.depth:
                _branch(canvas, card, _curve(feet[card.node.path[:-1]], (x, words - 1)))
            for number, line in enumerate(lines):
                canvas.text(x, words + number * LEADING, line, shade, "condition", "center", True)
            bottom = top + LEADING * len(card.facts) + 2 * _PADDING - 2
            _frame(canvas, card, (x - span / 2, top, x + span / 2, bottom))
            for number, fact in enumerate(card.facts):
                line_top = top + _PADDING - 1 + number * LEADING
                canvas.text(x, line_top, fact, shade if number == 1 else "ink", "fact", "center")
            feet[card.node.path] = (x, bottom)
            canvas.height = max(canvas.height, bottom)


def _spread(wishes: list[float], pitch: float) -> list[float]:
    """Centres near the wished ones, in order, clear of each other and of the edges."""
    step, first, last = pitch + _GAP, 1 + pitch / 2, WIDTH - 1 - pitch / 2
    rightward: list[float] = []
    leftward: list[float] = []
    for wish, mirrored in zip(wishes, reversed(wishes), strict=True):
        rightward.append(max(wish, rightward[-1] + step) if rightward else wish)
        leftward.insert(0, min(mirrored, leftward[0] - step) if leftward else mirrored)
    return [
        min(max((a + b) / 2, first + k * step), last - (len(wishes) - 1 - k) * step)
        for k, (a, b) in enumerate(zip(rightward, leftward, strict=True))
    ]


def _curve(start: Point, end: Point) -> list[Point]:
    """A branch that leaves and arrives upright."""
    (x0, y0), (x1, y1) = start, end
    return [
        (x0 + (x1 - x0) * (3 * t**2 - 2 * t**3), y0 + (y1 - y0) * (1.5 * t * (1 - t) + t**3))
        for t in (k / 16 for k in range(17))
    ]


def _draw_outline(canvas: Canvas, cards: list[_Card]) -> None:
    feet: dict[str, Point] = {}
    branches = []
    for card in cards:
        left, top = 2 + _INDENT * card.depth, canvas.height + (_GAP if feet else 2)
        shade, room = node_colour(card.node.path), WIDTH - left - 2 * _PADDING - 6
        title = wrap(card.condition or "All rows", room, bold=True)
        facts = " · ".join(fact.replace(" ", "\xa0") for fact in card.facts[:3])
        lines = title + wrap(facts, room) + card.facts[3:]
        canvas.height = top + LEADING * len(lines) + _PADDING + 2
        _frame(canvas, card, (left, top, WIDTH - 2, canvas.height))
        for number, line in enumerate(lines):
            at = (left + _PADDING + 2, top + 4 + number * LEADING)
            if number < len(title):
                canvas.text(*at, line, shade, "condition", bold=True)
            else:
                canvas.text(*at, line, "ink", "fact")
        if feet:
            x, y = feet[card.node.path[:-1]]
            branches.append((card, [(x, y), (x, top + 12), (left, top + 12)]))
        feet[card.node.path] = (left + _INDENT / 2, canvas.height)
    # Siblings share a stem: the route's stretch goes on top, else the nearer sibling's.
    branches.reverse()
    for card, stem in sorted(branches, key=lambda branch: branch[0].on_route):
        _branch(canvas, card, stem)


def _branch(canvas: Canvas, card: _Card, line: list[Point]) -> None:
    role, weight = ("branch route", 3.2) if card.on_route else ("branch", 1.1)
    canvas.strokes([line], node_colour(card.node.path), role, weight)


def _frame(canvas: Canvas, card: _Card, box: Box) -> None:
    role, weight = ("node route", 2.6) if card.on_route else ("node", 0.6)
    canvas.box(box, node_colour(card.node.path), role, 0.08, weight, radius=6)
