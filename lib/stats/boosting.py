"""Boosting: small trees, each fitted to what the ones before it got wrong."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce

from lib.data import Column, Table
from lib.data.field import Field
from lib.errors import LessonError
from lib.exact import integers
from lib.exact.cells import Cells
from lib.exact.formula import CARRIED_DIGITS
from lib.exact.functions import named, total
from lib.exact.number import Count, Number
from lib.exact.rounding import magnitude
from lib.media.progress import progress
from lib.stats import arguments
from lib.stats.arguments import Names, Tabular
from lib.stats.axes import axes_of, half_units
from lib.stats.growth import Limits, grow
from lib.stats.models import Model
from lib.stats.nodes import MAX_LEAVES, Node, root_of
from lib.stats.scores import RESIDUAL_WHY, SSE, predictions, repeated
from lib.stats.trees import Tree, tree_count
from lib.text import Name, counted

_WORKED_ROUNDS = 3


@dataclass(frozen=True, eq=False, repr=False)
class Stage:
    """One round of boosting: the residuals, the tree fitted to them, and the new predictions."""

    number: Count
    """Which round it is, counted from one."""
    real: Column
    """The real values, y."""
    before: Column
    """The predictions that the round starts from."""
    tree: Tree
    """The tree fitted to the residuals. Its `.table` has them as a last column."""
    rate: Number
    """The share of the tree's prediction that is added."""
    after: Column
    """The predictions that the round ends with."""

    def __repr__(self) -> str:
        return f"<Stage {self.number}: SSE {self.sse}>"

    @property
    def residuals(self) -> Column:
        """Each real value less its prediction before the round, with its working."""
        why = "Subtract each prediction so far from its real value."
        errors = self.real - named(_after(self.number - 1), self.before)
        return named(
            f"e_i^{{({self.number})}}", errors, why, about=f"Round {self.number}: the residuals"
        )

    @property
    def predictions(self) -> Column:
        """The predictions after the round, with their working."""
        fitted = named(f"T_i^{{({self.number})}}", self.tree.predict(self.tree.table))
        new = named(_after(self.number - 1), self.before) + named(r"\nu", self.rate) * fitted
        why = "Multiply the mean of each row's leaf by the rate, and add it to the prediction."
        return named(_after(self.number), new.scaled(self.real.scale), why, about=self)

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared residuals after the round."""
        squares = (self.real - named(_after(self.number), self.after)) ** 2
        tex, places = f"{SSE}_{{{self.number}}}", self.real.scale.squares
        return named(tex, total(squares), RESIDUAL_WHY, places=places, about=self)

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"Round {self.number}: the new predictions"

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the residuals, each leaf's mean, the predictions and the SSE."""
        leaves: list[object] = ["The tree's leaves are left out, as there are so many."]
        if self.tree.n_leaves <= MAX_LEAVES:
            leaves = [leaf.mean for leaf in self.tree.leaves]
        return self.residuals, *leaves, self.predictions, self.sse


