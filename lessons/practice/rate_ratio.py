"""A rate ratio, and its standard error with and without overdispersion."""

from lib import Dice, Table, ask, named, pose, show, sqrt, working


def question(seed):
    dice = Dice(seed)
    falls, years = (
        [dice.roll(20, 70), dice.roll(20, 70)],
        [50 * dice.roll(2, 6), 50 * dice.roll(7, 14)],
    )
    y_1, y_0 = named("y_1", falls[0]), named("y_0", falls[1])
    phi = named(r"\phi", dice.pick([2, 2.5, 3, 4]))

    about, why = "The rates", "Divide each group's falls by its person-years."
    rate_1 = named(r"\text{rate}_1", y_1 / named("T_1", years[0]), why, about=about)
    rate_0 = named(r"\text{rate}_0", y_0 / named("T_0", years[1]), why, about=about)
    why = "Divide one rate by the other."
    ratio = named(r"\text{IRR}", rate_1 / rate_0, why, places=2, about=about)
    about, why = "The standard error", "Add one over each count, and take the root."
    se = named(r"\text{SE}", sqrt(1 / y_1 + 1 / y_0), why, places=3, about=about)
    why = "Multiply by the root of the dispersion."
    wider = named(r"\text{SE}_\phi", sqrt(phi) * se, why, places=2, about=about)
    if not 1.2 < ratio < 4 or abs(ratio - round(ratio, 2)) > 0.004:
        return None

    return pose(
        "A group of care homes counts the falls of residents who take sleeping pills, "
        "and of those who don't.",
        show(Table.of({"Group": ["Pills", "No pills"], "Falls": falls, "Person-years": years})),
        "What is the rate ratio, for those who take the pills against the others?",
        ask(
            ratio,
            places=2,
            wrong={
                "That compares the counts. Divide each by its person-years first.": y_1 / y_0,
                "That is upside down. The rate with the pills goes on top.": 1 / ratio,
                "That is the difference of the rates. Divide them.": rate_1 - rate_0,
            },
            working=working(rate_1, rate_0, ratio),
        ),
        f"A few residents fall again and again, and the dispersion is {phi}. "
        "What is the quasi-Poisson standard error of the rate ratio's logarithm?",
        ask(
            wider,
            places=2,
            wrong={
                "That is the Poisson standard error. Now allow for the dispersion.": se,
                "The dispersion multiplies the variance, so use its square root.": phi * se,
                "Overdispersion makes the standard error larger, so multiply.": se / sqrt(phi),
            },
            working=working(se, wider),
        ),
    )
