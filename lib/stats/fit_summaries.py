"""What goes into a regression table: each coefficient with its test, and the measures of fit."""

from __future__ import annotations

from collections.abc import Iterator

from lib.exact.functions import named
from lib.exact.number import Number, exact
from lib.exact.rounding import RATIO_PLACES
from lib.stats import anova
from lib.stats.coefficients import Fitted, coefficients, described, inner_values, solved_values
from lib.stats.generalised import Generalised
from lib.stats.lines import Line
from lib.stats.logistic import Logistic
from lib.stats.poisson import Poisson
from lib.stats.regression import Regression
from lib.stats.summaries import Row, Section, Source, Summary
from lib.text import counted

# exp of more than this is no ratio that anyone reads.
_LARGEST_LOG = 100
Measures = dict[str, Number]


def summarise(model: Fitted, level: object, remarks: tuple[object, ...] = ()) -> Summary:
    """The table of a fitted model. A cell that is undefined is empty, and a remark says why."""
    degrees = anova.residual_degrees(model)
    ends = tuple(f"{Number.of(exact(level) * 100)}% {end}" for end in ("low", "high"))
    terms, sources = _terms(model, level, degrees)
    test = "z" if isinstance(model, Generalised) else "t"
    sections = [Section(("Term", "Estimate", "Std. error", test, "p-value", *ends), terms)]
    if isinstance(model, Generalised):
        kind, measures = model.name[0].upper() + model.name[1:], _of_likelihood(model, sources)
        sections += _ratios(model, level, ends)
    else:
        kind, measures = "Least-squares regression", _of_squares(model, degrees, sources)
    inner = tuple(inner_values(model))
    measures |= {"Rows": inner[0][1], "Residual df": degrees}
    sections.append(Section(("Measure", "Value"), tuple(Row(k, (v,)) for k, v in measures.items())))
    return Summary(
        (f"{kind} of", *described(model)),
        tuple(sections),
        (*_remarks(model), *remarks),
        (*sources, *solved_values(model)),
        inner,
    )


def _has_tests(model: Fitted) -> bool:
    return isinstance(model, Generalised) or (model.has_standard_errors and bool(model.sse))


def _terms(model: Fitted, level: object, degrees: Number) -> tuple[tuple[Row, ...], list[Source]]:
    rows: list[Row] = []
    sources: list[Source] = []
    needs = () if isinstance(model, Generalised) else (degrees,)
    for place, (name, estimate, error) in enumerate(coefficients(model)):
        if not _has_tests(model):
            rows.append(Row(name, (estimate, error, None, None, None, None)))
            continue
        if model.has_intercept and not place:
            statistic = (
                model.intercept_z_value
                if isinstance(model, Generalised)
                else model.intercept_t_value
            )
            p, interval = model.intercept_p_value, model.intercept_interval(level)
        else:
            statistic = (model.z_values if isinstance(model, Generalised) else model.t_values)[name]
            p, interval = model.p_values[name], model.interval(name, level)
        rows.append(Row(name, (estimate, error, statistic, p, *interval)))
        sources += Source(p, (statistic, *needs)), Source(interval.quantile, needs)
    return tuple(rows), sources


def _of_squares(model: Line | Regression, degrees: Number, sources: list[Source]) -> Measures:
    measures = {}
    if not model.has_constant and model.node.values.units.any():
        measures["R² about zero"] = model.uncentred_r_squared
        if model.has_standard_errors:
            measures["Adjusted R² about zero"] = model.uncentred_adjusted_r_squared
    if model.has_r_squared:
        measures["R²" if model.has_constant else "R² about the mean"] = model.r_squared
    if model.has_standard_errors:
        if model.has_r_squared and model.has_constant:
            measures["Adjusted R²"] = model.adjusted_r_squared
        measures["Residual std. error"] = model.residual_standard_error
    if _has_tests(model):
        measures |= {"F": model.f, "p-value of F": model.f_p_value}
        measures |= {"Log-likelihood": model.log_likelihood, "AIC": model.aic}
        sources.append(Source(model.f_p_value, (model.f, degrees)))
    return measures


def _of_likelihood(model: Generalised, sources: list[Source]) -> Measures:
    measures = {"Deviance": model.deviance, "Null deviance": model.null_deviance}
    if anova.has_constant(model) and len(coefficients(model)) > 1:
        test = anova.compare(model)
        sources.append(test.summary.sources[0])
        why = "Take off half the fall in the deviance, for the model with only an intercept."
        value, places = model.log_likelihood - test.statistic / 2, model.log_likelihood.places
        null = named(r"\ell_0", value, why, places=places, about="The null log-likelihood")
        why = "Divide the log-likelihood by that of the intercept alone, and subtract from one."
        share = named(r"R^2_\text{McF}", 1 - model.log_likelihood / null, why, places=RATIO_PLACES)
        measures |= {"Likelihood-ratio χ²": test.statistic, "p-value of χ²": test.p_value}
        measures["McFadden's R²"] = share
    return measures | {"Log-likelihood": model.log_likelihood, "AIC": model.aic}


def _ratios(model: Generalised, level: object, ends: tuple[str, ...]) -> list[Section]:
    sizes = [abs(end) for name in model.slopes for end in model.interval(name, level)]
    if not sizes or max(sizes) > _LARGEST_LOG:
        return []
    if isinstance(model, Logistic):
        what, ratios, interval = "Odds ratio", model.odds_ratios, model.odds_ratio_interval
    else:
        assert isinstance(model, Poisson)
        what, ratios, interval = "Rate ratio", model.rate_ratios, model.rate_ratio_interval
    rows = tuple(Row(name, (ratio, *interval(name, level))) for name, ratio in ratios.items())
    return [Section(("Term", what, *(f"{what[0]}R {end}" for end in ends)), rows)]


def _remarks(model: Fitted) -> Iterator[object]:
    if dropped := model.table.dropped:
        yield f"Left out for a missing value: {counted(dropped, 'row')}."
    if isinstance(model, Logistic):
        yield "The estimates are in log odds that", model.y, "is", model.positive, "."
    if isinstance(model, Poisson):
        per = ("for each unit of", model.exposure) if model.exposure else ()
        yield "The estimates are in logarithms of the expected count", *per, "."
    if isinstance(model, Generalised):
        rounds = counted(len(model.rounds), "round")
        yield f"Newton's method took {rounds}, and the working is that of the last."
        return
    if not model.has_standard_errors:
        yield "The coefficients use up every row, so standard errors and tests are undefined."
    elif not model.sse:
        yield "The line passes through every row, so tests and intervals are undefined."
    if not model.has_r_squared:
        yield "R² is undefined, as the real values do not vary."
    if not model.has_constant:
        yield (
            "With no intercept, F compares the line with guessing zero. So does R² about zero, "
            "which is the one that statsmodels prints."
        )
