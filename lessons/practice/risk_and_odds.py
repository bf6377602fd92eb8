"""A risk ratio, an odds ratio and its interval."""

from lib import Dice, Table, ask, exp, pose, show, two_by_two, working


def question(seed):
    dice = Dice(seed)
    swam, stayed = dice.pick([40, 50, 80]), dice.pick([60, 100, 120])
    a, c = dice.roll(12, swam - 12), dice.roll(10, stayed // 2)
    b, d = swam - a, stayed - c
    people = Table.of(Swam=[1, 1, 0, 0], Ill=[1, 0, 1, 0], People=[a, b, c, d])
    table = two_by_two(people, exposure="Swam", outcome="Ill", count="People")
    risk_ratio, odds_ratio = table.risk_ratio, table.odds_ratio
    se, interval = table.log_odds_ratio_error, table.odds_ratio_interval()
    if not 1.4 < odds_ratio < 8 or any(map(near_half, (risk_ratio, odds_ratio, interval.low))):
        return None

    return pose(
        "A week after a summer camp, a nurse asks every child whether they swam in the lake, "
        "and whether they have been ill since.",
        show(Table.of(Group=["Swam", "Did not swim"], Ill=[a, c], Well=[b, d])),
        "What is the risk ratio of illness, for swimmers against the others?",
        ask(
            risk_ratio,
            places=2,
            wrong={
                "That is the odds ratio. A risk divides by the whole group.": odds_ratio,
                "That is upside down. The swimmers' risk goes on top.": 1 / risk_ratio,
                "The groups differ in size, so compare risks and not counts.": table.a / table.c,
            },
            working=working(*table.risks, risk_ratio),
        ),
        "What is the odds ratio of illness, for swimmers against the others?",
        ask(
            odds_ratio,
            places=2,
            wrong={
                "That is the risk ratio. Odds divide the ill by the well.": risk_ratio,
                "That is upside down. The swimmers' odds go on top.": 1 / odds_ratio,
                "Those are the swimmers' odds. Divide by the others' odds.": table.a / table.b,
            },
            working=working(odds_ratio),
        ),
        r"What is the lower end of that odds ratio's 95% interval? Use $z^\ast = 1.96$.",
        ask(
            interval.low,
            places=2,
            wrong={
                "Take the margin from the logarithm of the ratio.": odds_ratio - interval.margin,
                r"Multiply the standard error by $z^\ast$ first.": odds_ratio / exp(se),
                "That is the upper end.": interval.high,
            },
            working=working(odds_ratio, se, interval),
        ),
    )


def near_half(value):
    """Whether rounding on the way could tip a value's second decimal place."""
    return abs(value - round(value, 2)) > 0.004
