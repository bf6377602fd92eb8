"""Sums of squares, lines, splits, trees and validation: exact, and returned as frozen records."""

from lib.stats.auxiliary import Auxiliary
from lib.stats.boosting import Boosted, Stage, boost
from lib.stats.classification import Confusion, Roc, confusion, roc
from lib.stats.contingency import TwoByTwo, two_by_two
from lib.stats.design import indicators
from lib.stats.distributions import Distribution, chi_squared, f_distribution, normal, student_t
from lib.stats.estimators import Estimator, fit_estimator
from lib.stats.forests import BaggedTree, Forest, OutOfBag, Votes, grow_forest
from lib.stats.intervals import Interval, RowInterval
from lib.stats.lasso import Lasso, fit_lasso
from lib.stats.lines import Constant, Line, constant, fit_line, given_line
from lib.stats.logistic import Logistic, fit_logistic
from lib.stats.models import Model, score_of
from lib.stats.nodes import Condition, Node, Split, split
from lib.stats.penalised import PenaltyPath
from lib.stats.poisson import Poisson, fit_poisson
from lib.stats.pruning import PruningPath, pruning_path
from lib.stats.ranking import Ranking, rank_splits
from lib.stats.regression import Regression
from lib.stats.ridge import Ridge, fit_ridge
from lib.stats.rounds import Round
from lib.stats.scores import Score, r_squared, score, sq_err
from lib.stats.trees import Route, Tree, grow_tree
from lib.stats.validation.depths import DepthCurve, DepthPoint, depth_curve
from lib.stats.validation.folds import CrossValidation, Trial, cross_validate
from lib.stats.validation.hold_outs import HoldOut, hold_out
from lib.stats.validation.left_out import LeftOut, leave_one_out
from lib.stats.validation.resamples import Bootstrap, bootstrap
from lib.stats.wald import RatioInterval
from lib.stats.weakest_links import Link

__all__ = [
    "Auxiliary",
    "BaggedTree",
    "Boosted",
    "Bootstrap",
    "Condition",
    "Confusion",
    "Constant",
    "CrossValidation",
    "DepthCurve",
    "DepthPoint",
    "Distribution",
    "Estimator",
    "Forest",
    "HoldOut",
    "Interval",
    "Lasso",
    "LeftOut",
    "Line",
    "Link",
    "Logistic",
    "Model",
    "Node",
    "OutOfBag",
    "PenaltyPath",
    "Poisson",
    "PruningPath",
    "Ranking",
    "RatioInterval",
    "Regression",
    "Ridge",
    "Roc",
    "Round",
    "Route",
    "RowInterval",
    "Score",
    "Split",
    "Stage",
    "Tree",
    "Trial",
    "TwoByTwo",
    "Votes",
    "boost",
    "bootstrap",
    "chi_squared",
    "confusion",
    "constant",
    "cross_validate",
    "depth_curve",
    "f_distribution",
    "fit_estimator",
    "fit_lasso",
    "fit_line",
    "fit_logistic",
    "fit_poisson",
    "fit_ridge",
    "given_line",
    "grow_forest",
    "grow_tree",
    "hold_out",
    "indicators",
    "leave_one_out",
    "normal",
    "pruning_path",
    "r_squared",
    "rank_splits",
    "roc",
    "score",
    "score_of",
    "split",
    "sq_err",
    "student_t",
    "two_by_two",
]
