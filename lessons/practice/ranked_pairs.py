"""An AUC by counting pairs."""

from lib import Dice, Table, ask, pose, roc, score, show, working


def question(seed):
    dice = Dice(seed)
    tenths = sorted((dice.roll(1, 9) for _ in range(7)), reverse=True)
    back = dice.shuffled([1, 1, 1, 0, 0, 0, 0])
    patients = Table.of(Probability=[each / 10 for each in tenths], Readmitted=back)
    rows = list(zip(tenths, back, strict=True))
    ties = sum(rows.count((each, 0)) for each, positive in rows if positive)
    curve = roc(score(back, patients["Probability"]))
    if ties != 1 or curve.auc < 0.55:
        return None

    wins = curve.pairs_in_order
    return pose(
        "A model gives seven patients a probability of returning to hospital within a month. "
        "Those who did return are marked 1.",
        show(patients),
        "What is the model's AUC on these patients?",
        ask(
            curve.auc,
            places=3,
            wrong={
                "A tie counts as half a pair, and you have left it out.": (wins - 0.5) / 12,
                "A tie counts as only half a pair.": (wins + 0.5) / 12,
                "Count the pairs in which the patient who returned is higher.": 1 - curve.auc,
            },
            working=working(curve),
        ),
    )
