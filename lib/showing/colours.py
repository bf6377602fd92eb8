"""Which colour a node has. The colours themselves are the `--rw-*` variables of styles.css."""

TONED_DEPTH = 2


def node_colour(path: str) -> str:
    """The tone of the node that `path` ("", "L", "LR", ...) leads to.

    Below the second level, a node keeps its ancestor's tone: more colours can't be told apart.
    """
    return f"node-{path[:TONED_DEPTH].lower()}" if path else "node"
