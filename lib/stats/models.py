"""What a constant, a split, a line and a tree have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import TYPE_CHECKING

from lib.data import Column, Table
from lib.exact.number import RATIO_PLACES, Number, Origin
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.scores import Score, share_of
from lib.text import Name

if TYPE_CHECKING:
    from lib.stats.nodes import Node


class Model(ABC):
    """A rule that predicts y, with the rows that it was made for."""

    @property
    @abstractmethod
    def node(self) -> Node:
        """The rows that the model was made for."""

    @property
    @abstractmethod
    def sse(self) -> Number:
        """The sum of the squared residuals on those rows."""

    @abstractmethod
    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""

    @property
    def table(self) -> Table:
        """The table that the model was made from."""
        return self.node.table

    @property
    def y(self) -> Name:
        """The name of the column that the model predicts."""
        return self.node.y

    @property
    def has_r_squared(self) -> bool:
        """Whether y varies, as R² needs."""
        return bool(self.node.sse)

    @property
    def r_squared(self) -> Number:
        """1 − SSE / SS_TOT on the model's own rows."""
        value = 1 - share_of(self.sse.exact, self.node.sse.exact)
        return Number(value, RATIO_PLACES, origin=Origin(self, "r_squared"))

    def score(self, table: Tabular = None) -> Score:
        """Compare the predictions with the real values: on the model's own rows, or a table's."""
        if table is None:
            table = self.table.take(self.node.rows) if self.node.parent else self.table
        table = arguments.as_table(table)
        return Score(table[self.y], self.predict(table))

    def _squares(self, value: Fraction, field: str) -> Number:
        return Number(value, self.node.target.scale.squares, origin=Origin(self, field))
