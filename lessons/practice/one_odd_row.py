"""A studentised residual and a Cook's distance."""

from lib import Dice, ask, named, pose, sqrt, working


def question(seed):
    dice = Dice(seed)
    n, k = named("n", dice.roll(10, 16)), named("k", dice.roll(2, 4))
    e = named("e_i", dice.roll(4, 12) * dice.pick([-1, 1]))
    h = named("h_i", dice.pick([0.2, 0.36, 0.5, 0.6, 0.75]))
    others = named("s_{(i)}", dice.roll(3, 6))
    whole = (others**2 * (n - k - 1) + e**2 / (1 - h)) / (n - k)
    s2 = named("s^2", float(round(whole, 1)))

    why = "Divide the residual by its standard error."
    t = named("t_i", e / (others * sqrt(1 - h)), why, places=2, about="How surprising")
    why = "Weigh the squared residual by the leverage."
    size = e**2 / (k * s2)
    cook = named("D_i", size * (h / (1 - h) ** 2), why, places=2, about="How influential")
    if any((each.exact * 100).denominator == 2 for each in (t, cook)):
        return None

    return pose(
        f"A regression has {n} rows, {k} coefficients and a residual variance of $s^2 = {s2}$. "
        f"One row has residual $e_i = {e}$ and leverage $h_i = {h}$. "
        f"Without that row, the residual standard error is $s_{{(i)}} = {others}$.",
        "What is that row's studentised residual?",
        ask(
            t,
            places=2,
            wrong={
                "Allow for the leverage too.": e / others,
                "Take the square root of $1 - h_i$.": e / (others * (1 - h)),
                "Use the scatter without this row, $s_{(i)}$.": e / sqrt(s2 * (1 - h)),
            },
            working=working(t),
        ),
        "What is that row's Cook's distance?",
        ask(
            cook,
            places=2,
            wrong={
                "Square $1 - h_i$.": size * h / (1 - h),
                "Divide by the number of coefficients too.": cook * k,
            },
            working=working(cook),
        ),
    )
