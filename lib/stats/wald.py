"""Intervals that go z* standard errors to each side of an estimate, or of its logarithm."""

from __future__ import annotations

from lib.exact.functions import exp, named
from lib.exact.number import Number, exact
from lib.stats.distributions import normal
from lib.stats.inference import Interval


class RatioInterval(Interval):
    """The ratios that the rows are consistent with: an interval for the logarithm, undone."""

    @property
    def margin(self) -> Number:
        """z* times the standard error of the logarithm."""
        assert self.high.formula
        margin: Number = self.high.formula.operands[0].formula.operands[1]
        return margin


def wald_interval(estimate: Number, error: Number, level: object, what: object) -> Interval:
    """The interval for an estimate that has this standard error. `what` ends its title."""
    margin, about = _margin(error, level, what)
    why = "Go that far to each side of the estimate."
    return Interval(
        named(r"\text{low}", estimate - margin, why, about=about),
        named(r"\text{high}", estimate + margin, why, about=about),
    )


def ratio_interval(log: Number, error: Number, level: object, what: object) -> RatioInterval:
    """The interval for a ratio, from its logarithm and the standard error of that."""
    margin, about = _margin(error, level, what)
    why = "Go that far to each side of the logarithm, then undo the logarithm."
    return RatioInterval(
        named(r"\text{low}", exp(log - margin), why, about=about),
        named(r"\text{high}", exp(log + margin), why, about=about),
    )


def _margin(error: Number, level: object, what: object) -> tuple[Number, object]:
    critical, percent = normal().critical(level), f"{Number.of(exact(level) * 100)}%"
    about = f"The {percent} interval for", what
    z = named(r"z^\ast", critical, f"Look up the $z$ for {percent}.", about=about)
    why = "Multiply by the standard error for the margin."
    return named("m", z * error, why, about=about), about
