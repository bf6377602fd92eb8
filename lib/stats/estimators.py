"""A scikit-learn estimator as a model of this course."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from lib.data import Column, Table
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.models import Model
from lib.stats.nodes import Node, root_of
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

    def __repr__(self) -> str:
        return f"<Estimator {type(self.fitted).__name__} for {self.y}>"

    @property
    def node(self) -> Node:
        """The node that holds every row."""
        return self.root

    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""
        values = self.fitted.predict(_inputs(arguments.as_table(table), self.features))
        return predictions(Column.of(values), self.root.target)

    def refit(self, table: Tabular) -> Estimator:
        """The same estimator, fitted to other rows."""
        return fit_estimator(table, x=self.features, y=self.y, estimator=self.fitted)


def fit_estimator(table: Tabular, *, x: Names, y: str, estimator: Any) -> Estimator:
    """Fit a copy of a scikit-learn estimator, to score, draw and validate like any other model.

    It is given the columns `x` as a DataFrame.

    >>> from sklearn.neighbors import KNeighborsRegressor
    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> fit_estimator(rides, x="Km", y="Fare", estimator=KNeighborsRegressor(2)).sse
    20
    """
    from sklearn.base import clone  # slow to import, and the caller already has

    root = root_of(arguments.as_table(table), y)
    features = arguments.feature_names(root.table, x, root.target)
    fitted = clone(estimator).fit(_inputs(root.table, features), root.target.to_numpy())
    return Estimator(root, features, fitted)


def _inputs(table: Table, features: tuple[Name, ...]) -> Any:
    headers = [str(table.header(name)) for name in features]
    return table.to_pandas()[headers].set_axis(list(map(str, features)), axis=1)
