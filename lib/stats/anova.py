"""The test of a model against a smaller one: by sums of squares, or by deviances."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lib.errors import LessonError
from lib.exact.functions import named, total
from lib.exact.number import Number
from lib.stats.coefficients import (
    Fitted,
    described,
    design_matrix,
    inner_values,
    solved_values,
    total_squares,
)
from lib.stats.distributions import Distribution, chi_squared, f_distribution
from lib.stats.generalised import Generalised
from lib.stats.lines import Constant, Line
from lib.stats.poisson import Poisson
from lib.stats.regression import Regression
from lib.stats.summaries import Row, Section, Source, Summary

# A column within a model's span is fitted by its columns to about a float's last digit.
_NOISE = 1e-9
_DF = r"\text{df}"


@dataclass(frozen=True, eq=False)
class Comparison:
    """A test's statistic, F or χ², its p value, and the table that leads to them."""

    statistic: Number
    p_value: Number
    summary: Summary


def compare(first: Fitted | Constant, second: Fitted | Constant | None = None) -> Comparison:
    """One model against the intercept alone, or the larger of two against the smaller."""
    small, large = sorted((first, second), key=_size) if second else (None, first)
    if isinstance(large, Constant) or not large.p:
        raise LessonError("There is no slope to test. Give a model that has a feature.")
    if small:
        _require_nested(small, large)
    if isinstance(large, Generalised):
        assert small is None or isinstance(small, Generalised)
        return _of_deviances(small, large)
    assert not isinstance(small, Generalised)
    if isinstance(small, Constant):
        small = None
    return _of_squares(small, large)


def has_constant(model: Fitted) -> bool:
    """Whether it can fit one value to every row: by an intercept, or by a slope for every level."""
    return model.has_intercept or _spans(model, np.ones((int(model.n), 1)))


def residual_degrees(model: Fitted, tex: str = _DF) -> Number:
    """The residual degrees of freedom, as a step."""
    why = "Each coefficient uses up one row. Count the rows that are left."
    return named(tex, Number.of(model.degrees_of_freedom), why)


def _of_squares(small: Line | Regression | None, large: Line | Regression) -> Comparison:
    variance, remarks = large.residual_variance, []
    if not variance:
        raise LessonError(
            "F is undefined here: the line passes through every row, so there is no scatter to "
            "test against. Use more rows."
        )
    if small:
        before = named(r"\text{SSE}_0", small.sse, small.sse.label and small.sse.label.why)
        spare = residual_degrees(small, f"{_DF}_0")
    elif large.has_constant:
        before = total_squares(large)
        spare = named(f"{_DF}_0", large.n - 1, "The mean uses up one row.")
    else:
        why = "Square each real value, then add."
        before = named(r"\text{SS}_0", total(large.node.values**2), why)
        spare = named(f"{_DF}_0", total([Number.of(large.n)]), "Guessing zero uses up no row.")
        remarks.append("The line has no intercept, so the total is about zero, and not the mean.")
    left, added = _degrees(spare, large)
    why = "Subtract, for the part of the sum of squares that these terms explain."
    gain = named(r"\text{SS}_1", before - large.sse, why, places=large.sse.places)
    why = "Divide the sum of squares by its degrees of freedom."
    places = gain.usual_places if gain.usual_places < 0 else None
    mean = named(r"\text{MS}_1", gain / added, why, places=places)
    f = named("F", mean / variance, "Set what the terms explain against the scatter that is left.")
    p = _p_value(f_distribution(added, left), f)
    headers = "Source", "df", "Sum of squares", "Mean square", "F", "p-value"
    cells = (added, gain, mean, f, p), (left, large.sse, variance), (spare, before)
    return _comparison("Analysis of variance", small, large, headers, cells, remarks)


def _of_deviances(small: Generalised | None, large: Generalised) -> Comparison:
    if small:
        why = small.deviance.label and small.deviance.label.why
        before, spare = named("D_0", small.deviance, why), residual_degrees(small, f"{_DF}_0")
    elif has_constant(large):
        before = large.null_deviance
        spare = named(f"{_DF}_0", large.n - 1, "The intercept uses up one row.")
    else:
        raise LessonError(
            "This model has no intercept, so it can't be tested against the intercept alone. "
            "Give a smaller model too: anova(small, large)."
        )
    left, added = _degrees(spare, large)
    why = "Subtract, for the fall in the deviance that these terms bring."
    fall = named(r"\chi^2", before - large.deviance, why, places=large.deviance.places)
    p = _p_value(chi_squared(added), fall)
    headers = "Source", "df", "Deviance", "p-value"
    cells = (added, fall, p), (left, large.deviance), (spare, before)
    remark = "The fall in the deviance is the likelihood-ratio χ²."
    return _comparison("Analysis of deviance", small, large, headers, cells, [remark])


