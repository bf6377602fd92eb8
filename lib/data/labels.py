"""Values are paired by position, so pandas' row labels must not say otherwise."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.errors import LessonError


def require_same_labels(*values: object) -> None:
    """Refuse Series or DataFrames whose row labels disagree. Lists and arrays have none."""
    found = [labels for labels in map(labels_of, values) if labels is not None]
    for labels in found[1:]:
        require_same_order(found[0], labels)


def labels_of(values: object) -> NDArray[Any] | None:
    """The row labels of a Series or a DataFrame."""
    index: Any = getattr(values, "index", None)
    return np.asarray(index) if hasattr(index, "to_numpy") else None


def require_same_order(first: NDArray[Any], second: NDArray[Any]) -> None:
    """Refuse labels that disagree. 0, 1, 2, … name no rows, unless the others shuffle them."""
    if len(first) != len(second) or np.array_equal(first, second):
        return
    ours, theirs = first.astype(str), second.astype(str)
    shuffled = set(ours) == set(theirs)
    unnamed = any(np.array_equal(labels, np.arange(len(first))) for labels in (first, second))
    if (ours != theirs).any() and (shuffled or not unnamed):
        row = np.argmax(ours != theirs)
        cause = "the same row labels in another order" if shuffled else "different row labels"
        raise LessonError(
            f'These columns have {cause}: "{ours[row]}" would be paired with "{theirs[row]}". '
            "Line them up with b.loc[a.index], or pair them by position with b.to_numpy()."
        )
