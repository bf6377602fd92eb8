"""An exercise, tested against its own check and ready to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lib.data import Column
from lib.errors import LessonError
from lib.exact.number import Number
from lib.showing.exercises import checker, page, runner, spec
from lib.showing.exercises.checker import Spec, Values
from lib.showing.exercises.source import Source, read


@dataclass(frozen=True, eq=False, repr=False)
class Exercise:
    """A coding exercise. As a cell's last value it shows the editor, its hints and its solution."""

    source: Source
    spec: Spec
    after: tuple["Exercise", ...]

    @property
    def name(self) -> str:
        """The function that the student writes."""
        return self.source.name

    @property
    def example(self) -> tuple[Values, ...]:
        """The arguments of the printed case."""
        return tuple(checker.arguments(self.spec, self.spec["cases"][0]))

    @property
    def expected(self) -> Number:
        """The result of the printed case."""
        value = self.spec["cases"][0]["expected"]
        if isinstance(value, list):
            raise LessonError(
                f"{self.name} gives several numbers, so it has no .expected. "
                "Use .solution(*exercise.example)."
            )
        return spec.number(value)

    def solution(self, *arguments: Any) -> float | Values:
        """Call the solution on lists, arrays or columns."""
        given = (np.array(each, dtype=float)[()] for each in arguments)
        result = np.array(self.source.solution(*given), dtype=float)
        return result if result.ndim else float(result)

    def attempt(self, code: str, action: str = "check", **earlier: str) -> runner.Outcome:
        """What the page says to this code. Earlier exercises are solved, unless given by name."""
        codes = {each.name: each.source.solution_code for each in self.after}
        specs = {each.name: each.spec for each in (*self.after, self)}
        return runner.attempt(action, self.name, {**codes, **earlier, self.name: code}, specs)

    def _repr_markdown_(self) -> str:
        solved = self.attempt(self.source.solution_code, "run")
        return page.markdown(self.source, self.spec, solved.output)

    def __repr__(self) -> str:
        return f"<Exercise {self.name}>"


def exercise(
    path: str | Path, after: Sequence[Exercise] = (), data: Mapping[str, Any] | None = None
) -> Exercise:
    """A coding exercise from its file, for students to write, run and check in the page.

    `after` lists the earlier exercises on the page whose functions this one uses. `data` maps
    variable names to columns, which the student's code sees as numpy arrays. The build stops if the
    solution fails its check, the starter passes, or a known mistake isn't caught by its own name.

    >>> lab = exercise("lessons/exercises/sq_err.py")
    >>> lab.solution([1, 2], [1, 5])
    9.0
    """
    if not isinstance(after, Sequence) or not all(isinstance(each, Exercise) for each in after):
        raise LessonError("after= takes a list of what exercise(...) gave, such as after=[first].")
    earlier = tuple(dict.fromkeys(each for last in after for each in (*last.after, last)))
    source = read(Path(path), {each.name: each.source.solution for each in earlier})
    columns = {name: _column(name, values) for name, values in (data or {}).items()}
    made = Exercise(source, spec.build(source, [each.name for each in earlier], columns), earlier)
    _verify(made)
    return made


def _column(name: str, values: Any) -> Column:
    if not name.isidentifier():
        raise LessonError(f"{name!r} in data= can't be a Python variable. Use a name such as x.")
    return Column.of(values)


def _verify(made: Exercise) -> None:
    source = made.source
    verdict = made.attempt(source.solution_code).verdict
    if verdict.status != "passed":
        raise LessonError(
            f"{source.path}: the solution fails its own check. It must give the same result each "
            f"time, and use only its arguments, imports and earlier exercises.\n{verdict}"
        )
    if made.attempt(source.starter_code).verdict.status == "passed":
        raise LessonError(f"{source.path}: the starter already passes. Leave something to write.")
    for mistake in source.mistakes:
        with np.errstate(all="ignore"):
            verdict = checker.judge_alone(made.spec, {made.name: mistake.function})
        if (verdict.title, verdict.advice) != (mistake.title, mistake.advice):
            raise LessonError(
                f"{source.path}:{mistake.function.__code__.co_firstlineno}: the check calls "
                f"{mistake.function.__name__} “{verdict.title}”, not “{mistake.title}”. "
                "Add a case to CASES on which the two differ."
            )
