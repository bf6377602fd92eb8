"""What every model of the form ŷ = a + b₁x₁ + b₂x₂ + … has, however its slopes were chosen."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lib.data import Column, Table
from lib.exact.functions import named, total
from lib.exact.number import Number
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.centred_sums import CentredSums, numbered
from lib.stats.design import Design
from lib.stats.inference import BySlope
from lib.stats.models import Model
from lib.stats.nodes import Node
from lib.stats.scores import Score, predictions
from lib.text import Name, listed


@dataclass(frozen=True, eq=False, repr=False)
class Linear(Model):
    """An intercept, and a slope for each column of a design."""

    root: Node
    """The node that holds every row."""
    design: Design
    centred: CentredSums

    @property
    @abstractmethod
    def slopes(self) -> BySlope[Number]:
        """Each slope, by the name of its column."""

    @property
    def node(self) -> Node:
        """The node that holds every row."""
        return self.root

    @property
    def features(self) -> tuple[Name, ...]:
        """The names of the columns that it predicts from."""
        return self.design.features

    @property
    def has_intercept(self) -> bool:
        """Whether it has one: `- 1` in a formula takes it out."""
        return self.design.has_intercept

    @property
    def sums(self) -> Mapping[str, Number]:
        """The centred sums by their subscripts: "11", "12", "22", "1y" and "2y"."""
        return self.centred.by_subscript

    @cached_property
    def intercept(self) -> Number:
        """The prediction where every x is 0."""
        if not self.has_intercept:
            return named("a", 0, "The formula leaves out the intercept.", about=self)
        *x_means, value = self.centred.means
        for slope, x_mean in zip(self.slopes.values(), x_means, strict=True):
            value -= slope * x_mean
        why = "Choose the intercept that sends the model through the means."
        return named("a", value, why, places=self.root.target.scale.mean + 1, about=self)

    def at(self, row: Mapping[str, object] | None = None, /, **values: object) -> Number:
        """The prediction for one row: `at(Km=5, Zone="Port")`, or `at({"Bill depth": 17})`."""
        table = arguments.new_row(row, values, self.features)
        terms = [b * x for b, x in zip(self.slopes.values(), self._given(table), strict=True)]
        why = "Multiply each $x$ by its slope, and add the products"
        if self.has_intercept:
            terms, why = [self.intercept, *terms], f"{why} to the intercept"
        about = (
            "The prediction at",
            listed((name, "=", *table.text(name)) for name in self.features),
        )
        places = self.root.target.scale.mean
        return named(r"\hat y", total(terms), f"{why}.", places=places, about=about)

    def predict(self, table: Tabular) -> Column:
        """The prediction for each row of a table."""
        if table is self.table:
            return self._heights(self.centred.x)
        columns = self.design.columns(arguments.as_table(table))
        return self._heights(numbered(columns, self.centred.lone))

    def score(self, table: Tabular = None) -> Score:
        """Compare the predictions with the real values: on the model's own rows, or a table's."""
        rows = None if table is None else self.design.with_target(arguments.as_table(table))
        return super().score(rows)

    def _given(self, row: Table) -> list[Number]:
        cells = (column[0] for column in self.design.columns(row))
        # A square or a product is no result to be rounded: it prints in full, as the row does.
        shown = (replace(x, places=None) if x.approximate else arguments.given(x) for x in cells)
        return [named(self.centred.symbol("x", j), x) for j, x in enumerate(shown)]

    def _heights(self, columns: Sequence[Column]) -> Column:
        heights, *terms = (b * x for b, x in zip(self.slopes.values(), columns, strict=True))
        if self.has_intercept:
            heights = Column.apply("+", self.intercept, heights)
        return predictions(sum(terms, heights), self.root.target, "Predict each row.")
