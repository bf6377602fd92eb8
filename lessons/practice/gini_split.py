"""The Gini impurity of a split."""

from lib import Dice, Table, ask, named, pose, show, working


def question(seed):
    dice = Dice(seed)
    sizes = dice.pick([(5, 15), (4, 16), (8, 12), (5, 10), (10, 15), (4, 6)])
    ill = [dice.roll(sizes[0] // 2 + 1, sizes[0] - 1), dice.roll(1, sizes[1] // 3)]
    groups, rows, impurities = ["Fever", "No fever"], [], []
    for side, group, size, positives in zip("LR", groups, sizes, ill, strict=True):
        rows.append(named(f"n_{side}", size))
        share = named(f"p_{side}", positives / rows[-1])
        why = "Multiply the share with flu by the share without, and double."
        impurities.append(named(f"G_{side}", 2 * share * (1 - share), why, about=group))
    left, right = impurities
    value = (rows[0] * left + rows[1] * right) / named("n", sum(sizes))
    both = named("G", value, "Weight each group by its size.", about="The split")
    if (both * 1000).exact.denominator == 2:
        return None

    well = [size - positives for size, positives in zip(sizes, ill, strict=True)]
    return pose(
        f"A doctor splits {sum(sizes)} patients by whether they have a fever, to predict flu.",
        show(Table.of({"Group": groups, "Flu": ill, "No flu": well})),
        "What is the Gini impurity of the split?",
        ask(
            both,
            places=3,
            wrong={
                "Weight the two groups by their sizes.": (left + right) / 2,
                "Take a weighted mean of the two impurities, and not their sum.": left + right,
                "A group's impurity is $2p(1 - p)$. You have left out the two.": both / 2,
            },
            working=working(left, right, both),
        ),
    )
