"""The working of a mean, the three sums of squares and R²."""

from dataclasses import replace

from lib.data import Column
from lib.exact.number import Number
from lib.showing.derivations import steps
from lib.showing.derivations.chain import Chain
from lib.showing.derivations.layout import block, note, worked
from lib.stats import Score

RES, TOT, EXP = (rf"\text{{SS}}_\text{{{name}}}" for name in ("RES", "TOT", "EXP"))
RESIDUAL_WHY = "Subtract each prediction from its real value. Square, then add."
_CROSS_SUM = r"\sum (y_i - \hat y_i)(\hat y_i - \bar y)"


def mean_steps(values: Column, mean: Number, symbol: str, letter: str, name: str) -> list[str]:
    """Add the values, then divide. `name` is the column's name as Markdown, if it has one."""
    total, n = values.total(), Number.of(len(values))
    if values[0].fixed:  # a sum keeps its terms' places: 0.80, not 0.8
        total = total.rounded(values[0].shown_places)
    summed = rf"\sum {letter}_i"
    add = f"Add the values of {name}." if name else "Add the real values."
    return [
        worked(add, summed, steps.sum_step(total, values)),
        worked(
            "Divide by the number of rows to get the mean.",
            symbol,
            steps.quotient_step(mean, total, n),
        ),
    ]


def r_squared_steps(r_squared: Number, ss_res: Number, ss_tot: Number) -> list[str]:
    """The last step of any model's R²."""
    why = "Divide the model's squared error by that of the mean, and subtract the result from one."
    chain = steps.r_squared_step(r_squared, ss_res, ss_tot)
    return [worked(why, rf"R^2 = 1 - \frac{{{RES}}}{{{TOT}}}", chain)]


def of_score(score: Score, field: str | None = None) -> str:
    """One of a score's numbers, or the whole way to R²."""
    if field:
        return _PARTS[field](score)
    return "\n\n".join(part(score) for part in [_mean, _ss_tot, _ss_res, _r_squared])


def decomposition(score: Score) -> str:
    """SS_EXP and SS_RES added up, with the cross term if they miss SS_TOT."""
    parts, total = [score.ss_exp, score.ss_res], score.ss_tot
    rounded = [part.shown_places for part in parts if part.shown != part.exact]
    if rounded:  # a longer total would call for digits that the parts' own working never showed
        total = total.rounded(min(*rounded, total.shown_places))
    if not score.cross:
        why = "Add the two parts. They make up the total."
        formula = f"{TOT} = {EXP} + {RES}"
        return block(
            "The parts add up", [worked(why, formula, steps.sum_step(total, parts))], "total"
        )
    two_parts = steps.sum_step(score.ss_exp + score.ss_res, parts)
    all_three = steps.sum_step(total, [*parts, score.cross])
    lines = [
        worked("The two parts alone miss the total.", f"{EXP} + {RES}", two_parts),
        worked("The cross term closes the gap.", f"{TOT} = {EXP} + {RES} + C", all_three),
    ]
    return block("The parts need a third", lines, "total")


def _predicted(score: Score, row: int) -> Number:
    return Number(score.predicted[row].exact, score.real.scale.mean)


def _mean(score: Score) -> str:
    parts = mean_steps(score.real, score.mean, r"\bar y", "y", "")
    return block("The mean of the real values", parts, "total")


def _total_chain(score: Score) -> Chain:
    return steps.squares_step(score.ss_tot, score.n, lambda i: (score.real[i], score.mean))


def _ss_tot(score: Score) -> str:
    why = "Subtract the mean from each real value. Square, then add."
    step = worked(why, rf"{TOT} = \sum (y_i - \bar y)^2", _total_chain(score))
    return block("Total sum of squares", [step], "total")


def _ss_res(score: Score) -> str:
    chain = steps.squares_step(
        score.ss_res, score.n, lambda i: (score.real[i], _predicted(score, i))
    )
    step = worked(RESIDUAL_WHY, rf"{RES} = \sum (y_i - \hat y_i)^2", chain)
    return block("Residual sum of squares", [step], "residual")


def _ss_exp(score: Score) -> str:
    chain = steps.squares_step(score.ss_exp, score.n, lambda i: (_predicted(score, i), score.mean))
    why = "Subtract the mean from each prediction. Square, then add."
    step = worked(why, rf"{EXP} = \sum (\hat y_i - \bar y)^2", chain)
    return block("Explained sum of squares", [step], "explained")


def _cross(score: Score) -> str:
    def pairs(row: int) -> tuple[steps.Pair, steps.Pair]:
        predicted = _predicted(score, row)
        return (score.real[row], predicted), (predicted, score.mean)

    half = replace(score.cross, exact=score.cross.exact / 2)
    why = "Multiply each residual by its prediction's difference from the mean, then add."
    parts = [
        worked(why, _CROSS_SUM, steps.products_step(half, score.n, pairs)),
        worked("Double the sum.", "C", steps.double_step(score.cross, half)),
    ]
    return block("The cross term", parts, "total")


def _r_squared(score: Score) -> str:
    if not score.has_r_squared:
        return block("R²", [note("R² is undefined, as the real values do not vary.")])
    return block("R²", r_squared_steps(score.r_squared, score.ss_res, score.ss_tot))


def _explained_share(score: Score) -> str:
    chain = steps.quotient_step(score.explained_share, score.ss_exp, score.ss_tot)
    step = worked("Divide the explained sum by the total.", rf"\frac{{{EXP}}}{{{TOT}}}", chain)
    return block("The explained share", [step], "explained")


def _correlation_squared(score: Score) -> str:
    centre = Number(score.predicted.total().exact / score.n, score.real.scale.mean)
    real, predicted = score.real - score.mean, score.predicted - centre
    places = score.real.scale.squares
    joint, spread = (Number((c * predicted).total().exact, places) for c in (real, predicted))

    def pairs(row: int) -> tuple[steps.Pair, steps.Pair]:
        return (score.real[row], score.mean), (_predicted(score, row), centre)

    parts = [
        worked(
            "Find the mean of the predictions.",
            "m",
            steps.quotient_step(centre, score.predicted.total(), Number.of(score.n)),
        ),
        worked(
            "Measure how far the predictions spread about it.",
            r"S_{\hat y \hat y} = \sum (\hat y_i - m)^2",
            steps.squares_step(spread, score.n, lambda i: pairs(i)[1]),
        ),
        worked(
            "Measure how they move with the real values.",
            r"S_{y \hat y} = \sum (y_i - \bar y)(\hat y_i - m)",
            steps.products_step(joint, score.n, pairs),
        ),
        worked(
            "Square that, and divide by both spreads.",
            rf"r^2 = \frac{{S_{{y \hat y}}^2}}{{{TOT} \, S_{{\hat y \hat y}}}}",
            steps.correlation_step(score.correlation_squared, joint, score.ss_tot, spread),
        ),
    ]
    return block("Squared correlation", parts)


_PARTS = {
    "mean": _mean,
    "ss_tot": _ss_tot,
    "ss_res": _ss_res,
    "ss_exp": _ss_exp,
    "cross": _cross,
    "r_squared": _r_squared,
    "explained_share": _explained_share,
    "correlation_squared": _correlation_squared,
}
