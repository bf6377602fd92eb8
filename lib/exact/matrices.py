"""Sums of products, and the solution of equations, in whole numbers of any size."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.exact.integers import Integers

# A float holds 53 bits. So it adds 2¹² products of two 20-bit pieces with no rounding.
_PIECE_BITS, _BLOCK_ROWS = 20, 1 << 12
_WORD_BITS = 3 * _PIECE_BITS


def products(columns: Sequence[Integers]) -> Integers:
    """Σab for every pair of columns. They are cut into pieces that floats multiply exactly."""
    sums: dict[tuple[tuple[int, int], ...], Integers] = {}
    for start in range(0, len(columns[0]), _BLOCK_ROWS):
        pieces = {
            (index, _PIECE_BITS * place): piece
            for index, column in enumerate(columns)
            for place, piece in enumerate(_pieces(column[start : start + _BLOCK_ROWS]))
        }
        block = np.array(list(pieces.values()), np.float64)
        found = (block @ block.T).astype(np.int64).astype(object)
        sums[tuple(pieces)] = sums.get(tuple(pieces), 0) + found
    result = np.zeros((len(columns), len(columns)), object)
    for places, found in sums.items():
        owners, shifts = np.array(places).T
        np.add.at(result, np.ix_(owners, owners), found << np.add.outer(shifts, shifts))
    return result


def _pieces(values: Integers) -> Iterator[NDArray[np.int64]]:
    """The values' digits in base 2²⁰, lowest first. The last has the sign."""
    while values.dtype == object:
        try:
            values = values.astype(np.int64)
        except OverflowError:
            word = (values & ((1 << _WORD_BITS) - 1)).astype(np.int64)
            for shift in range(0, _WORD_BITS, _PIECE_BITS):
                yield (word >> shift) & ((1 << _PIECE_BITS) - 1)
            values = values >> _WORD_BITS
    for _ in range((max(int(values.max()), -int(values.min())).bit_length() - 1) // _PIECE_BITS):
        yield values & ((1 << _PIECE_BITS) - 1)
        values = values >> _PIECE_BITS
    yield values


def sweep(matrix: Integers, divisor: int, pivot: int) -> tuple[Integers, Any]:
    """One step of elimination on the symmetric `matrix / divisor`, and the new divisor.

    Among the rows swept so far stands their inverse, negated. Beside it, each other column holds
    its least-squares coefficients on those rows. Every division is exact, as in Bareiss's method.
    """
    row, (i, j) = matrix[pivot], np.triu_indices(len(matrix))
    swept = np.empty_like(matrix)
    swept[i, j] = swept[j, i] = (matrix[i, j] * row[pivot] - row[i] * row[j]) // divisor
    swept[pivot] = swept[:, pivot] = row
    swept[pivot, pivot] = -divisor
    return swept, row[pivot]
