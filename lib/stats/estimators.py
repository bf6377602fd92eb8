"""A scikit-learn estimator as a model of this course."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from lib.data import Column, Table
from lib.data.kinds import Kind
from lib.data.levels import Levels, levels_of, require_settled
from lib.data.numerals import parse_number
from lib.errors import LessonError
from lib.exact.floats import FloatColumn, cells_of
from lib.exact.functions import named
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.losses import PROBABILITY_PLACES, Loss
from lib.stats.models import Model
from lib.stats.nodes import Node, root_of
from lib.stats.outcomes import Classes
from lib.stats.scores import predictions
from lib.text import Name


@dataclass(frozen=True, eq=False, repr=False)
class Estimator(Model):
    """A fitted estimator. Its predictions are floats, and its scores are exact sums of those."""

    root: Node
    """The node that holds every row."""
    features: tuple[Name, ...]
    """The names of the columns that it predicts from."""
    fitted: Any
    """scikit-learn's own object, with its `coef_` and so on."""
    coded: tuple[Levels, ...] = ()
    classes: Classes | None = None

    def __repr__(self) -> str:
        return f"<Estimator {type(self.fitted).__name__} for {self.y}>"

    @property
    def node(self) -> Node:
        """The node that holds every row."""
        return self.root

    @property
    def loss(self) -> Loss:
        """What it is scored by: log loss for a classifier, and else squared error."""
        return Loss.LOG_LOSS if self.classes else Loss.SQUARED_ERROR

    @property
    def positive(self) -> Name | None:
        """For a classifier, the class that counts as 1."""
        return self.classes.positive if self.classes else None

    def observed(self, table: Table) -> Column:
        """The real value of each row of a table. A classifier's classes are 0 and 1."""
        return self.classes.column(table) if self.classes else table[self.y]

    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table. A classifier's is the probability of a 1."""
        inputs = _inputs(arguments.as_table(table), self.features, self.coded)
        if not self.classes:
            return predictions(Column.of(self.fitted.predict(inputs)), self.root.target)
        cells = cells_of(np.asarray(self.fitted.predict_proba(inputs)[:, 1], float))
        chances = FloatColumn(Name("Predicted"), cells, len(inputs), is_headed=False)
        return named("p_i", chances, places=PROBABILITY_PLACES)

    def refit(self, table: Tabular) -> Estimator:
        """The same estimator, fitted to other rows."""
        return fit_estimator(
            table, x=self.features, y=self.y, estimator=self.fitted, positive=self.positive
        )


def fit_estimator(
    table: Tabular, *, x: Names, y: str, estimator: Any, positive: object = None
) -> Estimator:
    """Fit a copy of a scikit-learn estimator, to score, draw and validate like any other model.

    It is given the columns `x` as a DataFrame. Levels come as text. A classifier takes a `y` with
    two classes, predicts the probability of the one that `positive` names, and is scored by log
    loss. Unless told, that is the higher number, or the later level.

    >>> from sklearn.neighbors import KNeighborsRegressor
    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> fit_estimator(rides, x="Km", y="Fare", estimator=KNeighborsRegressor(2)).sse
    20
    """
    # These are slow to import, and the caller already has.
    from sklearn.base import clone
    from sklearn.utils import get_tags

    kind = get_tags(estimator).estimator_type if hasattr(estimator, "__sklearn_tags__") else None
    if kind not in (None, "regressor", "classifier"):
        raise LessonError(
            f"This {type(estimator).__name__} is a {kind.replace('_', ' ')}. It doesn't predict "
            "y. Give fit_estimator a regressor or a classifier."
        )
    data, classes = arguments.as_table(table), None
    if kind == "classifier":
        if not hasattr(estimator, "predict_proba"):
            raise LessonError(
                f"This {type(estimator).__name__} gives no probabilities, which log loss and the "
                "ROC curve need. Wrap it in scikit-learn's CalibratedClassifierCV."
            )
        classes = Classes.of(data, y, positive)
    elif positive is not None:
        raise LessonError("positive= names a class, and a regressor has none. Leave it out.")
    root = Node(data, classes.column(data), np.arange(len(data))) if classes else root_of(data, y)
    features = arguments.feature_names(root.table, x, root.target)
    for name in features:
        require_settled(root.table, name)
    texts = [name for name in features if root.table.kind(name) is Kind.LEVELS]
    numbered = (name for name in texts if any(map(parse_number, set(root.table.text(name)))))
    coded = tuple(filter(None, (levels_of(root.table, name) for name in numbered)))
    try:
        fitted = clone(estimator).fit(_inputs(root.table, features, coded), root.target.to_numpy())
    except ValueError as error:
        if not texts or "string to float" not in str(error):
            raise
        raise LessonError(
            f'"{texts[0]}" holds levels, and this estimator takes only numbers. Put a '
            "OneHotEncoder before it in a pipeline, or give it the columns from indicators."
        ) from None
    return Estimator(root, features, fitted, coded, classes)


def _inputs(table: Table, features: tuple[Name, ...], coded: tuple[Levels, ...]) -> Any:
    import pandas as pd  # slow to import

    headers = [str(table.header(name)) for name in features]
    frame = table.to_pandas()[headers].set_axis(list(map(str, features)), axis=1)
    # scikit-learn would take the level 2 for a number, even as text. "Arm: 2" can't be mistaken.
    for each in coded:
        names = pd.Index([f"{each.name}: {level}" for level in each.levels])
        frame[str(each.name)] = pd.Categorical.from_codes(each.codes_in(table), names)
    return frame
