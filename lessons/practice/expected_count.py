"""An expected count from a Poisson regression, and its residual."""

from lib import Dice, ask, exp, named, pose, sqrt, working


def question(seed):
    dice = Dice(seed)
    a, b = named("a", -dice.roll(45, 60) / 10), named("b", dice.roll(2, 8) / 10)
    days, seen = named("T", 500 * dice.roll(3, 12)), named("y", dice.roll(8, 50))

    about = "The surgical ward"
    rate = named(r"\text{rate}", exp(a + b), "Put in $x = 1$, and undo the logarithm.", about=about)
    mu = named(r"\mu", days * rate, "Multiply by the patient-days.", places=1, about=about)
    why = "Divide the miss by the Poisson standard deviation."
    residual = named(r"\text{residual}", (seen - mu) / sqrt(mu), why, places=1, about=about)
    if not 0.5 < abs(residual) < 3 or abs(residual - round(residual, 1)) > 0.03:
        return None

    return pose(
        r"A Poisson regression for the infections on a ward has $\ln \mu = \ln T + a + bx$, "
        f"with $a = {a}$ and $b = {b}$. "
        "Here $T$ is the patient-days, and $x$ is 1 for a surgical ward. "
        f"One surgical ward had {seen} infections in {days} patient-days.",
        "How many infections does the model expect there?",
        ask(
            mu,
            places=1,
            wrong={
                "That is for a ward that is not surgical. Add the slope.": days * exp(a),
                "Each term of the logarithm becomes a factor, so multiply.": days * exp(a) + exp(b),
            },
            working=working(rate, mu),
        ),
        "What is that ward's Pearson residual?",
        ask(
            residual,
            places=1,
            wrong={
                "Divide that by the square root of the expected count.": seen - mu,
                "Divide by the square root of the expected count.": (seen - mu) / mu,
                "Subtract the expected count from the observed one.": -residual,
            },
            working=working(rate, mu, residual),
        ),
    )
