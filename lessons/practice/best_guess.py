"""The best guess, and the cost of missing it."""

from lib import Dice, Table, ask, constant, median, named, pose, show, total, working


def question(seed):
    dice = Dice(seed)
    minutes = dice.with_mean(5, dice.roll(18, 40), reach=7)
    pizzas = Table.of(Order=[1, 2, 3, 4, 5], Minutes=minutes)
    best = constant(pizzas, y="Minutes")
    mean = best.node.mean

    distance = dice.roll(2, 12)
    side, sign = dice.pick([("above", 1), ("below", -1)])
    guess = named("g", mean + sign * distance)
    gap = mean - guess
    excess = named(
        r"\text{excess}",
        pizzas.n * gap**2,
        why="The best prediction is the mean. Square the distance from it, and multiply by the number of rows.",
    )

    return pose(
        (
            "A pizza shop times five deliveries.",
            "It wants one prediction for every order, and scores it by the sum of squared errors, or SSE.",
        ),
        show(pizzas),
        "Which prediction has the lowest SSE?",
        ask(
            mean,
            places=1,
            wrong={
                "That is the middle time. Squared errors are lowest at the mean.": median(minutes),
                "That is the total. Divide by the number of orders.": total(minutes),
                "That is the lowest SSE. Give the prediction that reaches it.": best.sse,
            },
            working=working(mean),
        ),
        (
            f"A driver's prediction is {distance} minutes {side} the best one.",
            "How much higher is her SSE than the lowest? You can do this without finding any residuals.",
        ),
        ask(
            excess,
            wrong={
                "Multiply by the number of orders too.": gap**2,
                "Square the distance from the mean before you multiply.": pizzas.n * distance,
                "That is her whole SSE. Subtract the lowest.": best.sse + excess,
            },
            working=working(mean, excess),
        ),
    )
