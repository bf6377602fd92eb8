"""Read a practice file, and draw variants from it."""

import inspect
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lib.errors import LessonError
from lib.media.medium import as_source
from lib.paths import locate
from lib.showing.practice.limits import require_portable
from lib.showing.practice.variant import Variant
from lib.showing.questions import Ask
from lib.text import Shown, escape, json_script, raw_html

TRIES = 2000
REHEARSALS = 4
"""How many other seeds a build tries, so that the instructor meets a fault before a student."""
MOST_ALIKE = 30
"""A file that gives one question for this many seeds running is taken to ignore its seed."""
_GUIDE = "Any file in lessons/practice/ shows the form."


@dataclass(frozen=True, repr=False)
class Practice(Shown):
    """A question that can be set again and again, with new numbers."""

    path: str
    code: str
    seed: int = 1
    """Which variant the lesson shows."""

    @property
    def name(self) -> str:
        """The file's name, without its suffix."""
        return Path(self.path).stem

    @property
    def title(self) -> str:
        """The first line of the file's docstring."""
        return self._parts[0]

    def variant(self, seed: int) -> Variant:
        """The first draw for this seed that the file accepts, and that tells its mistakes apart."""
        question = self._parts[1]
        for attempt in range(seed * TRIES, (seed + 1) * TRIES):
            # The file's f-strings must give one question in a page, a worksheet and the browser.
            with self._blamed(f" This was in question({attempt})."), as_source():
                drawn = question(attempt)
            if not isinstance(drawn, Variant | None):
                raise LessonError(f"{self.path}: question must return pose(...), or None. {_GUIDE}")
            if drawn and not any(_hides_a_slip(part.question) for part in drawn.parts):
                return drawn
        raise LessonError(
            f"{self.path}: none of {TRIES} draws made a question. Return None less often, and "
            "check that each wrong answer can differ from the right one and from the others."
        )

    @property
    def markdown(self) -> str:
        """The lesson's variant, and the code from which the page draws others."""
        variant = self.variant(self.seed).markdown
        self._rehearse(variant)
        title = re.sub(r"[^\w ]", lambda sign: f"&#{ord(sign[0])};", self.title)
        names = f'data-practice="{self.name}" data-title="{title}"'
        source = {"path": self.path, "code": self.code, "seed": self.seed}
        blocks = [
            f"[Practice: {escape(self.title)}]{{.practice-title .run-in}}",
            f"::: {{.practice-variant}}\n{variant}\n:::",
            raw_html(json_script("practice-data", source)),
        ]
        return f":::: {{.practice {names}}}\n" + "\n\n".join(blocks) + "\n::::"

    def _rehearse(self, variant: str) -> None:
        require_portable(self.path, self.code)
        if self.variant(self.seed).markdown != variant:
            raise LessonError(
                f"{self.path} gives different questions for one seed. "
                "Take every random choice from dice = Dice(seed), made inside question."
            )
        others = (self.variant(self.seed + step).markdown for step in range(1, MOST_ALIKE))
        rehearsed = list(islice(others, REHEARSALS))
        if all(other == variant for other in chain(rehearsed, others)):
            raise LessonError(
                f"{self.path} gives the same question for every seed. "
                "Draw its numbers from Dice(seed), or set it as an ordinary question."
            )

    @contextmanager
    def _blamed(self, occasion: str = "") -> Iterator[None]:
        """Turn an error in the file's code into one that names its line."""
        try:
            yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == self.path]
            if isinstance(error, SyntaxError):
                lines.append(error.lineno)
            cause = traceback.format_exception_only(error)[-1].strip()
            cause = str(error) if isinstance(error, LessonError) else f"{cause.rstrip('.')}."
            line = next((line for line in reversed(lines) if line), 1)
            raise LessonError(f"{self.path}:{line}: {cause}{occasion}") from error

    @cached_property
    def _parts(self) -> tuple[str, Callable[[int], object]]:
        names: dict[str, Any] = {"__name__": self.name}
        with self._blamed():
            exec(compile(self.code, self.path, "exec"), names)
        title = inspect.cleandoc(names.get("__doc__") or "").partition("\n")[0].rstrip(".")
        if not title or not callable(names.get("question")):
            raise LessonError(
                f"{self.path} needs a title, as its docstring, and a function question(seed). "
                f"{_GUIDE}"
            )
        return title, names["question"]


def practice(path: str | Path, seed: int = 1) -> Practice:
    """Set the question in a practice file, with a button that gives new numbers.

    `seed` chooses the numbers that the lesson opens with.

    >>> practice("lessons/practice/split_sse.py").title
    'The SSE of a split'
    """
    try:
        code = locate(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise LessonError(
            f"Can't read the practice question {path}. Save it as UTF-8, and give its path from "
            "the course's folder, such as lessons/practice/split_sse.py."
        ) from None
    return Practice(Path(path).as_posix(), code, seed)


def _hides_a_slip(question: object) -> bool:
    return isinstance(question, Ask) and question.left_out > 0
