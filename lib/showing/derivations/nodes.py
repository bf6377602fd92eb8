"""The working of a constant guess, a node, a split, a tree and a route through one."""

from lib.exact.number import Number
from lib.showing.colours import node_colour
from lib.showing.derivations import layout, steps
from lib.showing.derivations.layout import block, worked
from lib.showing.derivations.scores import mean_steps, r_squared_steps
from lib.showing.prose import count, listing
from lib.stats import Constant, Node, Route, Split, Tree
from lib.text import markdown

MAX_LEAVES = 8
"""A tree's working goes into each leaf only if it has no more than this many."""
_NAMED_TIES = 3
_SIDES = {"L": "Left", "R": "Right"}


def sse_symbol(node: Node) -> str:
    """SSE with the node's path as a subscript."""
    return rf"\text{{SSE}}_{{{node.path}}}" if node.path else r"\text{SSE}_\text{root}"


def of_node(node: Node, field: str | None = None) -> str:
    """A node's mean, its SSE, or both."""
    mean = rf"\mu_{{{node.path}}}" if node.path else r"\bar y"
    parts = []
    if field != "sse":
        parts += mean_steps(node.values, node.mean, mean, "y", node.y.markdown)
    if field in (None, "sse"):
        chain = steps.squares_step(node.sse, node.n, lambda i: (node.values[i], node.mean))
        why = "Subtract the mean from each value. Square the differences, then add the squares."
        parts.append(worked(why, rf"{sse_symbol(node)} = \sum (y_i - {mean})^2", chain))
    return block(_title(node), parts, node_colour(node.path))


def of_constant(guess: Constant, field: str | None = None) -> str:
    """The SSE or the R² of one guess for every row."""
    values, title = guess.node.values, f"Guessing {guess.value.text} for every row"
    if field == "r_squared":
        return block(title, r_squared_steps(guess.r_squared, guess.sse, guess.node.sse))
    chain = steps.squares_step(guess.sse, len(values), lambda i: (values[i], guess.value))
    why = "Subtract the guess from each value. Square the residuals, then add the squares."
    return block(title, [worked(why, r"\text{SSE} = \sum (y_i - \hat y_i)^2", chain)])


def of_split(split: Split, field: str | None = None) -> str:
    """Both nodes and their total, or just the total, the gain or R²."""
    title = f"The split {markdown(split.rule)}"
    if field == "r_squared":
        return block(title, r_squared_steps(split.r_squared, split.sse, split.parent.sse))
    if field == "gain":
        chain = steps.difference_step(split.gain, split.parent.sse, split.sse)
        formula = rf"\text{{gain}} = {sse_symbol(split.parent)} - \text{{SSE}}"
        why = "Take the SSE after the split from the SSE before it."
        return block(title, [worked(why, formula, chain)])
    sides = [split.left, split.right]
    total = block(title, [_total("Add the SSEs of the two nodes.", split.sse, sides)])
    return total if field else "\n\n".join([*map(of_node, sides), total])


def of_tree(tree: Tree, field: str | None = None) -> str:
    """Each leaf and their total, or just the total or R²."""
    leaves = list(tree.leaves)
    title = f"The tree with {count(len(leaves), 'leaf', 'leaves')}"
    if field == "r_squared":
        return block(title, r_squared_steps(tree.r_squared, tree.sse, tree.root.sse))
    parts = [_total("Add the SSEs of the leaves.", tree.sse, leaves), *_ties(tree)]
    if field:
        return block(title, parts)
    if len(leaves) > MAX_LEAVES:
        parts.append(layout.note("The working inside each leaf is left out, as there are so many."))
        return block(title, parts)
    return "\n\n".join([*map(of_node, leaves), block(title, parts)])


def of_route(route: Route, field: str | None = None) -> str:
    """The question at each node on the way down, and the leaf's answer."""
    parts = []
    for node in route.nodes[1:]:
        asked = node.conditions[-1]
        value = Number.of(route.row[asked.x])
        sign, answer = (">", "Yes: go left.") if asked.above else (r"\le", "No: go right.")
        why = f"Is {asked.x.markdown} above {asked.at.text}? {answer}"
        parts.append(layout.step(why, [layout.line(f"{value} {sign} {asked.at}")]))
    leaf = route.leaf
    chain = steps.quotient_step(leaf.mean, leaf.total, Number.of(leaf.n))
    why = f"This node is a leaf. Predict the mean of its {count(leaf.n, 'row')}."
    return block(
        "From the root to a leaf", [*parts, worked(why, r"\hat y", chain)], node_colour(leaf.path)
    )


def _total(why: str, sse: Number, nodes: list[Node]) -> str:
    named = " + ".join(sse_symbol(node) for node in nodes)
    formula = named if len(nodes) <= MAX_LEAVES else r"\sum \text{SSE}_j"
    chain = steps.sum_step(sse, [node.sse for node in nodes])
    return worked(why, rf"\text{{SSE}} = {formula}", chain)


def _ties(tree: Tree) -> list[str]:
    """Which of the tree's choices were ties, and how they were broken."""

    def told(split: Split) -> str:
        others = split.ties
        named = len(others) <= _NAMED_TIES
        rivals = listing(tie.rule for tie in others) if named else count(len(others), "other split")
        return f"{markdown(split.rule)} tied with {rivals}."

    remarks = [told(split) for split in tree.ties[:_NAMED_TIES]]
    if len(tree.ties) > _NAMED_TIES:
        remarks.append(f"Ties also arose at {count(len(tree.ties) - _NAMED_TIES, 'more node')}.")
    if remarks:
        remarks.append("The feature listed first wins a tie, and then the lower threshold.")
    if tree.passed_over:
        remarks.append("Another leaf would have gained just as much as the last one to be split.")
    return [layout.note(" ".join(remarks))] if remarks else []


def _title(node: Node) -> str:
    rows = count(node.n, "row")
    if not node.path:
        return f"The whole table: {rows}"
    name = f"{_SIDES[node.path]} node" if node.path in _SIDES else f"Node {node.path}"
    return f"{name}: {listing(node.conditions)}, {rows}"
