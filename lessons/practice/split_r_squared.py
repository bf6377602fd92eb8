"""The R² of two group means."""

from lib import Dice, Table, ask, grid, pose, score, show, split, working


def question(seed):
    dice = Dice(seed)
    rain = dice.distinct(6, 0, 15)
    # An even jump makes the overall mean a whole number too.
    usual, jump = dice.roll(5, 12), 2 * dice.roll(2, 5)
    sold = dice.with_mean(3, usual, reach=3) + dice.with_mean(3, usual + jump, reach=4)

    days = Table.of(Rain=rain, Umbrellas=sold)
    wet = split(days, x="Rain", y="Umbrellas", at=(rain[2] + rain[3]) / 2)
    means = score(sold, [usual] * 3 + [usual + jump] * 3)
    r2 = means.r_squared
    if r2.shown_places > 3:  # no answers such as 0.8125
        return None
    predictions = grid({"Umbrellas": sold, "Mean of its group": means.predicted})

    return pose(
        (
            "A stall notes the rain on six days, in millimetres, and how many umbrellas it sells.",
            "It sorts the days into two groups, by whether",
            wet.rule,
            ", and predicts each group's own mean.",
        ),
        show(days),
        "What is the R² of its predictions on these days?",
        ask(
            r2,
            places=3,
            wrong={
                "That is the share that remains. Subtract it from one.": 1 - r2,
                "That is the error removed. Divide it by the total sum of squares.": wet.gain,
                "That counts the wetter group's residuals alone. Add the drier group's.": (
                    1 - wet.left.sse / wet.parent.sse
                ),
            },
            working=[predictions, working(means, table=True)],
        ),
    )
