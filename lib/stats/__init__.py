"""Sums of squares, lines, splits, trees and validation: exact, and returned as frozen records."""

from lib.stats.estimators import Estimator, fit_estimator
from lib.stats.lines import Constant, Line, constant, fit_line, given_line
from lib.stats.models import Model, score_of
from lib.stats.nodes import Condition, Node, Split, split
from lib.stats.ranking import Ranking, rank_splits
from lib.stats.scores import Score, r_squared, score, sq_err
from lib.stats.trees import Route, Tree, grow_tree
from lib.stats.validation import (
    CrossValidation,
    DepthCurve,
    DepthPoint,
    HoldOut,
    Trial,
    cross_validate,
    depth_curve,
    hold_out,
    leave_one_out,
)

__all__ = [
    "Condition",
    "Constant",
    "CrossValidation",
    "DepthCurve",
    "DepthPoint",
    "Estimator",
    "HoldOut",
    "Line",
    "Model",
    "Node",
    "Ranking",
    "Route",
    "Score",
    "Split",
    "Tree",
    "Trial",
    "constant",
    "cross_validate",
    "depth_curve",
    "fit_estimator",
    "fit_line",
    "given_line",
    "grow_tree",
    "hold_out",
    "leave_one_out",
    "r_squared",
    "rank_splits",
    "score",
    "score_of",
    "split",
    "sq_err",
]
