"""What the tables ask of any fitted model: its coefficients, and the values behind them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lib.exact.functions import named
from lib.exact.number import Number
from lib.stats.generalised import Generalised
from lib.stats.lines import Line
from lib.stats.logistic import Logistic
from lib.stats.regression import Regression
from lib.stats.scores import TOT
from lib.stats.summaries import Source
from lib.text import Name, listed, markdown

Fitted = Line | Regression | Generalised
INTERCEPT = Name("Intercept")
MAX_LINKED_SLOPES = 12
"""With more slopes, the equations and their sums are left out: there are p(p + 3)/2 of those."""
_MOST_TERMS_NAMED = 4


class Coefficient(NamedTuple):
    """The intercept or a slope. A line with no row to spare has no standard errors."""

    name: Name
    estimate: Number
    standard_error: Number | None


def coefficients(model: Fitted) -> list[Coefficient]:
    """The intercept, if there is one, and then each slope."""
    has_errors = isinstance(model, Generalised) or model.has_standard_errors
    found = [
        Coefficient(name, slope, model.standard_errors[name] if has_errors else None)
        for name, slope in model.slopes.items()
    ]
    if model.has_intercept:
        error = model.intercept_standard_error if has_errors else None
        found.insert(0, Coefficient(INTERCEPT, model.intercept, error))
    return found


def design_matrix(model: Fitted) -> NDArray[np.float64]:
    """A column of floats for each coefficient."""
    columns = [model.feature] if isinstance(model, Line) else model.design.columns(model.table)
    ones = [np.ones(int(model.n))] if model.has_intercept else []
    return np.column_stack([*ones, *(column.to_numpy() for column in columns)])


def described(model: Fitted) -> tuple[object, ...]:
    """The words for what it predicts, and from what."""
    terms = model.features if isinstance(model, Line) else model.design.terms
    many = len(terms) > _MOST_TERMS_NAMED
    return model.y, "on", f"{len(terms)} terms" if many else listed(terms or ["no feature"])


def total_squares(model: Line | Regression) -> Number:
    """SS_TOT, with its reason."""
    return named(TOT, model.node.sse, "Subtract the mean from each real value. Square, then add.")


def inner_values(model: Fitted) -> Iterator[tuple[str, Number]]:
    """Numbers that many workings use, each with a title. The counts gain a reason."""
    counts = {"n": model.n, "k": model.p + model.has_intercept}
    for (tex, count), noun in zip(counts.items(), ("rows", "coefficients"), strict=True):
        yield f"The number of {noun}", named(tex, int(count), f"Count the {noun}.")
    if isinstance(model, Logistic):
        ones = int(model.node.target.total())
        for y, count in ((1, ones), (0, int(model.n) - ones)):
            why = f"Count the rows in which $y$ is {'one' if y else 'zero'}."
            yield "The size of a class", named(f"n_{y}", count, why)
    if isinstance(model, Line):
        yield markdown(("The mean of", model.x)), model.x_mean
        yield markdown(("The mean of", model.y)), model.y_mean
        yield "The sum of the squares", model.sxx
        yield "The sum of the products", model.sxy
    if not isinstance(model, Generalised):
        yield "The residual sum of squares", model.sse
        yield "The total sum of squares", total_squares(model)


def solved_values(model: Fitted) -> Iterator[Source]:
    """What lies behind each value that comes of solving equations, and so has no formula."""
    if isinstance(model, Generalised):
        yield from _of_rounds(model)
    elif isinstance(model, Regression) and 2 < model.p <= MAX_LINKED_SLOPES:
        for slope, check in zip(model.slopes.values(), model.checks, strict=True):
            if not slope.formula:
                yield Source(slope, (model.equations,), "the normal equations")
                yield Source(slope, (check,), "the check")
        for fit in model.auxiliary.values():
            solved = (each for each in fit.steps if isinstance(each, Number) and not each.formula)
            yield from (Source(each, (model.equations,), "the normal equations") for each in solved)


def _of_rounds(model: Generalised) -> Iterator[Source]:
    *earlier, last = model.rounds
    why = (
        "Start with no slopes. Each round adds a step to every coefficient, by the same working "
        "as the last round's."
    )
    trace = tuple(
        replace(start, label=start.label._replace(why=why, about="The earlier rounds"))
        for each in earlier
        for start in each.starts
        if start.label
    )
    yield Source(last.starts[0], trace, "the earlier rounds")
    yield from (Source(start, trace[:1], "the earlier rounds") for start in last.starts[1:])
    if 2 < model.p <= MAX_LINKED_SLOPES:
        errors = [error for _, _, error in coefficients(model) if error is not None]
        for value in (*last.changes, *(part for each in errors for part in _stated_in(each))):
            if not value.formula:
                yield Source(value, (last.equations,), "the equations")


def _stated_in(value: Number) -> Iterator[Number]:
    """The named operands that have no formula."""
    for part in value.formula.operands if value.formula else ():
        if not part.label:
            yield from _stated_in(part)
        elif not part.formula:
            yield part
