"""Run the Pandoc and Typst that come with Quarto.

They read and write files, since `quarto pandoc` and `quarto typst` may not pass a pipe on.
"""

import shutil
import subprocess
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lib.errors import LessonError
from lib.extension.tools import toolchain

_SEARCH = threading.Lock()
# Pandoc would spend a third of a short run collecting garbage.
_FEW_COLLECTIONS = ("+RTS", "-A2m", "-O256m")


def run(name: str, arguments: list[str], files: dict[str, bytes]) -> dict[str, bytes]:
    """Run a program in a folder of these files, and give those that it wrote: at least one."""
    # The first search may install Quarto, which two threads must not do at once.
    with _SEARCH:
        command = [*_command(name), *arguments]
    with TemporaryDirectory() as folder:
        for file, content in files.items():
            Path(folder, file).write_bytes(content)
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        written = {f.name: f.read_bytes() for f in Path(folder).iterdir() if f.name not in files}
    if done.returncode or not written or not all(written.values()):
        said = done.stderr.decode(errors="replace").strip()
        raise LessonError(f"{name} stopped: {said or 'it wrote nothing. Install Quarto again.'}")
    return written


def pandoc(text: str, *arguments: str, filters: Path | None = None) -> list[str]:
    """The text as Pandoc converts it, and after that any files that its filters wrote.

    `filters` is the folder of the Lua files that the arguments name.
    """
    options = [*arguments, "--wrap=none", "--eol=lf", "--output=_", "in", *_FEW_COLLECTIONS]
    # The filters go with the text, as Pandoc can't open a path with an accent in every locale.
    scripts = {file.name: file.read_bytes() for file in filters.glob("*.lua")} if filters else {}
    written = run("pandoc", options, {"in": text.encode(), **scripts})
    return [written[name].decode() for name in sorted(written)]


@cache
def _command(name: str) -> list[str]:
    """The program itself, if one under Quarto's folder runs here: `quarto NAME` starts slowly."""
    quarto = toolchain.quarto()
    paths = subprocess.run([*quarto, "--paths"], capture_output=True, check=False).stdout
    # A batch file prints in the console's code page. A misread path only means the slower way.
    encoding = "oem" if quarto[0].lower().endswith(".cmd") else "utf-8"
    for home in map(Path, paths.decode(encoding, "replace").splitlines()[:1]):
        for folder in (home, *home.glob("*/"), *home.glob("*/*/")):
            if program := shutil.which(name, path=folder):
                with suppress(OSError, subprocess.CalledProcessError):
                    subprocess.run([program, "--version"], capture_output=True, check=True)
                    return [program]
    return [*quarto, name]
