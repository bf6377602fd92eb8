"""Student's t distribution: the two values that a reader would look up in a table."""

from __future__ import annotations

import math
from functools import lru_cache

from lib.exact.number import Number, exact
from lib.text import Markup

# Fewer than a float has, so that the last of them is the same on nearly every machine.
_DIGITS = 12
_LEAST_SHOWN = "0.0001"
_CLOSE = 1e-15


class PValue(Number):
    """A p value. One too small to matter prints as `< 0.0001`."""

    @classmethod
    def apply(cls, operation: str, *operands: object) -> Number:  # type: ignore[override]
        """The result of an operation, which is an ordinary number."""
        return Number.apply(operation, *operands)

    @property
    def equals(self) -> Markup:
        """`≈ 0.1716` or `< 0.0001`, to follow a symbol."""
        return Markup(self.text) if self.text.startswith("<") else super().equals

    def __repr__(self) -> str:
        is_tiny = self.exact < exact(_LEAST_SHOWN)
        return f"< {_LEAST_SHOWN}" if is_tiny else super().__repr__()


def p_value(t: Number, degrees: int) -> PValue:
    """The chance of a t at least this far from zero, on either side."""
    size = float(min(abs(t.exact), exact(1e150)))
    return PValue(exact(f"{_tails(size, degrees):.{_DIGITS}g}"), approximate=bool(t))


@lru_cache(maxsize=256)
def quantile(level: float, degrees: int) -> Number:
    """The t* for which this share of the distribution lies between −t* and t*."""
    low, high = 0.0, 1 / (1 - level)
    while high - low > _CLOSE * high:
        middle = (low + high) / 2
        low, high = (middle, high) if _tails(middle, degrees) > 1 - level else (low, middle)
    return Number(exact(f"{high:.{_DIGITS}g}"), 3, approximate=True)


def _tails(t: float, degrees: int) -> float:
    """Both tails beyond t. They are an incomplete beta function."""
    if not t * t:
        return 1
    a, x, rest = degrees / 2, degrees / (degrees + t * t), t * t / (degrees + t * t)
    log_beta = math.lgamma(a) + math.lgamma(0.5) - math.lgamma(a + 0.5)
    front = math.exp(-a * math.log1p(t * t / degrees) - log_beta) * math.sqrt(rest)
    if x < (a + 1) / (a + 2.5):
        return front / a / _continued_fraction(a, 0.5, x)
    return 1 - front / 0.5 / _continued_fraction(0.5, a, rest)


def _continued_fraction(a: float, b: float, x: float) -> float:
    """1 + d₁ / (1 + d₂ / (1 + …)) of DLMF 8.17.22, worked from the top by Lentz's method."""
    value, upper, lower, step = 1.0, 1.0, 0.0, 0
    while abs(upper * lower - 1) > _CLOSE:
        step += 1
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        d = top * x / ((a + step - 1) * (a + step))
        upper, lower = 1 + d / upper, 1 / (1 + d * lower)
        value *= upper * lower
    return value
