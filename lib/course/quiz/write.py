"""Write a quiz for Moodle or Canvas, with a pool of variants for each practice question."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from lib.course.class_set import ClassSet, batches, checked_steps, meanwhile
from lib.course.downloads.course import Course
from lib.course.private_files import private_files
from lib.course.quiz.canvas import MOST_PLACES, write_canvas
from lib.course.quiz.moodle import write_moodle
from lib.course.quiz.questions import Pool, Question, read_questions
from lib.errors import LessonError
from lib.extension.source.practice import FOLDER, label
from lib.extension.tools.programs import pandoc
from lib.showing.practice import Part, Practice, Variant
from lib.showing.questions import Ask, ask
from lib.showing.worksheets import Use, without_repeats
from lib.text import counted

DEFAULT_FOLDER = "_quizzes"
_BATCH = 30
_SEED_NOTE = "Keep this from students. To make the same quiz again, add this option to worked quiz:"


def write_quiz(
    wanted: ClassSet, platform: str, out: Path | None, progress: Callable[[str], None]
) -> list[Path]:
    """Write the platform's file and a note of its seed, and return their paths."""
    project = wanted.catalogue.project
    course = Course.of(project)
    suit, write, ending = {
        "moodle": (without_repeats, write_moodle, "moodle.xml"),
        "canvas": (_for_canvas, write_canvas, "canvas.zip"),
    }[platform]
    folder = out or project / DEFAULT_FOLDER
    files = [folder / f"{wanted.stem}-{end}" for end in (ending, "seed.txt")]
    sources = list(map(wanted.read, _practice_files(wanted, progress)))
    wanted.warn_if_guessable(progress)
    steps: list[int] = []

    def convert(batch: tuple[Practice, list[Variant]]) -> tuple[Practice, list[Question]]:
        source, variants = batch
        try:
            page = "\n\n".join(
                f"::: practice\n{suit(variant).markdown}\n:::" for variant in variants
            )
            [html] = pandoc(page, "--from=markdown", "--to=html", "--katex")
            questions = list(read_questions(html, course.palette))
        except LessonError as error:
            raise LessonError(f"{source.path}: {error}") from error
        steps.append(checked_steps(html, source.path))
        return source, questions

    def pools() -> Iterator[Pool]:
        drawn = ((s, b) for s in sources for b in batches(wanted.variants(s, Use.QUIZZES), _BATCH))
        for source, converted in groupby(meanwhile(convert, drawn), key=itemgetter(0)):
            pool = Pool(source.title, source.path, [])
            place = f"Question {sources.index(source) + 1} of {len(sources)}"
            for _, questions in converted:
                pool.questions.extend(questions)
                progress(f"{place}, {source.title}: {len(pool.questions)} of {wanted.count}")
            yield pool
        progress(f"Checked {counted(sum(steps), 'step')} of the working")

    title = ", ".join(filter(None, [course.title, label(wanted.chosen), wanted.name]))
    with private_files(project, files) as (quiz, note):
        write(quiz, title, pools())
        note.write_bytes(f"{_SEED_NOTE}\n--seed {wanted.seed}\n".encode())
    return files


def _practice_files(wanted: ClassSet, progress: Callable[[str], None]) -> list[str]:
    catalogue = wanted.catalogue
    lessons = wanted.chosen or catalogue.published()
    if not (files := catalogue.files(lessons)):
        raise LessonError(
            "No published lesson has a practice question. "
            f'Set one in a cell, with practice("{FOLDER}/NAME.py").'
        )
    for lesson in lessons:
        if not catalogue.files([lesson]):
            progress(f"{lesson} has no practice question")
    return files


def _for_canvas(variant: Variant) -> Variant:
    return replace(variant, parts=tuple(map(_typeable, variant.parts)))


def _typeable(part: Part) -> Part:
    """The part, asking for no more places than Canvas lets a student type."""
    asked = part.question
    if not isinstance(asked, Ask) or asked.precision.places <= MOST_PLACES:
        return part
    if abs(asked.answer.exact) * 10**MOST_PLACES >= 10:
        coarser = ask(asked.answer, MOST_PLACES, dict(asked.slips), asked.working, asked.tolerance)
        if not coarser.left_out:
            return replace(part, question=coarser)
    raise LessonError(
        f"Canvas keeps {MOST_PLACES} decimal places, too few to mark the answer {asked.answer}. "
        "Ask for it in smaller units."
    )
