"""Quarto, Node and its packages: found if they are there, and otherwise installed."""

import os
import re
import shutil
import subprocess
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from lib.errors import LessonError
from lib.extension.tools import bundle, conda
from lib.extension.tools.store import stored

# Another major version of Quarto has other filters and hooks.
QUARTO, OLDEST_QUARTO, NEXT_QUARTO = "1.9.38", (1, 9), (2,)
NODE, OLDEST_NODE = "24.16.0", (22, 13)


@cache
def quarto() -> list[str]:
    """The command that runs Quarto: a recent 1.x on PATH, or else the pinned one."""
    found, release = (None, ()) if conda.has_launcher() else _on_path("quarto")
    if found and OLDEST_QUARTO <= release < NEXT_QUARTO:
        return [str(found)]
    return [str(conda.write_launcher(conda.install("quarto", QUARTO)))]


def quarto_version() -> str:
    """The version of the Quarto that `quarto` runs."""
    return run("quarto --version", [*quarto(), "--version"], {}).strip()


@cache
def node() -> Path:
    """Node, with npm beside it: a recent one on PATH, or else the pinned one."""
    found, release = _on_path("node")
    if found and release >= OLDEST_NODE and shutil.which("npm", path=found.parent):
        return found
    return conda.install("nodejs", NODE) / ("node.exe" if conda.WINDOWS else "bin/node")


def environment() -> dict[str, str]:
    """Variables under which Quarto uses this Python, whether or not its venv is activated."""
    # Many containers forbid bytecode files. Each hook and each page would then compile lib again.
    ours = {"PATH": _search_path(), "PYTHONDONTWRITEBYTECODE": ""}
    return os.environ | ours | conda.VARIABLES


def npm(folder: Path, *arguments: str) -> str:
    """Run npm in a folder and return what it printed."""
    program = shutil.which("npm", path=node().parent) or "npm"
    path = os.pathsep.join([str(node().parent), _search_path()])
    return run(f"npm {' '.join(arguments)}", [program, *arguments], {"PATH": path}, cwd=folder)


def run_script(name: str, *arguments: str, given: str = "") -> str:
    """What a script of web/ prints, with the pinned npm packages and `given` as its input."""
    command = [str(node()), str(bundle.root() / "web" / name), *arguments]
    return run(f"web/{name}", command, {"NODE_PATH": str(packages())}, given=given)


def packages() -> Path:
    """The `node_modules` that a build needs, without the linters."""
    manifests = [bundle.root() / "web" / name for name in ("package.json", "package-lock.json")]

    def make(folder: Path) -> None:
        print("Installing the npm packages (once).", flush=True)
        for manifest in manifests:
            shutil.copy(manifest, folder)
        npm(folder, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")

    return stored("npm", [path.read_bytes() for path in manifests], make) / "node_modules"


def list_fonts() -> None:
    """matplotlib lists the fonts on first use, and says so; in a cell, that would be published."""
    command = [sys.executable, "-c", "import matplotlib.font_manager"]

    def make(_: Path) -> None:
        run("Starting matplotlib", command, {})

    stored("fonts", [version("matplotlib").encode(), bytes(Path.home())], make)


def _search_path() -> str:
    return os.pathsep.join([str(conda.SCRIPTS), *os.get_exec_path()])


def _on_path(name: str) -> tuple[Path | None, tuple[int, ...]]:
    """The program, if there is one, and its version."""
    found = shutil.which(name, path=_search_path())
    if found is None:
        return None, ()
    answer = subprocess.run([found, "--version"], capture_output=True, check=False)
    return Path(found), tuple(map(int, re.findall(rb"\d+", answer.stdout)[:2]))


def run(
    what: str, command: list[str], env: dict[str, str], cwd: Path | None = None, given: str = ""
) -> str:
    """What a command prints. `what` names it if it fails."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | env,
        input=given,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise LessonError(f"{what} failed:\n{(done.stdout + done.stderr).strip()}")
    return done.stdout
