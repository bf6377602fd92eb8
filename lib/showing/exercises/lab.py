"""An exercise, tested against its own check and ready to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lib.errors import LessonError
from lib.exact.number import Number
from lib.paths import locate
from lib.showing.exercises import cases, checker, page, runner, spec
from lib.showing.exercises.cases import Spec
from lib.showing.exercises.source import Source, read
from lib.text import Shown


@dataclass(frozen=True, eq=False, repr=False)
class Exercise(Shown):
    """A coding exercise. As a cell's last value it shows the editor, its hints and its solution."""

    source: Source
    spec: Spec
    after: tuple["Exercise", ...]

    @property
    def name(self) -> str:
        """The function that the student writes."""
        return self.source.name

    @property
    def example(self) -> tuple[Any, ...]:
        """The arguments of the printed case."""
        return tuple(cases.arguments(self.spec, self.spec["cases"][0]["arguments"]))

    @property
    def expected(self) -> Number | tuple[Number, ...]:
        """The result of the printed case: a number, or a tuple of them."""
        result = self.solution(*self.example)
        if isinstance(result, float):
            return spec.number(result)
        if isinstance(result, tuple) and all(isinstance(part, float) for part in result):
            return tuple(map(spec.number, result))
        raise LessonError(
            f"{self.name} gives several numbers, so it has no .expected. "
            "Use .solution(*exercise.example)."
        )

    def solution(self, *arguments: Any) -> Any:
        """Call the solution on lists, arrays or columns. A whole number stays an int."""
        given = (one if isinstance(one, int | np.integer) else _floats(one) for one in arguments)
        result = self.source.solution(*given)
        return tuple(map(_floats, result)) if isinstance(result, tuple) else _floats(result)

    def attempt(self, code: str, action: str = "check", **earlier: str) -> runner.Outcome:
        """What the page says to this code. Earlier exercises are solved, unless given by name."""
        codes = {each.name: each.source.solution_code for each in self.after}
        specs = {each.name: each.spec for each in (*self.after, self)}
        return runner.attempt(action, self.name, {**codes, **earlier, self.name: code}, specs)

    @property
    def markdown(self) -> str:
        """The exercise for a page."""
        solved = self.attempt(self.source.solution_code, "run")
        return page.markdown(self.source, self.spec, solved.output)


def exercise(
    path: str | Path,
    after: Sequence[Exercise] = (),
    data: Mapping[str, Any] | None = None,
    given: Sequence[str] = (),
) -> Exercise:
    """A coding exercise from its file, for students to write, run and check in the page.

    `after` lists the earlier exercises on the page whose functions this one uses. `given` names
    files beside it whose functions come ready made: helpers, or exercises of other lessons. `data`
    maps names to columns, which the student's code sees as numpy arrays. The build stops if the
    solution fails its check, the starter passes, or a known mistake isn't caught by its own name.

    >>> lab = exercise("lessons/exercises/sq_err.py")
    >>> lab.solution([1, 2], [1, 5])
    9.0
    """
    if not isinstance(after, Sequence) or not all(isinstance(each, Exercise) for each in after):
        raise LessonError("after= takes a list of what exercise(...) gave, such as after=[first].")
    if isinstance(given, str) or not all(str(each).isidentifier() for each in given):
        raise LessonError('given= takes a list of functions\' names, such as given=["sq_err"].')
    earlier = tuple(dict.fromkeys(each for last in after for each in (*last.after, last)))
    source = read(locate(path), {each.name: each.source.solution for each in earlier}, given)
    made = Exercise(source, spec.build(source, [e.name for e in earlier], data or {}), earlier)
    _verify(made)
    return made


def _floats(values: Any) -> Any:
    array = np.array(values, dtype=float)
    return array if array.ndim else float(array)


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
        with spec.quietly():
            verdict = checker.judge(made.spec, mistake.function)
        if (verdict.title, verdict.advice) != (mistake.title, mistake.advice):
            raise LessonError(
                f"{source.path}:{mistake.function.__code__.co_firstlineno}: the check calls "
                f"{mistake.function.__name__} “{verdict.title}”, not “{mistake.title}”. "
                "Add a case to CASES on which the two differ."
            )
