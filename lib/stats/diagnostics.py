"""What each row does to a least-squares fit, from its residual and its leverage."""

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.formula import Topic
from lib.exact.functions import named, sqrt
from lib.exact.number import Count, Number

_PLACES = 3
# Logarithms are cut short, which can leave a share this near to 0 where it should be 0.
_NOISE = 1e-45


def left_out(residuals: Column, leverages: Column) -> Column:
    """e / (1 − h)."""
    value = (residuals / _slack(leverages)).scaled(residuals.scale)
    why = "Divide each residual by one minus its leverage. No line need be fitted again."
    about = Topic("Residuals with each row left out", "residual")
    return named("e_{(i)}", value, why, about=about).called("Left-out residual")


def studentised(residuals: Column, leverages: Column, sse: Number, spare: Count) -> Column:
    """Each residual over its standard error, with the scatter measured on the other rows."""
    if spare < 2:
        raise LessonError(
            "Studentised residuals are undefined here: with a row left out, none is left to "
            "measure the scatter. Use more rows."
        )
    left = sse * _slack(leverages) - residuals**2
    if len(rows := np.flatnonzero(left.to_numpy() <= _NOISE * float(sse))):
        raise LessonError(
            f"The studentised residual of row {rows[0] + 1} is undefined: a line passes through "
            "all the other rows, so they have no scatter to measure it by. Use the residuals."
        )
    why = (
        "Set each residual against the scatter of the other rows, allowing for its leverage. "
        "Here df is the degrees of freedom with one row left out."
    )
    value: Column = residuals * sqrt(named(r"\text{df}", spare - 1) / left)
    about = Topic("Studentised residuals", "residual")
    return named("t_i", value, why, places=_PLACES, about=about).called("Studentised residual")


def cooks_distances(residuals: Column, leverages: Column, variance: Number, k: Count) -> Column:
    """How far all the predictions move when a row is left out, in units of k s²."""
    why = "Weigh each squared residual by its leverage. Here $k$ counts the coefficients."
    value: Column = residuals**2 / (k * variance) * (leverages / _slack(leverages) ** 2)
    about = Topic("Cook's distances", "residual")
    return named("D_i", value, why, places=_PLACES, about=about).called("Cook's distance")


def _slack(leverages: Column) -> Column:
    slack = 1 - leverages
    if len(alone := np.flatnonzero(slack.to_numpy() < _NOISE)):
        raise LessonError(
            f"Without row {alone[0] + 1}, it can't be predicted. Its leverage is 1: the other "
            "rows don't settle the line at its features. Add a row like it, or take it out."
        )
    return slack
