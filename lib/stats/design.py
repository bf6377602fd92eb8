"""The columns that a model multiplies by its slopes: numbers, indicators and their products.

Every `fit_` starts with `specify`, which takes either a formula or x= and y=.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from lib.data import Column, Table
from lib.data.kinds import Kind
from lib.data.levels import Levels, how_to_declare, levels_of
from lib.errors import LessonError
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.formulas import Factor, ModelFormula, Term, read_formula
from lib.text import Name, counted

MAX_SLOPES = 40
"""A model has no more slopes than this, counting one for each indicator."""

Product = tuple[tuple[Factor, int | None], ...]
"""One column: the factors to multiply, each with the place of a level, or None for its numbers."""


class Specification(NamedTuple):
    """What a model is to be fitted to."""

    table: Table
    """The rows, with each C(x) declared as levels, and a column for a target such as log(y)."""
    y: Name
    """The header of the target, which may hold numbers or levels."""
    design: Design


def specify(
    table: Tabular, formula: object = None, x: Names | None = None, y: str | None = None
) -> Specification:
    """Read the arguments that every `fit_` takes: a formula, or else x= and y=."""
    data = arguments.as_table(table)
    if (formula is None) != (x is not None and y is not None) or (formula and (x or y)):
        raise LessonError(
            'Give either a formula, such as "Fare ~ Km", or both x="Km" and y="Fare".'
        )
    if x is None:
        return _specified(data, read_formula(formula, data))
    target = arguments.header(data, y, "y")
    terms = tuple((Factor(name, (name,)),) for name in arguments.feature_names(data, x, target))
    return _specified(data, ModelFormula(Factor(target, (target,)), terms))


def _specified(table: Table, formula: ModelFormula) -> Specification:
    levels = {}
    for factor in dict.fromkeys(factor for term in formula.terms for factor in term):
        levels[factor] = text = factor.levels(factor.declared_in(table))
        if text and len(text.levels) == 1:
            raise unvarying(text.name, f'"{text.levels[0]}"')
    # In C(Age) + Smoker:Age, the second Age is a number, so the column must stay one.
    numbers = {name for factor, text in levels.items() if not text for name in factor.features}
    for factor in levels:
        if numbers.isdisjoint(factor.features):
            table = factor.declared_in(table)
    blocks = list(_blocks(formula, levels))
    if (slopes := sum(math.prod(map(len, block)) for block in blocks)) > MAX_SLOPES:
        raise LessonError(
            f"This line would have {slopes} slopes, and the most is {MAX_SLOPES}."
            f"{_per_level(levels)} Use fewer features."
        )
    # As in statsmodels, the first factor's level changes fastest.
    products = tuple(each[::-1] for block in blocks for each in product(*block[::-1]))
    design = Design(formula, levels, products)
    return Specification(design.with_target(formula.target.declared_in(table)), design.y, design)


def _blocks(formula: ModelFormula, levels: dict[Factor, Levels | None]) -> Iterator[list[Product]]:
    """For each set of columns, the choices that each of its factors offers.

    A factor loses its first level where a simpler term stands in for that, as the intercept does
    for a lone factor. This is the coding that R and statsmodels use.
    """
    covered: set[frozenset[Factor]] = {frozenset()} if formula.has_intercept else set()
    for term in formula.terms:
        for first_levels in _codings(term, [factor for factor in term if levels[factor]], covered):
            yield [
                tuple((factor, code) for code in range(first_levels[factor], len(text.levels)))
                if (text := levels[factor])
                else ((factor, None),)
                for factor in term
                if factor in first_levels or not levels[factor]
            ]


def _codings(
    term: Term, texts: list[Factor], covered: set[frozenset[Factor]]
) -> list[dict[Factor, int]]:
    """The parts of a term that no earlier one covers: each with its factors' first levels."""
    numbers = frozenset(term) - {*texts}
    subsets = (each for size in range(len(texts) + 1) for each in combinations(texts, size))
    parts = [dict.fromkeys(each, 1) for each in subsets if numbers | {*each} not in covered]
    covered.update(numbers | {*part} for part in parts)
    # A part, and the same part times a factor's other levels, make that part times all its levels.
    while pair := next(
        (
            (short, long)
            for short, long in combinations(parts, 2)
            if len(long) == len(short) + 1 and short.items() <= long.items()
        ),
        None,
    ):
        short, long = pair
        parts.remove(short)
        long.update(dict.fromkeys(long.keys() - short.keys(), 0))
    return parts


def _per_level(levels: dict[Factor, Levels | None]) -> str:
    return " A text column has one for each level but the first." if any(levels.values()) else ""


