"""Testing a group of indicators."""

from lib import Dice, ask, choose, f_distribution, named, option, pose, working


def question(seed):
    dice = Dice(seed)
    levels, degrees, variance = dice.roll(3, 5), dice.roll(20, 60), dice.roll(2, 9)
    # The intercept, the slope of age, and an indicator for each level but one.
    n, k = named("n", degrees + levels + 1), named("k", levels + 1)
    added = named(r"\text{df}_1", levels - 1)
    after = named(r"\text{SSE}_\text{large}", degrees * variance)
    before = named(r"\text{SSE}_\text{small}", degrees * variance + (levels - 1) * dice.roll(3, 36))

    why = "Count the larger model's coefficients, and find its residual mean square."
    s2 = named("s^2", after / (n - k), why)
    why = "Share the fall in the SSE among the indicators: one fewer than the clinics."
    mean_square = named(r"\text{MS}_1", (before - after) / added, why)
    f = named("F", mean_square / s2, "Divide one mean square by the other.")
    critical = round(f_distribution(levels - 1, degrees).critical(), 2)
    # An answer that is exactly halfway could be rounded either way.
    if (f.exact * 100).denominator == 2 or abs(f - critical) < 0.2 or f > 9:
        return None

    verdict = ("$F$ is about", round(f, 2), "and the critical value is", critical, ".")
    return pose(
        f"A line predicts the days that {n} patients take to recover from their age, with an SSE "
        f"of {before}. Each patient went to one of {levels} clinics. Adding the clinic, as "
        f"indicators, lowers the SSE to {after}. At the 5% level, the critical value of $F$ for "
        f"this test is {critical}.",
        "What is the partial $F$ for the clinics?",
        ask(
            f,
            places=2,
            wrong={
                "Divide the fall in the SSE by the number of indicators.": (before - after) / s2,
                "The baseline clinic has no indicator.": (before - after) / levels / s2,
                "Use the larger model's mean square.": mean_square / (before / (n - 2)),
            },
            working=working(s2, mean_square, f),
        ),
        "At that level, what does the test say about patients of the same age?",
        choose(
            option("There is evidence that some clinics differ.", right=f > critical, why=verdict),
            option("The clinics' differences could be chance.", right=f < critical, why=verdict),
            option(
                "There is evidence that every clinic differs from every other.",
                why="Even a large $F$ says only that at least one coefficient is not zero.",
            ),
        ),
    )
