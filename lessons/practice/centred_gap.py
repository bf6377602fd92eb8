"""The gap between two lines, and centring."""

from lib import Dice, ask, named, pose, working


def question(seed):
    dice = Dice(seed)
    a, b1 = named("a", dice.roll(90, 105)), named("b_1", dice.roll(6, 9) / 10)
    b2, b3 = named("b_2", dice.roll(2, 7)), named("b_3", -dice.roll(2, 4) / 10)
    age, centre = (named("x", each) for each in dice.shuffled(range(40, 75, 5))[:2])

    why = "Start from the gap at zero, and add what each year adds to it."
    gap = named(r"\text{gap}", b2 + b3 * age, why, places=1, about=f"At age {age}")
    why = "The new intercept is the baseline's prediction at the new zero."
    intercept = named(r"a_\text{new}", a + b1 * centre, why, places=1, about="After centring")

    return pose(
        r"In a trial on people of forty and over, blood pressure in mmHg is predicted by $\hat y = a + b_1 x + b_2 z + b_3 xz$. "
        "Here $x$ is age in years, and $z$ is one for a drug and zero for a dummy pill. "
        f"The best fit has $a = {a}$, $b_1 = {b1}$, $b_2 = {b2}$ and $b_3 = {b3}$.",
        f"At age {age}, what is the prediction with the drug, less the prediction without it?",
        ask(
            gap,
            places=1,
            wrong={
                "That is the gap at age zero.": b2,
                "Add the gap at age zero, which is $b_2$.": b3 * age,
                "Subtract in the other order. The drug's line is the lower one here.": -gap,
            },
            working=working(gap),
        ),
        f"The model is fitted again, with {centre} subtracted from every age. What is its intercept?",
        ask(
            intercept,
            places=1,
            wrong={
                "Zero now stands for another age, so the intercept changes.": a,
                "The new zero is an older person, so follow the line upwards.": a - b1 * centre,
                "The intercept belongs to the baseline, which is the dummy pill.": intercept
                + b2
                + b3 * centre,
            },
            working=working(intercept),
        ),
    )
