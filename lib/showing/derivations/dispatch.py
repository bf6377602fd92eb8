"""Find the derivation that belongs to a result."""

from collections.abc import Callable
from typing import Any

from lib import stats
from lib.errors import LessonError
from lib.exact.number import Number
from lib.showing.derivations import comparisons, lines, nodes, scores
from lib.text import Markup

_DERIVATIONS: dict[type, Callable[[Any, str | None], str]] = {
    stats.Constant: nodes.of_constant,
    stats.Node: nodes.of_node,
    stats.Split: nodes.of_split,
    stats.Tree: nodes.of_tree,
    stats.Route: nodes.of_route,
    stats.Line: lines.of_line,
    stats.Prediction: lines.of_prediction,
    stats.Score: scores.of_score,
    stats.Ranking: comparisons.of_ranking,
    stats.HoldOut: comparisons.of_hold_out,
    stats.DepthCurve: comparisons.of_depth_curve,
    stats.CrossValidation: comparisons.of_cross_validation,
    stats.Trial: comparisons.of_trial,
}


def working(*results: object) -> Markup:
    """The derivation of a result, line by line, as a student would write it.

    Give a whole result, such as a split, for all of its working, or one of its numbers, such as
    `s.left.mean`, for just that step. Several results are shown one after another.
    A calculator reproduces every line. A sum of more than 40 terms shows its first five.

    >>> from lib import sq_err
    >>> working(sq_err([1, 3, 5, 7], [1, 4, 5, 8]))
    <Markup>
    """
    if not results:
        raise LessonError("Give working a result to derive, as in working(s.left).")
    return Markup("\n\n".join(_derive(result) for result in results))


def decomposition(model: Any) -> Markup:
    """Whether the explained and residual sums add up to the total, for a model or a score.

    >>> from lib import score
    >>> decomposition(score([1, 3, 5, 7], [1, 5, 5, 10]))
    <Markup>
    """
    if not isinstance(model, stats.Score) and not hasattr(model, "score"):
        raise LessonError("Give decomposition a split, a line, a tree or a score.")
    return Markup(scores.decomposition(model if isinstance(model, stats.Score) else model.score()))


def _derive(result: object) -> str:
    record, field = (
        result.origin if isinstance(result, Number) and result.origin else (result, None)
    )
    derive = _DERIVATIONS.get(type(record))
    if derive is None:
        raise LessonError(
            f"There is no working for {result!r:.40}. "
            "Give a result of lib, such as a split, or one of its numbers, such as s.sse."
        )
    return derive(record, field)
