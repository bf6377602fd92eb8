"""Pruning a tree at a price."""

from lib import (
    Dice,
    Table,
    ask,
    count,
    grid,
    grow_tree,
    listing,
    named,
    pose,
    pruning_path,
    working,
)


def question(seed):
    dice = Dice(seed)
    size = dice.roll(2, 4)  # the days in each leaf
    gap, left, right = dice.roll(2, 9), dice.roll(1, 5), dice.roll(1, 5)
    # The root must split on warmth, and its link's alpha must be whole.
    if (
        left == right
        or gap <= abs(left - right)
        or size * (gap**2 + 2 * left**2 + 2 * right**2) % 3
    ):
        return None

    means = [20 + gap + left, 20 + gap - left, 20 - right, 20 + right]
    days = Table.of(
        Warm=[1] * 2 * size + [0] * 2 * size,
        Weekend=([1] * size + [0] * size) * 2,
        Cones=[cones for mean in means for cones in dice.with_mean(size, mean, reach=3)],
    )
    tree = grow_tree(days, x=["Warm", "Weekend"], y="Cones")
    top, path = tree.links[0], pruning_path(tree)

    # A price that lies a little above one of the path's alphas, and is level with none.
    fee = size * (int(dice.pick(path.alphas) / size) + dice.roll(1, 6))
    if fee in path.alphas or len(tree.weakest) > 1:
        return None
    pruned = tree.prune(fee)
    kept = pruned.n_leaves
    stop = f"Each weakest link in turn has an alpha below {fee}, so only the root is left."
    if pruned.links:
        stop = f"The weakest link now has an alpha of {pruned.weakest[0].alpha}, which is above {fee}, so stop."
    rounds = [one_round(each, fee) for each in path.trees if each.links and each.n_leaves >= kept]

    miscounts = {}
    for other in path.trees:
        leaves = count(other.n_leaves, "leaf", "leaves")
        if other.n_leaves > kept:
            miscounts[
                "With", leaves, ", a link's alpha is still below the price, so that link goes."
            ] = other.n_leaves
        if other.n_leaves < kept:
            miscounts[
                "To get down to", leaves, ", you cut a link whose alpha is above the price."
            ] = other.n_leaves

    setting = named(
        r"\text{ccp\_alpha}", named(r"\alpha", fee) / days.n, "Divide by the number of rows."
    )
    return pose(
        f"A tree grown on {days.n} days predicts how many ice creams a stall sells. "
        "The table gives the SSE that each node would have as a leaf. "
        rf"A tree's cost is its SSE plus $\alpha$ for each leaf, and here $\alpha$ is {fee}.",
        grid(
            {
                "Node": [node.path or "Root" for node in tree.nodes],
                "Splits into": [
                    listing([node.path + "L", node.path + "R"]) if node.split else "(a leaf)"
                    for node in tree.nodes
                ],
                "SSE": [node.sse for node in tree.nodes],
            }
        ),
        "What is the cost of the tree, before any pruning?",
        ask(
            tree.cost(fee),
            places=1,
            wrong={
                "That is the price of the leaves. Add their SSE.": fee * tree.n_leaves,
                "That charges for the splits. Count the leaves.": tree.sse + fee * len(tree.splits),
                "That charges for every node. Only the leaves are paid for.": tree.sse
                + fee * len(tree.nodes),
                "That uses the root's SSE. The tree's SSE is the sum over its leaves.": tree.root.sse
                + fee * tree.n_leaves,
            },
            working=working(tree.sse, tree.cost(fee)),
        ),
        "What is the alpha of the link at the root, before any pruning?",
        ask(
            top.alpha,
            places=1,
            wrong={
                "The node itself stays as a leaf, so divide by one fewer than the leaves.": (
                    tree.root.sse - tree.sse
                )
                / tree.n_leaves,
                "That is the whole rise in SSE. Divide it by the number of leaves lost.": tree.root.sse
                - tree.sse,
                "That is the gain of the first split alone. The link reaches down to the leaves.": tree.root.split.gain,
            },
            working=working(top),
        ),
        f"Prune the tree at an alpha of {fee}. How many leaves are left?",
        ask(
            kept,
            wrong=miscounts,
            working=[
                *rounds,
                working(named(r"\text{leaves}", int(kept), stop, about="Where to stop")),
            ],
        ),
        f"Which `ccp_alpha` gives scikit-learn the same price for a leaf as our alpha of {fee}?",
        ask(
            setting,
            places=2,
            wrong={
                "That is our alpha. scikit-learn's cost uses the mean squared error.": fee,
                "You multiplied by the number of rows. Divide by it.": fee * days.n,
                "Divide by the number of rows, however many leaves there are.": fee / tree.n_leaves,
            },
            working=working(setting),
        ),
    )


def one_round(tree, fee):
    """The working for a tree's links, with what becomes of the weakest."""
    about = f"The tree with {tree.n_leaves} leaves"
    alphas = []
    for link in tree.links:
        why = f"The link at {link.name} stays for now."
        if link.alpha == tree.weakest[0].alpha:
            fate = "below the price, so it goes" if link.alpha < fee else "above the price"
            why = f"The link at {link.name} is the weakest. Its alpha is {fate}."
        alphas.append(named(link.alpha.label.tex, link.alpha, why, about=about))
    return working(*alphas)
