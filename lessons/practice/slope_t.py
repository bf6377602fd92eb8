"""Testing a slope."""

from lib import Dice, Number, Table, ask, choose, named, option, pose, show, student_t, working


def question(seed):
    dice = Dice(seed)
    n = dice.roll(6, 14)
    b = named("b", -Number.of(dice.roll(4, 40)) / 10)
    se = named(r"\text{SE}", Number.of(dice.roll(3, 15)) / 10)
    claimed = named(r"\beta_1", -dice.roll(2, 5))
    degrees = [n - 3, n - 2, n - 1, n]
    critical = {each: round(student_t(each).critical(), 3) for each in degrees}
    t_star = critical[n - 2]

    t = named("t", b / se, "Divide the slope by its standard error.")
    why = "Subtract the claimed slope, then divide by the standard error."
    t_claimed = named("t", (b - claimed) / se, why)
    # An answer that is exactly halfway could be rounded either way.
    halfway = any((each.exact * 100).denominator == 2 for each in (t, t_claimed))
    if halfway or b == claimed or abs(t) > 5 or abs(abs(t) - t_star) < 0.1:
        return None

    verdict = (
        f"With {n - 2} degrees of freedom the critical value is",
        t_star,
        ", and $t$ lies",
        round(abs(t), 2),
        "from zero.",
    )
    return pose(
        (
            f"A trial gives {n} patients different doses of a drug, chosen by lot. "
            "The slope of blood pressure on dose is",
            b,
            "mmHg per milligram, with a standard error of",
            se,
            ". These are the critical values for a two-sided test at the 5% level.",
        ),
        show(Table.of({"Degrees of freedom": degrees, "Critical value": list(critical.values())})),
        "What is $t$ for the null hypothesis that the true slope is zero?",
        ask(
            t,
            places=2,
            wrong={
                "That is upside down. Divide the slope by its SE.": se / b,
                "Keep the sign: a negative slope has a negative $t$.": -t,
                "That is the critical value. The slope's own $t$ comes from the data.": t_star,
            },
            working=working(t),
        ),
        "Is the slope significantly different from zero at the 5% level?",
        choose(
            option("Yes, so we reject a true slope of zero.", right=abs(t) > t_star, why=verdict),
            option("No, so the true slope may be zero.", right=abs(t) < t_star, why=verdict),
            option(
                "No, so the drug has no effect on blood pressure.",
                why="No test can show that. At most, it leaves zero among the possible slopes.",
            ),
        ),
        (
            "The maker claims that the true slope is",
            claimed,
            ". What is $t$ if that is the null hypothesis?",
        ),
        ask(
            t_claimed,
            places=2,
            wrong={
                "That tests a slope of zero. Subtract the claimed slope first.": t,
                "Subtract the claimed slope from the estimate, in that order.": -t_claimed,
                "Mind the signs: subtracting a negative number adds.": (b + claimed) / se,
            },
            working=working(t_claimed),
        ),
    )
