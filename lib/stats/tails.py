"""The areas under the normal, t, χ² and F curves, from mpmath.

Exercises get this file without the rest of lib, so it imports none of that.
"""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

Degrees = tuple[Fraction, ...]
"""The degrees of freedom: one number for χ², and two for F."""

# Fewer than are worked with, so that every release of mpmath gives the same.
_DIGITS, _WORKING_DIGITS = 12, 25
_LEAST = "1e-300"
MAX_DEGREES = 10**7


class Curve(NamedTuple):
    """χ² or F; or if it is symmetric, z or t, whose squares have those curves."""

    degrees: Degrees
    is_symmetric: bool

    def above(self, x: Fraction) -> Fraction:
        """The area to the right of x."""
        if not self.is_symmetric:
            return _shares(self.degrees, x)[1]
        beyond = _shares(self._squared, x * x)[1] / 2
        return beyond if x > 0 else 1 - beyond

    def below(self, x: Fraction) -> Fraction:
        """The area to the left of x."""
        return 1 - self.above(x)

    def quantile(self, share: Fraction) -> Fraction:
        """The x that has this area to its left."""
        if not self.is_symmetric:
            return _cut(self.degrees, share)
        middle = 2 * share - 1
        size = _cut(self._squared, abs(middle), root=True) if middle else middle
        return size if middle > 0 else -size

    @property
    def _squared(self) -> Degrees:
        return Fraction(1), *self.degrees


@cache
def context() -> Any:
    """A context of our own, which leaves a user's precision alone."""
    import mpmath  # a browser takes a second or two over this, and most pages look nothing up

    own = mpmath.MPContext()
    own.dps = _WORKING_DIGITS
    return own


@lru_cache(maxsize=1024)
def _shares(degrees: Degrees, x: Fraction) -> tuple[Fraction, Fraction]:
    """The areas below and above x. One of less than 10⁻³⁰⁰ is 0."""
    if x <= 0:
        return Fraction(0), Fraction(1)
    below, above = _areas(degrees, _real(x))
    small = (
        _rounded(min(below, above)) if min(below, above) > context().mpf(_LEAST) else Fraction(0)
    )
    return (small, 1 - small) if below < above else (1 - small, small)


@lru_cache(maxsize=256)
def _cut(degrees: Degrees, below: Fraction, *, root: bool = False) -> Fraction:
    """The x that has this area below it, or the root of that x."""
    mp, is_high = context(), below > Fraction(1, 2)
    wanted = mp.log(_real(1 - below if is_high else below))

    def excess(log_x: Any) -> Any:
        gap = mp.log(_areas(degrees, mp.exp(log_x))[is_high]) - wanted
        return -gap if is_high else gap

    # Step outward from the middle of the curve until the cut is passed.
    near = mp.log(_real(degrees[0])) if len(degrees) == 1 else mp.zero
    side = -1 if excess(near) > 0 else 1
    step = side * math.sqrt(sum(2 / each for each in degrees))
    while side * excess(near + step) < 0:
        near, step = near + step, 2 * step
    found = mp.findroot(excess, (near, near + step), solver="ridder", tol=1e-17, verify=False)
    return _rounded(mp.exp(found / 2 if root else found))


def _areas(degrees: Degrees, x: Any) -> tuple[Any, Any]:
    """The smaller area is worked out directly, as 1 less the larger would have few true digits."""
    mp, (a, *rest) = context(), (_real(each) / 2 for each in degrees)
    if not rest:
        front = mp.exp(a * mp.log(x / 2) - x / 2 - mp.loggamma(a + 1))
        if is_low := x / 2 < a + 1:
            small = front * mp.hyp1f1(1, a + 1, x / 2, maxterms=10**6)
        else:
            small = front if _is_nothing(front) else mp.gammainc(a, x / 2, regularized=True)
    else:
        [b] = rest
        share, other = a * x / (a * x + b), b / (a * x + b)
        is_low = share < (a + 1) / (a + b + 2)
        small = _beta(a, b, share, other) if is_low else _beta(b, a, other, share)
    return (small, 1 - small) if is_low else (1 - small, small)


def _beta(a: Any, b: Any, x: Any, rest: Any) -> Any:
    """The incomplete beta function by DLMF 8.17.8. Its terms, unlike `betainc`'s, don't cancel."""
    mp = context()
    front = x**a * rest**b / (a * mp.beta(a, b))
    return front if _is_nothing(front) else front * mp.hyp2f1(a + b, 1, a + 1, x, maxterms=10**6)


def _is_nothing(front: Any) -> bool:
    """Whether an area of about this size is too far below the least to need its series."""
    return bool(front * 10**20 < context().mpf(_LEAST))


def _real(value: Fraction) -> Any:
    return context().mpf(value.numerator) / value.denominator


def _rounded(value: Any) -> Fraction:
    return Fraction(context().nstr(value, _DIGITS))
