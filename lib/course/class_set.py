"""What worksheets and quizzes share: the variants for a class, worked through in batches."""

import hashlib
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from lib.errors import LessonError
from lib.extension.checks import check_arithmetic
from lib.extension.source.practice import Catalogue, label
from lib.showing.practice import Practice, Variant, practice
from lib.showing.worksheets import MAX_VARIANTS, Use, deal

Item = TypeVar("Item")
Result = TypeVar("Result")
_WORKERS = 3
_SEED_DIGITS = 20


@dataclass(frozen=True)
class ClassSet:
    """What the instructor asked for. `chosen` holds the paths of lessons and practice files."""

    catalogue: Catalogue
    chosen: Sequence[str]
    count: int
    seed: int

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_VARIANTS:
            raise LessonError(
                f"The count must be from 1 to {MAX_VARIANTS}, not {self.count}. "
                "For more, make a second set with another seed."
            )
        if self.seed < 0:
            raise LessonError(f"The seed must be 0 or more, not {self.seed}.")

    @property
    def name(self) -> str:
        """What pairs a sheet with its key. Students see it, so it must not show the seed."""
        return f"set {hashlib.sha256(str(self.seed).encode()).hexdigest()[:8]}"

    @property
    def stem(self) -> str:
        """How its files' names start."""
        return f"{self.name.replace(' ', '-')}-count-{self.count}-{label(self.chosen)}".rstrip("-")

    def warn_if_guessable(self, progress: Callable[[str], None]) -> None:
        """Say so if the instructor chose a seed that a student could find by trying."""
        if len(str(self.seed)) < _SEED_DIGITS:
            progress(
                f"Anyone who guesses seed {self.seed} can make this key. "
                "For marked work, leave out --seed."
            )

    def read(self, file: str) -> Practice:
        """A practice file, given by its path from the course."""
        return replace(practice(self.catalogue.project / file), path=file)

    def variants(self, source: Practice, use: Use) -> Iterator[Variant]:
        """The class's variants of one question."""
        shown = self.catalogue.shown_seeds(source.path)
        try:
            yield from deal(source, use, self.seed, self.count, shown)
        except LessonError as error:
            # Working is written after the file's code has run, so its faults name no file.
            if str(error).startswith(source.path):
                raise
            raise LessonError(f"{source.path}: {error}") from error


def secret_seed() -> int:
    """One of too many to try, even for someone who holds a sheet to compare with."""
    least: int = 10 ** (_SEED_DIGITS - 1)
    return least + secrets.randbelow(9 * least)


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """The items, a few at a time."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def meanwhile(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Each item's result, in order. Pandoc and Typst run while Python draws the next items.

    Only a few are under way at once, so memory doesn't grow with their number.
    """
    with ThreadPoolExecutor(_WORKERS) as pool:
        waiting: deque[Future[Result]] = deque()
        for item in items:
            waiting.append(pool.submit(work, item))
            while waiting and (len(waiting) > _WORKERS or waiting[0].done()):
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def checked_steps(html: str, name: str) -> int:
    """How many steps of arithmetic the HTML has, all of them true."""
    report = check_arithmetic(html, name)
    if report.problems:
        first = report.problems[0]
        raise LessonError(f"{name}: {first.what}. {first.remedy} Nothing was written.")
    return report.steps
