"""A 2×2 table of an exposure against an outcome."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from lib.data import Table
from lib.errors import LessonError
from lib.exact.functions import ln, named, sqrt, total
from lib.exact.number import Count, Number
from lib.stats import arguments, outcomes
from lib.stats.arguments import Tabular
from lib.stats.distributions import chi_squared
from lib.stats.outcomes import Classes
from lib.stats.wald import RatioInterval, ratio_interval
from lib.text import Name

_FEWEST_EXPECTED = 5
_RISKS, _ODDS, _TEST = "The risks", "The odds ratio", "The χ² test"


@dataclass(frozen=True, eq=False, repr=False)
class TwoByTwo:
    """How many rows, exposed or not, had an outcome or didn't."""

    exposure: Classes
    outcome: Classes
    a: Number
    """The exposed with the outcome."""
    b: Number
    """The exposed without it."""
    c: Number
    """The unexposed with the outcome."""
    d: Number
    """The unexposed without it."""

    def __repr__(self) -> str:
        x, y = self.exposure.levels.name, self.outcome.levels.name
        ratios = f"risk ratio {self.risk_ratio}, odds ratio {self.odds_ratio}"
        return f"<TwoByTwo of {y} = {self.positive} by {x} = {self.exposed}: {ratios}>"

    @property
    def exposed(self) -> Name:
        """The value that counts as exposed."""
        return self.exposure.positive

    @property
    def positive(self) -> Name:
        """The value that counts as the outcome."""
        return self.outcome.positive

    @property
    def counts(self) -> Table:
        """The four counts as a table, with the exposed and the outcome first."""
        y = self.outcome.levels.name
        return Table.of(
            {
                self.exposure.levels.name: [self.exposed, self.exposure.negative],
                f"{y}: {self.positive}": [self.a, self.c],
                f"{y}: {self.outcome.negative}": [self.b, self.d],
            }
        )

    @cached_property
    def n(self) -> Number:
        """The four counts together."""
        return named("n", self.a + self.b + self.c + self.d, "Add the four counts.", about=_TEST)

    @cached_property
    def risks(self) -> tuple[Number, Number]:
        """The share that had the outcome: among the exposed, and among the others."""
        why = "In each group, divide those with the outcome by all. The exposed come first."
        return (
            named("R_1", self.a / (self.a + self.b), why, about=_RISKS),
            named("R_0", self.c / (self.c + self.d), why, about=_RISKS),
        )

    @cached_property
    def risk_difference(self) -> Number:
        """The risk among the exposed, less that among the others."""
        why = "Subtract one risk from the other."
        return named(r"\text{RD}", self.risks[0] - self.risks[1], why, about=_RISKS)

    @cached_property
    def risk_ratio(self) -> Number:
        """The risk among the exposed, over that among the others."""
        why = "Divide one risk by the other."
        return named(r"\text{RR}", self.risks[0] / self.risks[1], why, about=_RISKS)

    @cached_property
    def odds_ratio(self) -> Number:
        """The odds of the outcome among the exposed, over those among the others."""
        why = "Divide the odds among the exposed, $a$ to $b$, by the others' odds, $c$ to $d$."
        return named(r"\text{OR}", self.a * self.d / (self.b * self.c), why, about=_ODDS)

    @cached_property
    def log_risk_ratio_error(self) -> Number:
        """The standard error of the risk ratio's logarithm."""
        why = "Find the standard error of the risk ratio's logarithm."
        value = sqrt((1 - self.risks[0]) / self.a + (1 - self.risks[1]) / self.c)
        return named(r"\text{SE}_\text{RR}", value, why, about=_RISKS)

    @cached_property
    def log_odds_ratio_error(self) -> Number:
        """The standard error of the odds ratio's logarithm."""
        why = "Find the standard error of the odds ratio's logarithm."
        value = sqrt(total([1 / cell for cell in self._cells]))
        return named(r"\text{SE}_\text{OR}", value, why, about=_ODDS)

    def risk_ratio_interval(self, level: object = 0.95) -> RatioInterval:
        """The 95% interval of the risk ratio, as (low, high)."""
        error = self.log_risk_ratio_error
        return ratio_interval(ln(self.risk_ratio), error, level, "the risk ratio")

    def odds_ratio_interval(self, level: object = 0.95) -> RatioInterval:
        """The 95% interval of the odds ratio, as (low, high)."""
        error = self.log_odds_ratio_error
        return ratio_interval(ln(self.odds_ratio), error, level, "the odds ratio")

    @cached_property
    def expected(self) -> tuple[Number, ...]:
        """What a, b, c and d would be if both groups had the same risk."""
        a, b, c, d = self._cells
        why = "For each expected count, multiply its row's total by its column's. Divide by $n$."
        margins = product((a + b, c + d), (a + c, b + d))
        return tuple(
            named(f"E_{letter}", row * column / self.n, why, about=_TEST)
            for letter, (row, column) in zip("abcd", margins, strict=True)
        )

    @cached_property
    def chi_squared(self) -> Number:
        """Pearson's χ², with no correction for continuity."""
        terms = [(cell - e) ** 2 / e for cell, e in zip(self._cells, self.expected, strict=True)]
        why = "Square each count's difference from what is expected, divide by that, and add."
        return named(r"\chi^2", total(terms), why, about=_TEST)

    @cached_property
    def p_value(self) -> Number:
        """The chance of a χ² at least this large if both groups have the same risk."""
        why = r"Look up the chance of a $\chi^2$ at least this large, with one degree of freedom."
        value = chi_squared(1).p_value(self.chi_squared)
        return named(r"p\text{-value}", value, why, about=_TEST)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the counts, the two ratios, and the test."""
        ratios = *self._cells, *self.risks, self.risk_ratio, self.odds_ratio
        test: list[object] = [self.n, *self.expected, self.chi_squared, self.p_value]
        if min(self.expected) < _FEWEST_EXPECTED:
            test.append("An expected count is below five, so this p value is only a rough guide.")
        return *ratios, *test

    @property
    def _cells(self) -> tuple[Number, Number, Number, Number]:
        return self.a, self.b, self.c, self.d


def two_by_two(
    table: Tabular,
    *,
    exposure: str,
    outcome: str,
    exposed: object = None,
    positive: object = None,
    count: str | None = None,
) -> TwoByTwo:
    """Count the rows by two columns that each have two values, and compare the two risks.

    `exposed` and `positive` name the values that count as exposed and as the outcome. Unless
    told, each is the higher number, or the later level: "yes" after "no". `count` names a column
    that says how many people each row stands for.

    >>> trial = Table.of(Smoker=[1, 1, 0, 0], Ill=[1, 0, 1, 0], People=[20, 30, 10, 40])
    >>> result = two_by_two(trial, exposure="Smoker", outcome="Ill", count="People")
    >>> result.risk_ratio, result.odds_ratio, result.chi_squared
    (2, 2.667, 4.762)
    """
    data = arguments.as_table(table)
    x = Classes.of(data, exposure, exposed, "exposure")
    y = Classes.of(data, outcome, positive, "outcome")
    names, cells = (x.levels.name, y.levels.name), []
    if names[0] == names[1]:
        raise LessonError(f'"{names[0]}" is both the exposure and the outcome. Name two columns.')
    people = None if count is None else outcomes.counts(data, count, "count")
    codes = product((x.code, 1 - x.code), (y.code, 1 - y.code))
    for letter, (i, j) in zip("abcd", codes, strict=True):
        rows = (x.levels.codes == i) & (y.levels.codes == j)
        size = int(rows.sum() if people is None else people.take(rows).total())
        rule = names[0], "is", x.levels.levels[i], "and", names[1], "is", y.levels.levels[j]
        if not size:
            raise LessonError(
                f"The 2×2 table has an empty cell: there is no case where {' '.join(rule)}. The "
                "odds ratio would be 0 or infinite, with no interval. Use more rows."
            )
        why = "Count the cases where", *rule, "."
        cells.append(named(letter, Count(size), why, about="The counts"))
    return TwoByTwo(x, y, *cells)
