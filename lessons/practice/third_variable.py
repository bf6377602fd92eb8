"""A third variable, and what adjusting for it does to a slope."""

from lib import Dice, ask, choose, named, option, pose, working

# The exposure, the outcome, and then a confounder and a mediator, each with how it acts.
STUDIES = [
    (
        "weekly hours of tutoring",
        "an exam mark",
        ("a score for family income", "Richer families buy more tutoring, and help in other ways."),
        ("the hours practised each week", "Tutors set problems, and practice raises marks."),
    ),
    (
        "hours of exercise",
        "a score for mood",
        ("a score for earlier health", "Healthier people go on to exercise more, and feel better."),
        ("a score for sleep", "Exercise improves sleep, and sleep lifts the mood."),
    ),
    (
        "bags of fertiliser",
        "a field's harvest",
        ("a score for irrigation", "Farmers spend more on irrigated fields, and water helps too."),
        ("the area of the leaves", "Fertiliser grows leaves, and leaves feed the grain."),
    ),
]


def question(seed):
    dice = Dice(seed)
    exposure, outcome, *thirds = dice.pick(STUDIES)
    is_mediator = dice.roll(0, 1) == 1
    third, story = thirds[is_mediator]
    b1, b2 = named("b_1", dice.roll(2, 6)), named("b_2", dice.roll(2, 4))
    link = named(r"b_{zx}", dice.roll(2, 3))
    why = "One more unit of $x$ brings its own slope, and that of the $z$ that comes with it."
    crude = named("b", b1 + b2 * link, why, about="The crude slope")

    return pose(
        f"A study records {exposure}, $x$, and {outcome}, $y$. It also records {third}, $z$. {story} "
        rf"The fit $\hat y = a + b_1 x + b_2 z$ has $b_1 = {b1}$ and $b_2 = {b2}$. "
        f"The line that predicts $z$ from $x$ has slope $b_{{zx}} = {link}$.",
        "Each unit of $x$ comes with $b_{zx}$ more units of $z$, and each of those adds $b_2$. "
        "What is the crude slope, of $y$ on $x$ alone?",
        ask(
            crude,
            wrong={
                "That is the slope with $z$ held fixed.": b1,
                "Each unit of $x$ comes with more than one unit of $z$.": b1 + b2,
                "That is the part that goes with $z$. Add $b_1$.": b2 * link,
            },
            working=working(crude),
        ),
        "If nothing else is at work, which slope estimates the total effect of $x$?",
        choose(
            option(
                "The adjusted slope, as $z$ is a confounder.",
                right=not is_mediator,
                why="That is the choice when $z$ comes first, and is a cause of both $x$ and $y$.",
            ),
            option(
                "The crude slope, as $z$ is a mediator.",
                right=is_mediator,
                why="That is the choice when $x$ changes $z$, which in turn changes $y$.",
            ),
            option(
                "The crude slope, as $z$ is a collider.",
                why="A collider is an effect of both $x$ and $y$. Here $z$ is a cause of $y$.",
            ),
        ),
    )
