"""A model of several features, seen along one of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from lib.data import Column, Table
from lib.data.kinds import Kind
from lib.errors import LessonError
from lib.exact.number import exact
from lib.showing.figures.lettering import shorten
from lib.showing.figures.models import Model, features
from lib.showing.figures.outcomes import as_drawn


@dataclass(frozen=True, eq=False, repr=False)
class _Slice:
    model: Model
    table: Table
    y: str
    features: list[str]
    others: Mapping[str, object]
    name: str
    drawn_between: tuple[Fraction, Fraction] | None = None

    def __repr__(self) -> str:
        return f"<{self.name}: {self.y} along {self.features[0]}>"

    def predict(self, table: Table) -> Any:
        own: dict[str, object] = {name: table[name] for name in self.features}
        for name, given in self.others.items():
            own[name] = given(table[self.features[0]]) if callable(given) else [given] * len(table)
        rows = Table.of(own)
        return self.model.predict(rows if isinstance(self.model.table, Table) else rows.to_pandas())


def along(model: Model, x: str, others: Mapping[str, object], name: str = "model") -> Model:
    """A model of several features as a model of `x` alone, which any figure can draw.

    `others` gives each other feature a value to be held at, or a function of `x`'s column.

    >>> from lib import Table, figures, grow_tree
    >>> table = Table.of(a=[1, 2, 3, 4], b=[1, 0, 1, 0], y=[2, 6, 5, 9])
    >>> figures.fit(figures.along(grow_tree(table, x=["a", "b"], y="y"), "a", {"b": 1}))
    <Markup>
    """
    model = as_drawn(model)
    used, table = features(model), Table.of(model.table)
    given = {table.header(each) for each in (x, *others)}
    if missing := [each for each in used if each not in given]:
        raise LessonError(
            f'The model also predicts from "{missing[0]}". Give that a value, or a function of '
            f'"{x}", as in {{"{missing[0]}": 3}}.'
        )
    return _Slice(model, table, model.y, [table.header(x)], others, name)


def by_level(
    models: Sequence[Model], x: str | None, beyond: Sequence[object] = ()
) -> tuple[list[dict[str, Model]], str | None]:
    """Each model's curves by level, and the text column that has the levels, if any has one.

    A model without a text feature is its own lone curve, under the level "". A level's curve
    spans that level's own rows and any values `beyond`, as it has no evidence further out.
    """
    found: list[dict[str, Model]] = []
    by = None
    for model in models:
        used, table = features(model, x), Table.of(model.table)
        words = [each for each in used if table.kind(each) is Kind.LEVELS]
        if len(used) > 2 or len(words) != 1:
            found.append({"": model})
            continue
        by, across = words[0], [each for each in used if each not in words]
        curves: dict[str, Model] = {}
        for k in dict.fromkeys(cells := table.text(by)):
            own = [cell == k for cell in cells]
            ends = _ends(table[across[0]].take(own), beyond) if across else None
            curves[k] = _Slice(model, table, model.y, across, {by: k}, shorten(k), ends)
        found.append(curves)
    return found, by


def _ends(values: Column, beyond: Sequence[object]) -> tuple[Fraction, Fraction] | None:
    """The least and the greatest, unless they are one value, which would leave nothing to draw."""
    ends = [exact(each) for each in (values.min(), values.max(), *beyond)]
    return (min(ends), max(ends)) if len(set(ends)) > 1 else None
