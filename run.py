"""Set up .venv if need be, then run one of these on the course in this folder:

  preview      show the site in a browser, following every saved change
  build        render and check the whole site, into _site/
  lesson       write a first lesson on a table of your own
  worksheets   write question sheets, their key and a CSV of answers
  quiz         write pools of questions to import into Moodle or Canvas
  new          copy the course into a new folder, to make it your own
  test         run the linters and every test; with arguments, only pytest
  benchmark    measure the speed goals: all of them, or those that you name

Give the path of a table, or of a folder to write, from wherever you are.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"
# Each render, Quarto searches every folder of the project twice, but it follows no link.
ENVIRONMENTS = Path.home().resolve() / ".cache" / "regression-worked"
OUTSIDE = ENVIRONMENTS / hashlib.sha256(bytes(ROOT)).hexdigest()[:12]


def set_up(extras: str) -> None:
    """Install the pinned packages, unless the stamp says that these very pins are in."""
    lists = ("pyproject.toml", "constraints.txt", "requirements.txt")
    pins = b"".join((ROOT / name).read_bytes() for name in lists)
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest() + extras
    installed = STAMP.read_text(encoding="utf-8") if STAMP.exists() else ""
    if installed.startswith(wanted) and PYTHON.exists():
        move_outside()
        return
    print("Setting up .venv. This takes a minute or two, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if is_link(VENV) and VENV.resolve().parent == ENVIRONMENTS and VENV.resolve() != OUTSIDE:
        VENV.unlink()  # This clone was copied or moved, and the environment is the original's.
    if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
        if is_link(VENV):
            VENV.unlink()
        print("Making a virtual environment.", flush=True)
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    move_outside()
    # A pip that was cut short may have left a package half written.
    repair = ["--force-reinstall"] if installed == "installing" else []
    STAMP.write_text("installing", encoding="utf-8")
    install = [*pip, "install", *repair, "-c", "constraints.txt", "-r", "requirements.txt"]
    if run_pip([*install, "-e", "." + extras]):
        sys.exit("Set-up failed, for the reason above. Run the same command again to resume.")
    # Python 3.11 reads this file in the system's encoding, and misses a path with an accent.
    for pointer in VENV.glob("[Ll]ib/**/*regression_worked.pth"):
        pointer.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")
    STAMP.write_text(wanted, encoding="utf-8")
    print("Set-up is done.", flush=True)


def run_pip(command: list[str]) -> int:
    """Give a line for each package that pip fetches, and its whole account only if it fails."""
    said, fetched = [], 0
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            said.append(line)
            if package := re.match(r"Collecting ([\w.-]+)", line):
                fetched += 1
                print(f"[{fetched}] Fetching {package[1]}", flush=True)
            elif line.startswith("Installing collected packages"):
                print("Installing the packages. This is the longest step.", flush=True)
    if pip.returncode:
        print("".join(said), end="", flush=True)
    return pip.returncode


def is_link(path: Path) -> bool:
    """Whether an entry of the clone's folder is a symbolic link, or a junction on Windows."""
    return path.resolve() != path


def move_outside() -> None:
    """Leave only a link at .venv, where the disk allows one. Every path through it still works."""
    # Windows can't move a program while it runs.
    if is_link(VENV) or (os.name == "nt" and Path(sys.prefix) == VENV):
        return
    link = ROOT / ".venv-link"
    with suppress(OSError, subprocess.CalledProcessError):
        ENVIRONMENTS.mkdir(parents=True, exist_ok=True)
        remove_abandoned()
        link.unlink(missing_ok=True)
        if os.name == "nt":  # A junction needs no privilege.
            subprocess.check_output(f'mklink /J "{link}" "{OUTSIDE}"', shell=True)
        else:
            link.symlink_to(OUTSIDE)
        OUTSIDE.with_suffix(".clone").write_bytes(bytes(ROOT))
        shutil.rmtree(OUTSIDE, ignore_errors=True)
        shutil.move(VENV, OUTSIDE)
        link.rename(VENV)
    link.unlink(missing_ok=True)


def remove_abandoned() -> None:
    """Delete the environments that their clones no longer link to."""
    for note in ENVIRONMENTS.glob("*.clone"):
        environment = note.with_suffix("")
        if Path(os.fsdecode(note.read_bytes()), VENV.name).resolve() != environment:
            shutil.rmtree(environment, ignore_errors=True)
            note.unlink()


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
    missed = []
    for name in names or known:
        print(f"\n== {name}", flush=True)
        if subprocess.run([PYTHON, "-m", f"benchmarks.{name}"], cwd=ROOT).returncode:
            missed.append(name)
    print(f"\nMissed: {', '.join(missed)}." if missed else "\nEvery goal is met.")
    return bool(missed)


def main(command: str = "--help", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("This needs Python 3.11 or later.")
    if command in ("-h", "--help"):
        print(f"usage: python run.py COMMAND [--help]\n\n{__doc__}", end="")
        return 0
    os.environ["PYTHONUTF8"] = "1"
    set_up("[test]" if command in ("test", "benchmark") else "")
    if command == "test":
        return run("tests/every_check.py", *arguments)
    if command == "benchmark":
        return benchmark(list(arguments))
    # With -P, a folder of the user's that is named lib can't stand in for ours.
    worked = ["-P", "-m", "lib.site", f"--course={ROOT}"]
    return run(*worked, command, *arguments, folder=Path.cwd())


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Stopped.")