@dataclass(frozen=True, eq=False, repr=False)
class Boosted(Model):
    """The mean of y, plus a share of each round's tree."""

    root: Node
    """The node that holds every row. Its mean is the prediction before the first round."""
    features: tuple[Name, ...]
    """The names of the columns that the trees could split on."""
    rate: Number
    """The share of each tree's prediction that is added."""
    limits: Limits
    """Each tree's `max_depth` and `min_leaf`."""
    stages: tuple[Stage, ...]
    """The rounds, in order."""

    def __repr__(self) -> str:
        return f"<Boosted for {self.y}: {counted(len(self.stages), 'round')}>"

    @property
    def node(self) -> Node:
        """The root."""
        return self.root

    @property
    def name(self) -> str:
        """What a figure calls it."""
        return f"boosting, {counted(len(self.stages), 'round')}"

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"After {counted(len(self.stages), 'round')} of boosting"

    @cached_property
    def sse(self) -> Number:
        """The sum of the squared residuals after the last round."""
        if not self.stages:
            return self.root.sse
        return self._squares(SSE, self.stages[-1].sse, RESIDUAL_WHY)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the mean, and then the rounds if they are few."""
        if len(self.stages) <= _WORKED_ROUNDS:
            return self.root.mean, *self.stages
        skipped = f"The other {len(self.stages) - 1} rounds go the same way, and are left out."
        return self.root.mean, self.stages[0], skipped, self.sse

    def predict(self, table: Tabular) -> Column:
        """For each row of a table, the mean plus the rate times each tree's prediction."""
        return reduce(lambda _, later: later, self._rounds(arguments.as_table(table)))

    def by_round(self, table: Tabular) -> tuple[Column, ...]:
        """The predictions for a table after no round, after one, and so on to the last."""
        return tuple(self._rounds(arguments.as_table(table)))

    def first(self, rounds: int) -> Boosted:
        """The model after its first so many rounds. After none, it predicts the mean."""
        if arguments.whole(rounds, "rounds", least=0) > len(self.stages):
            raise LessonError(
                f"This model has {counted(len(self.stages), 'round')}. "
                "Ask for no more than that, or boost for longer."
            )
        return replace(self, stages=self.stages[: int(rounds)])

    def refit(self, table: Tabular) -> Boosted:
        """Other rows, boosted with the same settings."""
        again = boost(
            table,
            x=self.features,
            y=self.y,
            rounds=len(self.stages) or 1,
            rate=self.rate,
            max_depth=self.limits.max_depth,
            min_leaf=self.limits.min_leaf,
        )
        return again.first(len(self.stages))

    def _rounds(self, table: Table) -> Iterator[Column]:
        target, shapes = self.root.target, [stage.tree.shape for stage in self.stages]
        yield (so_far := predictions(repeated(self.root.mean, len(table)), target))
        if shapes:
            read = half_units(
                shapes[0].axes, table, {axis for each in shapes for axis in each.used}
            )
        for stage, shape in zip(self.stages, shapes, strict=True):
            so_far = (so_far + self.rate * shape.means(read)).as_given()
            so_far = _carried(so_far, target) if stage.after.cells.approximate else so_far
            yield (so_far := predictions(so_far, target))


def _after(rounds: int) -> str:
    return rf"\hat y_i^{{({rounds})}}"


def _carried(values: Column, target: Column) -> Column:
    """The values cut to as many digits of y as a root has, and marked as approximate."""
    size = Fraction(integers.largest(target.units), target.denominator)
    unit = 10 ** max(CARRIED_DIGITS - magnitude(size), 0)
    top, bottom = Fraction(unit, values.denominator).as_integer_ratio()
    units = (integers.times(values.units.astype(object), top) + bottom // 2) // bottom
    return replace(values, source=Cells.of(units, unit, approximate=True))


def boost(
    table: Tabular,
    *,
    x: Names,
    y: str,
    rounds: int = 100,
    rate: object = 0.1,
    max_depth: int | None = 1,
    min_leaf: int = 1,
) -> Boosted:
    """Start from the mean. In each round, fit a tree to the residuals and add `rate` times it.

    The model has `.stages`, `.sse`, `.predict(table)`, `.by_round(table)` and `.first(k)`. Its
    fractions grow with each round: once their denominator passes 60 digits more than y's, 60
    digits are carried instead, and results print with ≈.

    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> model = boost(rides, x="Km", y="Fare", rounds=2, rate=0.5)
    >>> [stage.sse for stage in model.stages], model.predict(rides)
    ([20, 8], Predicted: [8, 8, 14, 14])
    """
    root = root_of(arguments.as_table(table), y)
    table, target, share = root.table, root.target, arguments.given(rate)
    if not 0 < share <= 1:
        raise LessonError(f"rate must be above 0 and at most 1, not {rate}. Try rate=0.1.")
    count = tree_count(rounds, "rounds", len(table))
    axes, limits = axes_of(table, x, target), Limits.of(max_depth, None, min_leaf)
    name = "Residual"
    while name in table:
        name += " left"
    # The rounds' tables share every column but the last.
    shared = table.with_column(name, target)
    real, stages = root.values, []
    before = predictions(repeated(root.mean, len(table)), target)
    with progress("Rounds", count) as report:
        for number in range(1, count + 1):
            errors = Field.of(name, (real - before).scaled(target.scale))
            [shape] = grow(axes, named(f"e_i^{{({number})}}", errors.numbers), limits)
            own = replace(shared, fields=(*shared.fields[:-1], errors))
            tree = Tree(shape.root(own), shape, limits)
            after = (before + share * shape.fitted()).as_given()
            if (
                after.cells.approximate
                or after.denominator > target.denominator * 10**CARRIED_DIGITS
            ):
                after = _carried(after, target)
            after = predictions(after, target)
            stages.append(Stage(Count(number), real, before, tree, share, after))
            before = after
            report(number)
    return Boosted(root, stages[0].tree.features, share, limits, tuple(stages))
