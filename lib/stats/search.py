"""The best split of every node of a level: floats find the candidates, and integers decide."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.exact import integers
from lib.exact.integers import Integers, Rows
from lib.stats.axes import Axis, feature_indices

Mask = NDArray[np.bool_]

# Work goes in blocks of about this many cells: few calls, and arrays that stay in the cache.
_BLOCK_CELLS = 1 << 15
_COARSE_BITS = 31
# A node whose coarse y spans fewer bits than this is rescaled, to keep its candidates few.
_FEWEST_BITS = 23
_ROW_BITS = 32
_ROW = (1 << _ROW_BITS) - 1
_RIGHT, _LEFT = 1, 2


class Cuts(NamedTuple):
    """Some splits of a level's nodes."""

    node: Rows
    axis: Rows
    size: Rows
    """How many rows go right."""

    def where(self, chosen: Mask | Rows) -> "Cuts":
        """Those that are chosen."""
        return Cuts(*(each[chosen] for each in self))


def gain_keys(totals: Integers, sizes: Rows, total: Any, n: Any) -> Integers:
    """Whole numbers that order the splits of n rows exactly as their gains do.

    If the k rows on one side add up to S, and all n to T, the gain is (nS − kT)² / k(n − k) / n.
    Two unequal fractions over such denominators differ by more than 1 / n⁴, so after scaling by
    n⁴, rounding down keeps them apart.
    """
    scaled = (totals.astype(object) * n - sizes.astype(object) * total) * (n * n)
    return np.asarray(scaled * scaled // (sizes * (n - sizes)).astype(object))


def spans(starts: Rows, sizes: Rows) -> Rows:
    """The positions from each start for its size, one run after another."""
    return np.arange(sizes.sum()) + np.repeat(starts - _starts(sizes), sizes)


def _starts(sizes: Rows) -> Rows:
    return np.cumsum(sizes) - sizes


class Search:
    """Rows sorted once along each axis. A node is one span of all the sorted lists.

    An entry of a list holds a row's rank on that axis above the row's number. A coarse y is a
    value of y, moved and scaled to fit in an int32 and rounded down. With `bags`, the rows are
    those of one bag after another, and each bag starts as a node.
    """

    def __init__(self, axes: Sequence[Axis], y: Integers, min_leaf: int, bags: Rows | None) -> None:
        if y.dtype != object and integers.largest(y).bit_length() > integers.SAFE_BITS:
            y = y.astype(object)
        self.y = y if bags is None else y[bags.ravel()]
        self.sizes: Rows = np.full(1 if bags is None else len(bags), len(y))
        self._features = feature_indices(axes)
        self._min_leaf = min_leaf
        self._coarse_y = integers.coarse(self.y, _COARSE_BITS)[0].astype(np.int32)
        # A spare entry at the end lets every row be compared with the next.
        self._lists = np.zeros((len(axes), len(self.y) + 1), np.int64)
        for entries, axis in zip(self._lists[:, :-1], axes, strict=True):
            order, ranks = integers.sort(axis.column.units)
            entries[: len(y)] = ranks
            if bags is None:
                entries <<= _ROW_BITS
                entries |= order
            else:
                entries[order] = ranks
                keys = entries[bags] << _ROW_BITS | np.arange(bags.size).reshape(bags.shape)
                entries[:] = np.sort(keys).ravel()

    def varying(self) -> Mask:
        """For each node, which of the features have more than one value in it."""
        starts = _starts(self.sizes)
        differ = (self._lists[:, starts] ^ self._lists[:, starts + self.sizes - 1]) > _ROW
        firsts = np.flatnonzero(np.diff(self._features, prepend=-1))
        return np.logical_or.reduceat(differ, firsts).T

    def best(self, allowed: Mask | None) -> tuple[Cuts, Rows]:
        """Each node's best split on its allowed features, and how many others gain as much.

        A node has none if its y is constant, or if no split leaves enough rows on each side.
        """
        cuts = self._candidates(None if allowed is None else allowed.T[self._features])
        has_rivals = np.bincount(cuts.node)[cuts.node] > 1
        if has_rivals.any():
            wins = ~has_rivals
            wins[has_rivals] = self._winners(cuts.where(has_rivals))
            cuts = cuts.where(wins)
        _, first, counts = np.unique(cuts.node, return_index=True, return_counts=True)
        return cuts.where(first), counts - 1

    def rows(self, cuts: Cuts) -> Rows:
        """The rows of the cut nodes, each node's in the order of its cut's axis."""
        starts = cuts.axis * self._lists.shape[1] + _starts(self.sizes)[cuts.node]
        return self._lists.take(spans(starts, self.sizes[cuts.node])) & _ROW

    def descend(self, rows: Rows, sizes: Rows, kept: Mask) -> None:
        """Go down a level, to the kept ones among the nodes that `rows` are divided into.

        `sizes` and `kept` have a pair for each cut, right and then left. The new level has all
        of its right nodes and then all of its left ones.
        """
        side = np.zeros(len(self.y), np.int8)
        side[rows] = np.repeat((kept * np.array([_RIGHT, _LEFT], np.int8)).ravel(), sizes.ravel())
        count, self.sizes = int(self.sizes.sum()), sizes.T[kept.T]
        waiting = np.empty(sizes[kept[:, 1], 1].sum(), np.int64)
        for entries in self._lists:
            right = left = 0
            for first in range(0, count, _BLOCK_CELLS):
                block = entries[first : min(first + _BLOCK_CELLS, count)]
                sides = side.take(block & _ROW)
                stay, wait = (block.take((sides == s).nonzero()[0]) for s in (_RIGHT, _LEFT))
                entries[right : right + len(stay)] = stay
                waiting[left : left + len(wait)] = wait
                right, left = right + len(stay), left + len(wait)
            entries[right : right + left] = waiting

    def _winners(self, cuts: Cuts) -> Mask:
        """Which of these splits gain exactly the most in their nodes."""
        nodes, first, place = np.unique(cuts.node, return_index=True, return_inverse=True)
        axes, line = np.unique(cuts.axis, return_inverse=True)
        sizes = self.sizes[nodes]
        rows = self._lists[np.ix_(axes, spans(_starts(self.sizes)[nodes], sizes))] & _ROW
        totals = np.concatenate([[0], integers.running_totals(self.y.take(rows.ravel()))])
        start, n = line * rows.shape[1] + _starts(sizes)[place], sizes[place]
        before = totals[start]
        gain_key = gain_keys(
            totals[start + cuts.size] - before, cuts.size, totals[start + n] - before, n
        )
        wins: Mask = gain_key == np.maximum.reduceat(gain_key, first)[place]
        # Where a node has only two levels of a text column, both of them name the one split.
        same = (np.diff(cuts.node) == 0) & (np.diff(self._features[cuts.axis]) == 0)
        wins[1:] &= ~(same & (np.diff(cuts.axis) > 0) & (cuts.size[1:] + cuts.size[:-1] == n[1:]))
        return wins

    def _rescale(self) -> tuple[Rows, Mask]:
        """Keep each node's coarse y spread out. Gives its total, and whether y varies there."""
        starts = _starts(self.sizes)
        rows = self._lists[0, : self.sizes.sum()] & _ROW
        coarse = self._coarse_y.take(rows)
        spread = np.maximum.reduceat(coarse, starts) - np.minimum.reduceat(coarse, starts)
        if (narrow := spread >> _FEWEST_BITS == 0).any():
            sizes = self.sizes[narrow]
            places, firsts = spans(starts[narrow], sizes), _starts(sizes)
            y = self.y.take(rows[places])
            y -= np.repeat(np.minimum.reduceat(y, firsts), sizes)
            ranges = np.maximum.reduceat(y, firsts)
            scaled = integers.times(y, 1 << _COARSE_BITS) // np.repeat(ranges + 1, sizes)
            self._coarse_y[rows[places]] = coarse[places] = scaled.astype(np.int32)
            spread[narrow] = ranges > 0
        return np.add.reduceat(coarse, starts, dtype=np.int64), spread > 0

    def _candidates(self, allowed: Mask | None) -> Cuts:
        """The splits that may be best, by node, axis and size. The best are all among them.

        If the first k of a node's n coarse y add up to S, and all to T, that split's score is
        |S − kT/n| / √(k(n − k)), which grows with its gain. Rounding down took less than 1 from
        each of them, which moves S − kT/n by less than k(n − k)/n, and so a score by less than
        1/2. In a level of m rows, floats move it by less than m / 2¹⁹. The slack allows for both,
        on the leader and on its rival.
        """
        slack = 2 + self.sizes.sum() / 2**18
        tops, found = np.zeros(len(self.sizes)), []
        for nodes, counts, sizes, scores, possible in self._scores(allowed):
            best = scores.max(axis=0)
            tops[nodes] = np.maximum(tops[nodes], np.maximum.reduceat(best, _starts(counts)))
            bar = np.repeat(tops[nodes] - slack, counts)
            near = np.flatnonzero(best >= bar)
            axis, place = np.nonzero((scores[:, near] >= bar[near]) & possible[:, near])
            place = near[place]
            node = nodes.start + np.searchsorted(np.cumsum(counts), place, side="right")
            found.append((node, axis, sizes[place].astype(np.intp), scores[axis, place]))
        node, axis, size, score = map(np.concatenate, zip(*found, strict=True))
        cuts = Cuts(node, axis, size).where(score >= tops[node] - slack)
        return cuts.where(np.argsort(cuts.node * len(self._lists) + cuts.axis, kind="stable"))

    def _scores(
        self, allowed: Mask | None
    ) -> Iterator[tuple[slice, Rows, NDArray[np.float64], NDArray[np.float64], Mask]]:
        """For each block: its nodes, their rows in it, and each split's k, score and validity."""
        totals, varies = self._rescale()
        ends = np.cumsum(self.sizes)
        starts = ends - self.sizes
        # A node whose y is constant is given no rows to put on the left.
        facts = np.array([starts, ends * varies, _starts(totals), totals / self.sizes])
        carried = np.zeros(len(self._lists), np.int64)
        step = max(2 * _BLOCK_CELLS // len(self._lists), 1)
        for first in range(0, ends[-1], step):
            stop = min(first + step, ends[-1])
            nodes = slice(ends.searchsorted(first, "right"), starts.searchsorted(stop))
            counts = np.minimum(ends[nodes], stop) - np.maximum(starts[nodes], first)
            start, end, before, mean = np.repeat(facts[:, nodes], counts, axis=1)
            edges = np.arange(first + 1, stop + 1, dtype=np.float64)
            right, left = edges - start, end - edges
            entries = self._lists[:, first:stop]
            possible = (entries | _ROW) < self._lists[:, first + 1 : stop + 1]
            possible &= np.minimum(right, left) >= self._min_leaf
            if allowed is not None:
                possible &= np.repeat(allowed[:, nodes], counts, axis=1)
            sums = self._coarse_y.take(entries & _ROW).astype(np.int64)
            sums[:, 0] += carried
            carried = np.cumsum(sums, axis=1, out=sums)[:, -1]
            scores = sums.astype(np.float64)
            scores -= before + right * mean
            np.abs(scores, out=scores)
            scores *= 1 / np.sqrt(np.maximum(right * left, 1))
            scores *= possible
            yield nodes, counts, right, scores, possible
