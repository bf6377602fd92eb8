"""How well a model tells two classes apart: at one threshold, and at all of them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lib.data import Column, Table
from lib.errors import LessonError
from lib.exact.functions import named, total
from lib.exact.number import Count, Number
from lib.exact.rounding import RATIO_PLACES
from lib.stats import arguments
from lib.stats.arguments import Tabular
from lib.stats.losses import PROBABILITY_PLACES
from lib.stats.models import score_of
from lib.stats.scores import Score
from lib.text import Name

# Rounded coefficients leave a probability that should be on the threshold this near to it.
_NOISE = Fraction(1, 10**10)
_RATES, _AREA = "The rates", "The area under the ROC curve"
_MEANINGS = {
    "accuracy": "Of all the rows, take the share that was predicted rightly.",
    "sensitivity": "Of the real positives, take the share that was predicted positive.",
    "specificity": "Of the real negatives, take the share that was predicted negative.",
    "precision": "Of the predicted positives, take the share that is really positive. This is "
    "the positive predictive value, or precision.",
    "negative_predictive_value": "Of the predicted negatives, take the share that is really "
    "negative. This is the negative predictive value.",
}
_SYMBOLS = {"precision": "PPV", "negative_predictive_value": "NPV"}


@dataclass(frozen=True, eq=False, repr=False)
class Confusion:
    """The four ways in which a row can be classed, counted at one threshold."""

    at: Number
    """A row is predicted to be 1 if its probability is at least this."""
    true_positives: Number
    """The rows that are 1, and were predicted to be."""
    false_negatives: Number
    """The rows that are 1, and were predicted to be 0."""
    false_positives: Number
    """The rows that are 0, and were predicted to be 1."""
    true_negatives: Number
    """The rows that are 0, and were predicted to be."""
    positive: Name | None = None
    """The class that counts as 1, if the model names one."""

    def __repr__(self) -> str:
        counts = "TP {}, FN {}, FP {}, TN {}".format(*self._cells)
        return f"<Confusion at {self.at}: {counts}>"

    @property
    def counts(self) -> Table:
        """The four counts as a table, with a row for each real class."""
        tp, fn, fp, tn = self._cells
        sides = {"Predicted positive": [tp, fp], "Predicted negative": [fn, tn]}
        return Table.of({"Really": ["positive", "negative"], **sides})

    @cached_property
    def accuracy(self) -> Number:
        """The share of all rows that were predicted rightly."""
        right = self.true_positives + self.true_negatives
        return self._share("accuracy", right, total(self._cells), "rows")

    @cached_property
    def sensitivity(self) -> Number:
        """The share of the real positives that were found. It is also called recall."""
        whole = self.true_positives + self.false_negatives
        return self._share("sensitivity", self.true_positives, whole, "real positives")

    @cached_property
    def specificity(self) -> Number:
        """The share of the real negatives that were predicted to be negative."""
        whole = self.true_negatives + self.false_positives
        return self._share("specificity", self.true_negatives, whole, "real negatives")

    @cached_property
    def precision(self) -> Number:
        """The share of the predicted positives that were right: the positive predictive value."""
        whole = self.true_positives + self.false_positives
        return self._share("precision", self.true_positives, whole, "predicted positives")

    @cached_property
    def negative_predictive_value(self) -> Number:
        """The share of the predicted negatives that were right."""
        whole = self.true_negatives + self.false_negatives
        rows = "predicted negatives"
        return self._share("negative_predictive_value", self.true_negatives, whole, rows)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the counts, and each rate that is defined."""
        rule = "A row is predicted positive if its probability is at least", self.at, "."
        shown: list[object] = [*self._cells, (*rule, *_key(self.positive))]
        for rate in _MEANINGS:
            try:
                shown.append(getattr(self, rate))
            except LessonError:
                shown.append(
                    f"The {rate.replace('_', ' ')} is undefined, as it would divide by zero."
                )
        return tuple(shown)

    @property
    def _cells(self) -> list[Number]:
        positives = [self.true_positives, self.false_negatives]
        return [*positives, self.false_positives, self.true_negatives]

    def _share(self, name: str, part: Number, whole: Number, rows: str) -> Number:
        if not whole:
            raise LessonError(
                f"The {name.replace('_', ' ')} is undefined here, as there are no {rows}. "
                "Use other rows or another threshold, or report the counts."
            )
        tex = rf"\text{{{_SYMBOLS.get(name, name)}}}"
        return named(tex, part / whole, _MEANINGS[name], places=RATIO_PLACES, about=_RATES)


