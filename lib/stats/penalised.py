"""What ridge and lasso share: a penalty on the slopes, and their path as it grows."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact import matrices
from lib.exact.functions import named, sqrt, total
from lib.exact.integers import Integers
from lib.exact.number import Number
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.centred_sums import CentredSums, numbered
from lib.stats.design import Specification, unvarying
from lib.stats.equations import Solution
from lib.stats.inference import BySlope
from lib.stats.linear import Linear
from lib.stats.nodes import root_of
from lib.text import counted, listed

MAX_PENALTIES = 200
_OF_LEAST_SQUARES = (
    *("standard_errors", "t_values", "p_values"),
    *("interval", "mean_interval", "prediction_interval"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Penalised(Linear):
    """The line with the least SSE plus a penalty on its slopes. The intercept has none."""

    matrix: Integers
    """The centred sum of each pair of columns, with y last, times `scale`."""
    scale: int
    penalty: Number
    """λ, the weight of the penalty."""
    standardise: bool
    """Whether each slope is penalised as it would be if its feature had a spread of 1."""
    method: ClassVar[str]

    @classmethod
    def of(cls, specification: Specification, penalty: object, standardise: bool) -> Self:
        table, y, design = specification
        root, columns = root_of(table, y), design.columns(table)
        if not columns:
            raise LessonError("This formula has no feature, so there is no slope to penalise.")
        if standardise and not design.has_intercept:
            raise LessonError("To standardise, the line needs an intercept. Take out the - 1.")
        matrix, scale = _whole_sums((*columns, root.target), design.has_intercept)
        for j, column in enumerate(columns):
            if not matrix[j, j]:
                raise unvarying(column.name, column[0].text)
        lone = len(columns) == 1
        sums = CentredSums(numbered(columns, lone), root.values, design.has_intercept, lone)
        model = cls(root, design, sums, matrix, scale, _penalty(penalty), bool(standardise))
        return model._solved()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.y}, penalty {self.penalty}: slopes {self.slopes}>"

    def __getattr__(self, name: str) -> Any:
        if name in _OF_LEAST_SQUARES:
            raise LessonError(
                f"A {self.method} line has no .{name}: the penalty biases its slopes, so the usual "
                "formulas don't hold. Use fit_line, or bootstrap to see how much the slopes vary."
            )
        return object.__getattribute__(self, name)

    @property
    def title(self) -> object:
        """The heading of its working."""
        on = listed(self.design.terms)
        return f"The {self.method} line on", on, ", with a penalty of", self.penalty

    @property
    def name(self) -> str:
        """What a figure calls it."""
        return f"{self.method}, λ {self.penalty.equals}"

    @property
    def slope(self) -> Number:
        """The slope, if there is only one."""
        return self.slopes[self.slopes.name()]

    @cached_property
    def slopes(self) -> BySlope[Number]:
        """Each slope, in the units of its own feature, whether or not that was standardised."""
        values, why = self._slopes()
        return BySlope(
            (x.name, named(self.centred.symbol("b", j), value, why, about=self))
            for j, (x, value) in enumerate(zip(self.centred.x, values, strict=True))
        )

    @cached_property
    def cost(self) -> Number:
        """The SSE plus the penalty, which no other slopes make smaller."""
        sizes = [self._size(j, slope) for j, slope in enumerate(self.slopes.values())]
        value = self.sse + self.penalty * total(sizes)
        why = "Add the penalty on the slopes to the SSE."
        return named(r"\text{cost}", value, why, places=self.sse.places, about=self)

    @property
    def spreads(self) -> BySlope[Number]:
        """Each feature's standard deviation, over n. It turns a slope into a standardised one."""
        return BySlope(zip(self.slopes, self._spreads, strict=True))

    def path(self, penalties: Iterable[object] | None = None) -> PenaltyPath:
        """The same model at each of these penalties; by default, enough to show the whole path."""
        if isinstance(penalties, str) or not isinstance(penalties, Iterable | None):
            raise LessonError("path takes a list of penalties, as in path([0, 1, 10]).")
        given = self._usual_penalties() if penalties is None else penalties
        chosen = sorted(set(map(_penalty, given)))
        if not 1 <= len(chosen) <= MAX_PENALTIES:
            raise LessonError(f"Give from 1 to {MAX_PENALTIES} penalties, not {len(chosen)}.")
        return PenaltyPath(tuple(replace(self, penalty=each)._solved() for each in chosen))

    def refit(self, table: Tabular) -> Self:
        """The same kind of line, with the same penalty, fitted to other rows."""
        return self.of(self.design.again(table), self.penalty, self.standardise)

    @abstractmethod
    def _slopes(self) -> tuple[Sequence[Number], str]:
        """The value of each slope, and the reason for their steps."""

    @abstractmethod
    def _size(self, j: int, slope: Number) -> Number:
        """What the penalty multiplies for this slope."""

    @abstractmethod
    def _usual_penalties(self) -> Iterable[object]:
        """Those of the path, if none are given."""

    @cached_property
    def _variances(self) -> tuple[Number, ...]:
        why = "To standardise, find each feature's variance: its sum of squares over $n$."
        s = self.centred
        return tuple(
            named(s.symbol(r"\text{Var}", j), s(j, j) / self.root.n, why, about=self) for j in s.js
        )

    @cached_property
    def _spreads(self) -> tuple[Number, ...]:
        why = "Take the root, for the standard deviation."
        return tuple(
            named(self.centred.symbol(r"\text{SD}", j), sqrt(variance), why, about=self)
            for j, variance in enumerate(self._variances)
        )

    def _number(self, value: Fraction, approximate: bool = False) -> Number:
        columns = (*self.centred.x, self.centred.y)
        approximate |= self.penalty.approximate or any(c.cells.approximate for c in columns)
        return Number(value, approximate=approximate and bool(value))

    def _solved(self) -> Self:
        """Itself, once it is known to have a single answer."""
        if not self.penalty:
            self._require_one_line()
        _ = self.slopes
        return self

    def _require_one_line(self) -> None:
        self.design.require_rows(self.table)
        Solution.of(self.centred.x, self.root.target, self.has_intercept)


