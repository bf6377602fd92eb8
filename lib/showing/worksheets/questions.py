"""The four questions in words, each with its key."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lib.data import Column
from lib.exact.functions import mean, named
from lib.exact.number import Number
from lib.showing.derivations import plain_step, working
from lib.showing.prose import listing, percent
from lib.showing.tables import grid, show
from lib.stats import Line, Ranking, Score, Split
from lib.text import Shown, markdown

_EXACT = "Give exact answers: none needs more than two decimal places."


class Question(NamedTuple):
    """One question, as Markdown."""

    title: str
    prompt: str
    key: str
    answers: dict[str, Number]
    """By their headings in the file of answers."""


def _across(item: str, rows: Mapping[str, Column]) -> str:
    """The data with one column an item, which leaves more of the page to work in."""
    items = enumerate(zip(*rows.values(), strict=True), start=1)
    return str(grid({item: list(rows), **{str(number): cells for number, cells in items}}))


def _paragraphs(*parts: object) -> str:
    return "\n\n".join(map(str, parts))


def _lettered(parts: Sequence[str]) -> str:
    return "\n".join(f"({letter}) {part}" for letter, part in zip("abc", parts, strict=True))


def split_question(split: Split) -> Question:
    """The SSE of a given split."""
    left, right, table = split.left, split.right, split.table
    prompt = _paragraphs(
        "On seven days, a café noted the temperature at noon and how many iced drinks it sold. "
        f"A regression tree predicts Drinks with one rule: **{markdown(split.rule)}**. "
        "The days for which the rule holds go left.",
        _across("Day", {"Temperature (°C)": table[split.x], "Drinks": table[split.y]}),
        _lettered(
            [
                "Sort the days into the two nodes. What does each node predict?",
                "Find the SSE of each node.",
                "Find the SSE of the split.",
            ]
        ),
        _EXACT,
    )
    key = _paragraphs(
        _lettered(
            [
                f"The left node predicts **{left.mean}** and the right **{right.mean}**. The day "
                f"at exactly {split.at} °C goes right, since the rule does not hold for it.",
                f"The SSE is **{left.sse}** on the left and **{right.sse}** on the right.",
                f"The SSE of the split is **{split.sse}**.",
            ]
        ),
        show(table, by=split),
        working(split),
    )
    answers = {
        "left mean": left.mean,
        "right mean": right.mean,
        "left SSE": left.sse,
        "right SSE": right.sse,
        "SSE": split.sse,
    }
    return Question("The SSE of a split", prompt, key, answers)


def _split_in_brief(split: Split) -> Shown:
    """Each node's mean and SSE as one step, and the total in the heading, to fit on one page."""
    about = "The split", split.rule, "has an SSE of", plain_step(split.sse)
    steps: list[Number] = []
    for node in split.left, split.right:
        why = node.condition, ": the mean, then the SSE."
        centre = named(rf"\mu_{node.path}", mean(list(node.values)), why, about=about)
        steps += centre, named(rf"\text{{SSE}}_{node.path}", node.sse, why, about=about)
    return working(*steps)


def ranking_question(ranking: Ranking) -> Question:
    """The best of all the splits on one feature."""
    best, table = ranking.best, ranking.table
    candidates = ranking.on(best.x)
    data = _across("Delivery", {"Distance (km)": table[best.x], "Time (minutes)": table[best.y]})
    prompt = _paragraphs(
        "A courier timed six deliveries, and wants to predict Time from Distance with a single "
        "split. Where should it go?",
        data,
        _lettered(
            [
                "List the thresholds worth trying: the midpoints between neighbouring distances "
                "that differ.",
                "Find the SSE of the split at each threshold.",
                "Which split is best, and why?",
            ]
        ),
        _EXACT,
    )
    key = _paragraphs(
        _lettered(
            [
                f"The thresholds are **{listing(split.at for split in candidates)}**.",
                f"In that order, the SSEs are **{listing(split.sse for split in candidates)}**.",
                f"**{markdown(best.rule)}** is best, because it leaves the lowest SSE.",
            ]
        ),
        data,
        *map(_split_in_brief, candidates),
    )
    answers: dict[str, Number] = {}
    for number, split in enumerate(candidates, start=1):
        answers |= {f"threshold {number}": Number.of(split.at), f"SSE {number}": split.sse}
    answers |= {"best threshold": Number.of(best.at), "best SSE": best.sse}
    return Question("The best split", prompt, key, answers)


def line_question(line: Line) -> Question:
    """The best-fit line, and a prediction inside the range of the data."""
    known = [int(hours) for hours in line.feature]
    unseen = [hours for hours in range(min(known), max(known)) if hours not in known]
    hours = unseen[-1]
    prediction = line.at(hours)
    data = _across("Student", {"Hours, $x$": line.feature, "Mark, $y$": line.table[line.y]})
    prompt = _paragraphs(
        "Five students said how many hours they had revised for a test. "
        r"Fit the least-squares line $\hat y = a + b x$ to their marks.",
        data,
        _lettered(
            [
                r"Find $\bar x$ and $\bar y$, then $S_{xy} = \sum (x_i - \bar x)(y_i - \bar y)$ "
                r"and $S_{xx} = \sum (x_i - \bar x)^2$.",
                "Find the slope $b$ and the intercept $a$.",
                f"What mark does the line predict after {hours} hours of revision?",
            ]
        ),
        _EXACT,
    )
    key = _paragraphs(
        _lettered(
            [
                f"The means are **{line.x_mean}** hours and **{line.y_mean}** marks. "
                f"$S_{{xy}}$ is **{line.sxy}** and $S_{{xx}}$ is **{line.sxx}**.",
                f"The slope is **{line.slope}** and the intercept is **{line.intercept}**.",
                f"After {hours} hours, the line predicts a mark of **{prediction}**.",
            ]
        ),
        data,
        working(line, prediction),
    )
    answers = {
        "mean of x": line.x_mean,
        "mean of y": line.y_mean,
        "Sxy": line.sxy,
        "Sxx": line.sxx,
        "slope": line.slope,
        "intercept": line.intercept,
        "prediction": prediction,
    }
    return Question("The best-fit line", prompt, key, answers)


def score_question(score: Score) -> Question:
    """R² of some given predictions, and its meaning."""
    ss_tot, ss_res = r"$\text{SS}_\text{TOT}$", r"$\text{SS}_\text{RES}$"
    data = _across("Seedling", {"Real, $y$": score.real, r"Predicted, $\hat y$": score.predicted})
    prompt = _paragraphs(
        "A gardener predicted the heights of five seedlings, in centimetres, and then measured "
        "them. How much better did the predictions do than guessing the mean height each time?",
        data,
        _lettered(
            [
                f"Find {ss_tot} and {ss_res}, exactly.",
                "Find $R^2$, to three decimal places.",
                "Tell the gardener, in one sentence, what your $R^2$ means.",
            ]
        ),
    )
    key = _paragraphs(
        _lettered(
            [
                f"{ss_tot} is **{score.ss_tot}** and {ss_res} is **{score.ss_res}**.",
                f"To three places, $R^2$ is **{score.r_squared}**.",
                f"The predictions remove about {percent(score.r_squared)} of the squared error "
                "that guessing the mean would leave. Accept any sentence that compares them with "
                "the mean; do not accept a share of predictions that are right.",
            ]
        ),
        data,
        working(score),
    )
    answers = {"SS_TOT": score.ss_tot, "SS_RES": score.ss_res, "R squared": score.r_squared}
    return Question("How good are the predictions?", prompt, key, answers)
