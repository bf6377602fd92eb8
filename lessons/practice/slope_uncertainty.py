"""A slope's standard error and interval."""

from lib import Dice, Table, ask, fit_line, named, pose, show, sqrt, student_t, working

# The multiplier of a 95% interval, as a table prints it for each number of degrees of freedom.
T_STAR = {degrees: round(student_t(degrees).critical(), 3) for degrees in range(3, 7)}


def question(seed):
    dice = Dice(seed)
    n = dice.roll(5, 6)
    hours = sorted(dice.with_mean(n, dice.roll(4, 7), reach=3))
    noise = dice.with_mean(n, 0, reach=8)
    # Noise with no trend of its own leaves the slope and the intercept whole.
    if sum(x * e for x, e in zip(hours, noise, strict=True)) != 0 or len(set(hours)) < 4:
        return None
    if not any(noise):
        return None
    a, b = dice.roll(22, 40), dice.roll(2, 5)
    marks = [a + b * x + e for x, e in zip(hours, noise, strict=True)]

    pupils = Table.of(Hours=hours, Mark=marks)
    line = fit_line(pupils, x="Hours", y="Mark")
    se = line.standard_errors["Hours"]

    about = "The upper end"
    t_star = named(
        r"t^\ast",
        student_t(n - 2).critical(),
        f"Look up the multiplier for {n - 2} degrees of freedom.",
        about=about,
    )
    margin = named("m", t_star * se, "Multiply by the standard error for the margin.", about=about)
    high = named(r"\text{high}", line.slope + margin, "Add the margin to the slope.", about=about)

    # No answer may be so near a boundary that rounding on the way could tip it over.
    if on_edge(se, 3) or on_edge(high, 1) or se < 0.5:
        return None

    to_se = working(
        line.predict(pupils),
        line.sse,
        line.x_mean,
        line.sxx,
        line.residual_variance,
        se,
        table=True,
    )
    return pose(
        f"A teacher asks {n} pupils how many hours they revised for a test. "
        rf"The best-fit line for their marks is $\hat y = {a} + {b}x$, where $x$ is the hours.",
        show(pupils),
        r"These are the multipliers $t^\ast$ for a 95% confidence interval.",
        show(Table.of({"Degrees of freedom": list(T_STAR), "Multiplier": list(T_STAR.values())})),
        "What is the standard error of the slope?",
        ask(
            se,
            places=3,
            wrong={
                "Divide the SSE by $n - 2$, where you have used $n$.": sqrt(
                    line.sse / n / line.sxx
                ),
                "A line uses up two rows, so divide the SSE by $n - 2$.": sqrt(
                    line.sse / (n - 1) / line.sxx
                ),
                "You still have to take the square root.": se**2,
                "That is $s$. Divide $s^2$ by $S_{xx}$ before you take the root.": line.residual_standard_error,
            },
            working=to_se,
        ),
        "What is the upper end of the slope's 95% confidence interval?",
        ask(
            high,
            places=1,
            wrong={
                r"Multiply the SE by $t^\ast$ before you add it.": b + se,
                "Two standard errors are enough only with plenty of rows.": b + 2 * se,
                f"With {n} pupils there are {n - 2} degrees of freedom.": b + T_STAR[n - 1] * se,
                "That is the margin. Add it to the slope.": margin,
            },
            working=[to_se, working(t_star, margin, high)],
        ),
    )


def on_edge(value, places):
    """Whether a value is nearly halfway between two ways of rounding it."""
    return abs(value - round(value, places)) * 10**places > 0.4
