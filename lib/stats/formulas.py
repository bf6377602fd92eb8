"""Read a formula such as "bwt ~ lwt * smoke + C(race)".

formulaic expands it into terms. What stands inside a term is only parsed, and never run: `Factor`
walks the few operations that it knows, in exact arithmetic.
"""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from lib.data import Column, Table
from lib.data.levels import Levels, levels_of
from lib.errors import LessonError, brief
from lib.exact.functions import exp, ln, sqrt
from lib.exact.number import Number
from lib.text import Name

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.BitXor: operator.xor,  # which explains how to write a power
}
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "I": lambda value: value,
    "log": ln,
    "ln": ln,
    "log2": lambda value: ln(value) / ln(2),
    "log10": lambda value: ln(value) / ln(10),
    "exp": exp,
    "sqrt": sqrt,
    "abs": abs,
}
_EXAMPLE = '"Fare ~ Km + Stops"'


@dataclass(frozen=True)
class Factor:
    """A column, or a function of columns, as a formula spells it."""

    name: Name
    features: tuple[Name, ...]
    """The headers of the columns that it reads."""
    expression: ast.expr | None = None
    """How it is worked out, unless it is a column as it stands."""
    is_declared: bool = False
    """Whether it is in C(…), which makes levels of any column."""
    baseline: object = None
    order: tuple[object, ...] | None = None

    def declared_in(self, table: Table) -> Table:
        """The table with this factor's column as levels, if C(…) asks for that."""
        if not self.is_declared:
            return table
        table = table.categorical(name := self.features[0], self.order)
        if self.baseline is None or not (found := levels_of(table, name)):
            return table
        if (code := found.code_of(self.baseline)) is None:
            raise LessonError(
                f'{name} has no level "{self.baseline}" to be the baseline. '
                f"Use one of {found.listed}."
            )
        others = (level for place, level in enumerate(found.levels) if place != code)
        return table.categorical(name, [found.levels[code], *others])

    def levels(self, table: Table) -> Levels | None:
        """Its levels, or None if it holds numbers."""
        return None if self.expression else levels_of(table, self.features[0])

    def values(self, table: Table) -> Column:
        """Its number in each row."""
        if not self.expression:
            return Column.of(table[self.features[0]], self.name)
        try:
            return Column.of(_value(self.expression, table.__getitem__), self.name)
        except LessonError as error:
            raise LessonError(f"In {self.name}: {error}") from None


Term = tuple[Factor, ...]


class ModelFormula(NamedTuple):
    """What to predict, and from which products of factors."""

    target: Factor
    terms: tuple[Term, ...]
    has_intercept: bool = True
    text: str | None = None
    """The formula as it was written, unless x= and y= named the columns."""


def read_formula(text: object, table: Table) -> ModelFormula:
    """The terms of a formula on this table's columns."""
    if not isinstance(text, str) or "~" not in text:
        raise LessonError(
            f"{brief(text)} is not a formula, such as {_EXAMPLE}. Give one, or name the columns "
            'with x="Km", y="Fare".'
        )
    left, right = _sides(text, table)
    terms = [term.factors for term in right if str(term) != "1"]
    if len(left) != 1 or len(left[0].factors) != 1:
        raise LessonError(f"Put one column before the ~, as in {_EXAMPLE}.")
    target = _factor(left[0].factors[0], table)
    found = tuple(tuple(_factor(factor, table) for factor in term) for term in terms)
    if any(target.features == factor.features for term in found for factor in term):
        raise LessonError(
            f'"{target.features[0]}" is the column to be predicted, so it can\'t also be a '
            "feature. Take it out of the right side of the formula."
        )
    return ModelFormula(target, found, len(terms) < len(right), text)


