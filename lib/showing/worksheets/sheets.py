"""A class set of worksheets, no two of which share a table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from lib.errors import LessonError
from lib.showing.worksheets import draws, questions
from lib.showing.worksheets.draws import Dice
from lib.showing.worksheets.questions import Question
from lib.stats import Line, Ranking, Score, Split
from lib.stats.arguments import whole

MAX_VARIANTS = 500

Drawn = TypeVar("Drawn", Split, Ranking, Line, Score)


def _placeholder(name: str) -> str:
    return f"::: {{.{name}}}\n:::"


@dataclass(frozen=True, repr=False)
class Variant:
    """One student's worksheet, with the results that its questions ask for."""

    number: int
    split: Split
    ranking: Ranking
    line: Line
    score: Score

    def __repr__(self) -> str:
        return f"<Variant {self.number}>"

    @cached_property
    def _asked(self) -> list[tuple[int, Question]]:
        asked = (
            questions.split_question(self.split),
            questions.ranking_question(self.ranking),
            questions.line_question(self.line),
            questions.score_question(self.score),
        )
        return list(enumerate(asked, start=1))

    @property
    def questions(self) -> str:
        """The sheet as Markdown. Empty divs mark the name line, room to work and the page break."""
        first, second, third, fourth = (
            f"## {number}. {question.title}\n\n{question.prompt}\n\n{_placeholder('room')}"
            for number, question in self._asked
        )
        name, turn = _placeholder("name-line"), _placeholder("page-break")
        return "\n\n".join([name, first, second, turn, third, fourth])

    @property
    def key(self) -> str:
        """The key as Markdown: for each question the answers, the data and the full working."""
        return "\n\n".join(
            f"## {number}. {question.title}\n\n{question.key}" for number, question in self._asked
        )

    @property
    def answers(self) -> dict[str, str]:
        """This variant's row of the file of answers."""
        return {"Variant": str(self.number)} | {
            f"Q{number} {heading}": str(value)
            for number, question in self._asked
            for heading, value in question.answers.items()
        }


def _fingerprint(drawn: Split | Ranking | Line | Score) -> tuple[int, ...]:
    """The y values in order of size, so that a table reshuffled does not count as a new one."""
    y = drawn.real if isinstance(drawn, Score) else drawn.table[drawn.y]
    also = drawn.residuals.units.tolist() if isinstance(drawn, Score) else []
    return (*sorted(y.units.tolist()), *sorted(map(abs, also)))


def _all_different(draw: Callable[[Dice], Drawn | None], dice: Dice) -> Iterator[Drawn]:
    seen = set()
    while True:
        drawn = draw(dice)
        if drawn is not None and (mark := _fingerprint(drawn)) not in seen:
            seen.add(mark)
            yield drawn


def variants(count: int, seed: int) -> Iterator[Variant]:
    """Variants 1 to `count`. A seed always gives the same ones, whatever the count."""
    count, dice = whole(count, "The count", least=1), Dice(whole(seed, "The seed", least=0))
    if count > MAX_VARIANTS:
        raise LessonError(
            f"A set has at most {MAX_VARIANTS} worksheets, not {count}. "
            "For more, make a second set with another seed."
        )
    return map(
        Variant,
        range(1, count + 1),
        _all_different(draws.draw_split, dice),
        _all_different(draws.draw_ranking, dice),
        _all_different(draws.draw_line, dice),
        _all_different(draws.draw_score, dice),
    )
