"""Whether a likelihood rises for ever in some direction, so that no best fit exists."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from lib.exact.floats import Floats

_FAR = 4
"""A row is a candidate once its η has moved this far toward its own outcome."""
_NOISE = 1e-12
_UNUSED = 1e-7


def separating_columns(x: Floats, sides: Floats, moved: Floats) -> list[int]:
    """The columns of a direction that fits some rows ever better and leaves the others alone.

    `x` has a row for each coefficient. `sides` is 1 where the outcome is as high as it can be, −1
    where it is as low, and else 0. `moved` is how far Newton's method has taken each η. It only
    suggests the direction, which is then checked on every row. With none found, the list is empty.
    """
    far = sides * moved > _FAR
    scaled = x / np.abs(x).max(axis=1, keepdims=True)
    while far.any() and len(free := _null_space(scaled, ~far)):
        direction = np.linalg.lstsq((free @ scaled[:, far]).T, moved[far])[0] @ free
        gains, size = sides * (direction @ scaled), np.abs(direction).max()
        if not (worse := far & (gains < -_NOISE * size)).any():
            is_gain = gains.max() > 100 * _NOISE * size
            return np.flatnonzero(np.abs(direction) > _UNUSED * size).tolist() if is_gain else []
        far &= ~worse
    return []


def separates_alone(column: Floats, sides: Floats) -> bool:
    """Whether some threshold on this column divides the low outcomes from the high."""
    low, high = column[sides <= 0], column[sides >= 0]
    return bool(np.ptp(column) and (low.max() <= high.min() or high.max() <= low.min()))


def _null_space(x: Floats, rows: NDArray[np.bool_]) -> Floats:
    """The directions that leave these rows' η as it is."""
    if not rows.any():
        return np.eye(len(x))
    _, sizes, directions = np.linalg.svd(np.linalg.qr(x[:, rows].T, mode="r"))
    return np.asarray(directions[np.count_nonzero(sizes > _NOISE * sizes[0]) :])
