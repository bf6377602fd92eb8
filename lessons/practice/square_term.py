"""Predicting with a square term."""

from lib import Dice, ask, named, pose, working


def question(seed):
    dice = Dice(seed)
    bend = dice.roll(2, 5)
    a, b2 = named("a", dice.roll(20, 80)), named("b_2", -bend)
    b1 = named("b_1", dice.roll(8 * bend, 12 * bend))  # the arch peaks at four to six bags
    x, before = dice.shuffled(range(3, 8))[:2]
    after = before + 1
    if x == after:
        return None

    def harvest(bags):
        why = "Square $x$ first. Then multiply by the slopes, and add the intercept."
        given = named("x", bags)
        return named(
            rf"\hat y_{bags}", a + b1 * given + b2 * given**2, why, about=f"With {bags} bags"
        )

    why = "Take the first prediction from the second."
    change = named(r"\text{change}", harvest(after) - harvest(before), why, about="One more bag")

    return pose(
        r"A plot's harvest of potatoes, in kilograms, is predicted by $\hat y = a + b_1 x + b_2 x^2$, where $x$ is the number of bags of compost. "
        f"The best fit has $a = {a}$, $b_1 = {b1}$ and $b_2 = {b2}$.",
        f"What harvest does it predict with {x} bags?",
        ask(
            harvest(x),
            wrong={
                "Multiply $b_2$ by the square of $x$.": a + (b1 + b2) * x,
                "Square only $x$, and then multiply by $b_2$.": a + b1 * x + (b2 * x) ** 2,
                "The last term is negative, as $b_2$ is.": a + b1 * x - b2 * x**2,
            },
            working=working(harvest(x)),
        ),
        f"By how much does the prediction change from {before} bags to {after}? Give a fall as a negative number.",
        ask(
            change,
            wrong={
                "That is $b_1$ alone. The square can't stand still while $x$ changes.": b1,
                "The square rises by more than one. Work out both predictions.": b1 + b2,
                "Take the first prediction from the second, in that order.": -change,
            },
            working=[working(step) for step in (harvest(before), harvest(after), change)],
        ),
    )
