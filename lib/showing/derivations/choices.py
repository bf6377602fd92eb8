"""The working behind a choice: among splits, among depths, or at each fork of a tree."""

from functools import singledispatch

from lib.exact.formula import Topic
from lib.exact.functions import apart, named
from lib.exact.number import Number
from lib.showing.derivations.layout import Block, in_numbers
from lib.showing.derivations.printer import Printed
from lib.showing.derivations.settle import Chain
from lib.showing.derivations.steps import Step, steps_of
from lib.showing.tables import Grid
from lib.stats import CrossValidation, DepthCurve, Ranking, Route
from lib.text import Name, counted, listed, markdown

MAX_SPLITS = 20
"""A ranking lists this many splits, and says how many more there are."""


@singledispatch
def choice_of(result: object) -> Grid | tuple[Block | Grid | Number, ...] | None:
    """How a result was chosen, if it is no formula's. A route ends in a number to be worked."""
    return None


@choice_of.register
def _ranking(ranking: Ranking) -> Grid:
    splits = ranking[:MAX_SPLITS]
    steps = [step for split in splits for step in steps_of(split.sse, table=False)]
    remarks = []
    if len(splits) < len(ranking):
        remarks.append(f"Only the best {len(splits)} of the {len(ranking)} splits are listed.")
    if len(ranking.ties) > 1:
        remarks.append("Splits with exactly the same SSE share a rank.")
    if any(step.notes for step in steps):
        remarks.append("Some SSEs carry more digits, so that a calculator gets the total right.")
    columns: dict[object, list[object]] = {
        "Rank": [ranking.rank(split) for split in splits],
        "Rule": [split.rule for split in splits],
        r"$\text{SSE}_L + \text{SSE}_R$": [f"${in_numbers(step.chains[0])}$" for step in steps],
    }
    return Grid.of(columns, " ".join(remarks), kind="ranking")


@choice_of.register
def _depth_curve(curve: DepthCurve) -> Grid:
    return Grid.of(
        {
            "Depth": [point.depth for point in curve.points],
            "Leaves": [len(point.tree.leaves) for point in curve.points],
            "Training R²": [point.train_r_squared for point in curve.points],
            "Held-out R²": [point.held_out_r_squared for point in curve.points],
        }
    )


@choice_of.register
def _cross_validation(validation: CrossValidation) -> Grid:
    trials = [validation.line, *validation.trees] if validation.has_line else validation.trees
    columns: dict[object, list[object]] = {"Model": [trial.name for trial in trials]}
    no_line = "" if validation.has_line else "A line can't be fitted and scored on every fold. "
    if not trials[0].has_r_squared:
        columns["Held-out SSE"] = [trial.sse for trial in trials]
        columns["Held-out RMSE"] = [trial.rmse for trial in trials]
        return Grid.of(columns, f"{no_line}R² is undefined, as a fold's real values do not vary.")
    columns["Training R²"] = [trial.train_r_squared for trial in trials]
    columns["Held-out R²"] = [trial.r_squared for trial in trials]
    tied = [t.depth for t in validation.trees if t.r_squared == validation.best.r_squared]
    remark = ("Depths", listed(tied), "tie exactly; the shallowest is chosen.")
    return Grid.of(columns, (no_line + markdown(remark) * bool(tied[1:])).strip())


def _in_full(number: Number) -> str:
    """The TeX of a value with nothing lost, or of a root or a logarithm as it prints."""
    return Printed.in_full(number.shown if number.approximate else number.exact).tex


@choice_of.register
def _route(route: Route) -> tuple[Block, Number]:
    steps, leaf = [], route.leaf
    for asked in leaf.conditions:
        value = route.row[asked.x]
        if isinstance(asked.at, Name):
            turn = (": go left.",) if asked.above else (", not", asked.at, ": go right.")
            steps.append(Step(("Here", asked.x, "is", value, *turn), ()))
            continue
        sign, answer = (">", "Yes: go left.") if asked.above else (r"\le", "No: go right.")
        shown, at = map(_in_full, apart(value, asked.at))
        question = "Is", asked.x, f"above {asked.at.text}? {answer}"
        steps.append(Step(question, (Chain(f"{shown} {sign} {at}", ()),)))
    reason = f"This node is a leaf. Predict the mean of its {counted(leaf.n, 'row')}."
    topic, value = Topic("From the root to a leaf", leaf.colour), leaf.total / leaf.n
    prediction = named(r"\hat y", value, reason, places=leaf.mean.places, about=topic)
    return Block(topic, tuple(steps)), prediction