def _sides(text: str, table: Table) -> tuple[list[Any], list[Any]]:
    try:
        # It brings pandas and SciPy, which take a second to load.
        from formulaic import Formula
        from formulaic.errors import FormulaicError
        from formulaic.parser import DefaultFormulaParser
    except ImportError:
        raise LessonError(
            "A formula needs the package formulaic, which doesn't run in a browser. Name the "
            "columns with x= and y=, and add any others with table.with_column."
        ) from None
    parser = DefaultFormulaParser(feature_flags={"twosided"})
    # This is what a full stop in the formula stands for.
    context = {"__formulaic_variables_available__": list(table.names)}
    try:
        tokens = list(parser.get_tokens(text))
        sides: Any = Formula.from_spec(text, parser=parser, context=context)
        left, right = list(sides.lhs), list(sides.rhs)
    except (FormulaicError, SyntaxError, AttributeError) as error:
        cause = str(getattr(error, "msg", error)).partition("\n")[0].rstrip(".")
        cause = "it needs a column before the ~" if isinstance(error, AttributeError) else cause
        raise LessonError(
            f'Can\'t read the formula "{text}": {cause}. Write it like {_EXAMPLE}, with a name '
            "that has spaces or signs between backticks, as in `Body mass`."
        ) from None
    for before, sign in pairwise(token.token for token in tokens):
        if sign in ("**", "^") and before != ")":
            raise LessonError(
                f"In a formula, {before}{sign}2 would mean {before} alone. "
                f"For a power, write I({before}**2)."
            )
    return left, right


def _factor(given: Any, table: Table) -> Factor:
    text, kind = given.expr, given.eval_method.value
    if kind == "lookup":
        return Factor(header := table.header(text), (header,))
    try:
        quoted = re.sub("`([^`]*)`", lambda name: f"Q({name[1]!r})", text)
        expression = ast.parse(quoted, mode="eval").body
    except SyntaxError:
        raise _unknown(text) from None
    if name := _column(expression):
        return Factor(Name(text), (table.header(name),))
    match expression:
        case ast.Call(ast.Name("C"), [first, *contrast], options) if name := _column(first):
            given = {each.arg: each.value for each in options}
            baseline, order = _coding(text, [*contrast, *_popped(given, "contrast")], given)
            return Factor(Name(text), (table.header(name),), None, True, baseline, order)
    used: list[Name] = []

    def no_rows(name: str) -> Column:
        used.append(table.header(name))
        return Column.of([], name)

    _value(expression, no_rows)
    if not used:
        raise LessonError(f"{text} in the formula names no column. Take it out.")
    return Factor(Name(text), tuple(dict.fromkeys(used)), expression)


def _popped(options: dict[Any, ast.expr], name: str) -> list[ast.expr]:
    return [options.pop(name)] if name in options else []


def _coding(
    text: str, contrasts: list[ast.expr], options: dict[Any, ast.expr]
) -> tuple[object, tuple[object, ...] | None]:
    """The baseline and the order of the levels that C(…) was given, if it was."""
    refusal = LessonError(
        f"Can't read {text}. Levels are coded against a baseline: write C(Zone), "
        "C(Zone, Treatment('Port')) or C(Zone, levels=['Port', 'City'])."
    )
    baselines: list[ast.expr] = []
    for contrast in contrasts:
        call = contrast if isinstance(contrast, ast.Call) else ast.Call(contrast, [], [])
        if ast.unparse(call.func) not in ("Treatment", "contr.treatment"):
            raise refusal
        baselines += [*call.args, *(each.value for each in call.keywords)]
    orders = _popped(options, "levels")
    if options or len(baselines) > 1:
        raise refusal
    try:
        baseline = ast.literal_eval(baselines[0]) if baselines else None
        return baseline, tuple(ast.literal_eval(orders[0])) if orders else None
    except (ValueError, TypeError):
        raise refusal from None


def _column(node: ast.expr) -> str | None:
    match node:
        case ast.Name(name) | ast.Call(ast.Name("Q"), [ast.Constant(str(name))], []):
            return name
    return None


def _value(node: ast.expr, column: Callable[[str], Column]) -> Any:
    if name := _column(node):
        return column(name)
    match node:
        case ast.Constant(int(number) | float(number)):
            return Number.of(number)
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, column)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, column), _value(right, column))
        case ast.Call(
            ast.Name(name) | ast.Attribute(ast.Name("np" | "numpy"), name), [operand], []
        ) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_value(operand, column))
    raise _unknown(ast.unparse(node))


def _unknown(text: str) -> LessonError:
    return LessonError(
        f"A formula can't work out {text:.80}. It knows + - * / ** inside I(…), and C, log, log2, "
        "log10, exp, sqrt and abs. Add any other column with table.with_column."
    )
