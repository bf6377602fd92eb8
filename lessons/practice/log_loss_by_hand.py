"""The likelihood and log loss of a few forecasts."""

from lib import Dice, Table, ask, ln, named, pose, show, total, working


def question(seed):
    dice = Dice(seed)
    tenths, outcomes = dice.shuffled(dice.distinct(3, 1, 9)), dice.shuffled([0, 1, dice.roll(0, 1)])
    patients = Table.of(Probability=[each / 10 for each in tenths], Readmitted=outcomes)
    p = [named(f"p_{i}", each) for i, each in enumerate(patients["Probability"], start=1)]

    about, why = "The three patients", "Keep $p_i$ for a 1, and take $1 - p_i$ for a 0."
    given = [each if outcome else 1 - each for each, outcome in zip(p, outcomes, strict=True)]
    q = [named(f"q_{i}", each, why, about=about) for i, each in enumerate(given, start=1)]
    likelihood = named(r"\text{likelihood}", q[0] * q[1] * q[2], "Multiply.", about=about)
    logs = [ln(each) for each in q]
    ell = named(r"\ell", total(logs), "Add the logarithms.", places=3, about=about)
    why = "Change the sign, and average."
    loss = named(r"\text{log loss}", -ell / patients.n, why, places=2, about=about)
    if likelihood < 0.05:
        return None

    return pose(
        "A model gives three patients each a probability of being readmitted to hospital. "
        "The second column has a 1 for those who were.",
        show(patients),
        "What is the model's likelihood for these patients?",
        ask(
            likelihood,
            places=3,
            wrong={
                "For a patient who was not readmitted, use $1 - p$.": p[0] * p[1] * p[2],
                "Multiply the probabilities. It is their logarithms that add.": total(q),
            },
            working=working(*q, likelihood),
        ),
        "What is its log loss?",
        ask(
            loss,
            places=2,
            wrong={
                "That is the total. Divide by the number of patients.": -ell,
                "Change the sign, so that a worse model has a higher loss.": -loss,
                "Use the natural logarithm, ln, and not the one to base ten.": loss / ln(10),
            },
            working=working(*q, ell, loss),
        ),
    )
