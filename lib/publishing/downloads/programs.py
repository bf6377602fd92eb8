"""Run the Pandoc and Typst that come with Quarto."""

import os
import platform
import re
import shutil
import subprocess
import threading
from functools import cache
from pathlib import Path

from lib.errors import LessonError
from lib.tools import toolchain

# Typst's own fonts are the same on every machine. They lack these scripts, from Armenian on.
_OTHER_SCRIPTS = re.compile("[\u0530-\u1dff\u2e80-\U0010ffff]")
_SEARCH = threading.Lock()


def pandoc(text: str, *arguments: str) -> str:
    """The text as Pandoc converts it."""
    return _run("pandoc", arguments, text).decode().replace("\r\n", "\n")


def compile_pdf(source: str, root: Path) -> bytes:
    """The PDF of a Typst document, which may read the pictures under `root`."""
    fonts = [] if _OTHER_SCRIPTS.search(source) else ["--ignore-system-fonts"]
    options = (f"--root={root}", *fonts, "--diagnostic-format=short")
    return _run("typst", ("compile", *options, "-", "-"), source)


def _run(name: str, arguments: tuple[str, ...], text: str) -> bytes:
    # The first search may install Quarto, which two threads must not do at once.
    with _SEARCH:
        command = [*_command(name), *arguments]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    if done.returncode:
        raise LessonError(f"{name} stopped with this message: {done.stderr.decode().strip()}")
    return done.stdout


@cache
def _command(name: str) -> tuple[str, ...]:
    """The program itself where it can be found: `quarto NAME` is slow to start."""
    quarto = toolchain.quarto()
    paths = subprocess.run([*quarto, "--paths"], capture_output=True, check=True).stdout
    home = Path(os.fsdecode(paths.splitlines()[0]))
    processor = platform.machine().replace("arm64", "aarch64")
    folders = [home / "tools" / processor, home / "tools", home]
    program = shutil.which(name, path=os.pathsep.join(map(str, folders)))
    return (program,) if program else (*quarto, name)
