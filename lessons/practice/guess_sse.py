"""The SSE of a guess."""

from lib import Dice, Table, ask, constant, named, pose, show, total, working

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]


def question(seed):
    dice = Dice(seed)
    usual = dice.roll(8, 16)
    minutes = dice.with_mean(5, usual, reach=6)
    guess = usual + dice.pick([-3, -2, -1, 1, 2, 3])
    if not min(minutes) < guess < max(minutes):
        return None

    waits = Table.of(Day=DAYS, Minutes=minutes)
    company = constant(waits, y="Minutes", at=guess)
    best = constant(waits, y="Minutes")
    late = company.score().residuals
    day = dice.roll(0, 4)
    residual = named(
        r"\text{residual}",
        named("y", minutes[day]) - named(r"\hat y", guess),
        why="Subtract the prediction from the real wait.",
    )

    return pose(
        (
            "You time your wait for the bus on five mornings.",
            f"The bus company predicts a wait of {guess} minutes every time.",
        ),
        show(waits),
        f"What is the residual on {DAYS[day]}?",
        ask(
            residual,
            wrong={
                "That is the prediction minus the real wait. Subtract the other way round.": -residual,
                "That is the square of the residual.": residual**2,
            },
            working=working(residual),
        ),
        "What is the sum of squared errors, or SSE, of the company's prediction?",
        ask(
            company.sse,
            places=0,
            wrong={
                "That is the sum of the residuals. Square each one first.": total(late),
                "You added and then squared. Square first, then add.": total(late) ** 2,
                "That is the mean of the squares. The SSE is their sum.": company.sse / waits.n,
                "You dropped the signs but did not square.": total(abs(late)),
                "The square of a negative number is positive. Keep its brackets.": (
                    total(late * abs(late))
                ),
            },
            working=working(company, table=True),
        ),
        "What is the lowest SSE that any single prediction could have on these mornings?",
        ask(
            best.sse,
            places=0,
            wrong={
                "That is the best prediction. Now find its SSE.": best.value,
                "That is the company's SSE. The mean does better.": company.sse,
                "The SSE is a total. Don't divide it.": best.sse / (waits.n - 1),
            },
            working=working(best.node.mean, best, table=True),
        ),
    )
