"""Leave-one-out from a single fit."""

from lib import Dice, Table, ask, fit_line, named, pose, show, working

# Distances from the mean that give short leverages.
SPREADS = [
    [-2, -1, 0, 1, 2],
    [-3, -1, 0, 1, 3],
    [-4, -2, 0, 2, 4],
    [-5, -2, 1, 2, 4],
    [-4, -2, -1, 2, 5],
]


def question(seed):
    dice = Dice(seed)
    spread, noise = dice.pick(SPREADS), dice.with_mean(5, 0, reach=9)
    # Noise with no trend of its own is just what the line leaves as residuals.
    if sum(gap * e for gap, e in zip(spread, noise, strict=True)) != 0:
        return None
    middle, start, rate = dice.roll(10, 18), dice.roll(8, 20), dice.roll(3, 5)
    km = [middle + gap for gap in spread]
    fares = [start + rate * x + e for x, e in zip(km, noise, strict=True)]

    rides = Table.of(Km=km, Fare=fares)
    line = fit_line(rides, x="Km", y="Fare")
    # Ask about a ride whose miss ends within one decimal place.
    misses = line.left_out_residuals
    kind = [row for row in range(5) if misses[row] != 0 and misses[row] == round(misses[row], 1)]
    if not kind:
        return None
    row = dice.pick(kind)

    y, e, h = named("y", fares[row]), named("e", noise[row]), named("h", line.leverages[row])
    about = f"With the ride of {km[row]} km left out"
    miss = named(
        "e_{(i)}", e / (1 - h), "Divide the residual by one minus the leverage.", about=about
    )
    guess = named(r"\hat y", y - miss, "Take the miss from the real fare.", about=about)
    added = named(r"\text{square}", miss**2, "Square the miss.", about=about)

    return pose(
        "A best-fit line predicts a taxi fare from the distance. It was fitted to all five of these rides. "
        "A ride's residual, $e$, is its real fare minus the predicted one, and $h$ is its leverage.",
        show(rides.with_column("Residual", noise).with_column("Leverage", line.leverages)),
        f"How much does the ride of {km[row]} km add to the line's leave-one-out SSE?",
        ask(
            added,
            places=2,
            wrong={
                "That is the miss. Square it.": miss,
                "That is what it adds to the training SSE.": e**2,
                "Divide first, and then square the whole result.": e**2 / (1 - h),
                "Divide by $1 - h$. You divided by $h$.": (e / h) ** 2,
            },
            working=working(miss, added),
        ),
        f"What fare would a line fitted to the other four rides predict for the ride of {km[row]} km?",
        ask(
            guess,
            places=1,
            wrong={
                "That is the prediction of the line fitted to all five.": y - e,
                "That is the miss. Take it from the real fare.": miss,
                "A miss is the real fare minus the prediction, so subtract it.": y + miss,
            },
            working=working(miss, guess),
        ),
    )
