"""The cost of a fit, under each penalty."""

from lib import Dice, Table, ask, choose, named, option, pose, show, working


def question(seed):
    dice = Dice(seed)
    penalty, sse = dice.roll(2, 5), dice.roll(20, 60)
    fits = {
        "A": (sse, dice.roll(5, 8), -dice.roll(2, 4)),
        "B": (sse + dice.roll(8, 45), dice.roll(2, 3), dice.roll(0, 1)),
    }
    weight = named(r"\lambda", penalty)

    def cost(fit, size):
        error, b1, b2 = map(named, (r"\text{SSE}", "b_1", "b_2"), fits[fit])
        value = error + weight * (size(b1) + size(b2))
        return named(r"\text{cost}", value, "Add the penalty to the SSE.", about=f"Fit {fit}")

    ridge, first, second = cost("A", lambda b: b**2), cost("A", abs), cost("B", abs)
    if first == second:
        return None

    errors, firsts, seconds = map(list, zip(*fits.values(), strict=True))
    totals = ("Fit A costs", first, "and fit B costs", second, ".")
    return pose(
        "Two fits predict the same response from two standardised features. "
        rf"The weight of the penalty is $\lambda = {penalty}$.",
        show(Table.of({"Fit": list(fits), "SSE": errors, "Slope 1": firsts, "Slope 2": seconds})),
        "What is the cost of fit A under ridge's penalty?",
        ask(
            ridge,
            places=0,
            wrong={
                "That is the lasso's cost. Ridge squares each slope.": first,
                "Square each slope before you add them.": sse
                + penalty * (firsts[0] + seconds[0]) ** 2,
                "That is the penalty alone. Add the SSE.": ridge - sse,
            },
            working=working(ridge),
        ),
        "Which fit costs less under the lasso's penalty?",
        choose(
            option("Fit A.", right=first < second, why=totals),
            option("Fit B.", right=second < first, why=totals),
            working=[working(first), working(second)],
        ),
    )
