"""A tree's nodes and branches: top down where that fits a phone, and as an outline where not."""

from dataclasses import dataclass

import numpy as np
from matplotlib.patches import FancyBboxPatch, PathPatch
from matplotlib.path import Path

from lib.errors import LessonError
from lib.showing.figures.chart import WIDTH, Point, Sheet
from lib.showing.figures.display import show
from lib.showing.figures.lettering import LEADING, plain, shorten, width, wrap
from lib.showing.figures.svg import colour
from lib.stats import Node, Route, Split, Tree
from lib.text import Markup, counted

_MOST_NODES = 15
_DEEPEST = 8
_MOST_ABREAST = 4
_GAP, _INDENT, _DROP = 5, 14, 26


@dataclass(frozen=True)
class _Card:
    """A node as it is drawn."""

    path: str
    colour: str
    condition: str
    facts: list[str]
    on_route: bool

    @classmethod
    def of(cls, node: Node, taken: set[str], hidden: int = 0) -> "_Card":
        rule = node.condition
        condition = shorten(rule.x) + plain(rule.text).removeprefix(plain(rule.x)) if rule else ""
        rows = f"{node.path or 'Root'}: {counted(node.n, 'row')}"
        facts = [rows, f"mean {node.mean.text}", f"SSE {node.sse.text}"]
        facts += [f"{hidden} leaves not drawn"] * bool(hidden)
        return cls(node.path, node.colour, condition, facts, node.path in taken)


def tree(model: Split | Tree, route: Route | None = None) -> Markup:
    """A diagram of a split or a tree: each node's name, rows, mean and SSE, and its condition.

    `route`, from `tree.route(...)`, highlights one row's way to its leaf. A big tree shows its
    top levels and says what it leaves out.

    >>> from lib import Table, figures, grow_tree
    >>> grown = grow_tree(Table.of(x=[1, 2, 3], y=[2, 4, 9]), x=["x"], y="y")
    >>> figures.tree(grown, route=grown.route(x=2))
    <Markup>
    """
    if not isinstance(model, Split | Tree):
        raise LessonError("figures.tree draws the result of split or grow_tree. Give it one.")
    cards, sheet = _cards(model, {node.path for node in route.nodes} if route else set()), Sheet()
    depths = sorted({len(card.path) for card in cards})
    levels = [[card for card in cards if len(card.path) == depth] for depth in depths]
    if all(map(_fits_abreast, levels)):
        _draw_top_down(sheet, levels)
    else:
        _draw_outline(sheet, cards)
    notes = []
    if isinstance(model, Tree) and len(cards) < len(model.nodes):
        notes.append(
            f"Drawn: {len(cards)} of the {len(model.nodes)} nodes in a tree of depth {model.depth}."
        )
    if route is not None:
        notes.append(f"The bold route predicts {route.prediction.text}.")
    sheet.foot -= _GAP * bool(notes)
    for note in notes:
        sheet.paragraph(note, ha="center")
    nodes = [", ".join(filter(None, [card.condition, *card.facts])) + "." for card in cards]
    return show(sheet, alt=" ".join([f"Tree for {plain(model.y)}.", *nodes, *notes]))


def _cards(model: Split | Tree, taken: set[str]) -> list[_Card]:
    """The nodes to draw, each before its children: whole levels, and the route below them."""
    if isinstance(model, Split):
        return [_Card.of(node, taken) for node in (model.parent, model.left, model.right)]
    depths = sorted(node.depth for node in model.nodes)
    whole = depths[_MOST_NODES] - 1 if len(depths) > _MOST_NODES else depths[-1]
    cards, waiting = [], [model.root]
    while waiting:
        node, hidden = waiting.pop(), 0
        if node.split and (node.depth < whole or (node.path in taken and node.depth < _DEEPEST)):
            waiting += [node.split.right, node.split.left]
        elif node.split:
            hidden = sum(leaf.path.startswith(node.path) for leaf in model.leaves)
        cards.append(_Card.of(node, taken, hidden))
    return cards


def _slot(level: list[_Card]) -> float:
    return (WIDTH - 2 + _GAP) / max(len(level), 2) - _GAP


