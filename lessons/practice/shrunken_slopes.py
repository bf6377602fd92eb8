"""A ridge slope and a lasso slope."""

from lib import Dice, Table, ask, fit_lasso, fit_line, fit_ridge, named, pose, show, working


def question(seed):
    dice = Dice(seed)
    ages = sorted(dice.with_mean(4, dice.roll(4, 7), reach=3))
    prices = sorted(dice.with_mean(4, dice.roll(10, 16), reach=7), reverse=True)
    if len(set(ages)) < 4 or len(set(prices)) < 4:
        return None

    bikes = Table.of(Age=ages, Price=prices)
    line = fit_line(bikes, x="Age", y="Price")
    ridge = fit_ridge(bikes, x="Age", y="Price", penalty=dice.roll(2, 12))
    lasso = fit_lasso(bikes, x="Age", y="Price", penalty=2 * dice.roll(3, 12))
    if lasso.slope == 0 or any(
        (b * 100).exact.denominator == 2 for b in (ridge.slope, lasso.slope)
    ):
        return None
    why = "The slope is zero once half the penalty is as large as the sum of the products."
    enough = named(r"\lambda", 2 * abs(line.sxy), why)

    return pose(
        "A dealer predicts a motorbike's price, in hundreds of euros, from its age in years, "
        f"which is not standardised. The sums are $S_{{xx}} = {line.sxx.exact}$ and "
        f"$S_{{xy}} = {line.sxy.exact}$.",
        show(bikes),
        rf"What is the ridge slope at $\lambda = {ridge.penalty.exact}$?",
        ask(
            ridge.slope,
            places=2,
            wrong={
                "That is the least-squares slope. Add the penalty to the divisor.": line.slope,
                "Ridge adds the whole penalty, and not half of it.": line.sxy
                / (line.sxx + ridge.penalty / 2),
            },
            working=working(ridge.slope),
        ),
        rf"What is the lasso's slope at $\lambda = {lasso.penalty.exact}$?",
        ask(
            lasso.slope,
            places=2,
            wrong={
                "The sum is negative, so toward zero is up.": (line.sxy - lasso.penalty / 2)
                / line.sxx,
                "Move the sum by only half the penalty.": (line.sxy + lasso.penalty) / line.sxx,
            },
            working=working(lasso.slope),
        ),
        "What is the least penalty at which the lasso's slope is zero?",
        ask(
            enough,
            places=0,
            wrong={
                "The sum moves by only half the penalty, so it takes twice that.": abs(line.sxy),
                "A penalty is never negative. Use the size of the sum.": -enough,
            },
            working=working(enough),
        ),
    )
