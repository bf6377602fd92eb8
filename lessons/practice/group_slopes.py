"""Two lines from one equation."""

from lib import Dice, ask, named, pose, working


def question(seed):
    dice = Dice(seed)
    a, b1 = named("a", dice.roll(20, 30)), named("b_1", dice.roll(3, 5))
    b2, b3 = named("b_2", dice.roll(4, 12)), named("b_3", dice.pick([-2, -1, 2, 3]))
    x = named("x", dice.roll(3, 9))

    why = "Add the interaction's coefficient to the baseline's slope."
    slope = named(r"\text{slope}", b1 + b3, why, about="The line for the city")
    why = "With $z = 1$, add to both the intercept and the slope."
    pay = named(r"\hat y", (a + b2) + (b1 + b3) * x, why, about="One nurse in the city")

    return pose(
        r"A nurse's pay, in thousands a year, is predicted by $\hat y = a + b_1 x + b_2 z + b_3 xz$. "
        "Here $x$ is years of service, and $z$ is one in the city and zero elsewhere. "
        f"The best fit has $a = {a}$, $b_1 = {b1}$, $b_2 = {b2}$ and $b_3 = {b3}$.",
        "In the city, how many thousands does each year of service add to the prediction?",
        ask(
            slope,
            wrong={
                "That is the slope elsewhere, where $z$ is zero.": b1,
                "That is the difference between the two slopes.": b3,
                "$b_2$ changes the intercept. It is $b_3$ that changes the slope.": b1 + b2,
            },
            working=working(slope),
        ),
        f"What pay, in thousands, is predicted for a nurse in the city with {x} years of service?",
        ask(
            pay,
            wrong={
                "You left out the interaction term.": a + b2 + b1 * x,
                "You left out $b_2$, which the city adds to the intercept.": a + (b1 + b3) * x,
                "Multiply $b_3$ by $x$ as well as by $z$.": a + b1 * x + b2 + b3,
            },
            working=working(pay),
        ),
    )
