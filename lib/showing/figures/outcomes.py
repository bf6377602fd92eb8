"""Models of a class or a count: the scale that they are drawn on, and the ROC curve."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import Any

from lib import stats
from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.floats import FloatColumn
from lib.showing.figures.chart import CROWD, WIDTH, Chart
from lib.showing.figures.display import show
from lib.showing.figures.lettering import plain, shorten
from lib.showing.figures.models import Model, features, name
from lib.showing.figures.span import Span, thinned
from lib.stats.losses import Loss
from lib.text import Markup, Name

_SQUARE = (WIDTH, 260)
_LOOKS = (("model", "-"), ("node-r", "--"), ("node-ll", ":"), ("node-rr", "-."))


@dataclass(frozen=True, eq=False, repr=False)
class _Rescaled:
    """A model whose rows stand at 0 and 1 for their class, or at their rate."""

    model: Any
    y: Name

    @cached_property
    def table(self) -> Table:
        return self.rows(self.model.table)

    @property
    def features(self) -> list[str]:
        return features(self.model)

    @property
    def name(self) -> str:
        is_estimator = isinstance(self.model, stats.Estimator)
        return type(self.model.fitted).__name__ if is_estimator else name(self.model)

    def rows(self, table: object) -> Table:
        rows = Table.of(table)
        values = self.model.observed(rows)
        if self._exposure:
            values = FloatColumn.like(values) / rows[self._exposure]
        return rows.with_column(self.y, values)

    def predict(self, table: Table) -> Any:
        if self._exposure:
            table = table.with_column(self._exposure, [1] * len(table))
        return self.model.predict(table)

    @property
    def _exposure(self) -> str | None:
        return getattr(self.model, "exposure", None)


def as_drawn(model: Model) -> Model:
    """The model, with a y that has a height: a probability for a class, and a rate for a count."""
    if positive := getattr(model, "positive", None):
        return _Rescaled(model, Name(f"Probability that {model.y} is {positive}"))
    if exposure := getattr(model, "exposure", None):
        return _Rescaled(model, Name(f"{model.y} per unit of {exposure}"))
    return model


def rows_as_drawn(model: Model, table: object) -> Table:
    """Other rows, on the scale of that model."""
    drawn = as_drawn(model)
    return drawn.rows(table) if isinstance(drawn, _Rescaled) else Table.of(table)


def deviance_residuals(score: stats.Score) -> Column:
    """The root of each row's share of the deviance, with the sign of its residual."""
    terms, _ = score.loss.terms(score.real, score.predicted)
    sizes = abs(2 * terms if score.loss is Loss.LOG_LOSS else terms) ** 0.5
    return sizes * Column.of(1 - 2 * (score.residuals.units < 0))


def require_squared_error(model: object) -> None:
    """Refuse to draw squares for a model that isn't scored by them."""
    if (loss := Loss.of(model)) is not Loss.SQUARED_ERROR:
        raise LessonError(
            f"This figure shows sums of squares, and this model is scored by {loss}. "
            "Draw it with figures.fit or figures.residual_plot."
        )


def roc(model: Any, at: object = None) -> Markup:
    """The ROC curve of a model of two classes, with its AUC. `at` rings one threshold.

    Give a model, the result of `roc`, or several by name, as in `{"Age alone": model, ...}`.

    >>> from lib import Table, figures, fit_logistic
    >>> study = Table.of(Hours=[1, 2, 3, 4, 5, 6], Passed=[0, 0, 1, 0, 1, 1])
    >>> figures.roc(fit_logistic(study, x="Hours", y="Passed"), at=0.5)
    <Markup>
    """
    given = model if isinstance(model, Mapping) else {"": model}
    if not given:
        raise LessonError("There is no curve to draw. Give a model, as in figures.roc(model).")
    across = Span.over("False positive rate, 1 − specificity", 0, 1)
    chart = Chart(across, Span.over("True positive rate, sensitivity", 0, 1), _SQUARE, grid=False)
    chart.line(chart.at([0, 1], [0, 1]), "total", "chance", lw=1.1, dashes=(3, 2.5), label="chance")
    alt = "ROC curve: the true positive rate against the false positive rate."
    for (title, each), (tone, dash) in zip(given.items(), cycle(_LOOKS)):
        curve = each if isinstance(each, stats.Roc) else stats.roc(each)
        rates = curve.false_positive_rates, curve.true_positive_rates
        corners = chart.at(*(rate.take(thinned(len(rate))) for rate in rates))
        area = f"AUC {curve.auc.equals}"
        label = f"{shorten(str(title), 24)}, {area}" if title else area
        chart.line(corners, tone, "curve", ls=dash, label=label)
        if len(corners) <= CROWD // 2:
            chart.dots(corners, tone, "points")
        alt += f" {plain(label)}."
        if at is not None:
            counts = stats.confusion(curve.score, at)
            spot = chart.at(1 - counts.specificity, counts.sensitivity)
            chart.rings(spot, "ink", "threshold", label=f"at {counts.at.text}")
            alt += (
                f" At {counts.at.text}, sensitivity {counts.sensitivity.equals} and specificity "
                f"{counts.specificity.equals}."
            )
    return show(chart, alt=alt)