@dataclass(frozen=True, eq=False, repr=False)
class Roc:
    """The rates of true and false positives, as the threshold falls."""

    score: Score
    """The predictions, beside the real classes as 0 and 1."""
    positive: Name | None = None
    """The class that counts as 1, if the model names one."""

    def __repr__(self) -> str:
        return f"<Roc of {self.score.n} rows: AUC {self.auc}>"

    @property
    def thresholds(self) -> Column:
        """Each different prediction, the highest first."""
        values = self.score.predicted.take(self._tally[0][::-1])
        return named(r"\text{threshold}_i", values, places=PROBABILITY_PLACES).called("Threshold")

    @property
    def true_positive_rates(self) -> Column:
        """The sensitivity above every prediction, which is 0, and then at each threshold."""
        return _running_shares("True positive rate", self._tally[2])

    @property
    def false_positive_rates(self) -> Column:
        """One less the specificity, at the same points."""
        return _running_shares("False positive rate", self._tally[3])

    @cached_property
    def pairs_in_order(self) -> Number:
        """Of the pairs of a positive and a negative row, how many have the positive one higher."""
        _, places, _, negatives = self._tally
        own = places[self.score.real.units != 0]
        lower = (np.cumsum(negatives) - negatives)[own]
        wins = named("U_i", Column.of(lower + negatives[own] / 2))
        why = "For each positive row, count the negative rows that have a lower prediction, with "
        why += "a half for each tie. Add those counts."
        return named("U", total(wins), why, about=_AREA)

    @cached_property
    def auc(self) -> Number:
        """The area under the curve: the chance that a positive row outranks a negative one."""
        ones, zeros = (Number.of(Count(int(self._tally[k].sum()), f"n_{3 - k}")) for k in (2, 3))
        why = "Divide by the number of pairs: the positive rows times the negative rows."
        value = self.pairs_in_order / (ones * zeros)
        return named(r"\text{AUC}", value, why, places=RATIO_PLACES, about=_AREA)

    @property
    def steps(self) -> tuple[object, ...]:
        """What `working` shows: the way to the AUC."""
        return self.pairs_in_order, self.auc, *filter(None, [_key(self.positive)])

    @cached_property
    def _tally(self) -> tuple[NDArray[np.intp], ...]:
        """A row for each prediction, lowest first; each row's place; the 1s and 0s at each."""
        units, ones = self.score.predicted.units, self.score.real.units != 0
        _, rows, places = np.unique(units, return_index=True, return_inverse=True)
        return rows, places, *(np.bincount(places[k], minlength=len(rows)) for k in (ones, ~ones))


def _running_shares(name: str, counts: NDArray[np.intp]) -> Column:
    return Column.from_units(name, np.cumsum([0, *counts[::-1].tolist()]), int(counts.sum()))


def _key(positive: Name | None) -> tuple[object, ...]:
    return ("The positive class is", positive, ".") if positive else ()


def _two_classes(model: Any, table: Tabular) -> tuple[Score, Name | None]:
    """The model's score, and its positive class."""
    if isinstance(model, Score) and table is not None:
        raise LessonError("A score has its rows already. Leave out the table, or give a model.")
    score = model if isinstance(model, Score) else score_of(model, table)
    if not np.isin(score.real.units, (0, score.real.denominator)).all():
        raise LessonError(
            f"{score.real.name or 'The real column'} has values other than 0 and 1, so there are "
            "no two classes to tell apart. Give a model from fit_logistic, or a classifier."
        )
    return score, getattr(getattr(model, "model", model), "positive", None)


def confusion(model: Any, at: object = 0.5, *, table: Tabular = None) -> Confusion:
    """Predict 1 wherever the probability is at least `at`, and count the rights and wrongs.

    It uses the model's own rows, or those of `table`. A score, such as that of `leave_one_out`,
    can stand for the model.

    >>> from lib import fit_logistic
    >>> study = Table.of(Hours=[1, 2, 3, 4, 5, 6], Passed=[0, 0, 1, 0, 1, 1])
    >>> result = confusion(fit_logistic(study, x="Hours", y="Passed"), at=0.3)
    >>> result.true_positives, result.false_positives, result.sensitivity, result.specificity
    (3, 1, 1, 0.667)
    """
    score, positive = _two_classes(model, table)
    if not 0 <= (threshold := arguments.given(at)) <= 1:
        raise LessonError(f"at is a probability, from 0 to 1, and not {at}. For 30%, write 0.3.")
    predicted = score.predicted.cells
    least = math.ceil((threshold.exact - _NOISE * predicted.approximate) * predicted.denominator)
    ones, said = score.real.units != 0, predicted.units >= least
    cells = (
        named(rf"\text{{{tex}}}", Count(int(rows.sum())), f"Count the {why}.", about="The counts")
        for tex, rows, why in (
            ("TP", ones & said, "true positives: positive rows, predicted positive"),
            ("FN", ones & ~said, "false negatives: positive rows, predicted negative"),
            ("FP", ~ones & said, "false positives: negative rows, predicted positive"),
            ("TN", ~ones & ~said, "true negatives: negative rows, predicted negative"),
        )
    )
    tp, fn, fp, tn = cells
    return Confusion(threshold, tp, fn, fp, tn, positive)


def roc(model: Any, *, table: Tabular = None) -> Roc:
    """The ROC curve of a model of two classes, with `.auc`, the area under it.

    It uses the model's own rows, or those of `table`. A score, such as that of `leave_one_out`,
    can stand for the model.

    >>> from lib import fit_logistic
    >>> study = Table.of(Hours=[1, 2, 3, 4, 5, 6], Passed=[0, 0, 1, 0, 1, 1])
    >>> roc(fit_logistic(study, x="Hours", y="Passed")).auc
    0.889
    """
    score, positive = _two_classes(model, table)
    if score.real.min() == score.real.max():
        raise LessonError(
            "These rows are all of one class, and the ROC curve compares two. Use more rows."
        )
    return Roc(score, positive)
