"""A stiff model against a flexible one."""

from lib import Dice, Table, ask, choose, named, option, pose, show, working


def question(seed):
    dice = Dice(seed)
    times, noise = dice.pick([2, 4]), dice.roll(3, 12)
    biases = [dice.pick([-5, -4, -3, 3, 4, 5]), dice.pick([-1, 0, 1])]
    variances = [4 * dice.roll(1, 2), 4 * dice.roll(3, 9)]
    names = ["Line", "Curve"]

    def errors(divisor):
        found = []
        for name, bias, variance in zip(names, biases, variances, strict=True):
            part, why = named(r"\text{variance}", variance), "Square the bias, and add the parts."
            if divisor > 1:
                part, why = part / divisor, f"Divide only the variance by {divisor}, then add."
            value = named(r"\text{bias}", bias) ** 2 + part + named(r"\sigma^2", noise)
            found.append(named(r"\text{MSE}", value, why, about=f"The {name.lower()}"))
        return found

    (line, curve), (_, later) = errors(1), errors(times)
    if line == curve:
        return None

    totals = ("The line's MSE is", line, "and the curve's is", curve, ".")
    return pose(
        "Two models predict a day's sales of bread, in loaves. The table has the bias and the "
        rf"variance of their predictions. The noise has a variance of $\sigma^2 = {noise}$.",
        show(Table.of(Model=names, Bias=biases, Variance=variances)),
        "Which has the lower mean squared error on new days?",
        choose(
            option("The line.", right=line < curve, why=totals),
            option("The curve.", right=curve < line, why=totals),
            option(
                "Neither, since both face the same noise.",
                why="The noise is the same, but it is only one of the three parts.",
            ),
            working=[working(line), working(curve)],
        ),
        f"Suppose that {times} times as many training rows would divide each variance by {times}, "
        "and leave each bias as it is. What would the curve's mean squared error be then?",
        ask(
            later,
            places=0,
            wrong={
                "More training rows don't reduce a new day's noise.": curve / times,
                "Add the noise too.": later - noise,
            },
            working=working(later),
        ),
    )
