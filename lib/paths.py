"""Find a lesson's files, wherever in the course its code is run."""

from pathlib import Path


def course_folder(start: Path) -> Path | None:
    """The nearest folder, from `start` upward, that has a `_quarto.yml`."""
    folders = (start, *start.parents)
    return next((folder for folder in folders if (folder / "_quarto.yml").is_file()), None)


def locate(path: str | Path) -> Path:
    """Where a path leads: from the current folder if it exists there, or else from the course's.

    A path that exists in neither comes back as it was given, for the caller's message.
    """
    given = Path(path)
    if not given.exists() and (course := course_folder(Path.cwd())) and (course / given).exists():
        return course / given
    return given
