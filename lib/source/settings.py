"""The parts of `_quarto.yml` that a build has to know."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from lib.errors import LessonError


def output_folder(project: Path) -> Path:
    """Where the site goes. A build replaces this folder, so it must lie within the course."""
    name = _read(project).get("project", {}).get("output-dir", "_site")
    folder = (project / str(name)).resolve()
    if project.resolve() not in folder.parents:
        raise LessonError(
            f"_quarto.yml: output-dir is {name}, which a build would replace. "
            "Name a folder inside the course, such as _site."
        )
    return folder


def listed_pages(project: Path) -> list[str]:
    """The pages that the lesson list and the navigation bar name."""
    names = _strings(_read(project).get("website"))
    return list(dict.fromkeys(name for name in names if name.endswith(".qmd") and "*" not in name))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _read(project: Path) -> dict[str, Any]:
    try:
        return yaml.safe_load((project / "_quarto.yml").read_bytes()) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise LessonError(
            f"_quarto.yml:{line}: {error.problem}. Check this line's indentation and quotes."
        ) from None
