"""Quarto, Node and the browser assets: found if they are there, and otherwise made."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path

from lib.errors import LessonError
from lib.tools import bundle, conda, fonts
from lib.tools.store import stored

QUARTO, OLDEST_QUARTO = "1.9.38", (1, 9)
NODE, OLDEST_NODE = "24.16.0", (22, 13)
# The numpy that runs in the page. Its platform must be that of `pyodide` in web/package.json.
BROWSER_NUMPY = ("numpy==2.6.0", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
# The part of lib that runs there too. The rest needs Quarto, or libraries that Pyodide lacks.
BROWSER_LIB = ("*.py", "*.pyi", *(f"{f}/**/*.py" for f in ("exact", "data", "stats", "showing")))
# The pure Python that it needs. Of Beautiful Soup, that is only the reading of bytes as text.
BROWSER_PACKAGES = ("lazy-loader", "beautifulsoup4", "typing-extensions")
LIB = Path(__file__).resolve().parents[1]


@cache
def quarto() -> list[str]:
    """The command that runs Quarto: a recent one on PATH, or else the pinned one."""
    if not conda.has_launcher() and (found := _on_path("quarto", OLDEST_QUARTO)):
        return [str(found)]
    return [str(conda.write_launcher(conda.install("quarto", QUARTO)))]


@cache
def node() -> Path:
    """Node, with npm beside it: a recent one on PATH, or else the pinned one."""
    found = _on_path("node", OLDEST_NODE)
    if found and shutil.which("npm", path=found.parent):
        return found
    return conda.install("nodejs", NODE) / ("node.exe" if conda.WINDOWS else "bin/node")


def environment() -> dict[str, str]:
    """Variables under which Quarto uses this Python, whether or not its venv is activated."""
    return os.environ | {"PATH": _search_path()} | conda.VARIABLES


def npm(folder: Path, *arguments: str) -> str:
    """Run npm in a folder and return what it printed."""
    program = shutil.which("npm", path=node().parent) or "npm"
    path = os.pathsep.join([str(node().parent), _search_path()])
    return _run(f"npm {' '.join(arguments)}", [program, *arguments], {"PATH": path}, cwd=folder)


def start_script(name: str, *arguments: str) -> Callable[..., str]:
    """Start a script of web/ with the pinned npm packages.

    Call the result, with any input for the script, to get what it printed.
    """
    command = [str(node()), str(bundle.root() / "web" / name), *arguments]
    return _start(f"web/{name}", command, {"NODE_PATH": str(packages())})


def packages() -> Path:
    """The `node_modules` that a build needs, without the linters."""
    manifests = [bundle.root() / "web" / name for name in ("package.json", "package-lock.json")]

    def make(folder: Path) -> None:
        print("Installing the npm packages (once).", flush=True)
        for manifest in manifests:
            shutil.copy(manifest, folder)
        npm(folder, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")

    return stored("npm", [path.read_bytes() for path in manifests], make) / "node_modules"


def assets() -> Path:
    """The site's `assets/` folder, built again whenever web/ or its part of lib has changed."""
    web, python = _web_assets(), _browser_python()
    inputs = [web.name.encode()]
    for name, source in python.items():
        inputs += [name.encode(), source]

    def make(folder: Path) -> None:
        shutil.copytree(web, folder, dirs_exist_ok=True)
        with zipfile.ZipFile(folder / "pyodide" / "lib.zip", "w") as archive:
            for name, source in python.items():
                archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
        for name in ("regression-worked", *BROWSER_PACKAGES):
            (folder / "licenses" / f"{name}.txt").write_bytes(_licences_of(name))

    return stored("assets", inputs, make)


def list_fonts() -> None:
    """matplotlib lists the fonts on first use, and says so; in a cell, that would be published."""
    command = [sys.executable, "-c", "import matplotlib.font_manager"]

    def make(_: Path) -> None:
        _run("Starting matplotlib", command, {})

    stored("fonts", [version("matplotlib").encode(), bytes(Path.home())], make)


def _web_assets() -> Path:
    """The assets that an edit to lib leaves as they are."""
    root = bundle.root()
    inputs = [" ".join(BROWSER_NUMPY).encode(), Path(fonts.__file__).read_bytes()]
    for file in bundle.files(root, bundle.WEB):
        inputs += [file.as_posix().encode(), (root / file).read_bytes()]

    def make(folder: Path) -> None:
        wheel = _browser_numpy()
        start_script("build.js", str(folder), wheel.name)()
        fonts.split_fonts(folder / "page.css")
        shutil.copy(wheel, folder / "pyodide")
        (folder / "licenses" / "numpy.txt").write_bytes(_licences_in(wheel))

    return stored("web", inputs, make)


def _browser_python() -> dict[str, bytes]:
    """The source of lib, and of the packages besides numpy that it needs there, by path."""
    files = {f"lib/{file.as_posix()}": LIB / file for file in bundle.files(LIB, BROWSER_LIB)}
    for package in BROWSER_PACKAGES:
        for file in distribution(package).files or ():
            if file.suffix == ".py" and "tests" not in file.parts:
                files[file.as_posix()] = Path(file.locate())
    return {name: file.read_bytes() for name, file in files.items()}


def _browser_numpy() -> Path:
    def make(folder: Path) -> None:
        print("Fetching numpy for the browser (once).", flush=True)
        download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        _run("Fetching numpy", [*download, f"--dest={folder}", *BROWSER_NUMPY], {})

    return next(stored("numpy", map(str.encode, BROWSER_NUMPY), make).glob("*.whl"))


def _licences_in(wheel: Path) -> bytes:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/licenses/" in name]
        return b"\n".join(name.encode() + b"\n\n" + archive.read(name) for name in names)


def _licences_of(package: str) -> bytes:
    files = distribution(package).files or []
    return b"\n".join(file.read_binary() for file in files if "licenses" in file.parts)


def _search_path() -> str:
    return os.pathsep.join([str(conda.SCRIPTS), *os.get_exec_path()])


def _on_path(name: str, oldest: tuple[int, int]) -> Path | None:
    found = shutil.which(name, path=_search_path())
    if found is None:
        return None
    answer = subprocess.run([found, "--version"], capture_output=True, text=True, check=False)
    release = tuple(map(int, re.findall(r"\d+", answer.stdout)[:2]))
    return Path(found) if release >= oldest else None


def _run(what: str, command: list[str], env: dict[str, str], cwd: Path | None = None) -> str:
    return _start(what, command, env, cwd)()


def _start(
    what: str, command: list[str], env: dict[str, str], cwd: Path | None = None
) -> Callable[..., str]:
    process = subprocess.Popen(
        command,
        cwd=cwd,
        env=os.environ | env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )

    def finish(stdin: str = "") -> str:
        printed, errors = process.communicate(stdin)
        if process.returncode:
            raise LessonError(f"{what} failed:\n{(printed + errors).strip()}")
        return printed

    return finish
