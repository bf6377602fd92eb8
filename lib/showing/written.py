"""A question that is answered in words. web/src/questions/written.ts gives it its box."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from inspect import cleandoc

from lib.errors import LessonError
from lib.showing.prose import worded
from lib.text import Shown, raw_html


@dataclass(frozen=True, repr=False)
class Written(Shown):
    """A question's model answer, and the points that a good answer makes, as Markdown."""

    answer: str
    points: tuple[str, ...]

    @property
    def markdown(self) -> str:
        """The question for a page. All that `solutions: false` must hide is in the one fold."""
        listing = "\n".join(f"- {point}" for point in self.points)
        points = f"::: {{.question-points}}\n**Points to check**\n\n{listing}\n:::"
        parts = [
            "[Write your answer in a few sentences.]{.question-request .question-in-words}",
            raw_html('<div class="question-live question-written"></div>'),
            raw_html('<details class="answer"><summary>Model answer</summary>'),
            f"::: {{.question-answer}}\n{self.answer}\n:::",
            *([points] if self.points else []),
            raw_html("</details>"),
        ]
        return "\n\n".join(parts)


def written(answer: object, points: Iterable[object] = ()) -> Written:
    """A question that is answered in words. End a cell inside `::: {.question}` with it.

    The student writes in a box, and is then shown your model `answer` and the `points` that a good
    answer makes. Each text is Markdown, a result, or a tuple of them. You mark what was handed in
    on the marking page.

    >>> from lib import Table, fit_line
    >>> rides = Table.of(Km=[1, 3, 5, 7], Fare=[6, 8, 14, 16])
    >>> slope = fit_line(rides, x="Km", y="Fare").slope
    >>> written(
    ...     ("A ride one kilometre longer costs", slope, "more, on average."),
    ...     points=["It gives the slope with its unit.", "It speaks of an average."],
    ... )
    <Written>
    """
    # A tuple is one sentence everywhere else, so it can't also be read as several points.
    is_one_text = isinstance(points, str | Shown) or (isinstance(points, tuple) and points != ())
    if is_one_text or isinstance(points, Mapping | set) or not isinstance(points, Iterable):
        raise LessonError('Give the points as a list: points=["It names the unit.", "..."].')
    return Written(
        cleandoc(_text(answer, "The model answer")).strip(),
        tuple(" ".join(_text(point, "A point to check").split()) for point in points),
    )


def _text(wording: object, what: str) -> str:
    if isinstance(wording, list | set | Mapping):
        raise LessonError(
            f"{what} is a {type(wording).__name__}. Give one text, or its parts in round "
            'brackets: ("The slope is", line.slope, ".").'
        )
    if wording is None or not (text := worded(wording)).strip():
        raise LessonError(f"{what} has no text. Give it some.")
    return text
