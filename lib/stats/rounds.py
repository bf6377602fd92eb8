"""One round of Newton's method, written out as formulas."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from lib.data import Column
from lib.exact.floats import FloatColumn, Floats, at_places, places_for, without_noise
from lib.exact.formula import Equations
from lib.exact.functions import exp, ln, named, total
from lib.exact.number import Count, Number, exact
from lib.stats.inference import BySlope
from lib.stats.losses import PROBABILITY_PLACES
from lib.stats.newton import Family, Move, solve
from lib.stats.scores import repeated

MAX_EQUATIONS = 4
"""The working writes out the sums and equations of no more slopes than this."""
_SHOWN_DIGITS = 4


@dataclass(frozen=True, eq=False)
class Inputs:
    """The columns from which a model predicts some rows, under their symbols."""

    family: Family
    rows: int
    columns: Sequence[Column]
    times: Column | None
    has_intercept: bool

    @cached_property
    def x(self) -> tuple[Column, ...]:
        """One column for each slope."""
        return tuple(
            FloatColumn.like(named(f"x_{{{j}i}}" if self.columns[1:] else "x_i", column))
            for j, column in enumerate(self.columns, start=1)
        )

    @cached_property
    def exposure(self) -> Column | None:
        """What each row's count is taken over, if anything."""
        return None if self.times is None else FloatColumn.like(named("T_i", self.times))

    def index(self, *js: int) -> str:
        """The subscript for these columns, counted from 0. A lone column needs none."""
        joined = ("," if len(self.x) > 9 else "").join(str(j + 1) for j in js)
        return f"_{{{joined}}}" if self.x[1:] else ""

    @property
    def symbols(self) -> list[str]:
        """The symbol of each coefficient."""
        return ["a"] * self.has_intercept + [f"b{self.index(j)}" for j in range(len(self.x))]

    def fitted(
        self, coefficients: Sequence[Number], mark: str = "", about: object = None
    ) -> tuple[Column, Column]:
        """Each row's η, and its expected y."""
        slopes = coefficients[self.has_intercept :]
        terms = [FloatColumn.apply("*", b, x) for b, x in zip(slopes, self.x, strict=True)]
        why = f"Work out each row's linear predictor, which is {self.family.link}."
        if self.exposure is not None:
            terms.append(ln(self.exposure))
            why += " $T_i$ is what the count is taken over, such as person-time."
        if not terms:
            why += " With no features, every $x$ is zero."
            terms = [FloatColumn.like(named("x_i", repeated(0, self.rows)))]
        if self.has_intercept:
            terms[0] = FloatColumn.apply("+", coefficients[0], terms[0])
        value, places = sum(terms[1:], terms[0]), PROBABILITY_PLACES
        eta = named(rf"\eta_i{mark}", value, why, places=places, about=about)
        mean, why = self.family.mean(eta, exp), self.family.mean_why
        return eta, named(f"{self.family.symbol}_i{mark}", mean, why, places=places, about=about)


