"""The means of a model's columns, and the sums of the products of their differences from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations_with_replacement

from lib.data import Column
from lib.exact.formula import Topic
from lib.exact.functions import mean, named, total
from lib.exact.number import Count, Number
from lib.text import listed

MAX_EQUATIONS = 4
"""A working writes out the sums and equations of no more slopes than this."""
Y = -1
"""The place of y among the columns. Each x counts from 0."""
_MEANS = Topic("The means", "total")


@dataclass(frozen=True, eq=False)
class CentredSums:
    """Each sum is worked out when it is first needed."""

    x: tuple[Column, ...]
    y: Column
    about_means: bool
    """Without an intercept, the sums are about zero."""
    lone: bool = False
    """Whether there is one x, written with no number, as a best-fit line's is."""
    _found: dict[str, Number] = field(default_factory=dict)

    @property
    def js(self) -> range:
        """The place of each x."""
        return range(len(self.x))

    @property
    def key(self) -> tuple[object, ...]:
        """The sentence that says which column each x is."""
        names = ((f"${self.symbol('x', j)}$ is", x.name) for j, x in enumerate(self.x))
        return "Here", listed(names), "."

    @cached_property
    def means(self) -> tuple[Number, ...]:
        """The mean of each x, and then of y."""
        found = []
        for j, column in enumerate((*self.x, self.y)):
            symbol = self.symbol("x", j) if j in self.js else "y"
            if len(self.x) <= MAX_EQUATIONS:
                value = mean(column)
            else:
                value = named(rf"\sum {symbol}", total(column)) / Count(len(column), "n")
            why = f"Here ${symbol}$ is", column.name, ". Divide by the number of rows."
            found.append(named(rf"\bar {symbol}", value, why, about=_MEANS))
        return tuple(found)

    @property
    def by_subscript(self) -> dict[str, Number]:
        """Every sum that the normal equations have."""
        pairs = [*combinations_with_replacement(self.js, 2), *((j, Y) for j in self.js)]
        return {self.subscript(j, k): self(j, k) for j, k in pairs}

    @property
    def first_steps(self) -> tuple[object, ...]:
        """The means, if they are used, and then the sums."""
        sums = self.by_subscript.values()
        return (*self.means, *sums) if self.about_means else (*sums, self.key)

    @property
    def meaning(self) -> str:
        """What to say in place of those steps."""
        of = "two columns' differences from their means" if self.about_means else "two columns"
        return f"Each $S$ adds the products of {of}."

    def __call__(self, j: int, k: int) -> Number:
        """The sum for columns j and k."""
        j, k = (k, j) if 0 <= k < j else (j, k)
        if (tex := self.sum_symbol(j, k)) not in self._found:
            u, v = self.gaps(j), self.gaps(k)
            if not self.about_means:
                why = (
                    "Square each value, then add." if j == k else "Multiply in each row, then add."
                )
            elif j == k:
                why = "Square each difference from the mean. Add the squares."
            else:
                why = "Multiply each row's two differences from the means, then add."
            about = "The centred sums" if self.about_means else "The sums"
            value = total(u**2 if j == k else u * v)
            self._found[tex] = named(tex, value, why, about=about)
        return self._found[tex]

    def gaps(self, j: int) -> Column:
        """Column j's differences from its mean, or from zero."""
        column = (*self.x, self.y)[j]
        return column - self.means[j] if self.about_means else column

    def symbol(self, letter: str, j: int) -> str:
        """The letter as it is written for column j, such as b₂."""
        return letter if self.lone else f"{letter}_{{{j + 1}}}"

    def sum_symbol(self, j: int, k: int) -> str:
        """Such as S₁₂, or Sxy for a lone x."""
        subscript = self.subscript(j, k)
        return f"S_{{{subscript.replace('1', 'x') if self.lone else subscript}}}"

    def subscript(self, j: int, k: int) -> str:
        """Such as 12 or 1y."""
        parts = [str(index + 1) if index >= 0 else "y" for index in (j, k)]
        return ("," if len(self.x) > 9 else "").join(parts)


def numbered(columns: Sequence[Column], lone: bool = False) -> tuple[Column, ...]:
    """The columns as x₁, x₂ and so on, or a lone one as x."""
    if lone:
        return (named("x_i", *columns),)
    return tuple(named(f"x_{{{j}i}}", column) for j, column in enumerate(columns, start=1))
