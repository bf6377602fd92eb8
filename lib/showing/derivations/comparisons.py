"""The working behind a choice: among splits, or among depths."""

from lib.exact.number import Number
from lib.showing.derivations import layout, steps
from lib.showing.derivations.layout import block, worked
from lib.showing.prose import listing
from lib.showing.tables import lay_out
from lib.stats import CrossValidation, DepthCurve, HoldOut, Ranking, Trial

MAX_SPLITS = 20
"""A ranking lists this many splits, and says how many more there are."""


def of_ranking(ranking: Ranking, field: str | None = None) -> str:
    """The splits from best to worst, each with its two nodes' SSEs added."""
    splits = [ranking[i] for i in range(min(len(ranking), MAX_SPLITS))]
    chains = [steps.sum_step(s.sse, [s.left.sse, s.right.sse]) for s in splits]
    sums = [f"${layout.without_formula(chain)}$" for chain in chains]
    remarks = []
    if len(splits) < len(ranking):
        remarks.append(f"Only the best {len(splits)} of the {len(ranking)} splits are listed.")
    if len(ranking.ties) > 1:
        remarks.append("Splits with exactly the same SSE share a rank.")
    if any(chain.notes for chain in chains):
        remarks.append("Some SSEs carry more digits, so that a calculator gets the total right.")
    headers = ["Rank", "Rule", r"$\text{SSE}_L + \text{SSE}_R$"]
    ranks = [ranking.rank(s) for s in splits]
    table = lay_out(headers, [ranks, [s.rule for s in splits], sums], " ".join(remarks))
    return f":::: {{.ranking}}\n{table}\n::::"


def of_hold_out(held: HoldOut, field: str | None = None) -> str:
    """How many rows are left to train on."""
    train, test = Number.of(len(held.train)), Number.of(len(held.test))
    chain = steps.difference_step(train, train + test, test)
    why = "Set the test rows aside. The rest are for training."
    return block("Holding rows out", [worked(why, r"n_\text{train}", chain)], "total")


def of_depth_curve(curve: DepthCurve, field: str | None = None) -> str:
    """Training and held-out R² at each depth."""
    points = curve.points
    columns: list[list[object]] = [
        [point.depth for point in points],
        [len(point.tree.leaves) for point in points],
        [point.train_r_squared for point in points],
        [point.held_out_r_squared for point in points],
    ]
    return str(lay_out(["Depth", "Leaves", "Training R²", "Held-out R²"], columns))


def of_cross_validation(validation: CrossValidation, field: str | None = None) -> str:
    """Each model's R², averaged over the folds."""
    trials = [trial for trial in (validation.line, *validation.trees) if trial]
    columns: list[list[object]] = [
        [_name(trial) for trial in trials],
        [trial.train_r_squared for trial in trials],
        [trial.r_squared for trial in trials],
    ]
    tied = [t.depth for t in validation.trees if t.r_squared == validation.best.r_squared]
    remark = f"Depths {listing(tied)} tie exactly; the shallowest is chosen." if tied[1:] else ""
    return str(lay_out(["Model", "Training R²", "Held-out R²"], columns, remark))


def of_trial(trial: Trial, field: str | None = None) -> str:
    """One model's held-out R² in each fold, and their mean."""
    chains = [steps.r_squared_step(s.r_squared, s.ss_res, s.ss_tot) for s in trial.scores]
    folds = layout.step(
        "Fit without each fold in turn, and score on that fold.",
        [layout.one_line(f"R^2_{{{i}}}", chain) for i, chain in enumerate(chains, 1)],
        [note for chain in chains for note in chain.notes],
    )
    chain = steps.average_step(trial.r_squared, [s.r_squared for s in trial.scores])
    mean = worked("Take the mean of the scores.", r"R^2_\text{CV}", chain)
    return block(f"{_name(trial)}, cross-validated", [folds, mean])


def _name(trial: Trial) -> str:
    return "Line" if trial.depth is None else f"Tree of depth {trial.depth}"
