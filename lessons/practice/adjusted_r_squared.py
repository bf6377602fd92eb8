"""Comparing models by adjusted R²."""

from lib import Dice, Table, ask, choose, named, option, pose, show, working


def question(seed):
    dice = Dice(seed)
    rows, slopes = dice.pick([11, 13, 16, 21]), dice.distinct(3, 1, 7)
    first = dice.roll(40, 80)
    second = first + dice.roll(1, 12)
    hundredths = [first, second, second + dice.roll(1, 7)]
    models = Table.of(
        {"Model": ["A", "B", "C"], "Slopes": slopes, "R²": [each / 100 for each in hundredths]}
    )

    n, adjusted = named("n", rows), {}
    for name, count, fit in zip("ABC", slopes, models["R²"], strict=True):
        share = (1 - named("R^2", fit)) * (n - 1) / (n - named("k", count + 1))
        why = "Enlarge the unexplained share, and subtract it from one."
        adjusted[name] = named(r"R^2_\text{adj}", 1 - share, why, places=3, about=f"Model {name}")
    lowest, runner_up, best = sorted(adjusted.values())
    if best - runner_up < 0.01 or lowest < 0.05:
        return None
    # An answer that is exactly halfway could be rounded either way.
    if any(abs(each - round(each, 3)) == 0.0005 for each in adjusted.values()):
        return None

    row = dice.roll(0, 2)
    name, k, left = "ABC"[row], slopes[row] + 1, 1 - models["R²"][row]
    return pose(
        f"Three models predict a house's price, and were fitted to the same {rows} houses. "
        "Each has an intercept as well as its slopes, and keeps the features of the one before.",
        show(models),
        f"What is the adjusted R² of model {name}?",
        ask(
            adjusted[name],
            places=3,
            wrong={
                "You counted only the slopes. The intercept is a coefficient too.": 1
                - left * (n - 1) / (n - k + 1),
                "The factor is upside down. Adjusting never raises R².": 1
                - left * (n - k) / (n - 1),
                "That is the enlarged unexplained share. Subtract it from one.": 1 - adjusted[name],
            },
            working=working(adjusted[name]),
        ),
        "Which model does adjusted R² favour?",
        choose(
            *[
                option(
                    f"Model {name}.",
                    right=value == best,
                    why=("Its adjusted R² is", value, ", and the highest wins."),
                )
                for name, value in adjusted.items()
            ],
            working=working(*adjusted.values()),
        ),
    )
