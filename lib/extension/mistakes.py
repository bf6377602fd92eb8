"""Turn an exception in a lesson into a few lines about the instructor's own file."""

import difflib
import errno
import inspect
import linecache
import os
import re
import sys
import sysconfig
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from types import FrameType

from lib.errors import LessonError

_BAD_KEYWORD = re.compile(r"([\w.]+)\(\) got an unexpected keyword argument '(\w+)'")
_SITE = Path(__file__).resolve().parent
_PACKAGES = Path(sysconfig.get_path("purelib")).resolve()


@dataclass(frozen=True)
class SourceLine:
    """A line of a file."""

    file: Path
    line: int

    def label(self, project: Path) -> str:
        """`file:line`, the form that editors and terminals make into a link."""
        inside = self.file.is_relative_to(project)
        file = self.file.relative_to(project).as_posix() if inside else self.file
        return f"{file}:{self.line}"

    def quoted(self) -> str:
        """The line's text, indented."""
        return "    " + linecache.getline(str(self.file), self.line).strip()


def describe(
    error: BaseException,
    running: SourceLine,
    locate: Callable[[str, int], SourceLine],
    project: Path,
) -> str:
    """Say where and what. `running` is the cell or inline expression that was being run."""
    frames = list(traceback.walk_tb(error.__traceback__))
    places = [locate(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and (file := error.filename) and error.lineno:
        places.append(locate(file, error.lineno))
        # As in "after 'if' statement on line 2", which counts from the top of the cell.
        error.msg = re.sub(r"(?<=line )\d+", lambda n: str(locate(file, int(n[0])).line), error.msg)
    in_lesson = [place for place in places if place.file.suffix == ".qmd"] or [running]
    last = in_lesson[-1]
    lines = [f"{last.label(project)}: {_cause(error, frames[-1][0])}", last.quoted()]
    if in_lesson[0] != last:
        lines += [f"  called from {in_lesson[0].label(project)}", in_lesson[0].quoted()]
    editable = [place for place in places if _is_editable(place.file, project)]
    if editable and not isinstance(error, LessonError):
        lines += [f"  raised in {editable[-1].label(project)}", editable[-1].quoted()]
    return "\n".join(lines)


def describe_os_error(error: OSError, folder: Path) -> str:
    """A failed write names no file, so `folder` says where the work was going."""
    file = error.filename2 or error.filename or folder
    # A failed copy of a folder has no errno, only the text of each file's error.
    if any(os.strerror(full) in str(error) for full in (errno.ENOSPC, errno.EDQUOT)):
        return f"{file} can't be written, as the disk is full. Free some space, and try again."
    return f"{file}: {error.strerror or error}"


def _is_editable(file: Path, project: Path) -> bool:
    """Whether this is Python of the course's own, such as an exercise or a checkout's lib."""
    return (
        file.suffix == ".py"
        and file.is_relative_to(project)
        and not any(file.resolve().is_relative_to(ours) for ours in (_PACKAGES, _SITE))
    )


def _cause(error: BaseException, frame: FrameType) -> str:
    if isinstance(error, LessonError):
        return str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    if isinstance(error, ImportError) and error.path:
        text = text.removesuffix(f" ({error.path})")
    cause = f"{type(error).__name__}: {text}".removesuffix(": ")
    typed, known = _misspelling(error, frame)
    near = difflib.get_close_matches(typed, [n for n in known if not n.startswith("_")], n=1)
    if near and "Did you mean" not in cause:
        return f"{cause}. Did you mean '{near[0]}'?"
    return cause


def _misspelling(error: BaseException, frame: FrameType) -> tuple[str, list[str]]:
    """The name that was not found, and the names that would have been."""
    names = frame.f_builtins | frame.f_globals | dict(frame.f_locals)
    if isinstance(error, NameError) and error.name:
        return error.name, list(names)
    if isinstance(error, AttributeError) and error.name:
        return error.name, dir(error.obj)
    if isinstance(error, ImportError) and (missing := re.search(r"name '(\w+)'", str(error))):
        return missing[1], dir(sys.modules.get(error.name or ""))
    if isinstance(error, TypeError) and (call := _BAD_KEYWORD.match(str(error))):
        first, *rest = call[1].split(".")
        function = reduce(lambda owner, name: getattr(owner, name, None), rest, names.get(first))
        if inspect.isfunction(function):
            return call[2], list(inspect.signature(function).parameters)
    return "", []
