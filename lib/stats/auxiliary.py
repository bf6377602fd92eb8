"""One feature predicted from the others, which is what decides how sure its slope can be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lib.exact.formula import Formula
from lib.exact.functions import named
from lib.exact.number import Number
from lib.exact.rounding import RATIO_PLACES
from lib.stats.centred_sums import CentredSums
from lib.stats.equations import Solution


@dataclass(frozen=True, eq=False, repr=False)
class Auxiliary:
    """The least-squares line of one of a model's columns on its others."""

    sums: CentredSums
    solution: Solution
    j: int

    def __repr__(self) -> str:
        return f"<{self.sums.x[self.j].name} on the other features: R² {self.r_squared}>"

    @property
    def title(self) -> object:
        """The heading of its working."""
        return "How well the other features predict", self.sums.x[self.j].name

    @cached_property
    def sse(self) -> Number:
        """The spread of this column that the others leave unexplained."""
        column = self.sums.x[self.j]
        fit = self._height(self.sums.x).scaled(column.scale)
        guesses = named(
            rf"\hat x_{{{self.j + 1},i}}", fit, "Predict it from the others in each row."
        )
        # Solving gave the value already, so no row is squared unless the working is shown.
        squares = Formula("total", ((column - guesses) ** 2,))
        value = replace(self.solution.unexplained(self.j), formula=squares)
        why = "Subtract each prediction from the feature's real value. Square, then add."
        tex = rf"\text{{SSE}}_{{{self.j + 1}}}"
        return named(tex, value, why, places=column.scale.squares, about=self)

    @cached_property
    def r_squared(self) -> Number:
        """The share of this column's spread that the others explain."""
        s = self.sums
        if len(s.x) == 2:
            value = s(0, 1) ** 2 / (s(0, 0) * s(1, 1))
            why = "With one other feature, this is the square of their correlation."
        else:
            value = 1 - self.sse / s(self.j, self.j)
            why = "Divide what is left unexplained by the whole spread, and subtract from one."
        return named(f"R_{{{self.j + 1}}}^2", value, why, places=RATIO_PLACES, about=self)

    @cached_property
    def vif(self) -> Number:
        """The variance inflation factor: how many times the others multiply its slope's SE²."""
        why = "Divide one by the share of the feature that the others leave unexplained."
        return named(rf"\text{{VIF}}_{{{self.j + 1}}}", 1 / (1 - self.r_squared), why, about=self)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the way to its R² and VIF."""
        if len(self.sums.x) == 2:
            return self.r_squared, self.sums.key, self.vif
        intercept = [self._intercept] if self.sums.about_means else []
        line = *self._slopes.values(), self.sums.key, *intercept
        return *line, self.sse, self.r_squared, self.vif

    def miss(self, row: Sequence[Number] | None) -> Number:
        """How far a row's value of this column lies from its prediction; for None, a row of zeros.

        That one has its sign turned, as it is always multiplied by a mean.
        """
        if row is None:
            return self._intercept
        why = "Subtract what the row's other features predict for this one."
        value: Number = row[self.j] - self._height(row)
        return named(f"u_{{{self.j + 1}}}", value, why, about="How unusual the row is")

    @cached_property
    def _slopes(self) -> dict[int, Number]:
        why = f"Solve the normal equations with $x_{{{self.j + 1}}}$ in the place of $y$."
        return {
            k: named(
                f"c_{{{self.j + 1},{k + 1}}}", self.solution.slope_on(self.j, k), why, about=self
            )
            for k in self.sums.js
            if k != self.j
        }

    @cached_property
    def _intercept(self) -> Number:
        value = self.sums.means[self.j]
        for k, slope in self._slopes.items():
            value -= slope * self.sums.means[k]
        why = "Choose the intercept that sends this line through the means."
        return named(f"c_{{{self.j + 1},0}}", value, why, about=self)

    def _height(self, values: Sequence[Any]) -> Any:
        first, *terms = (slope * values[k] for k, slope in self._slopes.items())
        if self.sums.about_means:
            first = first.apply("+", self._intercept, first)
        return sum(terms, first)
