"""The working of a straight line: its slope, intercept, predictions and SSE."""

from collections.abc import Callable

from lib.exact.number import Number
from lib.showing.derivations import layout, steps
from lib.showing.derivations.chain import Chain, lengthened
from lib.showing.derivations.layout import block, worked
from lib.showing.derivations.scores import RESIDUAL_WHY, mean_steps, r_squared_steps
from lib.stats import Line, Prediction


def of_line(line: Line, field: str | None = None) -> str:
    """One of a line's numbers, or the whole way to its slope and intercept."""
    if not line.fitted and field is None:
        field = "sse"
    fields = [field] if field else ["x_mean", "y_mean", "sxy", "sxx", "slope", "intercept"]
    title = _PARTS[field][0] if field else "The best-fit line"
    return block(title, [step for name in fields for step in _PARTS[name][1](line)])


def of_prediction(prediction: Prediction, field: str | None = None) -> str:
    """A line's value at one x."""
    line, x = prediction.line, prediction.x
    chain = steps.line_step(prediction.value, line.intercept, line.slope, x)
    why = "Multiply by the slope, then add the intercept."
    title = f"The line at {line.x.markdown} = {x.text}"
    return block(title, [worked(why, r"\hat y = a + b x", chain)])


def _x_mean(line: Line) -> list[str]:
    return mean_steps(line.table[line.x], line.x_mean, r"\bar x", "x", line.x.markdown)


def _y_mean(line: Line) -> list[str]:
    return mean_steps(line.table[line.y], line.y_mean, r"\bar y", "y", line.y.markdown)


def _sxy(line: Line) -> list[str]:
    x, y = line.table[line.x], line.table[line.y]
    chain = steps.products_step(
        line.sxy, len(x), lambda i: ((x[i], line.x_mean), (y[i], line.y_mean))
    )
    why = "Multiply each row's two differences from the means, signs and all. Add the products."
    return [worked(why, r"S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)", chain)]


def _sxx(line: Line) -> list[str]:
    x = line.table[line.x]
    chain = steps.squares_step(line.sxx, len(x), lambda i: (x[i], line.x_mean))
    why = "Square each difference of $x$ from its mean. Add the squares."
    return [worked(why, r"S_{xx} = \sum (x_i - \bar x)^2", chain)]


def _slope(line: Line) -> list[str]:
    chain = steps.quotient_step(line.slope, line.sxy, line.sxx)
    return [
        worked("Divide one sum by the other to get the slope.", r"b = \frac{S_{xy}}{S_{xx}}", chain)
    ]


def _intercept(line: Line) -> list[str]:
    chain = steps.intercept_step(line.intercept, line.y_mean, line.slope, line.x_mean)
    why = "Choose the intercept that sends the line through the two means."
    return [worked(why, r"a = \bar y - b \bar x", chain)]


def _sse(line: Line) -> list[str]:
    x, y = line.table[line.x], line.table[line.y]
    xs = list(x[: steps.terms_shown(len(x))])

    def squares(predicted: list[Number]) -> Chain:
        return steps.squares_step(line.sse, len(y), lambda i: (y[i], predicted[i]))

    # Find the digits that the sum needs first, so each prediction is printed once and alike.
    usual = [line.at(value) for value in xs]
    extra = squares(usual).extra or 0
    predicted = [lengthened(value, extra) for value in usual]
    total = worked(RESIDUAL_WHY, r"\text{SSE} = \sum (y_i - \hat y_i)^2", squares(predicted))
    return [_predictions(line, xs, predicted), total]


def _predictions(line: Line, xs: list[Number], predicted: list[Number]) -> str:
    def chains(extra: int) -> list[Chain]:
        a, b = lengthened(line.intercept, extra), lengthened(line.slope, extra)
        return [steps.line_step(p, a, b, x) for p, x in zip(predicted, xs, strict=True)]

    extra = max(chain.extra or 0 for chain in chains(0))
    rows = chains(extra)
    notes = []
    if extra or any(chain.notes for chain in rows):
        notes.append(
            "The slope and intercept carry more digits here, "
            "so that a calculator gets the last digit right."
        )
    if len(xs) < len(line.table):
        notes.append(f"Only the first {len(xs)} of the {len(line.table)} rows are written out.")
    written = [layout.one_line(rf"\hat y_{{{i}}}", chain) for i, chain in enumerate(rows, 1)]
    return layout.step(r"Predict each row with $\hat y = a + b x$.", written, notes)


def _r_squared(line: Line) -> list[str]:
    return r_squared_steps(line.r_squared, line.sse, line.node.sse)


_PARTS: dict[str, tuple[str, Callable[[Line], list[str]]]] = {
    "x_mean": ("The mean of $x$", _x_mean),
    "y_mean": ("The mean of $y$", _y_mean),
    "sxy": ("How $x$ and $y$ move together", _sxy),
    "sxx": ("How far $x$ spreads", _sxx),
    "slope": ("The slope", _slope),
    "intercept": ("The intercept", _intercept),
    "sse": ("The line's SSE", _sse),
    "r_squared": ("The line's R²", _r_squared),
}
