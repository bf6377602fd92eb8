"""The best split of a node, quickly: floats draw up a short list and integers decide."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.data import Column
from lib.exact import integers
from lib.exact.integers import Rows
from lib.stats.ranking import merits

# Work goes in blocks of about this many cells: few calls, and arrays that stay in the cache.
_BLOCK_CELLS = 1 << 15
_HEIGHT_BITS = 31
# A node whose heights span fewer bits than this is scaled up afresh, to keep its short list short.
_FEWEST_BITS = 23
_SLACK = 2


class Cut(NamedTuple):
    """The best split of the rows in `span`."""

    span: slice
    feature: int
    size: int
    """How many rows go right."""
    ties: int
    """How many other splits gain as much."""


class Search:
    """A table's rows, sorted once by each feature. A node is one span of all the sorted lists.

    Each list carries its rows' levels of x and heights of y along, so it is read in sequence.
    A height is a value of y, moved and scaled to fit in an int32 and rounded down.
    """

    def __init__(self, features: tuple[Column, ...], target: Column, min_leaf: int) -> None:
        self._lists = np.empty((len(features), 3, len(target)), np.int32)
        self.orders, self._levels, self._heights = self._lists.swapaxes(0, 1)
        self._waiting = np.empty_like(self._lists[0])
        self._y = target.units
        self._min_leaf = min_leaf
        self._height_of_row = integers.coarse(self._y, _HEIGHT_BITS)[0].astype(np.int32)
        self._goes_left = np.empty(len(target), np.bool_)
        for index, feature in enumerate(features):
            self.orders[index], self._levels[index] = integers.sort(feature.units)
            self._heights[index] = self._height_of_row.take(self.orders[index])

    def best(self, span: slice) -> Cut | None:
        """The best split, or None if y is constant or no split leaves enough rows on each side."""
        n = span.stop - span.start
        if n < 2 * self._min_leaf or not self._focus(span):
            return None
        candidates = self._short_list(span)
        if not candidates:
            return None
        if len(candidates) == 1 and len(candidates[0][1]) == 1:
            return Cut(span, candidates[0][0], int(candidates[0][1][0]), ties=0)
        scores = []
        for feature, sizes in candidates:
            totals = integers.running_totals(self._y.take(self.orders[feature, span]))
            scores.append(merits(totals[sizes - 1], sizes, int(totals[-1]), n).tolist())
        top = max(map(max, scores))
        first = next(index for index, found in enumerate(scores) if top in found)
        feature, sizes = candidates[first]
        size = int(sizes[scores[first].index(top)])
        return Cut(span, feature, size, ties=sum(found.count(top) for found in scores) - 1)

    def gain(self, cut: Cut) -> Fraction:
        """The fall in SSE, in the square of y's smallest unit."""
        y = self._y.take(self.orders[cut.feature, cut.span])
        n, k = len(y), cut.size
        return Fraction((n * integers.total(y[:k]) - k * integers.total(y)) ** 2, n * k * (n - k))

    def partition(self, cut: Cut) -> None:
        """Put the right node's rows before the left's in every list, each still in order."""
        span, order = cut.span, self.orders[cut.feature, cut.span]
        self._goes_left[order[: cut.size]] = False
        self._goes_left[order[cut.size :]] = True
        for lists in self._lists[:, :, span]:
            right = left = 0
            for start in range(0, len(order), _BLOCK_CELLS):
                block = lists[:, start : start + _BLOCK_CELLS].copy()
                goes_left = self._goes_left.take(block[0])
                stay, wait = (
                    block.take(side.nonzero()[0], axis=1) for side in (~goes_left, goes_left)
                )
                lists[:, right : right + stay.shape[1]] = stay
                self._waiting[:, left : left + wait.shape[1]] = wait
                right, left = right + stay.shape[1], left + wait.shape[1]
            lists[:, right:] = self._waiting[:, :left]

    def _focus(self, span: slice) -> bool:
        """See that the heights tell the node's y values apart. False if those are all the same."""
        if int(np.ptp(self._heights[0, span])).bit_length() >= _FEWEST_BITS:
            return True
        rows = self.orders[0, span]
        heights = integers.coarse(self._y.take(rows), _HEIGHT_BITS)[0]
        self._height_of_row[rows] = heights
        self._heights[:, span] = self._height_of_row.take(self.orders[:, span])
        return bool(heights.any())

    def _short_list(self, span: slice) -> list[tuple[int, Rows]]:
        """By feature, the sizes of the right node that may be best. The best are all among them.

        If the first k of n heights add up to S, and all to T, that split's strength is
        |S − kT/n| / √(k(n − k)), which grows with its gain. Rounding down took less than 1 from
        each height, which moves S − kT/n by less than k(n − k)/n, and so a strength by less than
        1/2. Floats move it by less than √n / 2¹⁸, which is far less again. The slack allows for
        both, on the leader and on its rival.
        """
        bar, leaders = 0.0, []
        for first, strengths, possible in self._strengths(span):
            top = float(strengths.max())
            bar = max(bar, top - _SLACK)
            if top >= bar:
                features, places = np.nonzero((strengths >= bar) & possible)
                leaders.append((features, places + first, strengths[features, places]))
        features, sizes, strengths = map(np.concatenate, zip(*leaders, strict=True))
        features, sizes = features[strengths >= bar], sizes[strengths >= bar]
        return [(feature, sizes[features == feature]) for feature in sorted(set(features.tolist()))]

    def _strengths(
        self, span: slice
    ) -> Iterator[tuple[int, NDArray[np.float64], NDArray[np.bool_]]]:
        """Block by block: the first size, the strengths, and where x has room for a threshold."""
        heights, levels = self._heights[:, span], self._levels[:, span]
        n = span.stop - span.start
        mean = int(heights[0].sum(dtype=np.int64)) / n
        carried = heights[:, : self._min_leaf - 1].sum(axis=1, dtype=np.int64)
        step = max(_BLOCK_CELLS // len(heights), 1)
        for first in range(self._min_leaf, n - self._min_leaf + 1, step):
            stop = min(first + step, n - self._min_leaf + 1)
            totals = heights[:, first - 1 : stop - 1].astype(np.int64)
            totals[:, 0] += carried
            carried = np.cumsum(totals, axis=1, out=totals)[:, -1]
            sizes = np.arange(first, stop, dtype=np.float64)
            possible = levels[:, first:stop] > levels[:, first - 1 : stop - 1]
            strengths = np.abs(totals - sizes * mean)
            strengths *= 1 / np.sqrt(sizes * (n - sizes))
            strengths *= possible
            yield first, strengths, possible
