"""The best split of a node, quickly: floats draw up a short list and integers decide."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.data import Column
from lib.stats import integers
from lib.stats.integers import Rows
from lib.stats.ranking import merits

# Features are searched together up to this many cells: few calls, and arrays that stay in cache.
_BLOCK_CELLS = 1 << 15
# Thousands of times the error of the few float operations in `_strengths`, each within 2⁻⁵³.
_ROUNDING = 2.0**-40


class Cut(NamedTuple):
    """The best split of the rows in `span`."""

    span: slice
    feature: int
    size: int
    """How many rows go right."""
    gain: Fraction
    """The fall in SSE, in the square of y's smallest unit."""
    ties: int
    """How many other splits gain as much."""


class Search:
    """A table's rows, sorted once by each feature. A node is one span of all the sorted lists."""

    def __init__(self, features: tuple[Column, ...], target: Column, min_leaf: int) -> None:
        shape = len(features), len(target)
        self.orders: Rows = np.empty(shape, np.intp)
        self._levels = np.empty(shape, np.int32)
        for index, feature in enumerate(features):
            self.orders[index], self._levels[index] = integers.sort(feature.units)
        self._y = target.units
        self._min_leaf = min_leaf
        self._centred = np.empty(len(target), np.int64)
        self._goes_left = np.empty(len(target), np.bool_)

    def best(self, span: slice) -> Cut | None:
        """The best split, or None if y is constant or no split leaves enough rows on each side."""
        n = span.stop - span.start
        if n < 2 * self._min_leaf:
            return None
        cuts = [
            (feature, sizes, integers.running_totals(self._y.take(self.orders[feature, span])))
            for feature, sizes in self._short_list(span)
        ]
        if not cuts:
            return None
        total = int(cuts[0][2][-1])
        scores = [merits(totals[sizes - 1], sizes, total, n).tolist() for _, sizes, totals in cuts]
        top = max(map(max, scores))
        first = next(index for index, found in enumerate(scores) if top in found)
        feature, sizes, totals = cuts[first]
        size = int(sizes[scores[first].index(top)])
        gain = Fraction((n * int(totals[size - 1]) - size * total) ** 2, n * size * (n - size))
        return Cut(span, feature, size, gain, sum(found.count(top) for found in scores) - 1)

    def partition(self, cut: Cut) -> tuple[slice, slice]:
        """Move the right node's rows before the left's in every list. Gives the spans: left, right."""
        span = cut.span
        left = slice(span.start + cut.size, span.stop)
        right = slice(span.start, left.start)
        self._goes_left[self.orders[cut.feature, left]] = True
        self._goes_left[self.orders[cut.feature, right]] = False
        for block in self._blocks(span):
            goes_left = self._goes_left.take(self.orders[block, span])
            moves = np.flatnonzero(goes_left), np.flatnonzero(~goes_left)
            for lists in (self.orders, self._levels):
                before = lists[block, span].flatten()
                for side, move in zip((left, right), moves, strict=True):
                    lists[block, side] = before.take(move).reshape(len(goes_left), -1)
        return left, right

    def _blocks(self, span: slice) -> Iterator[slice]:
        step = max(1, _BLOCK_CELLS // (span.stop - span.start))
        return (slice(start, start + step) for start in range(0, len(self.orders), step))

    def _short_list(self, span: slice) -> list[tuple[int, Rows]]:
        """By feature, the sizes of the right node that may be best. The best are all among them.

        A split's strength is |S − kT/n| / √(k(n − k)), which is √(gain / n). It is reckoned on y
        cut short so that running totals fit in int64. That takes less than 1 from each value, and
        so moves S − kT/n by less than k(n − k)/n and a strength by less than 1/2. Rounding moves it
        by a tiny share of the strength or of √n. The slack allows for both, on the best candidate
        and on its rival.
        """
        rows = self.orders[0, span]
        n = len(rows)
        heights, shift = integers.coarse(self._y.take(rows), integers.SAFE_BITS - n.bit_length())
        total = int(heights.sum())
        if not total:
            return []
        # Taking off the whole part of the mean keeps the subtraction in `_strengths` from
        # cancelling the leading digits of two large floats.
        self._centred[rows] = heights - total // n
        sizes = np.arange(self._min_leaf, n - self._min_leaf + 1, dtype=np.float64)
        drift, weights = sizes * (total % n / n), 1 / np.sqrt(sizes * (n - sizes))
        bar, leaders = 0.0, []
        for block in self._blocks(span):
            strengths = self._strengths(block, span, drift, weights)
            for offset, top in enumerate(strengths.max(axis=1).tolist()):
                if top >= bar:
                    bar = max(bar, top - _ROUNDING * (top + n) - (1 if shift else 0))
                    leaders.append((block.start + offset, top, strengths[offset]))
        return [
            (feature, np.flatnonzero(strengths >= bar) + self._min_leaf)
            for feature, top, strengths in leaders
            if top >= bar
        ]

    def _strengths(
        self, block: slice, span: slice, drift: NDArray[np.float64], weights: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """The strength of each cut, or −1 where the rows on either side of it have the same x."""
        first, last = span.start + self._min_leaf, span.stop - self._min_leaf
        totals = self._centred.take(self.orders[block, span.start : last])
        strengths = np.cumsum(totals, axis=1, out=totals)[:, self._min_leaf - 1 :] - drift
        np.abs(strengths, out=strengths)
        strengths *= weights
        levels = self._levels[block]
        np.putmask(strengths, levels[:, first - 1 : last] == levels[:, first : last + 1], -1)
        return strengths
