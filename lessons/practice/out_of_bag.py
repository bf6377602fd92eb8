"""A forest's votes, in and out of the bag."""

from lib import Dice, Table, ask, mean, named, pose, show, total, working


def question(seed):
    dice = Dice(seed)
    rent, n_out = dice.roll(40, 90), dice.roll(2, 3)
    guesses = dice.with_mean(n_out, rent + dice.pick([-1, 1]) * dice.roll(2, 12), reach=9)
    if len({rent, *guesses}) <= n_out or sum(each**2 for each in guesses) % n_out:
        return None

    # A full tree that drew the flat has memorised its rent.
    predictions = dice.shuffled(guesses + [rent] * (5 - n_out))
    drew = ["yes" if each == rent else "no" for each in predictions]
    votes = [named(f"T_{tree}", each) for tree, each in enumerate(predictions, start=1)]
    out_votes, y = [vote for vote in votes if vote != rent], named("y", rent)

    verdict = named(r"\hat y", mean(votes), "Take the mean over all the trees.", about="A new flat")
    about = "The training flat"
    fair = named(
        r"\bar T", mean(out_votes), "Take the mean of the trees that never drew it.", about=about
    )
    square = named("e^2", (y - fair) ** 2, "Square the residual.", about=about)
    typical = mean([(y - vote) ** 2 for vote in out_votes])
    why = "The saving is the trees' disagreement: their mean squared distance from their own mean."
    saving = named(
        r"\text{saving}", mean([(vote - fair) ** 2 for vote in out_votes]), why, about=about
    )

    return pose(
        f"A forest of five trees predicts the nightly rent of holiday flats. One training flat has a rent of {rent}. "
        "The table says whether each tree drew that flat, and what the tree predicts for it.",
        show(Table.of(Tree=[1, 2, 3, 4, 5], Drew=drew, Predicts=predictions)),
        "What does the forest predict for a new flat with exactly the same features?",
        ask(
            verdict,
            places=1,
            wrong={
                "That is the total. A forest takes the mean.": total(votes),
                "That uses only some of the trees. No tree has seen a new flat, so they all answer.": fair,
                "That is the most common answer. A forest takes the mean.": rent,
            },
            working=working(verdict),
        ),
        "What does the training flat add to the out-of-bag SSE?",
        ask(
            square,
            wrong={
                "That lets every tree answer. Use only those that never drew the flat.": (
                    y - verdict
                )
                ** 2,
                "That is the residual. Square it.": y - fair,
                "Take the mean of the predictions first, and then square the one residual.": typical,
            },
            working=working(fair, square),
        ),
        'Take the trees marked "no". How much lower is the squared miss of their mean than the mean of their squared misses?',
        ask(
            saving,
            wrong={
                "That is the mean of their squared misses. Subtract the squared miss of their mean.": typical,
                "That is the error that remains after averaging. Give the error saved.": square,
                "That is the total of their squared distances from their mean. Divide by the number of trees.": saving
                * n_out,
            },
            working=working(fair, saving),
        ),
    )
