"""What `worked update` needs of git: a way back, and its three-way merge."""

import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from lib.errors import LessonError

YOURS = "your course"
_COMMIT = '  git add --all\n  git commit -m "Before the update"'
_MOST_CONFLICTS = 127


def require_committed(project: Path) -> None:
    """Refuse unless git can bring the folder back to what it is now."""
    status = _git(project, "status", "--porcelain", "--untracked-files=all", "--", ".")
    if status.returncode:
        raise LessonError(
            f"An update could not be undone, as git says: {_text(status.stderr)}\n"
            f"If the course isn't in git yet, run these first:\n  git init\n{_COMMIT}"
        )
    if changes := _text(status.stdout).splitlines():
        raise LessonError(
            f"An update could not be undone, as {changes[0].split(maxsplit=1)[1]} has changes "
            f"that aren't committed. Run these first:\n{_COMMIT}"
        )


def require_restorable(project: Path, names: Iterable[str]) -> None:
    """Refuse to touch a file whose present content git doesn't hold."""
    # Any tag but H marks a file whose changes git has been told to overlook.
    held = _text(_git(project, "ls-files", "-v", "-z").stdout).split("\0")
    for name in names:
        file = project.resolve() / name
        if file.resolve() != file:
            why = "is reached through a link. Put the file itself there"
        elif file.exists() and f"H {name}" not in held:
            why = f'is ignored by git. Run git add --force "{name}"'
        else:
            continue
        raise LessonError(f"An update could not be undone, as {name} {why}, and commit.")


def merge(
    yours: bytes, base: bytes, new: bytes, label: str, keep_both: bool = False
) -> tuple[bytes, bool] | None:
    """Both sets of changes in one text, and whether they conflict. None, if it isn't text.

    With `keep_both`, a conflict leaves the lines of both sides, and no marks.
    """
    with TemporaryDirectory() as folder:
        texts = {"yours": yours, "base": base, "new": new}
        for name, text in texts.items():
            Path(folder, name).write_bytes(text)
        labels = ["-L", YOURS, "-L", "before either change", "-L", label]
        options = ["--union"] if keep_both else labels
        done = _git(Path(folder), "merge-file", "--stdout", *options, *texts)
    return (done.stdout, done.returncode > 0) if 0 <= done.returncode <= _MOST_CONFLICTS else None


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    command = ["git", "-c", "core.quotePath=false", *arguments]
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        raise LessonError(
            "An update needs git, so that it can be undone. Install it from git-scm.com."
        ) from None


def _text(output: bytes) -> str:
    return output.decode(errors="replace").strip()
