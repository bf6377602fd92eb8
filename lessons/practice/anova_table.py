"""From sums of squares to F."""

from lib import Dice, ask, named, pose, working


def question(seed):
    dice = Dice(seed)
    slopes, degrees, variance = dice.roll(2, 4), dice.roll(12, 40), dice.roll(4, 12) * 5
    n, k = named("n", degrees + slopes + 1), named("k", slopes + 1)
    sse = named(r"\text{SSE}", degrees * variance)
    whole = named(r"\text{SS}_\text{TOT}", variance * degrees + slopes * dice.roll(5, 40) * 10)

    s2 = named("s^2", sse / (n - k), "Divide the SSE by the residual degrees of freedom.")
    why = "Share the explained sum of squares among the slopes."
    mean_square = named(r"\text{MS}_1", (whole - sse) / (k - 1), why)
    f = named("F", mean_square / s2, "Divide one mean square by the other.")
    # An answer that is exactly halfway could be rounded either way.
    if (f.exact * 100).denominator == 2:
        return None

    return pose(
        f"A model predicts the blood pressure of {n} adults from {slopes} numeric features and an "
        f"intercept. The total sum of squares is {whole}, and the SSE is {sse}.",
        "What is the residual mean square, $s^2$?",
        ask(
            s2,
            places=2,
            wrong={
                "Divide by the degrees of freedom, $n - k$.": sse / n,
                "The intercept uses up a row too.": sse / (n - slopes),
                "Every coefficient uses up a row, and here there are more than two.": sse / (n - 2),
            },
            working=working(s2),
        ),
        "What is the model's $F$ statistic?",
        ask(
            f,
            places=2,
            wrong={
                "Divide each sum of squares by its degrees of freedom first.": (whole - sse) / sse,
                "Divide the model's sum of squares by the number of slopes.": (whole - sse) / s2,
                "The model's degrees of freedom leave out the intercept.": (whole - sse) / k / s2,
            },
            working=working(s2, mean_square, f),
        ),
    )
