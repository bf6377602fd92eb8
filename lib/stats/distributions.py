"""The normal, t, χ² and F distributions: the values that a reader would look up in a table."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from lib.errors import LessonError
from lib.exact.functions import named
from lib.exact.number import Number, exact
from lib.stats.tails import MAX_DEGREES, Curve
from lib.text import Markup

_LEAST_SHOWN = "0.0001"
_QUANTILE_PLACES = 3
_LEAST_SHARE = Fraction(1, 10**100)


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


@dataclass(frozen=True, repr=False)
class Distribution:
    """A curve whose areas are chances. Its values are looked up, and true to about 11 digits."""

    symbol: str
    degrees: tuple[Number, ...]
    """Its degrees of freedom: none, one or two numbers."""

    def __repr__(self) -> str:
        return f"<Distribution: {self.title}>".replace("$", "").replace(r"\chi^2", "χ²")

    @property
    def title(self) -> str:
        """The heading of its working."""
        if not self.degrees:
            return "The standard normal distribution"
        return f"The ${self.symbol}$ distribution with {self._degrees}"

    def above(self, x: object) -> Number:
        """The chance of a value above x."""
        return self._chance(x, ">", "above")

    def below(self, x: object) -> Number:
        """The chance of a value below x."""
        return self._chance(x, "<", "below")

    def quantile(self, p: object) -> Number:
        """The value that has the share p of the distribution below it."""
        share = Number.of(p)
        if not _LEAST_SHARE <= share.exact <= 1 - _LEAST_SHARE:
            raise LessonError(
                f"quantile takes a share between 0 and 1, not {p}. For 97.5%, write 0.975."
            )
        value = self._curve.quantile(share.exact)
        why = f"Look up the value that has ${_tex(share)}$ of the distribution below it."
        found = Number(value, _QUANTILE_PLACES, approximate=bool(value))
        return named(f"{self.symbol}_{{{_tex(share)}}}", found, why, about=self.title)

    def critical(self, level: object = 0.95) -> Number:
        """The value that a test at this level must pass: on either side for z and t."""
        share = exact(level)
        if not 0 < share < 1:
            raise LessonError(f"level must lie between 0 and 1, not {level}. 95% is level=0.95.")
        value = self.quantile((1 + share) / 2 if self._is_symmetric else share)
        why = f"Look up the ${self.symbol}$ for {self._degrees or f'{Number.of(share * 100)}%'}."
        symbol = rf"{{{self.symbol}}}^\ast" if "^" in self.symbol else rf"{self.symbol}^\ast"
        return named(symbol, value, why, about=self.title)

    def p_value(self, statistic: object) -> Number:
        """The chance of a value at least this extreme: on either side for z and t."""
        x = exact(statistic)
        above = 2 * self._curve.above(abs(x)) if self._is_symmetric else self._curve.above(x)
        extreme = "far from zero" if self._is_symmetric else "large"
        why = f"Look up the chance of {self._one} at least this {extreme}"
        why += f", with {self._degrees}." if self.degrees else "."
        return named(r"p\text{-value}", PValue(above, approximate=bool(x)), why, about=self.title)

    def _chance(self, at: object, sign: str, side: str) -> Number:
        x = Number.of(at)
        value = self._curve.above(x.exact) if side == "above" else self._curve.below(x.exact)
        is_exact = x.exact == 0 or (x.exact < 0 and not self._is_symmetric)
        letter = self.symbol.upper() if self._is_symmetric else self.symbol
        why = f"Look up the area under the curve {side} ${_tex(x)}$."
        symbol = rf"P_{{{letter} {sign} {_tex(x)}}}"
        return named(symbol, Number(value, approximate=not is_exact), why, about=self.title)

    @property
    def _is_symmetric(self) -> bool:
        return self.symbol in ("z", "t")

    @property
    def _curve(self) -> Curve:
        return Curve(tuple(each.exact for each in self.degrees), self._is_symmetric)

    @property
    def _one(self) -> str:
        return f"{'an' if self.symbol == 'F' else 'a'} ${self.symbol}$"

    @property
    def _degrees(self) -> str:
        if not self.degrees:
            return ""
        noun = "degree" if [each.exact for each in self.degrees] == [1] else "degrees"
        return f"{' and '.join(each.text for each in self.degrees)} {noun} of freedom"


def _tex(number: Number) -> str:
    front, _, power = Number.__repr__(number).partition("e")
    return rf"{front} \times 10^{{{power}}}" if power else front


def _degrees(value: object, argument: str) -> Number:
    degrees = Number.of(value)
    if not 1 <= degrees <= MAX_DEGREES:
        raise LessonError(
            f"{argument}, the degrees of freedom, must lie from 1 to {MAX_DEGREES:,}, not {value}."
        )
    return degrees


def normal() -> Distribution:
    """The standard normal distribution, for `.above(x)`, `.below(x)` and `.quantile(p)`.

    >>> normal().quantile(0.975), normal().above(1)
    (1.960, 0.1587)
    """
    return Distribution("z", ())


def student_t(df: object) -> Distribution:
    """Student's t distribution with `df` degrees of freedom.

    >>> student_t(2).quantile(0.975), student_t(6).p_value(1.552)
    (4.303, 0.1716)
    """
    return Distribution("t", (_degrees(df, "df"),))


def chi_squared(df: object) -> Distribution:
    """The χ² distribution with `df` degrees of freedom.

    >>> chi_squared(1).quantile(0.95), chi_squared(1).above(9.1209)
    (3.841, 0.002527)
    """
    return Distribution(r"\chi^2", (_degrees(df, "df"),))


def f_distribution(df1: object, df2: object) -> Distribution:
    """The F distribution, with `df1` degrees of freedom for the top of the ratio and `df2` below.

    >>> f_distribution(2, 10).quantile(0.95), f_distribution(1, 2).above(40.5)
    (4.103, 0.02381)
    """
    return Distribution("F", (_degrees(df1, "df1"), _degrees(df2, "df2")))
