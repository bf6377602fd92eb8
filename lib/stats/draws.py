"""Random numbers that a seed repeats on every computer."""

import random
from itertools import repeat, starmap

import numpy as np
from numpy.typing import NDArray

from lib.exact.integers import Rows


def uniform(stream: random.Random, count: int) -> NDArray[np.float64]:
    """The stream's next numbers, from 0 to 1."""
    # Python promises that `random()` repeats for a seed in every version. It promises that of
    # nothing else in its `random` module, and numpy's Generator promises nothing.
    return np.fromiter(starmap(stream.random, repeat((), count)), np.float64, count)


def resample(stream: random.Random, n: int) -> Rows:
    """The positions of n rows, drawn from n with replacement."""
    return (uniform(stream, n) * n).astype(np.intp)
