"""One student's worksheet, its key and its row of answers."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lib.exact.number import Number
from lib.exact.rounding import digits
from lib.showing.practice import Part, Variant
from lib.showing.questions import Ask, Choose, printed
from lib.showing.tables import Grid
from lib.showing.worksheets.repeats import unseen
from lib.text import Name, Shown, markdown

_WIDEST_TABLE = 10
# Longer than the fence of any div inside it.
_FENCE = ":" * 9


@dataclass(frozen=True)
class Sheet:
    """A variant of each question, with its title."""

    number: int
    asked: tuple[tuple[str, Variant], ...]

    @property
    def questions(self) -> str:
        """The sheet as Markdown. Divs mark the name line, and what needs room to work under it."""
        rooms = (
            _joined([f"{_FENCE} room", *opening, *_tasks(variant.parts), _FENCE])
            for opening, variant in self._openings()
        )
        return _joined(["::: name-line\n:::", *rooms])

    @property
    def key(self) -> str:
        """The key as Markdown: each question on a new page, with its answers and its working."""
        return "\n\n::: page-break\n:::\n\n".join(
            _joined([*opening, _lettered(map(_answered, variant.parts)), *_working(variant)])
            for opening, variant in self._openings()
        )

    @property
    def answers(self) -> dict[str, str]:
        """Its row of the file of answers. No cell starts with an author's words."""
        parts = {
            f"Q{number}{chr(ord('a') + place)} {title}": part
            for number, (title, variant) in enumerate(self.asked, start=1)
            for place, part in enumerate(variant.parts)
        }
        margins = {
            f"Accepted for {name}": "from {} to {}".format(*map(Number.of, margin.stated))
            for name, part in parts.items()
            if isinstance(part.question, Ask) and (margin := part.question.margin)
        }
        return {"Variant": str(self.number)} | {n: _cell(p) for n, p in parts.items()} | margins

    def _openings(self) -> Iterator[tuple[list[object], Variant]]:
        for number, (title, variant) in enumerate(self.asked, start=1):
            yield [f"## {number}. {Name(title).markdown}", *map(_across, variant.story)], variant


def _joined(blocks: Iterable[object]) -> str:
    return "\n\n".join(map(markdown, blocks))


def _lettered(items: Iterable[str]) -> str:
    """Pandoc counts on from the first letter."""
    return "\n".join("(a) " + textwrap.indent(item, "    ").lstrip() for item in items)


def _across(block: Shown) -> Shown:
    """A short table with a column for each row, which leaves more of the page to work in."""
    if not isinstance(block, Grid) or not len(block.columns) < len(block.columns[0]):
        return block
    headers, rows = block.headers, list(zip(*block.columns, strict=True))
    if len(rows) > _WIDEST_TABLE:
        return block
    first = block.columns[0]
    numbers = [cell for cell in first if isinstance(cell, Number | int)]
    # Labels, or numbers that count up, can head the columns themselves.
    if numbers and any(after - before != 1 for before, after in pairwise(numbers)):
        headers, rows = ("Row", *headers), [(n, *row) for n, row in enumerate(rows, start=1)]
    columns = (headers[1:], *(row[1:] for row in rows))
    return replace(block, headers=(headers[0], *(row[0] for row in rows)), columns=columns)


def _tasks(parts: Sequence[Part]) -> list[str]:
    """The parts as a list. If they all ask for the same precision, that is said once."""
    asks = [part.question for part in parts if isinstance(part.question, Ask)]
    requests = {each.precision.request for each in asks}
    shared = [*requests] if len(requests) == 1 and len(asks) > 1 else []

    def task(part: Part) -> str:
        if isinstance(part.question, Choose):
            options = "\n".join(f"A.  {option.text}" for option in part.question.options)
            return _joined([part.prompt, options])
        request = f"[{part.question.precision.request}]{{.note}}"
        return part.prompt if shared else _followed(part.prompt, request)

    return [_lettered(map(task, parts)), *shared]


def _answered(part: Part) -> str:
    question = part.question
    if isinstance(question, Ask):
        answer = f"**{printed(question.answer.exact, question.precision)}**"
        return _followed(
            part.prompt, f"{answer} {question.margin.note}" if question.margin else answer
        )
    right = next(option for option in question.options if option.right)
    return _followed(part.prompt, f"**{_cell(part)}.** {right.text} [{right.why}]{{.note}}")


def _followed(prompt: str, words: str) -> str:
    """On the prompt's own line, unless it holds a table or another block."""
    return _joined([prompt, words]) if "\n" in prompt else f"{prompt}\N{EN SPACE}{words}"


def _cell(part: Part) -> str:
    question = part.question
    if isinstance(question, Ask):
        return digits(question.answer.exact, question.precision.places)
    return chr(ord("A") + [option.right for option in question.options].index(True))


def _working(variant: Variant) -> tuple[Shown, ...]:
    return unseen((each for part in variant.parts for each in part.question.working), set())
