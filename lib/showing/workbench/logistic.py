"""Logistic regression on the student's table: the answer, its working, and the steps to check."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from lib.data import Table
from lib.exact.formula import Topic
from lib.exact.functions import exp, named
from lib.exact.number import Number
from lib.showing.derivations.printer import operands
from lib.showing.linked import regression_table
from lib.showing.tables import show
from lib.showing.workbench import pictures
from lib.showing.workbench.request import Request
from lib.showing.workbench.worked import Step, Worked, baselines, stated, symbol, under
from lib.stats import Logistic, confusion, fit_logistic, roc
from lib.stats.outcomes import Classes
from lib.stats.rounds import MAX_EQUATIONS
from lib.text import counted, listed

_MARGIN = Fraction(1, 200)


def logistic(request: Request, table: Table) -> Worked:
    """The fit, for the class that the student chose if the column has it."""
    known = Classes.of(table, request.y).levels.levels
    positive = request.positive if request.positive in known else None
    model = fit_logistic(table, x=request.x, y=request.y, positive=positive)
    curve, counts, ratios = roc(model), confusion(model), model.odds_ratios.values()
    fit = (
        f"After {counted(len(model.rounds), 'round')}, it leaves a deviance of",
        *(stated(model.deviance), ", against", stated(model.null_deviance), "with no features."),
        *("It has", stated(curve.auc), "."),
    )
    results = [
        model,
        *_standard_errors(model),
        *under(Topic("The odds ratios"), *ratios),
        *under(Topic("How well it fits"), model.predict(table)),
        *(model.log_likelihood, model.deviance, model.null_deviance, counts, curve),
    ]
    is_curve = len(model.features) == 1 and not any(model.design.levels.values())
    return Worked(
        ("Logistic regression for", model.y, "=", model.positive, "on", listed(model.features)),
        [
            ("The model gives the log odds that", model.y, "is", model.positive, "."),
            *baselines(table, model.features),
            regression_table(model),
            fit,
        ],
        pictures.logistic(model) if is_curve else pictures.roc(curve),
        show(table),
        results,
        [*_first_round(model), *_fit(model), Step("The area under the ROC curve", curve.auc)],
        "Start Newton's method with each slope at zero, and the intercept at the log odds of all "
        "the rows.",
    )


def _standard_errors(model: Logistic) -> list[object]:
    """The last round's sums, and the way from those."""
    last, errors = model.rounds[-1], [*model.standard_errors.values()]
    errors.append(model.intercept_standard_error)
    if model.p > MAX_EQUATIONS:
        left_out = (
            "Each $g$ and $v$ comes of solving the last round's equations, which is left out."
        )
        return [*under(Topic("The standard errors"), *errors), (left_out,)]
    solved = [
        part
        for error in errors
        for part in operands(error)
        if part.label and part.label.about is not last
    ]
    how = "The standard errors come from the last round's sums, so here is that round in full."
    return [(how,), last, *under(Topic("The standard errors"), *solved, *errors)]


def _first_round(model: Logistic) -> Iterator[Step]:
    first = model.rounds[0]
    yield Step("The starting intercept", first.starts[0])
    if model.p == 1:
        yield Step("Round 1: the weighted mean", first.centres[0])
        yield Step("Round 1: the weighted sum of squares", first.sums[0, 0])
        yield Step("Round 1: the gradient", first.gradients[0])
    yield from (Step(("Round 1: the slope of", x), b) for x, b in first.slopes.items())
    yield Step("Round 1: the intercept", first.intercept)


def _fit(model: Logistic) -> Iterator[Step]:
    errors = model.standard_errors
    slopes = {x: _settled(("The slope of", x), b, errors[x]) for x, b in model.slopes.items()}
    intercept = _settled("The intercept", model.intercept, model.intercept_standard_error)
    yield from (step._replace(final=True) for step in (*slopes.values(), intercept))
    for x, ratio in model.odds_ratios.items():
        value = named(symbol(ratio), exp(slopes[x].value))
        yield Step(("The odds ratio of", x), value, margin=ratio.exact * slopes[x].margin)
    yield from (_settled(("The standard error for", x), error) for x, error in errors.items())
    yield _settled("The deviance", model.deviance)


def _settled(words: object, number: Number, error: Number | None = None) -> Step:
    """Each round mends the last one's rounding, which carried intervals can't know.

    So a result of the last round has a fixed margin, and no formula to be searched.
    """
    size = max(abs(number.exact), error.exact if error else 0)
    return Step(words, replace(number, formula=None), margin=size * _MARGIN)
