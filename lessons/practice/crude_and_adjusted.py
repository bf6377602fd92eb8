"""A crude and an adjusted difference in risk."""

from lib import Dice, Number, Table, ask, named, pose, show, total, working


def question(seed):
    dice = Dice(seed)
    # The city hospital takes most of the severe cases. Each hospital has 200 patients.
    few, many = dice.pick([20, 40]), dice.pick([120, 140])
    sizes = [many, few, 200 - many, 200 - few]
    twentieths = [dice.roll(5, 8), dice.roll(8, 12), dice.roll(1, 2), dice.roll(2, 4)]
    cases = [Number.of(n * k // 20) for n, k in zip(sizes, twentieths, strict=True)]
    patients = Table.of(
        Illness=["Severe", "Severe", "Mild", "Mild"],
        Hospital=["City", "Town", "City", "Town"],
        Patients=sizes,
        Back=cases,
    )

    why = "Pool each hospital's patients, and subtract the two risks."
    pooled = total(cases[::2]) / 200 - total(cases[1::2]) / 200
    crude = named(r"\text{crude}", pooled, why, places=3, about="All patients")
    why = "Take the town's risk from the city's."
    severe, mild = (
        named(tex, cases[i] / sizes[i] - cases[i + 1] / sizes[i + 1], why, places=2, about=about)
        for tex, i, about in (("d_1", 0, "Severe illness"), ("d_2", 2, "Mild illness"))
    )
    n1, n2 = named("n_1", sum(sizes[:2])), named("n_2", sum(sizes[2:]))
    why = "Weight each difference by all the patients in its stratum."
    average = (n1 * severe + n2 * mild) / (n1 + n2)
    adjusted = named(r"\text{adjusted}", average, why, places=4, about="Adjusted for illness")
    if severe == 0 or mild == 0:
        return None

    return pose(
        "Two hospitals count their patients, and how many are back within a month. "
        "Give each difference as the city's risk less the town's, as a decimal.",
        show(patients),
        "What is the crude difference in the risk of coming back?",
        ask(
            crude,
            places=3,
            wrong={
                "Take the town's risk from the city's, in that order.": -crude,
                "That is a difference of counts. Divide each by its hospital's patients.": crude
                * 200,
            },
            working=working(crude),
        ),
        "What is the difference among the patients with a severe illness?",
        ask(
            severe,
            places=2,
            wrong={
                "Take the town's risk from the city's, in that order.": -severe,
                "Divide by each hospital's severe cases alone.": (cases[0] - cases[1]) / 200,
            },
            working=working(severe),
        ),
        "What is the difference adjusted for illness, with each stratum weighted by its patients?",
        ask(
            adjusted,
            places=4,
            wrong={
                "The two strata differ in size, so they need different weights.": (severe + mild)
                / 2,
                "That is the crude difference. Compare within each stratum first.": crude,
            },
            working=working(severe, mild, adjusted),
        ),
    )
