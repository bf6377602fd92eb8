"""Tools and built assets, kept inside the virtual environment and made at most once."""

import hashlib
import shutil
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from lib.errors import LessonError

STORE = Path(sys.prefix) / "share" / "worked"
UNUSED_SECONDS = 24 * 60 * 60


def stored(name: str, inputs: Iterable[bytes], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills from these inputs. Other inputs give another folder."""
    digest = hashlib.sha256(b"\0".join(inputs)).hexdigest()[:12]
    folder = STORE / f"{name}-{digest}"
    complete = STORE / f"{folder.name}.complete"
    try:
        STORE.mkdir(parents=True, exist_ok=True)
    except PermissionError:
        raise LessonError(
            f"Can't write to {STORE}. Install regression-worked in a virtual environment: "
            "python -m venv .venv"
        ) from None
    with FileLock(STORE / f"{name}.lock"):
        if not (complete.exists() and folder.exists()):
            _remove_unused(name)
            _remove(complete)
            folder.mkdir()
            make(folder)
        # Written last, so an interrupted `make` starts afresh; its date is the last use.
        complete.touch()
    return folder


def _remove_unused(name: str) -> None:
    """Recent folders stay, because another render may be reading them."""
    for complete in STORE.glob(f"{name}-*.complete"):
        if time.time() - complete.stat().st_mtime > UNUSED_SECONDS:
            _remove(complete)


def _remove(complete: Path) -> None:
    complete.unlink(missing_ok=True)
    shutil.rmtree(complete.with_suffix(""), ignore_errors=True)
