"""Write a user's file so that a command which is killed leaves it whole."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

DRAFT_SUFFIX = ".worked-draft"


def write_whole(file: Path, content: bytes) -> None:
    """Give the file this content in one step. It keeps its permissions, and a link stays a link."""
    file = file.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    # Quarto passes over a hidden file, and the next try writes over this one.
    draft = file.with_name(f".{file.name}{DRAFT_SUFFIX}")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(file, draft)
        draft.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error
    finally:
        draft.unlink(missing_ok=True)
