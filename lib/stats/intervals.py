"""An estimate, less and plus a margin."""

from __future__ import annotations

from typing import NamedTuple, Self

from lib.exact.functions import named
from lib.exact.number import Number, exact
from lib.stats.distributions import Distribution


class Interval(NamedTuple):
    """The values that the rows are consistent with, from `low` to `high`."""

    low: Number
    """The estimate less the margin."""
    high: Number
    """The estimate plus the margin."""

    @classmethod
    def around(
        cls,
        estimate: Number,
        error: Number,
        curve: Distribution,
        level: object,
        noun: str,
        *details: object,
    ) -> Self:
        """The interval of a "slope", say. Any `details` follow that noun in its title."""
        critical = curve.critical(level)
        assert critical.label
        about = f"The {Number.of(exact(level) * 100)}% interval for the {noun}", *details
        t = named(critical.label.tex, critical, critical.label.why, about=about)
        why = "Multiply by the standard error for the margin."
        margin = named("m", t * error, why, about=about)
        why = f"Go that far to each side of the {noun}."
        return cls(
            named(r"\text{low}", estimate - margin, why, about=about),
            named(r"\text{high}", estimate + margin, why, about=about),
        )

    @property
    def margin(self) -> Number:
        """t* times the standard error."""
        return _operands(self.high)[1]

    @property
    def quantile(self) -> Number:
        """t*, which is looked up."""
        return _operands(self.margin)[0]

    @property
    def standard_error(self) -> Number:
        """That of the estimate."""
        return _operands(self.margin)[1]

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows."""
        return self.quantile, self.margin, self.low, self.high


class RowInterval(Interval):
    """The interval about a line's prediction for one row, from `low` to `high`."""

    leverage: Number
    """The leverage that the row would have: the further from the means, the larger."""
    before: tuple[object, ...]

    @property
    def prediction(self) -> Number:
        """ŷ, which lies in the middle."""
        return _operands(self.high)[0]

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows."""
        return self.prediction, *self.before, self.leverage, self.standard_error, *super().steps


def _operands(number: Number) -> tuple[Number, ...]:
    assert number.formula
    return number.formula.operands
