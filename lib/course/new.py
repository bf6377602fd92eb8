"""Start a course of one's own from the lessons that come with `lib`."""

import shutil
from pathlib import Path

from lib.course import release
from lib.errors import LessonError
from lib.extension.tools import bundle
from lib.paths import course_folder


def new_course(folder: Path) -> None:
    """Copy the course into a new or empty folder. Nothing is ever overwritten."""
    # A freshly made repository counts as empty.
    if folder.is_file() or any(entry.name != ".git" for entry in folder.glob("*")):
        raise LessonError(f"{folder} already exists and isn't an empty folder. Give a new name.")
    source = bundle.root()
    for file in bundle.files(source, bundle.COURSE):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / file, folder / file)
    (folder / release.ARCHIVE).write_bytes(release.archive())


def find_course(start: Path) -> Path:
    """The course that holds this folder."""
    if folder := course_folder(start):
        return folder
    raise LessonError(
        f"{start} isn't in a course: there is no _quarto.yml. "
        "Go to your course's folder, or start one with: worked new my-course"
    )
