"""Leave-one-out, for a line and for the mean."""

from itertools import combinations

from lib import Dice, Table, ask, fit_line, mean, named, pose, score, show, working

PLACES = ["first", "second", "third"]


def question(seed):
    dice = Dice(seed)
    miles, pace = dice.distinct(3, 1, 6), dice.roll(15, 21)
    minutes = dice.around([pace * each for each in miles], reach=7)
    # The line through any two walks is to have a whole slope, and a believable one.
    for i, j in combinations(range(3), 2):
        rise, run = minutes[j] - minutes[i], miles[j] - miles[i]
        if rise % run or not 10 <= rise / run <= 30:
            return None

    x = [named(f"x_{row + 1}", miles[row]) for row in range(3)]
    y = [named(f"y_{row + 1}", minutes[row]) for row in range(3)]
    slopes, guesses, means = [], [], []
    for hidden, place in enumerate(PLACES):
        i, j = (row for row in range(3) if row != hidden)
        symbol, about = rf"\hat y_{hidden + 1}", f"With the {place} walk hidden"
        b = named(
            f"b_{hidden + 1}",
            (y[j] - y[i]) / (x[j] - x[i]),
            "The line joins the other two walks. Find its slope.",
            about=about,
        )
        slopes.append(b)
        guesses.append(
            named(
                symbol,
                y[i] + b * (x[hidden] - x[i]),
                "Follow it from one of them to the hidden walk.",
                about=about,
            )
        )
        means.append(
            named(
                symbol,
                mean([y[i], y[j]]),
                "Predict each walk by the mean of the other two.",
                about="The mean's guesses",
            )
        )

    by_line, by_mean = score(minutes, guesses), score(minutes, means)
    if not 0 < by_line.sse < 1000 or min(guesses) < 5:
        return None
    walks = Table.of(Miles=miles, Minutes=minutes)
    line, row = fit_line(walks, x="Miles", y="Minutes"), dice.roll(0, 2)
    turns = [step for turn in zip(slopes, guesses, strict=True) for step in turn]

    return pose(
        "A walker has timed three walks, and wants to predict the minutes, $y$, from the miles, $x$.",
        show(walks),
        f"Hide the {PLACES[row]} walk, and fit a line to the other two. What time does it predict for the hidden walk?",
        ask(
            guesses[row],
            places=1,
            wrong={
                "That line was fitted to all three walks. Leave the hidden one out.": line.at(
                    miles[row]
                ),
                "That is the miss. Give the prediction itself.": by_line.residuals[row],
            },
            working=working(slopes[row], guesses[row]),
        ),
        "What is the leave-one-out SSE of the best-fit line?",
        ask(
            by_line.sse,
            places=1,
            wrong={
                "That is the training SSE. Predict each walk from the other two.": line.sse,
                "That is the mean of the squared misses. Give their sum.": by_line.mse,
                "Square the misses before you add them.": abs(by_line.residuals).total(),
            },
            working=working(*turns, cross_validated(by_line), table=True),
        ),
        "What is the leave-one-out SSE of guessing the mean?",
        ask(
            by_mean.sse,
            places=1,
            wrong={
                "That mean has seen the hidden walk. Take the mean of the other two each time.": by_mean.ss_tot,
                "That is the mean of the squared misses. Give their sum.": by_mean.mse,
            },
            working=working(*means, cross_validated(by_mean), table=True),
        ),
    )


def cross_validated(scored):
    why = "Subtract each prediction from its real time. Square, then add."
    return named(r"\text{SSE}_\text{CV}", scored.sse, why, about="Leave-one-out error")
