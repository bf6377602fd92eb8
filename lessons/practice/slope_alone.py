"""A slope with the other feature held fixed, and alone."""

from lib import Dice, ask, named, pose, working


def question(seed):
    dice = Dice(seed)
    a = 10 * dice.roll(20, 40)
    b1 = named("b_1", dice.pick([-5, 5]) * dice.roll(2, 9))
    b2, b21 = named("b_2", dice.roll(6, 14)), named("b_{21}", dice.roll(12, 25))
    extra = dice.roll(2, 3)

    why = "Add the slope of a room to the rent for the area that comes with it."
    alone = named("b", b1 + b2 * b21, why, about="Rooms alone")
    why = "The area is held fixed, so only the slope of rooms counts."
    change = named(r"\text{change}", b1 * extra, why, about="More rooms in the same area")

    return pose(
        r"A model $\hat y = a + b_1 x_1 + b_2 x_2$ predicts a flat's monthly rent in pounds from its rooms, $x_1$, and its area in square metres, $x_2$. "
        f"The best fit has $a = {a}$, $b_1 = {b1}$ and $b_2 = {b2}$. "
        f"On the same flats, the best-fit line that predicts area from rooms has a slope of $b_{{21}} = {b21}$.",
        f"One flat has {extra} more rooms than another of the same area. What is its predicted rent minus the other's?",
        ask(
            change,
            wrong={
                "That is the change for one room.": b1,
                "That lets the area grow with the rooms. Here it is held fixed.": alone * extra,
                "Both predictions include the intercept, so it cancels.": a + change,
            },
            working=working(change),
        ),
        "What is the slope of the best-fit line that predicts rent from rooms alone?",
        ask(
            alone,
            wrong={
                "That holds the area fixed. Alone, rooms also get the credit for the area that comes with them.": b1,
                "That is the rent for the extra area. Add the slope of the room itself.": b2 * b21,
                "A room comes with $b_{21}$ square metres, so multiply $b_2$ by $b_{21}$.": b1 + b2,
            },
            working=working(alone),
        ),
    )
