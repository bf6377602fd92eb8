"""A point of a Q–Q plot, and a variance inflation factor."""

from lib import Dice, Number, ask, named, pose, sqrt, working


def question(seed):
    dice = Dice(seed)
    n = named("n", dice.pick([20, 25, 50, 100]))
    rank = named("i", dice.roll(4, 19))
    overlap = named("R_j^2", dice.pick([0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 0.85, 0.9, 0.95]))
    whole = named("R^2", dice.roll(21, 44) / 100)

    why = "Count the slices below this residual's own, and half of that one."
    half = Number.of(1) / 2
    share = named(r"\text{share}", (rank - half) / n, why, places=3, about="The Q–Q plot")
    why = "Divide one by the share of age that the other features leave unexplained."
    vif = named(r"\text{VIF}", 1 / (1 - overlap), why, places=2, about="Age")
    why = "The VIF multiplies the square of the standard error, so take its root."
    factor = named(r"\text{factor}", sqrt(vif), why, places=2, about="Age")

    return pose(
        f"A regression of blood pressure on age and other features has {n} rows, and an R² of {whole}. "
        f"A regression of age on those other features has an R² of {overlap}.",
        f"For a Q–Q plot, the residuals are sorted from the smallest up. What share of the normal curve lies below the quantile for number {rank}?",
        ask(
            share,
            places=3,
            wrong={
                "That is the top of its slice. Go to the middle.": rank / n,
                "That is the share above it.": 1 - share,
            },
            working=working(share),
        ),
        "By what factor does the overlap between the features multiply the standard error of age's slope?",
        ask(
            factor,
            places=2,
            wrong={
                "That is the VIF, which multiplies the square of the standard error.": vif,
                "Use the R² of age on the other features.": sqrt(1 / (1 - whole)),
            },
            working=working(vif, factor),
        ),
    )
