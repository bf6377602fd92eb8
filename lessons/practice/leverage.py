"""Leverage and the left-out residual."""

import numpy as np

from lib import Dice, Table, ask, fit_line, named, pose, show, working

# Distances from the mean feed. Their squares add up to 20, 40, 50 or 100, which divide kindly.
SPREADS = [
    [-3, -1, 0, 1, 3],
    [-4, -2, 0, 2, 4],
    [-3, -2, -1, 1, 5],
    [-5, -1, 1, 2, 3],
    [-4, -3, 0, 3, 4],
    [-3, -2, -1, 0, 6],
    [-6, 0, 1, 2, 3],
    [-5, -3, -1, 1, 8],
    [-8, -1, 1, 3, 5],
    [-5, -4, -1, 3, 7],
    [-7, -3, 1, 4, 5],
    [-7, -1, 0, 1, 7],
]


def question(seed):
    dice = Dice(seed)
    across = np.array(dice.pick(SPREADS))
    feed = across - min(across) + dice.roll(1, 4)
    crops = dice.roll(6, 14) + feed + dice.with_mean(5, 0, reach=4)
    row = dice.pick([0, 1, 3, 4])
    # The slope must have one decimal place at most, and the leverage two.
    if 10 * sum(across * crops) % sum(across**2) or 100 * across[row] ** 2 % sum(across**2):
        return None

    plants = Table.of(Plant=[1, 2, 3, 4, 5], Feed=feed, Crop=crops)
    line = fit_line(plants, x="Feed", y="Crop")
    plant = row + 1
    x, y = named(f"x_{plant}", feed[row]), named(f"y_{plant}", crops[row])
    predicted = line.at(x)
    share = (x - line.x_mean) ** 2 / line.sxx
    e = named(
        f"e_{plant}",
        y - predicted,
        why="Subtract the prediction from the real crop.",
        about="The residual",
    )
    h = named(
        f"h_{plant}",
        1 / plants.n + share,
        why="Add the row's share of the total to one over the number of rows.",
        about="The leverage",
    )
    left_out = named(
        f"e_{{({plant})}}",
        e / (1 - h),
        why="Divide the residual by one minus the leverage.",
        about="Left out",
        places=2,
    )
    # The line must rise, with a slope that needs writing, and no answer may be like 3.125.
    if line.slope <= 0 or line.slope == 1 or line.intercept <= 0 or left_out.shown_places > 2:
        return None
    unsquared = 1 / plants.n + (x - line.x_mean) / line.sxx

    return pose(
        (
            "A gardener gives five tomato plants different amounts of feed, $x$, and counts the tomatoes in each crop, $y$.",
            rf"Her best-fit line is $\hat y = {line.intercept} + {line.slope} x$.",
        ),
        show(plants),
        f"In a residual plot, what is the height of the point for plant {plant}?",
        ask(
            e,
            places=1,
            wrong={
                "Subtract the other way round, real value minus prediction.": -e,
                "That is the prediction, which says how far across the point goes.": predicted,
            },
            working=working(predicted, e),
        ),
        f"What is the leverage of plant {plant}?",
        ask(
            h,
            places=2,
            wrong={
                "That is its share of $S_{xx}$. Add $1/n$.": share,
                "Square the distance from the mean before you divide.": unsquared,
            },
            working=working(line.x_mean, line.sxx, h, table=True),
        ),
        f"What is the left-out residual of plant {plant}, its residual from the line fitted to the other four?",
        ask(
            left_out,
            places=2,
            wrong={
                "Divide by $1 - h$. You divided by $h$.": e / h,
                "You multiplied by $1 - h$. Dividing makes the gap larger, as it should be.": (
                    e * (1 - h)
                ),
                "Check the sign. It is the same as that of the ordinary residual.": -left_out,
            },
            working=working(predicted, e, line.x_mean, line.sxx, h, left_out, table=True),
        ),
    )
