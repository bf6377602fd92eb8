"""Write a class set of worksheets: the questions, the key and a table of the answers."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import cycle, repeat
from pathlib import Path
from typing import NamedTuple

from lib.course.class_set import ClassSet, batches, checked_steps, meanwhile
from lib.course.downloads.binding import bound
from lib.course.downloads.course import Course
from lib.course.downloads.typst import to_typst
from lib.course.private_files import private_files
from lib.extension.source.practice import FOLDER
from lib.extension.tools import bundle
from lib.showing.worksheets import Sheet, Use
from lib.text import counted, escape

DEFAULT_FOLDER = "_worksheets"
DEFAULT_QUESTIONS = ("split_sse.py", "best_split.py", "best_fit_line.py", "r_squared.py")
# Pandoc gets about this many questions at a time, while Python draws the next.
_BATCH = 24
# It reads the sheets in a quarter of the time that `markdown` takes.
_READER = (
    "commonmark+fenced_divs+bracketed_spans+tex_math_dollars+pipe_tables+fancy_lists+smart"
    "+subscript+superscript+strikeout+raw_attribute"
)
_AFTER_A_QUESTION = re.compile(r'<div class="(?:page-break|new-leaf)">\s*</div>')


class _Printed(NamedTuple):
    """A batch of sheets, as Typst."""

    questions: str
    key: str
    answers: list[dict[str, str]]
    steps: int


def write_worksheets(
    wanted: ClassSet, out: Path | None, progress: Callable[[str], None]
) -> list[Path]:
    """Write the three files, or none of them, and return their paths."""
    project = wanted.catalogue.project
    course, folder = Course.of(project), out or project / DEFAULT_FOLDER
    files = [folder / f"{wanted.stem}-{end}" for end in ("questions.pdf", "key.pdf", "answers.csv")]
    sources = list(map(wanted.read, wanted.catalogue.files(wanted.chosen) or _defaults(project)))
    dealt = [zip(repeat(s.title), wanted.variants(s, Use.WORKSHEETS)) for s in sources]
    sheets = map(Sheet, range(1, wanted.count + 1), zip(*dealt, strict=True))
    wanted.warn_if_guessable(progress)

    def leaves(title: str, body: str, secret: str = "") -> str:
        byline = escape(" · ".join(filter(None, [course.title, wanted.name, secret])))
        block = f'{{.title-block footer="{title}, {wanted.name}"}}'
        return (
            f"::: {block}\n# {title}\n\n[{byline}]{{.note}}\n:::\n\n{body}\n\n::: new-leaf\n:::\n\n"
        )

    def typeset(batch: list[Sheet]) -> _Printed:
        blank = "".join(leaves(f"Worksheet {s.number}", s.questions) for s in batch)
        seed = f"seed {wanted.seed}"
        solved = "".join(leaves(f"Key to worksheet {s.number}", s.key, seed) for s in batch)
        key, key_html = to_typst(solved, _READER, with_html=True)
        [questions] = to_typst(blank, _READER)
        each = zip(_AFTER_A_QUESTION.split(key_html)[:-1], cycle(sources))
        steps = sum(checked_steps(html, source.path) for html, source in each)
        return _Printed(questions, key, [sheet.answers for sheet in batch], steps)

    with private_files(project, files) as (questions, key, answers):
        done: list[_Printed] = []
        for printed in meanwhile(typeset, batches(sheets, max(1, _BATCH // len(sources)))):
            done.append(printed)
            progress(f"Typeset {printed.answers[-1]['Variant']} of {wanted.count}")
        progress("Writing the PDFs")
        questions.write_bytes(
            bound((b.questions for b in done), course, f"Worksheets, {wanted.name}")
        )
        key.write_bytes(bound((b.key for b in done), course, f"Key, {wanted.name}"))
        _write_answers(answers, [row for printed in done for row in printed.answers])
        progress(f"Checked {counted(sum(each.steps for each in done), 'step')} in the key")
    return files


def _defaults(project: Path) -> list[str]:
    """The course's own copy of each default question, or else the package's."""
    names = [f"{FOLDER}/{name}" for name in DEFAULT_QUESTIONS]
    return [name if (project / name).is_file() else str(bundle.root() / name) for name in names]


def _write_answers(file: Path, rows: Sequence[dict[str, str]]) -> None:
    # Excel reads UTF-8 only after a byte order mark.
    with file.open("w", encoding="utf-8-sig", newline="") as table:
        writer = csv.DictWriter(table, list({heading: None for row in rows for heading in row}))
        writer.writeheader()
        writer.writerows(rows)
