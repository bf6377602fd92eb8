"""A copy of the course for the preview to render, so that it never touches the course's own."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path

from lib.errors import LessonError
from lib.source.contents import unreadable_pages
from lib.source.settings import Settings

# An editor may save in two steps, and a find-and-replace saves several files.
SETTLE_SECONDS = 0.02
_NOT_A_SOURCE = re.compile(
    r"[.#~].*|.*~|.*\.quarto_ipynb.*|_site.*|_freeze|_worksheets|_quizzes"
    r"|site_libs|node_modules|__pycache__"
)
_BESIDE_A_PAGE = re.compile(r"(.*)(_files|\.html)")

Stamp = tuple[int, int, int]


class Mirror:
    """`folder` holds the course's files as they were at the last `update`."""

    def __init__(self, course: Path, folder: Path) -> None:
        self.course, self.folder = course, folder
        # By names as text: a Path for each would be most of the cost of a scan.
        self._stamps: dict[str, Stamp] = {}
        self._unreadable: dict[str, str] = {}

    def has(self, name: Path) -> bool:
        """Whether the course has this file."""
        return str(name) in self._stamps

    def is_stale(self) -> bool:
        """Whether a file has been saved, added or deleted since."""
        return self._scan() != self._stamps

    def update(self) -> list[Path]:
        """Catch up with the course, and return the files that differ."""
        time.sleep(SETTLE_SECONDS)
        before, self._stamps = self._stamps, self._scan()
        names = before.keys() | self._stamps.keys()
        # Deletions come first, since a name that changed only in case is one file on Windows.
        touched = sorted(
            (name for name in names if before.get(name) != self._stamps.get(name)),
            key=lambda name: (name in self._stamps, name),
        )
        return [Path(name) for name in touched if self._copy(Path(name))]

    def replace_unreadable(self) -> dict[str, str]:
        """Empty each page that would stop Quarto from rendering the others, and say what it has."""
        for name in self._unreadable:
            self._copy(Path(name))
        # The render says what is wrong with the settings.
        with suppress(LessonError, OSError):
            self._unreadable = unreadable_pages(Settings(self.course))
            for name in self._unreadable:
                (self.folder / name).write_text(f"# {Path(name).stem}\n", encoding="utf-8")
        return self._unreadable

    def _copy(self, name: Path) -> bool:
        source, copy = self.course / name, self.folder / name
        if name.suffix == ".py" and copy.exists():
            # Python would trust its bytecode after two saves of one size in one second.
            for file in (source, copy):
                Path(cache_from_source(file)).unlink(missing_ok=True)
        if copy.is_dir():
            shutil.rmtree(copy)
        if not self.has(name):
            copy.unlink(missing_ok=True)
            return True
        try:
            content = source.read_bytes()
            same = copy.exists() and copy.read_bytes() == content
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
            # Pages show this date.
            os.utime(copy, ns=(self._stamps[str(name)][0],) * 2)
        except OSError:
            # Gone or locked: a render that needs the file says so, and its next save is seen.
            copy.unlink(missing_ok=True)
            return True
        return not same

    def _scan(self) -> dict[str, Stamp]:
        return dict(_stamps(str(self.course), ""))


def _stamps(folder: str, prefix: str) -> Iterator[tuple[str, Stamp]]:
    entries = {}
    with suppress(OSError):
        entries = {entry.name: entry for entry in os.scandir(folder)}
    # A virtual environment, or a profile's site.
    if prefix and entries.keys() & {"pyvenv.cfg", "site_libs"}:
        return
    for name, entry in entries.items():
        # What a build in another terminal writes beside a page.
        beside = _BESIDE_A_PAGE.fullmatch(name)
        if _NOT_A_SOURCE.fullmatch(name) or (beside and f"{beside[1]}.qmd" in entries):
            continue
        with suppress(OSError):
            if entry.is_dir():
                yield from _stamps(entry.path, prefix + name + os.sep)
            elif entry.is_file():
                stat = entry.stat()
                yield prefix + name, (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)