@dataclass(frozen=True, eq=False)
class Design:
    """How a model makes its columns from the rows of any table."""

    formula: ModelFormula
    levels: dict[Factor, Levels | None]
    """Each factor's levels, or None if it holds numbers."""
    products: tuple[Product, ...]
    """One for each slope."""

    @property
    def has_intercept(self) -> bool:
        """Whether there is one: `- 1` in a formula takes it out."""
        return self.formula.has_intercept

    @property
    def features(self) -> tuple[Name, ...]:
        """The headers of the columns that it reads."""
        return tuple(dict.fromkeys(name for factor in self.levels for name in factor.features))

    @property
    def terms(self) -> tuple[Name, ...]:
        """The name of each term, such as "lwt:smoke", with no regard to its levels."""
        return tuple(Name(":".join(factor.name for factor in term)) for term in self.formula.terms)

    @property
    def y(self) -> Name:
        """The header of the target."""
        target = self.formula.target
        return target.name if target.expression else target.features[0]

    @property
    def names(self) -> tuple[Name, ...]:
        """The name of each slope: "Zone: Port" for x=, and "Zone[T.Port]" for a formula."""
        return tuple(
            Name(":".join(self._name(each, part) for part in range(len(each))))
            for each in self.products
        )

    def columns(self, table: Table) -> tuple[Column, ...]:
        """For the rows of any table, one column for each slope."""
        numbers = {factor: factor.values(table) for factor, text in self.levels.items() if not text}
        codes = {factor: text.codes_in(table) for factor, text in self.levels.items() if text}

        def part(factor: Factor, code: int | None) -> Column:
            if code is None:
                return numbers[factor]
            return Column.from_units("", (codes[factor] == code).astype(np.int64), 1)

        return tuple(
            Column.of(reduce(operator.mul, (part(*pair) for pair in each)), name)
            for name, each in zip(self.names, self.products, strict=True)
        )

    def with_target(self, table: Table) -> Table:
        """The table with a column for a target that is worked out, such as log(y)."""
        target = self.formula.target
        if not target.expression or self.y in table:
            return table
        return table.with_column(self.y, target.values(table))

    def again(self, table: Tabular) -> Specification:
        """The same formula on other rows, with the levels that they have."""
        return _specified(arguments.as_table(table), self.formula)

    def require_rows(self, table: Table) -> None:
        """Refuse a table with fewer rows than there are coefficients."""
        slopes = counted(len(self.products), "slope")
        if len(table) < (least := len(self.products) + self.has_intercept):
            raise LessonError(
                f"{f'An intercept and {slopes}' if self.has_intercept else slopes} need at least "
                f"{least} rows, and the table has {len(table)}.{_per_level(self.levels)} "
                "Use fewer features, or more rows."
            )

    def _name(self, each: Product, part: int) -> str:
        factor, code = each[part]
        if code is None or not (text := self.levels[factor]):
            return factor.name
        if self.formula.text is None:
            return f"{factor.name}: {text.levels[code]}"
        has_baseline = (*each[:part], (factor, 0), *each[part + 1 :]) not in self.products
        return f"{factor.name}[{'T.' if has_baseline else ''}{text.levels[code]}]"


def _indicators(text: Levels, table: Table) -> list[Column]:
    codes = text.codes_in(table)
    return [
        Column.from_units(f"{text.name}: {level}", (codes == code).astype(np.int64), 1)
        for code, level in enumerate(text.levels[1:], start=1)
    ]


def unvarying(name: str, value: str, nearly: str = "") -> LessonError:
    """The refusal of a feature that has one value."""
    return LessonError(
        f"{name} is {value} in every row{nearly}, so no slope fits better than another. "
        f"A line needs at least two different values of {name}."
    )


def indicators(table: Tabular, name: str) -> Table:
    """The table with a column of 0 and 1 for each level of a text column but the first.

    These are the columns that `fit_line` makes of it.

    >>> indicators(Table.of(Zone=["City", "Airport", "Port"]), "Zone").names
    ('Zone', 'Zone: City', 'Zone: Port')
    """
    data = arguments.as_table(table)
    # To ask for indicators is to declare the levels, unless the column holds numbers.
    declared = data if data.kind(name) is Kind.NUMBERS else data.categorical(name)
    if not (text := levels_of(declared, name)):
        header = data.header(name)
        raise LessonError(
            f'"{header}" holds numbers. Name a column of text.{how_to_declare(header)}'
        )
    return Table.of(data, **{column.name: column for column in _indicators(text, data)})
