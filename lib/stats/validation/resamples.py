"""The bootstrap: a model fitted again to rows drawn with replacement."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.data import Column
from lib.errors import LessonError
from lib.exact.functions import mean, named, sqrt, total
from lib.exact.number import Count, Number
from lib.media.progress import progress
from lib.stats import arguments
from lib.stats.draws import resample
from lib.stats.inference import BySlope
from lib.stats.models import fitter, score_of
from lib.stats.validation.limits import fits_in, most_refits
from lib.text import counted

MAX_DRAWS = 10_000
MAX_DRAWN_ROWS = 5_000_000
# So many failures are allowed beyond one for each draw, lest a few draws be refused by bad luck.
_SPARE_FAILURES = 20
_ONE_TAIL = 40


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Sequence[Any]):
    """A model fitted to each of many resamples. Loop over it for those models."""

    model: Any
    """The model fitted to the table itself."""
    models: tuple[Any, ...]
    """For each resample, its model. That model's `.table` is the resample."""
    drawn: tuple[NDArray[np.unsignedinteger[Any]], ...]
    skipped: tuple[tuple[int, ...], ...]
    """The rows of each resample that the model couldn't be fitted to. Another took its place."""

    def __repr__(self) -> str:
        return f"<Bootstrap: {counted(len(self), 'resample')}, {len(self.skipped)} skipped>"

    def __len__(self) -> int:
        return len(self.models)

    def __getitem__(self, index: Any) -> Any:
        return self.models[index]

    @cached_property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """For each resample, the positions of its rows as they were drawn, counted from zero."""
        return tuple(tuple(rows.tolist()) for rows in self.drawn)

    @property
    def title(self) -> object:
        """The heading of its working."""
        return f"The slopes of {counted(len(self), 'resample')}"

    @property
    def remark(self) -> str:
        """How many resamples were skipped, if any were."""
        skipped = counted(len(self.skipped), "more resample was", "more resamples were")
        return f"{skipped} drawn and skipped, as no single model fits." * bool(self.skipped)

    @cached_property
    def slopes(self) -> BySlope[Column]:
        """For each slope of a regression, its value in each resample."""
        if not hasattr(self.model, "slopes"):
            raise LessonError("This model has no slopes. To see how it varies, loop over .models.")
        found: BySlope[Column] = BySlope()
        for name in self.model.slopes:
            values = Column.of([line.slopes[name] for line in self.models], name)
            found[name] = named("b_i", values, places=values.scale.mean)
        return found

    def standard_error(self, name: str | None = None) -> Number:
        """The standard deviation of a slope over the resamples. A lone slope needs no name."""
        slopes = self.slopes[self.slopes.name(name)]
        if len(self) < 2:
            raise LessonError("One resample has no spread. Use more draws.")
        squares = total((slopes - named(r"\bar b", mean(slopes))) ** 2)
        why = "Divide by one less than the number of resamples, and take the root."
        value: Number = sqrt(squares / (Count(len(self), "B") - 1))
        return named(r"\text{SE}_\text{boot}", value, why, about=self)

    def interval(self, name: str | None = None) -> tuple[Number, Number]:
        """The middle 95% of a slope's values, as (low, high)."""
        name = self.slopes.name(name)
        slopes = sorted(line.slopes[name] for line in self.models)
        place = math.ceil(len(self) / _ONE_TAIL)
        return slopes[place - 1], slopes[-place]

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the standard error of each slope."""
        return tuple(map(self.standard_error, self.slopes))


def bootstrap(model: Any, *, draws: int = 1000, seed: int = 0) -> Bootstrap:
    """Fit the model again to `draws` resamples, each as many rows drawn with replacement.

    A seed draws the same rows on every computer. A resample that the model can't be fitted to,
    such as one with a single value of x, is listed in `.skipped`, and another is drawn.

    >>> from lib import Table, fit_line
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> resampled = bootstrap(fit_line(rides, x="Km", y="Fare"), draws=3, seed=0)
    >>> resampled.rows[0], [line.slope for line in resampled]
    ((3, 3, 1, 1), [2, 2.091, 2])
    """
    n, fit = len(score_of(model).real), fitter(model)
    table, draws = arguments.as_table(model.table), arguments.whole(draws, "draws", least=1)
    most = min(MAX_DRAWS, MAX_DRAWN_ROWS // (n * fits_in(model)), most_refits(model, n))
    if draws > most:
        size = f"{n} rows" + f" and {fits_in(model)} trees" * (fits_in(model) > 1)
        raise LessonError(f"With {size}, draws can be at most {most}, not {draws}. Use fewer.")
    stream = random.Random(arguments.whole(seed, "seed", least=0))
    models: list[Any] = []
    kept, skipped = [], []
    with progress("Resamples", draws) as report:
        while len(models) < draws:
            rows = resample(stream, n)
            try:
                models.append(_with_same_slopes(model, fit(table.take(rows))))
                kept.append(rows.astype(np.min_scalar_type(n)))
            except LessonError as error:
                skipped.append(tuple(rows.tolist()))
                if len(skipped) > len(models) + _SPARE_FAILURES:
                    raise LessonError(
                        "The model can't be fitted to most resamples, so the rest would mislead. "
                        f"Use more rows or fewer features. In the last one: {error}"
                    ) from None
            report(len(models))
    return Bootstrap(model, tuple(models), tuple(kept), tuple(skipped))


def _with_same_slopes(model: Any, refitted: Any) -> Any:
    """The refitted model, if its slopes mean what the first one's do."""
    if hasattr(model, "slopes") and list(model.slopes) != list(refitted.slopes):
        raise LessonError("A level of a text column is in none of the rows.")
    return refitted
