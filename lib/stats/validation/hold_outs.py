"""Rows set aside at random."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass

import numpy as np

from lib.data import Table
from lib.errors import LessonError
from lib.exact.functions import named
from lib.exact.integers import Rows
from lib.exact.number import Count, exact
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.draws import uniform


@dataclass(frozen=True, eq=False, repr=False)
class HoldOut:
    """A table in two parts: rows to fit a model to, and rows to test it on."""

    train: Table
    """The rows to fit a model to."""
    test: Table
    """The rows that are held out."""
    train_rows: tuple[int, ...]
    """The training rows' positions in the table, counted from zero."""
    test_rows: tuple[int, ...]
    """The held-out rows' positions in the table, counted from zero."""

    def __repr__(self) -> str:
        return f"<HoldOut: {len(self.train)} training rows, {len(self.test)} held out>"

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: how many rows are left to train on."""
        test = Count(len(self.test), r"n_\text{test}")
        left = Count(len(self.train) + len(self.test), "n") - test
        why = "Set the test rows aside. The rest are for training."
        return (named(r"n_\text{train}", left, why, about="Holding rows out"),)


def shuffled(n: int, seed: int) -> Rows:
    """The positions of n rows, in the order that a seed gives."""
    stream = random.Random(arguments.whole(seed, "seed", least=0))
    return np.argsort(uniform(stream, n), kind="stable")


def hold_out_rows(table: Table, rows: Rows) -> HoldOut:
    """The table with these rows held out."""
    held = np.zeros(len(table), np.bool_)
    held[rows] = True
    train, test = np.flatnonzero(~held), np.flatnonzero(held)
    return HoldOut(table.take(train), table.take(test), tuple(train.tolist()), tuple(test.tolist()))


def hold_out(table: Tabular, share: object = 0.25, seed: int = 0) -> HoldOut:
    """Set aside a random `share` of the rows, rounded up, as `.test`. The rest are `.train`.

    A seed picks the same rows on every computer.

    >>> parts = hold_out(Table.of(Km=[1, 2, 3, 4, 5, 6, 7, 8]), share=0.25, seed=0)
    >>> list(parts.test["Km"]), parts.train.n
    ([4, 8], 6)
    """
    table = arguments.as_table(table)
    if not 0 < exact(share) < 1:
        raise LessonError(f"share must lie between 0 and 1, not {share}. A quarter is share=0.25.")
    held = math.ceil(exact(share) * len(table))
    if held == len(table):
        raise LessonError(
            f"With share={share}, every row is held out and none is left to train on. "
            "Use a smaller share, or more rows."
        )
    return hold_out_rows(table, shuffled(len(table), seed)[:held])
