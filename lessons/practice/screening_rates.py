"""The rates of a screening test."""

from lib import Dice, ask, confusion, pose, score, show, working


def question(seed):
    dice = Dice(seed)
    tp, fn, fp, tn = dice.roll(12, 36), dice.roll(2, 9), dice.roll(12, 50), dice.roll(90, 180)
    real = [1] * (tp + fn) + [0] * (fp + tn)
    counts = confusion(score(real, [1] * tp + [0] * fn + [1] * fp + [0] * tn))
    sensitivity, specificity, ppv = counts.sensitivity, counts.specificity, counts.precision
    if any((rate * 100).exact.denominator == 2 for rate in (sensitivity, specificity, ppv)):
        return None

    return pose(
        f"A rapid test for an infection is tried on {len(real)} people. "
        "A laboratory then finds out who is really positive.",
        show(counts.counts),
        "What is the test's sensitivity?",
        ask(
            sensitivity,
            places=2,
            wrong={
                "That is the PPV. Divide by all those who are really positive.": ppv,
                "That is the share of the infections that the test misses.": 1 - sensitivity,
            },
            working=working(sensitivity),
        ),
        "What is the test's specificity?",
        ask(
            specificity,
            places=2,
            wrong={
                "That is the NPV. Divide by all those who are really negative.": (
                    counts.negative_predictive_value
                ),
                "That is the false positive rate. Take it from one.": 1 - specificity,
            },
            working=working(specificity),
        ),
        "One of these people tests positive. What is the probability that they are infected?",
        ask(
            ppv,
            places=2,
            wrong={
                "That is the sensitivity. Divide by all those who test positive.": sensitivity,
                "That is the accuracy. Look only at those who test positive.": counts.accuracy,
            },
            working=working(ppv),
        ),
    )
