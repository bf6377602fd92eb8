"""Write a class set of worksheets: the questions, the key and a table of the answers."""

import csv
import io
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from lib.checks import check_arithmetic
from lib.errors import LessonError
from lib.publishing.downloads.course import Course
from lib.publishing.downloads.typst import to_pdf, to_typst
from lib.showing.worksheets import Variant, variants
from lib.source.settings import output_folder
from lib.text import escape

DEFAULT_FOLDER = "_worksheets"
"""Quarto copies nothing whose name starts with an underscore into the site."""
_BATCH = 10
_NEW_PAGE = "::: page-break\n:::\n\n"
# All that the sheets use. It reads them in a quarter of the time that `markdown` takes.
_READER = "commonmark+fenced_divs+bracketed_spans+tex_math_dollars+pipe_tables+fancy_lists+smart"


def write_worksheets(
    project: Path, count: int, seed: int, out: Path | None, progress: Callable[[str], None]
) -> list[Path]:
    """Write the three files, or none of them, and return their paths."""
    site_dir, course = output_folder(project), Course.of(project)
    folder = project / DEFAULT_FOLDER if out is None else out
    if folder.resolve().is_relative_to(site_dir):
        raise LessonError(
            f"{folder} is inside {site_dir.name}/, so the key would be published. "
            "Choose a folder outside it."
        )
    drawn = variants(count, seed)
    byline = escape(" · ".join(filter(None, [course.title, f"seed {seed}"])))

    def sheet(title: str, body: str) -> str:
        block = f'{{.title-block footer="{title}, seed {seed}"}}'
        heading = f"::: {block}\n# {title}\n\n[{byline}]{{.note}}\n:::"
        return f"{_NEW_PAGE}{heading}\n\n{body}\n\n"

    def typeset(parts: list[Future[list[str]]], title: str) -> bytes:
        body = "".join(part.result()[0] for part in parts)
        return to_pdf(body, course, {}, title=f"{title}, seed {seed}")

    sheets: list[Variant] = []
    # Pandoc and Typst run beside Python, which meanwhile works out or checks the next part.
    with ThreadPoolExecutor() as pool:
        parts = []
        while batch := list(islice(drawn, _BATCH)):
            solved = "".join(sheet(f"Key to worksheet {v.number}", _paged(v.key)) for v in batch)
            parts.append(pool.submit(to_typst, solved, _READER, with_html=True))
            sheets += batch
            progress(f"Worked out {len(sheets)} of {count}")
        blank = "".join(sheet(f"Worksheet {v.number}", v.questions) for v in sheets)
        questions = pool.submit(typeset, [pool.submit(to_typst, blank, _READER)], "Worksheets")
        progress("Typesetting the questions and the key")
        key = pool.submit(typeset, parts, "Key")
        key_html = "".join(part.result()[1] for part in parts)
        progress(f"Checked {_checked(key_html)} steps in the key")
    contents = {
        "questions.pdf": questions.result(),
        "key.pdf": key.result(),
        "answers.csv": _answers(sheets),
    }
    files = {folder / f"seed-{seed}-count-{count}-{name}": data for name, data in contents.items()}
    _save(files)
    return list(files)


def _paged(key: str) -> str:
    """The key with a page for each question."""
    return key.replace("\n\n## ", f"\n\n{_NEW_PAGE}## ")


def _checked(key_html: str) -> int:
    """How many steps the key has, all of them true."""
    report = check_arithmetic(key_html, "the key")
    if report.problems:
        raise LessonError("\n".join([*map(str, report.problems), "No worksheet was written."]))
    return report.steps


def _answers(sheets: Sequence[Variant]) -> bytes:
    table = io.StringIO()
    writer = csv.DictWriter(table, list(sheets[0].answers))
    writer.writeheader()
    writer.writerows(sheet.answers for sheet in sheets)
    # Excel reads UTF-8 only after a byte order mark.
    return table.getvalue().encode("utf-8-sig")


def _save(files: dict[Path, bytes]) -> None:
    """Add the files that are missing. One that is there may be in students' hands already."""
    missing = [path for path in files if not path.exists()]
    try:
        for path in files.keys() - missing:
            if path.read_bytes() != files[path]:
                raise LessonError(
                    f"{path} is already there and differs from the new one, so nothing was "
                    "written. Move it away, or choose another seed or folder."
                )
        for path in missing:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[path])
    except OSError as error:
        for path in filter(Path.exists, missing):
            path.unlink()
        raise LessonError(
            f"Can't write {error.filename or 'the worksheets'}: {error.strerror}. "
            "Choose another folder."
        ) from error