@dataclass(frozen=True, eq=False, repr=False)
class Round:
    """One round of Newton's method: from the last round's coefficients to better ones."""

    number: Count
    """Which round this is, counted from 1."""
    inputs: Inputs
    y: Column
    move: Move

    def __repr__(self) -> str:
        return f"<Round {self.number}: slopes {self.slopes}, intercept {self.intercept}>"

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"Round {self.number}"

    @property
    def intercept(self) -> Number:
        """The intercept after this round."""
        return self.coefficients[0] if self.inputs.has_intercept else Number.of(0)

    @property
    def slopes(self) -> BySlope[Number]:
        """The slopes after this round."""
        slopes = self.coefficients[self.inputs.has_intercept :]
        return BySlope((x.name, b) for x, b in zip(self.inputs.x, slopes, strict=True))

    @cached_property
    def starts(self) -> tuple[Number, ...]:
        """The coefficients before this round, the intercept first."""
        before, found = int(self.number) - 1, []
        why = f"Start from round {before}." if before else "Start from the best fit with no slope."
        for j, symbol in enumerate(self.inputs.symbols):
            value = Number(self.move.before[j], approximate=bool(self.move.before[j]))
            start = named(f"{symbol}^{{({before})}}", without_noise(value), why, about=self)
            found.append(at_places(start, self._places[j]))
        return tuple(found)

    @cached_property
    def coefficients(self) -> tuple[Number, ...]:
        """The coefficients after this round, the intercept first."""
        parts, why = 2**self.move.halvings, "Add each step to its coefficient."
        if parts > 1:
            why = "The whole step would overshoot and fit worse, so add only part of it."
        found = []
        for j, symbol in enumerate(self.inputs.symbols):
            step = self.changes[j] / parts if parts > 1 else self.changes[j]
            value = replace(self.starts[j] + step, exact=self.move.after[j], approximate=True)
            found.append(self._named(symbol, value, why, self._places[j]))
        return tuple(found)

    @cached_property
    def changes(self) -> tuple[Number, ...]:
        """Newton's step for each coefficient, the intercept first."""
        inputs, places = self.inputs, self._places[self.inputs.has_intercept :]
        values, how = self.solved(self._js, self.gradients)
        why = f"Find {'each' if self._js[1:] else 'the'} slope's step. {how}"
        found = [
            self._named(rf"\Delta b{inputs.index(j)}", values[j], why, places[j]) for j in self._js
        ]
        if not inputs.has_intercept:
            return tuple(found)
        value = self._residual_total / self.total_weight
        for step, centre in zip(found, self.centres, strict=True):
            value -= step * centre
        why = "Find the intercept's step. Take off what the change of slope adds at the mean."
        return self._named(r"\Delta a", value, why, self._places[0]), *found

    @cached_property
    def weights(self) -> Column:
        """Each row's weight, which is the variance of its y."""
        value: Column = self.inputs.family.weight(self._fitted[1])
        if value is self._fitted[1]:
            return value
        why = "Weigh each row by the variance of its $y$."
        return named(f"w_i{self._mark}", value, why, places=PROBABILITY_PLACES, about=self)

    @cached_property
    def total_weight(self) -> Number:
        """The sum of the weights."""
        why = "Add the rows' weights, which are the variances of their $y$."
        return self._named("W", total(self.weights), why)

    @cached_property
    def centres(self) -> tuple[Number, ...]:
        """The weighted mean of each x. A model with no intercept has none."""
        why, inputs = "Divide by the total weight, for the weighted mean.", self.inputs
        return tuple(
            self._named(rf"\bar x{inputs.index(j)}", value / self.total_weight, why)
            for j, value in enumerate(self._weighted)
        )

    @cached_property
    def sums(self) -> dict[tuple[int, int], Number]:
        """The weighted sum of squares or products for each pair of columns, counted from 0."""
        found = {}
        what = "differences from the means" if self.centres else "values"
        why = f"Multiply each row's {what} together and by its weight, then add."
        if len(self._js) == 1:
            what = "difference from the mean" if self.centres else "$x$"
            why = f"Square each row's {what}, multiply by its weight, then add."
        for j, k in combinations_with_replacement(self._js, 2):
            u, v = self._gaps[j], self._gaps[k]
            value = total(self.weights * u**2 if j == k else self.weights * u * v)
            found[j, k] = found[k, j] = self._named(self._sum(j, k), value, why)
        return found

    @cached_property
    def gradients(self) -> tuple[Number, ...]:
        """For each slope, how fast the log-likelihood rises with it. It is 0 at the best fit."""
        what = "its row's difference from the mean" if self.centres else "its row's $x$"
        why = f"Multiply each residual by {what}, then add. At the best fit, this gradient is zero."
        return tuple(
            self._gradient(self._sum(j, None), self._residuals * gap, why, self.sums[j, j])
            for j, gap in enumerate(self._gaps)
        )

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the way from each row's prediction to the new coefficients."""
        columns = list({id(each): each for each in (*self._fitted, self.weights)}.values())
        first = self.inputs.has_intercept
        end = *self.changes[first:], *self.changes[:first], *self.coefficients
        if len(self._js) > MAX_EQUATIONS:
            left_out = "The sums and the equations are left out, as there are so many."
            return *self.starts, *columns, *end, left_out
        centring = [self.total_weight, *self._weighted, *self.centres, self._residual_total]
        sums = [value for (j, k), value in self.sums.items() if j <= k]
        equations = [self.equations] if self._js[1:] else []
        given = *self.starts, *columns, *(centring if first else ())
        return *given, *sums, *self.gradients, *equations, *end

    def solved(self, js: Sequence[int], right: Sequence[Number]) -> tuple[list[Number], str]:
        """The solution of the equations that have these columns' sums on the left, and how."""
        s = [[self.sums[j, k] for k in js] for j in js]
        if len(js) < 2:
            return [each / s[0][0] for each in right], "Divide by the weighted sum of squares."
        if len(js) == 2:
            determinant = s[0][0] * s[1][1] - s[0][1] ** 2
            tops = (s[k][k] * right[j] - s[0][1] * right[k] for j, k in ((0, 1), (1, 0)))
            return [top / determinant for top in tops], "Solve the two equations."
        values = solve(self._matrix[np.ix_(js, js)], np.array([float(each) for each in right]))
        how = "Solve the equations together. The elimination is left out."
        return [Number(exact(value), approximate=True) for value in values], how

    @property
    def _js(self) -> range:
        return range(len(self.inputs.x))

    @property
    def _mark(self) -> str:
        return f"^{{({self.number})}}"

    @cached_property
    def _matrix(self) -> Floats:
        return np.array([[float(self.sums[j, k]) for k in self._js] for j in self._js])

    @cached_property
    def _places(self) -> list[int]:
        """For each coefficient, the places of four digits of it, or of one that adds 0.1 to η."""
        reach = [1.0] * self.inputs.has_intercept
        reach += [np.abs(x.to_numpy()).max() for x in self.inputs.x]
        sizes = (max(abs(float(b)), 0.1 / x) for b, x in zip(self.move.after, reach, strict=True))
        return [max(places_for(size, _SHOWN_DIGITS), 0) for size in sizes]

    @cached_property
    def _fitted(self) -> tuple[Column, Column]:
        return self.inputs.fitted(self.starts, self._mark, self)

    @cached_property
    def _residuals(self) -> Column:
        return self.y - self._fitted[1]

    @cached_property
    def _residual_total(self) -> Number:
        why = "Add the residuals. At the best fit, this is zero."
        return self._gradient("S_e", self._residuals, why, self.total_weight)

    @cached_property
    def _weighted(self) -> list[Number]:
        why = "Multiply each $x$ by its row's weight, then add."
        return [
            self._named(f"W{self.inputs.index(j) or '_x'}", total(self.weights * x), why)
            for j, x in enumerate(self.inputs.x if self.inputs.has_intercept else ())
        ]

    @cached_property
    def _gaps(self) -> Sequence[Column]:
        pairs = zip(self.inputs.x, self.centres, strict=False)
        return [x - centre for x, centre in pairs] or self.inputs.x

    @property
    def equations(self) -> Equations:
        """The equations that the slopes' steps satisfy."""
        steps = self.changes[self.inputs.has_intercept :]
        sides = tuple(
            (total([self.sums[j, k] * steps[k] for k in self._js]), self.gradients[j])
            for j in self._js
        )
        return Equations(sides, steps, "The slopes' steps satisfy one equation for each $x$.", self)

    def _sum(self, j: int, k: int | None) -> str:
        """The symbol for the products of column j with column k, or else with the residuals."""
        if not self._js[1:]:
            return "S_{xe}" if k is None else "S_{xx}"
        return f"S_{{{j + 1}e}}" if k is None else f"S{self.inputs.index(j, k)}"

    def _gradient(self, symbol: str, terms: Column, why: str, variance: Number) -> Number:
        """It ends near zero, so it prints to the places of its own standard deviation."""
        places = max(places_for(float(variance) ** 0.5, _SHOWN_DIGITS), 0)
        return self._named(symbol, total(terms), why, places)

    def _named(self, symbol: str, value: Number, why: str, places: int | None = None) -> Number:
        number = named(symbol + self._mark, without_noise(value), why, about=self)
        return number if places is None else at_places(number, places)
