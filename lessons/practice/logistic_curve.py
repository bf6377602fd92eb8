"""A probability and an odds ratio from a logistic regression."""

from lib import Dice, ask, exp, named, pose, working


def question(seed):
    dice = Dice(seed)
    a, b = named("a", -dice.roll(20, 45) / 10), named("b", dice.roll(15, 60) / 100)
    days, more = named("x", dice.roll(3, 9)), dice.roll(2, 4)

    about = f"After {days} days"
    eta = named(r"\eta", a + b * days, "Find the log odds.", about=about)
    p = named("p", 1 / (1 + exp(-eta)), "Turn them into a probability.", places=3, about=about)
    why = "Multiply the slope by the extra days, then undo the logarithm."
    ratio = named(r"\text{OR}", exp(more * b), why, places=2, about=f"For {more} more days")
    if not -2 < eta < 0:
        return None

    return pose(
        "A hospital models whether a patient catches an infection during a stay of $x$ days. "
        f"The log odds of infection are $a + bx$, with $a = {a}$ and $b = {b}$.",
        f"What is the probability of infection in a stay of {days} days?",
        ask(
            p,
            places=3,
            wrong={
                "Those are the log odds. Turn them into a probability.": eta,
                "Those are the odds. Divide them by one more than themselves.": exp(eta),
                "That is the probability of no infection. Check the minus sign.": 1 - p,
            },
            working=working(eta, p),
        ),
        f"What is the odds ratio for a stay that is {more} days longer than another?",
        ask(
            ratio,
            places=2,
            wrong={
                "That is the odds ratio for one day.": exp(b),
                "Each day multiplies the odds, so the days' ratios don't add.": more * exp(b),
                "That is the change in the log odds. Undo the logarithm.": more * b,
            },
            working=working(ratio),
        ),
    )