@dataclass(frozen=True, eq=False, repr=False)
class PenaltyPath:
    """A ridge or lasso line at each of several penalties, from the least."""

    models: tuple[Penalised, ...]
    """The line at each penalty."""

    def __repr__(self) -> str:
        return f"<PenaltyPath: {counted(len(self.models), 'penalty', 'penalties')}>"

    @property
    def penalties(self) -> tuple[Number, ...]:
        """The penalties, in order."""
        return tuple(model.penalty for model in self.models)

    @property
    def slopes(self) -> BySlope[tuple[Number, ...]]:
        """For each slope, its value at each penalty."""
        names = self.models[0].slopes
        return BySlope((name, tuple(model.slopes[name] for model in self.models)) for name in names)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the slopes at each penalty."""
        return tuple(slope for model in self.models for slope in model.slopes.values())


def _penalty(value: object) -> Number:
    penalty = arguments.given(value)
    if penalty < 0:
        raise LessonError(f"penalty must be 0 or more, not {value}. At 0 this is fit_line's line.")
    return named(r"\lambda", penalty)


def _whole_sums(columns: Sequence[Column], about_means: bool) -> tuple[Integers, int]:
    ones = [np.ones(len(columns[0]), np.int64)]
    sums = matrices.products([ones, *(column.cells.words() for column in columns)])
    sums, divisor = matrices.sweep(sums, 1, 0) if about_means else (sums, 1)
    common = math.lcm(*(column.denominator for column in columns))
    factors = np.array([common // column.denominator for column in columns], object)
    return sums[1:, 1:] * np.outer(factors, factors), divisor * common**2
