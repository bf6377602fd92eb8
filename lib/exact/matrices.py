"""Sums of products, and the solution of equations, in whole numbers of any size."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.exact.integers import WORD_BITS, Integers, largest

# A float holds 53 bits. So it adds 2¹² products of two 20-bit pieces with no rounding.
_PIECE_BITS, _BLOCK_ROWS = 20, 1 << 12

Words = Sequence[NDArray[np.int64]]


def products(columns: Sequence[Words]) -> Integers:
    """Σab for every pair of columns. They are cut into pieces that floats multiply exactly."""
    pieces = [(index, *piece) for index, words in enumerate(columns) for piece in _pieces(words)]
    sums = np.zeros((len(pieces), len(pieces)), object)
    for start in range(0, len(columns[0][0]), _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        cut = [(word[rows] >> shift) & mask for _, _, word, shift, mask in pieces]
        block = np.array(cut, np.float64)
        sums += (block @ block.T).astype(np.int64).astype(object)
    owners, places = np.array([piece[:2] for piece in pieces]).T
    result = np.zeros((len(columns), len(columns)), object)
    np.add.at(result, np.ix_(owners, owners), sums << np.add.outer(places, places))
    return result


def _pieces(words: Words) -> Iterator[tuple[int, NDArray[np.int64], int, int]]:
    """Each piece's place in the whole, its word, its place in that, and a mask of its bits."""
    for index, word in enumerate(words):
        shifts = range(0, largest(word).bit_length() or 1, _PIECE_BITS)
        for shift in shifts:
            keeps_sign = shift == shifts[-1]
            yield index * WORD_BITS + shift, word, shift, -1 if keeps_sign else 2**_PIECE_BITS - 1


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
