"""Comparing two models fold by fold."""

from lib import Dice, Table, ask, choose, mean, named, option, pose, show, total, working


def question(seed):
    dice = Dice(seed)
    # A small lead is mostly a draw, and a large one wins every fold.
    lines = dice.with_mean(5, dice.roll(45, 72), reach=14)
    lead = dice.pick([-1, 1]) * dice.pick([1, 1, 2, 5, 6, 7, 8, 9])
    leads = dice.with_mean(5, lead, reach=4)
    if 0 in leads:
        return None
    trees = [score + more for score, more in zip(lines, leads, strict=True)]
    folds = Table.of(Fold=[1, 2, 3, 4, 5], Line=lines, Tree=trees)

    line, tree = named("L_i", folds["Line"]), named("T_i", folds["Tree"])
    score = named(
        r"\text{MSE}_\text{CV}",
        mean(line),
        "The folds are of one size, so the mean of their MSEs is the MSE of all the rows.",
        about="The line",
    )
    gaps = named(
        "d_i",
        tree - line,
        "Subtract the line's error from the tree's, within each fold.",
        about="Paired differences",
    )
    mean_gap = named(
        r"\bar d", mean(gaps), "Divide by the number of folds.", about="Paired differences"
    )
    wins = sum(each < 0 for each in leads)
    tally = f"The tree is ahead on {wins or 'none'} of the 5 folds."

    return pose(
        "A line and a tree were cross-validated on the same five folds, of equal size. "
        "The table gives their held-out MSE on each. "
        "As a rule of thumb, call the contest a draw unless one of them wins every fold.",
        show(folds),
        "What is the line's cross-validated MSE, over all five folds?",
        ask(
            score,
            places=1,
            wrong={
                "That is its best fold. Take the mean of them all.": line.min(),
                "That is the total. Divide by the number of folds.": total(line),
                "That is the tree's error.": mean(tree),
            },
            working=working(score),
        ),
        "What is the mean of the paired differences, tree minus line?",
        ask(
            mean_gap,
            places=1,
            wrong={
                "That is line minus tree. Subtract the other way round.": -mean_gap,
                "That is the total. Divide by the number of folds.": total(gaps),
            },
            working=working(mean_gap),
        ),
        "Which model should you take, and why?",
        choose(
            option("The line, which wins every fold.", right=wins == 0, why=tally),
            option("The tree, which wins every fold.", right=wins == 5, why=tally),
            option(
                "The line, since it is a draw and the line is simpler.",
                right=0 < wins < 5,
                why=tally,
            ),
            option(
                "The tree, since it is a draw and the tree is more flexible.",
                why="Flexibility that shows no gain is no reason. In a draw, take the simpler model.",
            ),
            working=working(gaps),
        ),
    )
