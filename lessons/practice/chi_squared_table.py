"""The χ² test of a 2×2 table."""

from lib import Dice, Table, ask, choose, option, pose, show, total, two_by_two, working

CRITICAL = 3.84


def question(seed):
    dice = Dice(seed)
    texted, others = dice.pick([40, 60, 80]), dice.pick([40, 60, 100])
    tenths, gap = dice.roll(2, 4), dice.roll(2, 8)
    # Both groups are whole tens, so every expected count is whole.
    a, c = texted * tenths // 10 - gap, others * tenths // 10 + gap
    if a < 3:
        return None
    cells = [a, texted - a, c, others - c]
    people = Table.of(Text=[1, 1, 0, 0], Missed=[1, 0, 1, 0], People=cells)
    table = two_by_two(people, exposure="Text", outcome="Missed", count="People")
    statistic, expected = table.chi_squared, table.expected
    if abs(statistic - CRITICAL) < 0.4 or abs(statistic - round(statistic, 2)) > 0.004:
        return None

    steps = working(table.n, *expected, statistic)
    verdict = (r"Here $\chi^2$ is about", round(statistic, 2), ".")
    return pose(
        "A clinic picks patients at random to get a reminder by text, "
        "and counts who misses their appointment.",
        show(Table.of(Group=["Text", "No text"], Missed=cells[::2], Came=cells[1::2])),
        r"What is $\chi^2$ for this table?",
        ask(
            statistic,
            places=2,
            wrong={
                "That is the first cell's term. Add all four.": gap**2 / expected[0],
                "Include those who came, too.": gap**2 / expected[0] + gap**2 / expected[2],
                "Divide by the expected counts, and not the observed ones.": total(
                    [gap**2 / cell for cell in (table.a, table.b, table.c, table.d)]
                ),
            },
            working=steps,
        ),
        rf"The p value is below 0.05 if $\chi^2$ is above {CRITICAL}. What does the test show?",
        choose(
            option(
                "It gives evidence that the text changes the risk.",
                right=statistic > CRITICAL,
                why=verdict,
            ),
            option(
                "Chance could explain a difference of this size.",
                right=statistic < CRITICAL,
                why=verdict,
            ),
            option(
                "It shows that the text makes no difference to the risk.",
                why="No test can show that. A small effect may hide in a small trial.",
            ),
            working=steps,
        ),
    )
