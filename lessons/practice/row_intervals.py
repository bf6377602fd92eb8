"""Intervals for a mean and for one new row."""

from lib import Dice, Number, ask, named, pose, sqrt, student_t, working


def question(seed):
    dice = Dice(seed)
    n = named("n", dice.pick([10, 20, 25]))
    x_mean = named(r"\bar x", dice.roll(18, 22))
    x = named("x", x_mean + dice.pick([-6, -5, -4, 4, 5, 6]))
    sxx = named("S_{xx}", dice.pick([200, 250, 400, 500]))
    s2 = named("s^2", dice.roll(4, 9) ** 2)
    a, b = named("a", dice.roll(5, 30)), named("b", dice.roll(3, 6))
    t_star = student_t(Number.of(n) - 2).critical()

    h = named("h", 1 / n + (x - x_mean) ** 2 / sxx, "Find the leverage that this day would have.")
    y_hat = named(r"\hat y", a + b * x, "Predict from the line.")
    why = "Weigh the scatter about the line by the leverage. Take the root."
    se_mean = named(r"\text{SE}_\text{mean}", sqrt(s2 * h), why)
    why = "Add one day's own scatter to the doubt about the line. Take the root."
    se_new = named(r"\text{SE}_\text{new}", sqrt(s2 * (1 + h)), why)
    why = r"Go $t^\ast$ standard errors above the prediction."
    high_mean, high_new = (
        named(r"\text{high}", y_hat + t_star * se, why) for se in (se_mean, se_new)
    )

    # No answer may be so near a boundary that rounding on the way could tip it over.
    if any(abs(high - round(high, 1)) > 0.04 for high in (high_mean, high_new)):
        return None

    return pose(
        f"A kiosk records the temperature $x$, in °C, and the cones sold $y$, on {n} days. "
        rf"The best-fit line is $\hat y = {a} + {b}x$, with $s^2 = {s2}$, $\bar x = {x_mean}$ "
        rf"and $S_{{xx}} = {sxx}$. For a 95% interval, $t^\ast \approx {t_star}$. "
        f"Tomorrow will be {x} °C.",
        "What is the leverage $h$ at tomorrow's temperature?",
        ask(
            h,
            places=4,
            wrong={
                "Add $1/n$, for the doubt about the line's height.": (x - x_mean) ** 2 / sxx,
                "Square the distance from the mean.": 1 / n + abs(x - x_mean) / sxx,
            },
            working=working(h),
        ),
        "What is the upper end of the 95% interval for the mean sales on days that warm?",
        ask(
            high_mean,
            places=1,
            wrong={
                "That is for one day. The mean's SE has $h$ in place of $1 + h$.": high_new,
                r"Multiply the SE by $t^\ast$ before you add it.": y_hat + se_mean,
            },
            working=working(h, y_hat, se_mean, high_mean),
        ),
        "What is the upper end of the 95% prediction interval for tomorrow's sales?",
        ask(
            high_new,
            places=1,
            wrong={
                "That is for the mean. One day's SE has $1 + h$ in place of $h$.": high_mean,
                "Allow for the doubt about the line, as well as $s$.": y_hat + t_star * sqrt(s2),
                "Add the variances, and not their roots.": y_hat + t_star * (sqrt(s2) + se_mean),
            },
            working=working(h, y_hat, se_new, high_new),
        ),
    )
