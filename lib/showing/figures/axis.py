"""An axis with exact ends, so that data of any magnitude lands where it should."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count

import numpy as np
from numpy.typing import NDArray

from lib.data import Column
from lib.exact.number import MINUS, Number, exact, last_place, magnitude
from lib.showing.figures.lettering import LEADING, power_of_ten, shorten, width

_LONGEST_TICK = 7
_MARGIN = Fraction(7, 100)


def round_steps(least: Fraction) -> Iterator[Fraction]:
    """1, 2, 5, 10, 20, ... times a power of ten, from the first that is at least `least`."""
    for power in count(magnitude(least)):
        for multiple in (1, 2, 5):
            if (step := multiple * Fraction(10) ** power) >= least:
                yield step


@dataclass(frozen=True)
class Ticks:
    """Where an axis has ticks, what they read, and the title that makes that reading true."""

    values: list[Fraction]
    labels: list[str]
    title: str


@dataclass(frozen=True)
class Axis:
    """The range of values that one side of a plot shows."""

    name: str
    low: Fraction
    high: Fraction
    whole: bool = False
    """Whether it counts things, so that ticks belong at whole numbers only."""

    @classmethod
    def over(cls, name: str, *values: object, whole: bool = False) -> Axis:
        """An axis that holds these numbers and columns, with a margin at each end."""
        ends = [
            exact(end)
            for value in values
            for end in ((value.min(), value.max()) if isinstance(value, Column) else (value,))
        ]
        low, high = min(ends), max(ends)
        margin = (high - low) * _MARGIN or (Fraction(1, 2) if whole or not high else abs(high) / 10)
        return cls(shorten(name), low - margin, high + margin, whole)

    @classmethod
    def from_zero(cls, name: str, highest: object) -> Axis:
        """An axis for sums of squares, with room for a label above the highest."""
        return cls(name, Fraction(0), exact(highest) * (1 + 2 * _MARGIN) or Fraction(1))

    def widened(self, below: Fraction, above: Fraction) -> Axis:
        """The axis with these shares of its length added at its ends."""
        span = self.high - self.low
        return replace(self, low=self.low - span * below, high=self.high + span * above)

    def share(self, value: object) -> float:
        """How far along the axis the value lies, from 0 to 1."""
        return float((exact(value) - self.low) / (self.high - self.low))

    def shares(self, column: Column) -> NDArray[np.float64]:
        """How far along the axis each cell lies."""
        return np.array(
            [self.share(Fraction(u, column.denominator)) for u in column.units.tolist()]
        )

    def ticks(self, length: float, upright: bool) -> Ticks:
        """As many round ticks as read comfortably along this length."""
        span = self.high - self.low
        spacing = 27 if upright else 20 if self.whole else 42
        least = span * spacing / Fraction(length)
        for step in round_steps(max(least, Fraction(1)) if self.whole else least):
            ticks = self._every(step)
            need = LEADING if upright else max(map(width, ticks.labels), default=0) + 10
            if float(step / span) * length >= need:
                break
        return ticks

    def _every(self, step: Fraction) -> Ticks:
        multiples = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        values = [multiple * step for multiple in multiples]
        title, labels = self.name, _labels(values, step)
        if max(map(len, labels), default=0) <= _LONGEST_TICK:
            return Ticks(values, labels, title)
        # Long labels would crowd out the drawing: move their shared digits into the title.
        base = Fraction(0)
        if min(map(abs, values)) > step * 10**4:
            base = values[0]
            title += f" {MINUS if base > 0 else '+'} {Number.of(abs(base)).text}"
            labels = _labels([value - base for value in values], step)
        if max(map(len, labels)) > _LONGEST_TICK:
            power = magnitude(max(abs(value - base) for value in [*values, base + step]))
            unit = Fraction(10) ** power
            title += f", in units of {power_of_ten(power)}"
            labels = _labels([(value - base) / unit for value in values], step / unit)
        return Ticks(values, labels, title)


def _labels(values: list[Fraction], step: Fraction) -> list[str]:
    return [Number(value, last_place(step), fixed=True).text for value in values]
