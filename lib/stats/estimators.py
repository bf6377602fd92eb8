"""A scikit-learn estimator as a model of this course."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from lib.data import Column, Table
from lib.data.kinds import Kind
from lib.data.levels import Levels, levels_of, require_settled
from lib.data.numerals import parse_number
from lib.errors import LessonError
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
    coded: tuple[Levels, ...] = ()

    def __repr__(self) -> str:
        return f"<Estimator {type(self.fitted).__name__} for {self.y}>"

    @property
    def node(self) -> Node:
        """The node that holds every row."""
        return self.root

    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""
        values = self.fitted.predict(_inputs(arguments.as_table(table), self.features, self.coded))
        return predictions(Column.of(values), self.root.target)

    def refit(self, table: Tabular) -> Estimator:
        """The same estimator, fitted to other rows."""
        return fit_estimator(table, x=self.features, y=self.y, estimator=self.fitted)


def fit_estimator(table: Tabular, *, x: Names, y: str, estimator: Any) -> Estimator:
    """Fit a copy of a scikit-learn estimator, to score, draw and validate like any other model.

    It must be a regressor, and is given the columns `x` as a DataFrame. Levels come as text.

    >>> from sklearn.neighbors import KNeighborsRegressor
    >>> rides = Table.of(Km=[1, 2, 6, 9], Fare=[4, 6, 12, 18])
    >>> fit_estimator(rides, x="Km", y="Fare", estimator=KNeighborsRegressor(2)).sse
    20
    """
    # These are slow to import, and the caller already has.
    from sklearn.base import clone
    from sklearn.utils import get_tags

    kind = get_tags(estimator).estimator_type if hasattr(estimator, "__sklearn_tags__") else None
    if kind not in (None, "regressor"):
        raise LessonError(
            f"This {type(estimator).__name__} is a {kind.replace('_', ' ')}. It predicts labels, "
            "and their squared error would mean nothing. Give fit_estimator a regressor."
        )
    root = root_of(arguments.as_table(table), y)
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
    return Estimator(root, features, fitted, coded)


def _inputs(table: Table, features: tuple[Name, ...], coded: tuple[Levels, ...]) -> Any:
    import pandas as pd  # slow to import

    headers = [str(table.header(name)) for name in features]
    frame = table.to_pandas()[headers].set_axis(list(map(str, features)), axis=1)
    # scikit-learn would take the level 2 for a number, even as text. "Arm: 2" can't be mistaken.
    for each in coded:
        names = pd.Index([f"{each.name}: {level}" for level in each.levels])
        frame[str(each.name)] = pd.Categorical.from_codes(each.codes_in(table), names)
    return frame
