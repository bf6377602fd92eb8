"""The normal equations of any number of columns, solved exactly and at once."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact import matrices
from lib.exact.cells import Cells
from lib.exact.integers import Integers
from lib.exact.number import Number
from lib.stats.design import unvarying

# Logarithms are cut short, so of a square that should be zero they leave less than this share.
_NOISE = Fraction(1, 10**90)
# Floats, and a spreadsheet's 15 digits, are true to one part in this many.
_FLOAT_PARTS = 10**14


@dataclass(frozen=True, eq=False)
class Solution:
    """The least-squares fit of the last column to the others and, as a rule, a constant."""

    columns: tuple[Column, ...]
    sums: Integers
    """For the units of a column of ones and then of `columns`, Σab of each pair."""
    swept: Integers
    divisor: int
    has_intercept: bool = True

    @classmethod
    def of(
        cls, features: tuple[Column, ...], target: Column, has_intercept: bool = True
    ) -> Solution:
        """The one solution. Features that have many are refused by name."""
        columns = (*features, target)
        ones = [np.ones(len(target), np.int64)]
        sums = matrices.products([ones, *(column.cells.words() for column in columns)])
        rounded = {
            j
            for j, column in enumerate(features, start=1)
            if _is_rounded(column, Fraction(sums[j, j]))
        }
        swept, divisor = matrices.sweep(sums, 1, 0) if has_intercept else (sums, 1)
        for j, column in enumerate(features, start=1):
            left = swept[j, j] * divisor
            if rounded or not left:
                # What is left of column j once the earlier ones are fitted to it, against the
                # noise in the terms of that fit. All are sums of squares, times divisor².
                terms = [swept[k, j] ** 2 * sums[k, k] for k in range(j)]
                if not has_intercept:
                    terms[0] = 0
                noise = (sums[j, j] * divisor**2 + sum(terms)) // _FLOAT_PARTS**2 if left else 0
                used = [k for k in range(1, j) if terms[k] > noise]
                if not left or (left <= noise and rounded & {j, *used}):
                    raise _dependent(column, [features[k - 1] for k in used], exactly=not left)
            swept, divisor = matrices.sweep(swept, divisor, j)
        return cls(columns, sums, swept, divisor, has_intercept)

    @property
    def has_constant(self) -> bool:
        """Whether a column of ones is among the columns, or can be made of them."""
        return self.has_intercept or not self.swept[0, 0]

    def slope(self, j: int) -> Number:
        """The slope of column j."""
        units = Fraction(self.columns[j].denominator, self.columns[-1].denominator)
        entry = self.swept[j + 1, -1]
        is_noise = entry**2 * self.sums[j + 1, j + 1] <= self._noise * self.divisor
        return self._number(0 if is_noise else entry, units)

    @property
    def sse(self) -> Number:
        """The sum of the squared residuals."""
        is_noise = self.swept[-1, -1] <= self._noise
        units = Fraction(1, self.columns[-1].denominator ** 2)
        return self._number(0 if is_noise else self.swept[-1, -1], units)

    def inverse(self, j: int) -> Number:
        """Column j's entry on the diagonal of the inverse. The constant's is that of j = −1."""
        units = self.columns[j].denominator ** 2 if j >= 0 else 1
        return self._number(-self.swept[j + 1, j + 1], Fraction(units))

    def unexplained(self, j: int) -> Number:
        """The SSE of column j on the other features."""
        return Number(1 / self.inverse(j).exact, approximate=self._approximate)

    def slope_on(self, j: int, k: int) -> Number:
        """Column k's slope in that fit."""
        units = Fraction(self.columns[k].denominator, self.columns[j].denominator)
        value = Fraction(-self.swept[j + 1, k + 1], self.swept[j + 1, j + 1]) * units
        return Number(value, approximate=self._approximate)

    def distances(self) -> Column:
        """Each row's leverage, less the 1/n that an intercept gives."""
        n, used = len(self.columns[0]), slice(not self.has_intercept, -1)
        rows = np.array([np.ones(n, int), *(c.units for c in self.columns)][used], object)
        units = -(self.swept[used, used] @ rows * rows).sum(axis=0) * n
        units -= self.divisor * self.has_intercept
        cells = Cells.of(units, self.divisor * n, self._approximate).reduced()
        return Column(self.columns[0].name, cells, n)

    @property
    def _approximate(self) -> bool:
        return any(column.cells.approximate for column in self.columns)

    @property
    def _noise(self) -> Fraction | int:
        """An SSE in `swept` that is no more than this is zero."""
        return _NOISE * int(self.sums[-1, -1] * self.divisor) if self._approximate else 0

    def _number(self, entry: int, units: Fraction) -> Number:
        value = Fraction(entry, self.divisor) * units
        return Number(value, approximate=self._approximate)


def require_spread(column: Column, mean: Number, sxx: Number) -> None:
    """Refuse a lone feature that has one value, exactly or but for rounding."""
    if not sxx:
        raise _dependent(column, [], exactly=True)
    if column.denominator > 1:
        squares = sxx.exact + len(column) * mean.exact**2
        is_noise = sxx.exact * _FLOAT_PARTS**2 <= squares
        if is_noise and _is_rounded(column, squares * column.denominator**2):
            raise _dependent(column, [], exactly=False)


def _is_rounded(column: Column, squares: Fraction) -> bool:
    """Whether a column has decimals, and as many digits as a float. `squares` is Σ units²."""
    return column.denominator > 1 and 100 * squares >= len(column) * _FLOAT_PARTS**2


def _dependent(column: Column, others: list[Column], exactly: bool) -> LessonError:
    nearly = "" if exactly else ", but for rounding in the last digits"
    if not others:
        return unvarying(column.name, column[0].text, nearly)
    names = " and ".join(f'"{other.name}"' for other in others)
    return LessonError(
        f'"{column.name}" can be worked out exactly from {names} in these rows{nearly}, so many '
        "sets of slopes fit equally well. Take one of these features out of x."
    )
