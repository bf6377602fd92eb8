"""Note each file that a page's code reads or writes, whichever library opens it."""

import os
import re
import sys
import sysconfig
from contextlib import suppress
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from lib.extension.record import digest, input_name
from lib.extension.source.document import name_in

_NO_INPUT = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), "/proc/", "/sys/", "/dev/")
_LIB = f"{Path(__file__).parents[2]}{os.sep}"
_PROGRAMS_AND_NETWORK = {"subprocess.Popen", "os.system", "os.forkpty", "socket.connect"}
# These search for modules, fonts, libraries and cores, none of which is a page's data.
_HOUSEKEEPING = ("importlib", "ctypes", "platform", "joblib", "psutil", "matplotlib.font_manager")


class Reads:
    """Watches, by Python's audit events, from now until the process ends."""

    def __init__(self, project: Path) -> None:
        self.files: dict[str, str] = {}
        """The digest of each file or folder, as it was when first read."""
        self.written: set[str] = set()
        self.reached_outside = False
        """Whether the code has used another program or the network, whose answers may change."""
        self._project, self._ignored, self._is_busy = project, [*_NO_INPUT], False
        sys.addaudithook(self._note)

    def pass_over(self, sources: set[Path]) -> None:
        """These are read to place a mistake, and the pre-render hook has already noted them."""
        for source in sources:
            self._ignored.append(str(source))
            self.files.pop(input_name(self._project, source), None)

    def any_changed(self) -> bool:
        """Whether something that was read is no longer as it was."""
        return any(digest(self._project / name) != was for name, was in [*self.files.items()])

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("tempfile.mkdtemp", "tempfile.mkstemp"):
            self._ignored.append(os.fsdecode(arguments[0]))
        elif event in _PROGRAMS_AND_NETWORK:
            self.reached_outside |= not _is_housekeeping()
        elif event in ("os.listdir", "os.scandir") and not _is_housekeeping():
            self._note_path(arguments[0] or ".", is_written=False)
        elif event in ("open", "sqlite3.connect"):
            is_written = event == "open" and bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))
            self._note_path(arguments[0], is_written)

    def _note_path(self, given: Any, is_written: bool) -> None:
        if self._is_busy or isinstance(given, int):
            return
        path = os.fsdecode(given)
        if f"{path}/".startswith(tuple(self._ignored)) or ("__pycache__" in path and is_written):
            return
        with suppress(ValueError):
            path = source_from_cache(path) if path.endswith(".pyc") else path
        if path.startswith(_LIB) and path.endswith(".py"):
            return  # Every record has the digest of all of lib.
        name = input_name(self._project, Path(path))
        # Caches have hidden names.
        is_hidden = re.search(r"(^|/)\.[^./]", name_in(self._project, Path(path)))
        if name.startswith(".quarto/") or (is_hidden and not is_written):
            return
        if is_written:
            self.files.pop(name, None)
            self.written.add(name)
        elif name not in self.files and name not in self.written:
            self._is_busy = True
            self.files[name] = digest(Path(path))
            self._is_busy = False


def _is_housekeeping() -> bool:
    """Whether the event comes from one of those modules, with no code of the page's in between."""
    frame = sys._getframe(2)
    while frame.f_back and (module := frame.f_globals.get("__name__", "")) != "__main__":
        if module.removeprefix("_frozen_").startswith(_HOUSEKEEPING):
            return True
        if not frame.f_code.co_filename.startswith((*_NO_INPUT, "<frozen")):
            return False
        frame = frame.f_back
    return False
