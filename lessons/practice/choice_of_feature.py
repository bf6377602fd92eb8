"""The best split on two features."""

from lib import Dice, Table, choose, option, pose, rank_splits, show, working


def question(seed):
    dice = Dice(seed)
    # Three different values in each feature make four candidates in all.
    beds = sorted([1, 2, 3, dice.roll(1, 3)])
    floors = dice.distinct(3, 1, 9)
    floors = dice.shuffled([*floors, dice.pick(floors)])
    # Prices go in steps of three, so that the mean of any three is a whole number.
    cheapest = dice.roll(45, 75)
    prices = [cheapest + 3 * step for step in dice.shuffled(dice.distinct(4, 0, 7))]

    rooms = Table.of(Beds=beds, Floor=floors, Price=prices)
    ranking = rank_splits(rooms, x=["Beds", "Floor"], y="Price")
    best = ranking.best
    if len(ranking.ties) > 1 or best.left.mean < best.right.mean:
        return None
    candidates = [*ranking.on("Beds"), *ranking.on("Floor")]
    # A node of one room has an SSE of zero, and needs no working.
    nodes = [node for each in candidates for node in (each.left, each.right) if node.n > 1]
    options = [
        option(each.rule, right=each == best, why=("It leaves an SSE of", each.sse, "."))
        for each in candidates
    ]

    return pose(
        (
            "A regression tree is to predict the price of a hotel room, in pounds, from its beds and its floor.",
            "Rooms for which a rule holds go to the left node, and the rest go right.",
        ),
        show(rooms),
        "Which rule does the tree choose for its first split?",
        choose(*options, working=[working(each) for each in (*nodes, ranking)]),
    )
