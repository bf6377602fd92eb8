"""Refit a statsmodels result from its own rows, and confirm that the two fits agree.

A result is known by the names of its classes, so statsmodels is never imported.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.data import Table
from lib.errors import LessonError
from lib.exact.number import Count
from lib.stats.coefficients import Fitted, coefficients
from lib.stats.lines import Constant, constant, fit_line
from lib.stats.logistic import fit_logistic
from lib.stats.poisson import fit_poisson

_FAMILIES = {
    ("OLS", ""): "line",
    ("Logit", ""): "logistic",
    ("Poisson", ""): "poisson",
    ("GLM", "Binomial family with the Logit link"): "logistic",
    ("GLM", "Poisson family with the Log link"): "poisson",
}
_TAKES = "It takes OLS, Logit, Poisson, or a binomial or Poisson GLM with its usual link."
# statsmodels keeps only the logarithm of an exposure, which blurs the digits after these.
_EXPOSURE_DIGITS = 13
# Its iterations stop when the deviance settles, with the standard errors still this far off.
_TOLERANCE = 1e-3


def is_from_statsmodels(thing: object) -> bool:
    """Whether it is one of statsmodels' models or results."""
    return any(kind.__module__.startswith("statsmodels.") for kind in type(thing).__mro__)


def refit(result: Any) -> Fitted | Constant:
    """The same model, fitted here to the result's own rows and found to agree with it."""
    kind, model = _kind(result), result.model
    exog = np.asarray(model.exog, float)
    y, *terms, exposure = _distinct([_target_name(model), *model.exog_names, "Exposure"])
    ones = [j for j in range(len(terms)) if (exog[:, j] == 1).all()][:1]
    slopes = [j for j in range(len(terms)) if j not in ones]
    columns = {y: np.asarray(model.endog, float), **{terms[j]: exog[:, j] for j in slopes}}
    if not all(np.isfinite(values).all() for values in columns.values()):
        raise LessonError(
            "This fit has rows with a missing value, so its results are all nan. "
            'Give the model missing="drop", and fit it again.'
        )
    if (shift := _offset(model)) is not None:
        columns[exposure] = np.array([float(f"{v:.{_EXPOSURE_DIGITS}g}") for v in np.exp(shift)])
    dropped = Count(len(getattr(model.data, "missing_row_idx", ())))
    table = replace(Table.of(columns), dropped=dropped)
    formula = f"`{y}` ~ " + " + ".join([str(len(ones)), *(f"`{terms[j]}`" for j in slopes)])
    fitted: Fitted
    if kind == "line" and not slopes:
        return constant(table, y=y)
    if kind == "line":
        fitted = fit_line(table, formula)
    elif kind == "logistic":
        fitted = fit_logistic(table, formula)
    else:
        fitted = fit_poisson(table, formula, exposure=None if shift is None else exposure)
    _confirm(result, fitted, [*ones, *slopes])
    return fitted


def _confirm(result: Any, fitted: Fitted, places: Iterable[int]) -> None:
    """`places` says where the intercept and then each slope stand among its coefficients."""
    estimates, errors = np.asarray(result.params), np.asarray(result.bse)
    # In a perfect fit, what should be zero is noise of about this size.
    noise = 1e-10 * np.abs(result.model.endog).max() / np.abs(result.model.exog).max(axis=0)
    for place, (name, estimate, error) in zip(places, coefficients(fitted), strict=True):
        pairs = [("coefficient", estimates, estimate)]
        if error is not None:
            pairs.append(("standard error", errors, error))
        for what, theirs, ours in pairs:
            margin = _TOLERANCE * max(abs(float(ours)), float(error or 0)) + noise[place]
            if not abs(theirs[place] - float(ours)) <= margin:
                raise LessonError(
                    f'statsmodels has {theirs[place]:.6g} for the {what} of "{name}", and the same '
                    f"rows give {ours:.6g} here. Its fit may have stopped early, or lost digits "
                    "to features of very different sizes. Fit it again with .fit() and no "
                    "options, or rescale the features."
                )


def _kind(result: Any) -> str:
    if not hasattr(result, "model"):
        raise LessonError(
            f"This is statsmodels' {type(result).__name__}, and not the result of a fit. "
            "Give what .fit() returns."
        )
    model = result.model
    name = type(model).__name__
    family = ""
    if name == "GLM":
        link = type(model.family.link).__name__.replace("logit", "Logit").replace("log", "Log")
        family = f"{type(model.family).__name__} family with the {link} link"
    if name in ("WLS", "GLS"):
        raise _refusal("gives its rows weights", "Fit it with OLS.")
    if not (kind := _FAMILIES.get((name, family))):
        raise _refusal(f"is a GLM of the {family}" if family else f"comes from {name}", _TAKES)
    if type(result).__name__.startswith(("Regularized", "L1")) or hasattr(result, "regularized"):
        raise _refusal("is regularised", "Use .fit() in place of .fit_regularized().")
    if hasattr(result, "constraints"):
        raise _refusal("is constrained", "Use .fit() in place of .fit_constrained().")
    if any(np.any(getattr(model, each, 1) != 1) for each in ("freq_weights", "var_weights")):
        raise _refusal("gives its rows weights", "Fit it without them.")
    if np.any(getattr(model, "n_trials", 1) != 1):
        raise _refusal("counts several trials in a row", "Give each trial a row, with y 0 or 1.")
    if result.cov_type != "nonrobust":
        raise _refusal(f"has robust standard errors ({result.cov_type})", "Leave out cov_type.")
    if kind != "line" and result.scale != 1:
        raise _refusal("has its standard errors scaled for dispersion", "Leave out scale.")
    if bool(result.use_t) != (kind == "line"):
        tests = "t in place of z" if result.use_t else "z in place of t"
        raise _refusal(f"tests with {tests}", "Leave out use_t.")
    if kind != "poisson" and _offset(model) is not None:
        raise _refusal("has an offset, and is no Poisson model", "Leave out the offset.")
    return kind


def _refusal(cause: str, remedy: str) -> LessonError:
    return LessonError(f"This fit {cause}, so the working here would not be its own. {remedy}")


def _offset(model: Any) -> NDArray[np.float64] | None:
    """What is added to each row's linear predictor: an offset, and the log of an exposure."""
    parts = [p for name in ("offset", "exposure") if (p := getattr(model, name, None)) is not None]
    shift = sum((np.asarray(part, float) for part in parts), np.zeros(len(model.endog)))
    return shift if shift.any() else None


def _target_name(model: Any) -> str:
    """A binomial GLM makes a column of each class of a text target, and models the first."""
    names = model.endog_names
    return str(names[0] if isinstance(names, list) else names)


def _distinct(names: Iterable[object]) -> list[str]:
    """Names that a table tells apart, and that a formula can quote between backticks."""
    found: dict[str, str] = {}
    for given in names:
        name = " ".join(str(given).replace("`", "'").split())
        while name in found:
            name += "′"
        found[name] = name
    return list(found)
