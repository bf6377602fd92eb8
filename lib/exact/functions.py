"""The calls from which a formula is written, for `working` to print."""

import re
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any, overload

import numpy as np

from lib.errors import LessonError
from lib.exact.cells import is_table
from lib.exact.column import Column
from lib.exact.formula import Label
from lib.exact.number import Count, Number, Scalar
from lib.exact.rounding import Scale, round_to


@overload
def named(  # type: ignore[overload-overlap]
    tex: str, value: Column, why: object = "", *, places: int | None = None, about: object = None
) -> Column: ...
@overload
def named(
    tex: str, value: object, why: object = "", *, places: int | None = None, about: object = None
) -> Number: ...
def named(
    tex: str, value: object, why: object = "", *, places: int | None = None, about: object = None
) -> Any:
    """The same number or column, with a symbol in TeX and the reason for its step.

    In a later formula it prints as that symbol, and then as its value. `places` says where it is
    rounded when it prints, and `about` is the title that its step stands under.

    >>> variance = named("s^2", Number.of(3.2) / 2, why="Divide the SSE by the rows to spare.")
    >>> variance, named("s", sqrt(variance), places=2)
    (1.6, 1.26)
    """
    if not isinstance(tex, str) or not tex.strip() or "$" in tex.replace(r"\$", ""):
        raise LessonError('Give named a symbol with no $ signs, then a value: named("s^2", mse).')
    if not tex.isprintable():
        raise LessonError(r'A backslash in this symbol was lost. Put r before it: r"\text{MSE}".')
    bare = re.sub(r"\\.", "", tex)
    if bare.count("{") != bare.count("}"):
        raise LessonError(f"The braces of the symbol {tex} don't pair up. Close each {{ with a }}.")
    if not isinstance(places, Integral | None):
        raise LessonError(f"Give places a whole number, as in places=3, and not {places!r}.")
    result, label = _value(value), Label(tex.strip(), why, about)
    if places is None:
        return replace(result, label=label)
    if isinstance(result, Column):
        return replace(result.scaled(Scale(places, 2 * places - 1)), label=label)
    return replace(result, places=places, fixed=False, label=label)


def total(values: Iterable[object]) -> Number:
    """The sum of a column, or of a list of numbers.

    >>> fare = Column.of([6, 8, 14, 16])
    >>> total(fare), total((fare - 11) ** 2)
    (44, 68)
    """
    terms = _terms(values)
    return terms.total() if isinstance(terms, Column) else Number.apply("+", *terms)


def mean(values: Iterable[object]) -> Number:
    """The mean of a column, or of a list of numbers.

    >>> mean(Column.of([0.20, 0.15, 0.45]))
    0.267
    """
    terms = _terms(values)
    if isinstance(terms, Column):
        origin = terms.origin
        tex = f"n_{{{origin.tex}}}" if origin and origin.tex else "n"
        n = Count(len(terms), tex, about=origin and origin.about)
        return replace(terms.total() / n, places=terms.scale.mean)
    return total(terms) / len(terms)


def median(values: Iterable[object]) -> Number:
    """The middle value in sorted order, or the mean of the two in the middle.

    >>> median([6, 40, 8]), median([6, 40, 8, 14])
    (8, 11)
    """
    if not (n := len(column := Column.of(values))):
        raise LessonError("There are no values, so there is no median. Give at least one.")
    order = np.argsort(column.units)
    low, high = (column[order[place]] for place in ((n - 1) // 2, n // 2))
    if n % 2:
        value, why = total([named(r"\text{middle}", low)]), "Take the one in the middle."
    else:
        value = (named(r"\text{lower}", low) + named(r"\text{upper}", high)) / 2
        why = "Go halfway between the two in the middle."
    why = f"Sort the values. {why}"
    return named(r"\text{median}", value, why, places=column.scale.mean, about="The median")


@overload
def sqrt(value: Column) -> Column: ...
@overload
def sqrt(value: Scalar) -> Number: ...
def sqrt(value: Any) -> Any:
    """The square root of a number, or of each value in a column. It is exact where it can be.

    >>> sqrt(0.25), sqrt(2)
    (0.5, 1.414)
    """
    return _applied("sqrt", value)


def ln(value: Any) -> Any:
    """The natural logarithm of a number, or of each value in a column.

    >>> ln(2)
    0.6931
    """
    return _applied("ln", value)


def exp(value: Any) -> Any:
    """e to the power of a number, or of each value in a column. It undoes `ln`.

    >>> exp(ln(2))
    2
    """
    return _applied("exp", value)


def apart(*values: Any) -> tuple[Any, ...]:
    """The same values, with more digits wherever two that differ would print alike.

    Use it before a sentence that compares them. A wording or a grid does this by itself.

    >>> apart(Number.of(2) / 3, Number.of(2.0001) / 3)
    (0.66667, 0.6667)
    """
    numbers = [value for value in values if isinstance(value, Number)]

    def lengthened(number: Number) -> Number:
        if not number.is_rounded:
            return number
        rivals = [other.exact for other in numbers if other != number]
        places = number.shown_places
        while round_to(number.exact, places) in {round_to(rival, places) for rival in rivals}:
            places += 1
        return number if places == number.shown_places else number.rounded(places)

    return tuple(lengthened(value) if isinstance(value, Number) else value for value in values)


def _value(value: object) -> Column | Number:
    return (
        Column.of(value) if np.iterable(value) and not isinstance(value, str) else Number.of(value)
    )


def _applied(operation: str, value: object) -> Column | Number:
    operand = _value(value)
    return operand.apply(operation, operand)


def _terms(values: Iterable[object]) -> Column | list[Number]:
    """Results keep their own symbols and digits. Anything else is a column."""
    if np.iterable(values) and not (hasattr(values, "__array__") or is_table(values)):
        values = list(values)
        if any(isinstance(value, Number) for value in values):
            return [Number.of(value) for value in values]
    if not len(column := Column.of(values)):
        raise LessonError("There are no values to add. Give at least one.")
    return column