def _fits_abreast(level: list[_Card]) -> bool:
    room = _slot(level)
    return len(level) <= _MOST_ABREAST and all(
        max(map(width, card.facts)) + _GAP <= room
        and all(width(word, bold=True) <= room for word in card.condition.split())
        and len(wrap(card.condition, room, bold=True)) <= 2
        for card in level
    )


def _draw_top_down(sheet: Sheet, levels: list[list[_Card]]) -> None:
    feet: dict[str, Point] = {}
    for depth, level in enumerate(levels):
        span = min(_slot(level), max(width(fact) for card in level for fact in card.facts) + 24)
        conditions = [wrap(card.condition, _slot(level), bold=True) for card in level]
        need = max([span, *(width(line, bold=True) for lines in conditions for line in lines)])
        # A level's nodes are evenly spaced, and centred on their parents as far as the edges allow.
        pitch = max(need + _GAP, WIDTH / 2**depth)
        reach = pitch * (len(level) - 1) / 2
        middle = np.mean([feet[card.path[:-1]][0] for card in level]) if depth else WIDTH / 2
        first = np.clip(middle - reach, need / 2 + 1, WIDTH - 2 * reach - need / 2 - 1)
        top = sheet.foot - (_DROP if depth else 4) - LEADING * max(map(len, conditions))
        for k, (card, lines) in enumerate(zip(level, conditions, strict=True)):
            tone, x, y = card.colour, first + k * pitch, top + 3 + LEADING * len(lines)
            if depth:
                x0, y0 = feet[card.path[:-1]]
                bend = [(x0, y0), (x0, (y0 + y) / 2), (x, (y0 + y) / 2), (x, y + 1)]
                _branch(sheet, card, Path(bend, [Path.MOVETO, *[Path.CURVE4] * 3]))
            y = sheet.write((x, y), lines, tone, "condition", ha="center", weight="bold") - 7
            for fact, shade in zip(card.facts, ["ink", tone, "ink", "ink"], strict=False):
                y = sheet.write((x, y), [fact], shade, "fact", ha="center")
            _frame(sheet, card, (x - span / 2, y - 4), span, top)
            feet[card.path] = x, y - 4


def _draw_outline(sheet: Sheet, cards: list[_Card]) -> None:
    feet: dict[str, Point] = {}
    stems: list[tuple[_Card, Path]] = []
    for card in cards:
        left, top = 2 + _INDENT * (len(card.path) - len(cards[0].path)), sheet.foot - _GAP
        room = WIDTH - left - 16
        title = wrap(card.condition or "All rows", room, bold=True)
        facts = " · ".join(fact.replace(" ", "\xa0") for fact in card.facts[:3])
        y = sheet.write((left + 7, top - 4), title, card.colour, "condition", weight="bold")
        y = sheet.write((left + 7, y), wrap(facts, room) + card.facts[3:], "ink", "fact")
        _frame(sheet, card, (left, y - 4), WIDTH - 2 - left, top)
        if feet:
            start = feet[card.path[:-1]]
            stems.insert(0, (card, Path([start, (start[0], top - 11), (left, top - 11)])))
        feet[card.path] = left + _INDENT / 2, y - 4
    # Siblings share a stem: the route's stretch goes on top, else the nearer sibling's.
    for card, stem in sorted(stems, key=lambda pair: pair[0].on_route):
        _branch(sheet, card, stem)


def _branch(sheet: Sheet, card: _Card, path: Path) -> None:
    role, weight = ("branch route", 2.8) if card.on_route else ("branch", 1)
    tone = colour(card.colour)
    sheet.add_artist(PathPatch(path, fill=False, ec=tone, lw=weight, gid=role))


def _frame(sheet: Sheet, card: _Card, corner: Point, span: float, top: float) -> None:
    role, weight = ("node route", 2.3) if card.on_route else ("node", 0.5)
    tone = colour(card.colour)
    box = FancyBboxPatch(corner, span, top - corner[1], "round,pad=0,rounding_size=5")
    box.set(facecolor=(tone, 0.08), edgecolor=tone, linewidth=weight, gid=role)
    sheet.add_artist(box)
    sheet.foot = min(sheet.foot, corner[1])
