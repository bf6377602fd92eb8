"""Set up .venv if need be, then run a command: build, preview, worksheets, new, test, benchmark."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"


def set_up(extras: str) -> None:
    """Install the pinned packages, unless the stamp says that these very pins are in."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest() + extras
    installed = STAMP.read_text(encoding="utf-8") if STAMP.exists() else ""
    if installed.startswith(wanted) and PYTHON.exists():
        return
    print("Setting up .venv. This takes a minute or two, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    # A pip that was cut short may have left a package half written.
    repair = ["--force-reinstall"] if installed == "installing" else []
    STAMP.write_text("installing", encoding="utf-8")
    install = [*pip, "install", *repair, "-c", "constraints.txt", "-e", "." + extras]
    if subprocess.run(install, cwd=ROOT).returncode:
        sys.exit("Set-up failed, for the reason above. Run the same command again to resume.")
    STAMP.write_text(wanted, encoding="utf-8")


def run(*arguments: str, folder: Path = ROOT) -> int:
    """Run the venv's Python. Ctrl+C reaches it too, so wait while it tidies up."""
    child = subprocess.Popen([str(PYTHON), *arguments], cwd=folder)
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def benchmark(names: list[str]) -> int:
    known = sorted(path.stem for path in ROOT.glob("benchmarks/[!_]*.py"))
    if not set(names) <= set(known):
        sys.exit(f"The benchmarks are: {', '.join(known)}.")
    missed = False
    for name in names or known:
        print(f"\n== {name}", flush=True)
        missed |= subprocess.run([PYTHON, "-m", f"benchmarks.{name}"], cwd=ROOT).returncode != 0
    return missed


def main(command: str = "--help", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or later.")
    if command in ("-h", "--help"):
        print(f"usage: python run.py COMMAND [--help]\n{__doc__}")
        return 0
    set_up("[test]" if command in ("test", "benchmark") else "")
    if command == "test":
        return run("tests/every_check.py", *arguments)
    if command == "benchmark":
        return benchmark(list(arguments))
    folder = Path.cwd() if command == "new" else ROOT
    return run("-m", "lib.site", command, *arguments, folder=folder)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped.")
