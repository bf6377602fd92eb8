"""The price of a leaf at which a link stops paying its way."""

import numpy as np


def link_alpha(y, y_hat, leaves):
    node_sse = np.sum((y - y.mean()) ** 2)
    leaves_sse = np.sum((y - y_hat) ** 2)
    return (node_sse - leaves_sse) / (leaves - 1)


def starter(y, y_hat, leaves):
    # Find the SSE of y as one leaf.
    # Find the SSE of y_hat.
    return ...


def example():
    return [16, 26, 28, 18], [16, 27, 27, 18], 3


CASES = [
    ([2, 8], [2, 8], 2),
    ([1, 3, 8, 12, 21], [2, 2, 10, 10, 21], 3),
    ([0.5, 1.5, 4, 7, 9, 14], [1, 1, 4, 8, 8, 14], 4),
]


def random_case(rng):
    leaves = rng.integers(2, 6)
    sizes = rng.integers(1, 3, leaves)
    y_hat = np.repeat(rng.choice(np.arange(-9, 30), leaves, replace=False), sizes)
    # The misses in a leaf add up to zero, as its prediction is its mean.
    misses = [(np.arange(size) - (size - 1) / 2) * rng.integers(1, 9) for size in sizes]
    order = rng.permutation(len(y_hat))
    return (y_hat + np.concatenate(misses))[order] / 2, y_hat[order] / 2, leaves


HINTS = [
    "As one leaf, the node would predict y.mean() for every row.",
    "The SSE of the leaves is np.sum((y - y_hat) ** 2).",
    "Divide the difference between the two SSEs by (leaves - 1), with the brackets.",
]


def mistake_all_leaves(y, y_hat, leaves):
    """Divided by all the leaves.

    The pruned node is still a leaf, so the tree loses one fewer than that.
    """
    return (np.sum((y - y.mean()) ** 2) - np.sum((y - y_hat) ** 2)) / leaves


def mistake_no_brackets(y, y_hat, leaves):
    """Missing brackets.

    Python divides before it subtracts. Put brackets round the whole divisor.
    """
    return (np.sum((y - y.mean()) ** 2) - np.sum((y - y_hat) ** 2)) / leaves - 1


def mistake_not_divided(y, y_hat, leaves):
    """The whole rise in SSE.

    Alpha is a price for one leaf. Divide by the number of leaves that would be lost.
    """
    return np.sum((y - y.mean()) ** 2) - np.sum((y - y_hat) ** 2)


def mistake_node_alone(y, y_hat, leaves):
    """The leaves' SSE left out.

    The leaves have errors of their own. Subtract their SSE from the node's.
    """
    return np.sum((y - y.mean()) ** 2) / (leaves - 1)


def mistake_backwards(y, y_hat, leaves):
    """Subtracted the wrong way round.

    The node's SSE is the larger, so it comes first. An alpha is never negative.
    """
    return (np.sum((y - y_hat) ** 2) - np.sum((y - y.mean()) ** 2)) / (leaves - 1)


def mistake_means(y, y_hat, leaves):
    """Means for sums.

    An SSE adds up the squares. Use np.sum, and don't divide by the number of rows.
    """
    return (np.var(y) - np.mean((y - y_hat) ** 2)) / (leaves - 1)
