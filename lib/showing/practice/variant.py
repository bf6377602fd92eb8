"""One set of numbers for a practice question: a story, and the parts that ask about it."""

from dataclasses import dataclass
from itertools import pairwise

from lib.errors import LessonError
from lib.showing.prose import worded
from lib.showing.questions import Ask, Choose
from lib.text import Markup, Shown


@dataclass(frozen=True)
class Part:
    """A prompt, as Markdown, and its question. The story alone is enough to answer it."""

    prompt: str
    question: Ask | Choose


@dataclass(frozen=True, repr=False)
class Variant(Shown):
    """A practice question with its numbers filled in."""

    story: tuple[Shown, ...]
    parts: tuple[Part, ...]

    @property
    def markdown(self) -> str:
        """The story and its questions, for a page."""
        asked = (
            f"::: {{.question}}\n{part.prompt}\n\n"
            f"::: {{.question-body}}\n{part.question.markdown}\n:::\n:::"
            for part in self.parts
        )
        return "\n\n".join([*(block.markdown for block in self.story), *asked])


def pose(*blocks: object) -> Variant:
    """A practice question: its story and tables, then each prompt with its `ask` or `choose`.

    A text is Markdown, or a tuple of Markdown and results.

    >>> from lib import Table, ask, mean, show
    >>> days = Table.of(Cones=[5, 7, 12])
    >>> pose("A kiosk sells:", show(days), "What is the mean?", ask(mean(days["Cones"])))
    <Variant>
    """
    asked = [isinstance(block, Ask | Choose) for block in blocks]
    start = asked.index(True) - 1 if any(asked) else -1
    if start < 0 or asked[start:] != [False, True] * sum(asked):
        raise LessonError(
            "Give pose the story first, and then one prompt before each ask or choose: "
            'pose("Some days:", show(days), "What is the mean?", ask(...)).'
        )
    story = (b if isinstance(b, Shown) else Markup(worded(b)) for b in blocks[:start])
    parts = (Part(worded(a), b) for a, b in pairwise(blocks) if isinstance(b, Ask | Choose))
    return Variant(tuple(story), tuple(parts))
