"""`worked update`: merge the installed release into a course, and keep every edit."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

import yaml

from lib.course import git, release
from lib.course.merge_settings import merge_neighbours, set_twice, with_name_moved
from lib.course.release import ARCHIVE, is_same, unix
from lib.errors import LessonError
from lib.extension.tools import bundle
from lib.extension.tools.files import write_whole
from lib.text import counted

_UNDO = "git stash --include-untracked -- ."
# A whole conflict, or either mark that was left behind.
_MARK = re.compile(rf"(?ms)^<{{7}} {git.YOURS}(.*?^>{{7}} release )?|^>{{7}} release ".encode())
# A conflict in which the release has no lines.
_ONLY_YOURS = re.compile(
    rf"(?m)^<{{7}} {git.YOURS}\n((?:(?!={{7}}\n).*\n)*)={{7}}\n>{{7}} release .*\n".encode()
)
# Half of one table and half of another would be data that nobody collected.
_NEVER_MERGED = "lessons/data/"
_LESSON = re.compile(r"lessons/[^_/][^/]*\.qmd")
_SETTINGS = "_quarto.yml"
# Each line of these stands alone, so both sides' lines can stay.
_LISTS = (".gitignore",)
_HOW_TO_RESOLVE = """\
In each place, your lines run from <<<<<<< to =======, and the release's from there to >>>>>>>.
Keep the release's, which its other files may need, and make your edit again in them.
Then delete your old lines and the three marks, and run worked build."""


class Outcome(Enum):
    """What becomes of a file. The last two need the instructor."""

    ADDED = "Added"
    UPDATED = "Updated"
    REMOVED = "Removed, as the release no longer has them"
    MERGED = "Merged with your edits"
    KEPT = "Kept for your edits, though the release no longer has them"
    DELETED = "Left out, as you deleted them"
    BESIDE = "Yours are untouched, and the release's are beside them, ending in .new"
    CONFLICT = "In conflict, as you and the release changed the same lines"


@dataclass(frozen=True)
class Change:
    """One file's outcome, and the content to give each name. None removes a file."""

    name: str
    outcome: Outcome
    writes: dict[str, bytes | None]


def update(project: Path) -> Iterator[str]:
    """Bring the course up to the installed release, and report on each file."""
    if project.resolve() == bundle.root():
        raise LessonError(
            "This is a clone, not a copy made by worked new. Update it with git pull."
        )
    base, new = release.origin(project), release.installed()
    if base.order > new.order:
        raise LessonError(
            f"This course is from release {base.version}, but {new.version} is installed. "
            f"Install the course's own: pip install ./{ARCHIVE}"
        )
    if base.version == new.version and release.is_installed(project / ARCHIVE):
        yield f"This course is already at release {new.version}."
        return
    git.require_committed(project)
    changes = [
        change
        for name in sorted(base.files | new.files)
        if (change := _change(project, name, base.files.get(name), new))
    ]
    # The archive comes last: until it is written, another try starts from the same base.
    writes = {name: content for change in changes for name, content in change.writes.items()}
    writes[ARCHIVE] = release.archive()
    git.require_restorable(project, writes)
    to = "the installed copy of it" if base.version == new.version else new.version
    yield f"Updating from release {base.version} to {to}. To undo it: {_UNDO}"
    for name, content in writes.items():
        if content is None:
            _remove(project / name)
        else:
            write_whole(project / name, content)
    for outcome in Outcome:
        if names := [change.name for change in changes if change.outcome is outcome]:
            listing = "".join(f"\n  {name}" for name in names)
            is_routine = outcome in (Outcome.ADDED, Outcome.UPDATED)
            yield f"{outcome.value}: {counted(len(names), 'file') if is_routine else listing}"
    added = (change.name for change in changes if change.outcome is Outcome.ADDED)
    if lessons := "".join(f"\n  {name}" for name in added if _LESSON.fullmatch(name)):
        yield f"These lessons are new. Those that _quarto.yml lists will be published:{lessons}"
    require_resolved(project)
    _require_each_setting_once(project)
    yield "Now run worked build, look the course over, and commit it."


def require_resolved(project: Path) -> None:
    """Stop at the marks of a conflict, which Quarto would publish."""
    problems = []
    for file in bundle.files(project, bundle.COURSE):
        if file.as_posix().startswith(_NEVER_MERGED):
            continue
        for mark in _MARK.finditer(text := (project / file).read_bytes()):
            line = text.count(b"\n", 0, mark.start()) + 1
            problems.append(
                f"{file.as_posix()}:{line}: Your edit and the release's are in conflict."
            )
    if problems:
        raise LessonError("\n".join([*problems, _HOW_TO_RESOLVE]))


def _change(project: Path, name: str, base: bytes | None, to: release.Release) -> Change | None:
    file, new = project / name, to.files.get(name)
    yours = file.read_bytes() if file.is_file() else None
    if is_same(new, base) or is_same(new, yours):
        return None
    if yours is None:
        is_new = base is None and new is not None
        return Change(name, *((Outcome.ADDED, {name: new}) if is_new else (Outcome.DELETED, {})))
    if is_same(yours, base):
        return Change(name, Outcome.REMOVED if new is None else Outcome.UPDATED, {name: new})
    if new is None:
        return Change(name, Outcome.KEPT, {})
    if base is not None and not name.startswith(_NEVER_MERGED):
        merged = _merge(name, (unix(yours), unix(base), unix(new)), f"release {to.version}")
        if merged:
            text, conflicts = merged
            text = text.replace(b"\n", b"\r\n") if b"\r\n" in yours else text
            return Change(name, Outcome.CONFLICT if conflicts else Outcome.MERGED, {name: text})
    beside = f"{name}.new"
    while (project / beside).exists() and not is_same((project / beside).read_bytes(), new):
        beside += ".new"
    return Change(name, Outcome.BESIDE, {beside: new})


def _merge(name: str, sides: tuple[bytes, bytes, bytes], label: str) -> tuple[bytes, bool] | None:
    """As `git.merge`, but with fewer conflicts in the files whose form is known."""
    if name.endswith(".css") and (merged := git.merge(*sides, label)):
        # Rules that a release moves into the extension stay, if edited, and override it there.
        css = _ONLY_YOURS.sub(rb"\1", merged[0])
        return css, bool(_MARK.search(css))
    if name != _SETTINGS:
        return git.merge(*sides, label, keep_both=name in _LISTS)
    sides = with_name_moved(*sides)
    merged = git.merge(*sides, label)
    if merged and merged[1] and (text := merge_neighbours(*sides)):
        return text, False
    return merged


def _require_each_setting_once(project: Path) -> None:
    """You and the release may each have added the same key, in different places."""
    with suppress(yaml.YAMLError):  # Every build names the line of such a fault.
        for key, first, second in set_twice((project / _SETTINGS).read_bytes()):
            raise LessonError(
                f"{_SETTINGS}:{second}: You and the release both set {key}, here and on line "
                f"{first}. Join the two into one, and run worked build."
            )


def _remove(file: Path) -> None:
    """The file, and the folders that this leaves empty."""
    file.unlink()
    with suppress(OSError):
        os.removedirs(file.parent)