def _degrees(spare: Number, large: Fitted) -> tuple[Number, Number]:
    left = residual_degrees(large)
    return left, named(f"{_DF}_1", spare - left, "Subtract, for the coefficients that are tested.")


def _p_value(curve: Distribution, statistic: Number) -> Number:
    # A fit that gains nothing may show a fall that is just below zero.
    return curve.p_value(statistic if statistic > 0 else 0)


def _comparison(
    title: str,
    small: Fitted | None,
    large: Fitted,
    headers: tuple[str, ...],
    cells: tuple[tuple[Number, ...], ...],
    remarks: list[str],
) -> Comparison:
    """`cells` has the row of the test first, and that ends in the statistic and its p value."""
    (added, *_, statistic, p), (left, *_), _ = cells
    names, models = ("Model", "Residual", "Total"), [large]
    heading: tuple[object, ...] = f"{title}:", *described(large)
    if small:
        names, models = ("Added terms", "Larger model", "Smaller model"), [large, small]
        heading += ", against", *described(small)[2:]
        remarks.append("Beside each model is what it leaves unexplained.")
    rows = tuple(
        Row(name, (*row, *[None] * (len(headers) - 1 - len(row))))
        for name, row in zip(names, cells, strict=True)
    )
    degrees = (added,) if isinstance(large, Generalised) else (added, left)
    sources = Source(p, (statistic, *degrees)), *(s for m in models for s in solved_values(m))
    inner = tuple(value for model in models for value in inner_values(model))
    section = Section(headers, rows)
    return Comparison(statistic, p, Summary(heading, (section,), tuple(remarks), sources, inner))


def _size(model: Fitted | Constant) -> int:
    return 1 if isinstance(model, Constant) else int(model.p) + model.has_intercept


def _require_nested(small: Fitted | Constant, large: Fitted) -> None:
    kinds = [each.name if isinstance(each, Generalised) else "line" for each in (small, large)]
    if kinds[0] != kinds[1]:
        raise LessonError(f"One model is a {kinds[0]} and the other a {kinds[1]}. Give two alike.")
    if small.node.n != large.n:
        raise LessonError(
            f"One model was fitted to {small.node.n} rows and the other to {large.n}. Leave out "
            "the rows that either can't use, as for a missing value, and fit both to the rest."
        )
    if not small.node.values.has_values_of(large.node.values):
        raise LessonError(
            f'The models don\'t predict the same values: one has "{small.y}", and the other '
            f'"{large.y}". Fit both to the same column, with the rows in the same order.'
        )
    if not np.allclose(_exposure(small), _exposure(large), rtol=_NOISE, atol=0):
        raise LessonError("The models have different exposures. Give both the same one.")
    is_mean = isinstance(small, Constant)
    columns = np.ones((int(large.n), 1)) if isinstance(small, Constant) else design_matrix(small)
    if not _spans(large, columns) or (is_mean and small.sse != small.node.sse):
        raise LessonError(
            "These models aren't nested: the smaller has a term that the larger lacks. Add that "
            "term to the larger, or compare the two by AIC."
        )
    if _size(small) == _size(large):
        raise LessonError("These two models make the same predictions. Add a term to one of them.")


def _exposure(model: Fitted | Constant) -> NDArray[np.float64]:
    if isinstance(model, Poisson) and model.exposure:
        return model.table[model.exposure].to_numpy()
    return np.ones(1)


def _spans(model: Fitted, columns: NDArray[np.float64]) -> bool:
    """Whether the model's own columns, each times some number, add up to each of these."""
    basis, _ = np.linalg.qr(design_matrix(model))
    misses = columns - basis @ (basis.T @ columns)
    return bool((np.linalg.norm(misses, axis=0) <= _NOISE * np.linalg.norm(columns, axis=0)).all())
