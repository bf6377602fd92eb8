"""What the site's pages load: scripts, styles, fonts, and Python with numpy and lib."""

import shutil
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from lib.extension.tools import bundle, toolchain
from lib.extension.tools.store import stored

# The numpy that runs in the page. Its platform must be that of `pyodide` in web/package.json.
BROWSER_NUMPY = ("numpy==2.6.0", "--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
# The part of lib that runs there too. The rest needs Quarto, or libraries that Pyodide lacks.
_BROWSER_FOLDERS = ("media", "exact", "data", "stats", "showing")
BROWSER_LIB = ("*.py", "*.pyi", *(f"{folder}/**/*.py" for folder in _BROWSER_FOLDERS))
# The pure Python that it needs. Of Beautiful Soup, that is only the reading of bytes as text.
BROWSER_PACKAGES = ("lazy-loader", "beautifulsoup4", "typing-extensions", "mpmath")
LIB = Path(__file__).resolve().parents[2]


def site_assets() -> Path:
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


def _web_assets() -> Path:
    """The assets that an edit to lib leaves as they are."""
    root = bundle.root()
    libraries = _precompiled()
    inputs = [libraries.name.encode()]
    for file in bundle.files(root, bundle.WEB):
        inputs += [file.as_posix().encode(), (root / file).read_bytes()]

    def make(folder: Path) -> None:
        wheel = _browser_numpy()
        toolchain.run_script("build.js", str(folder), wheel.name)
        shutil.copytree(libraries, folder / "pyodide", dirs_exist_ok=True)
        (folder / "licenses" / "numpy.txt").write_bytes(_licences_in(wheel))

    return stored("web", inputs, make)


def _precompiled() -> Path:
    """Python's library and numpy's wheel, made quick to start."""
    names = ("package-lock.json", "precompile.js", "src/python/precompile.py")
    inputs = [(bundle.root() / "web" / name).read_bytes() for name in names]

    def make(folder: Path) -> None:
        wheel = _browser_numpy()
        print("Preparing Python for the browser (once).", flush=True)
        toolchain.run_script("precompile.js", str(folder), str(wheel))

    return stored("precompiled", [*map(str.encode, BROWSER_NUMPY), *inputs], make)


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
        toolchain.run("Fetching numpy", [*download, f"--dest={folder}", *BROWSER_NUMPY], {})

    return next(stored("numpy", map(str.encode, BROWSER_NUMPY), make).glob("*.whl"))


def _licences_in(wheel: Path) -> bytes:
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/licenses/" in name]
        return b"\n".join(name.encode() + b"\n\n" + archive.read(name) for name in names)


def _licences_of(package: str) -> bytes:
    files = distribution(package).files or []
    # Older wheels have no folder for them.
    licences = (f for f in files if "licenses" in f.parts or f.name.startswith("LICENSE"))
    return b"\n".join(file.read_binary() for file in licences)
