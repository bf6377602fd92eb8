"""Install a program from conda-forge without conda, and give Quarto a launcher."""

import asyncio
import os
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from lib.errors import LessonError
from lib.extension.tools.store import stored

WINDOWS = os.name == "nt"
SCRIPTS = Path(sysconfig.get_path("scripts"))
LAUNCHER = SCRIPTS / ("quarto.cmd" if WINDOWS else "quarto")
SIGNATURE = "Written by regression-worked"
# Quarto reads what Python prints as UTF-8, paths included.
VARIABLES = {"QUARTO_PYTHON": sys.executable, "PYTHONUTF8": "1"}


def install(name: str, version: str) -> Path:
    """The prefix that holds this package and all that it needs."""
    wanted = f"{name}=={version}"

    async def fetch(prefix: Path) -> None:
        import rattler  # Slow to import, and needed only once.
        from rattler.exceptions import SolverError

        system = rattler.VirtualPackage.detect()
        try:
            records = await rattler.solve(["conda-forge"], [wanted], virtual_packages=system)
            await rattler.install(records, prefix, show_progress=False)
        except SolverError as error:
            raise LessonError(
                f"conda-forge has no {name} {version} for this system "
                f"({rattler.Subdir.current()}). Install {version} from "
                f"https://{name}.org, so that it is on PATH, and run the command again."
            ) from error
        except Exception as error:  # rattler's errors have no narrower common base.
            reason = " ".join(str(error).split())
            raise LessonError(
                f"Couldn't install {name} from conda-forge ({reason}). Check the network and "
                f"run the command again, or install {name} {version} yourself."
            ) from error

    def make(prefix: Path) -> None:
        print(f"Installing {name} {version} from conda-forge (once).", flush=True)
        asyncio.run(fetch(prefix))

    # A conda prefix has its own path written into it, so a moved environment needs a new one.
    return stored(name, [wanted.encode(), bytes(SCRIPTS)], make)


def has_launcher() -> bool:
    """Whether the environment's `quarto` is ours, rather than PyPI's or absent."""
    return LAUNCHER.is_file() and SIGNATURE.encode() in LAUNCHER.read_bytes()


def write_launcher(prefix: Path) -> Path:
    """conda-forge's Quarto finds its parts only through variables, which the launcher sets."""
    script = os.fsencode(_batch_launcher(prefix) if WINDOWS else _shell_launcher(prefix))
    launcher = LAUNCHER if _may_be_called_quarto() else LAUNCHER.with_stem("worked-quarto")
    if not launcher.is_file() or launcher.read_bytes() != script:
        draft = launcher.with_suffix(f".{os.getpid()}")
        draft.write_bytes(script)
        draft.chmod(0o755)
        draft.replace(launcher)
    return launcher


def _may_be_called_quarto() -> bool:
    """Not if it would replace the user's own Quarto, or hide it outside a virtual environment."""
    if os.path.lexists(LAUNCHER):
        return has_launcher()
    return sys.prefix != sys.base_prefix or not shutil.which("quarto")


def _parts(prefix: Path) -> dict[str, Path]:
    """What the package's activation scripts would set, if they could take a space or an accent."""
    folders = os.pathsep.join(str(prefix / folder) for folder in ("Library/bin", "bin"))
    library = prefix / "Library" if WINDOWS else prefix
    parts = {"QUARTO_SHARE_PATH": library / "share" / "quarto"}
    if plugin := next(library.glob("*/deno_dom.*"), None):
        parts["QUARTO_DENO_DOM"] = plugin
    for name in ("DENO", "PANDOC", "ESBUILD", "TYPST", "DART_SASS"):
        if program := shutil.which(name.lower().removeprefix("dart_"), path=folders):
            parts[f"QUARTO_{name}"] = Path(program)
    return parts


def _shell_launcher(prefix: Path) -> str:
    variables = _parts(prefix) | VARIABLES
    exports = [f"export {name}={shlex.quote(str(path))}" for name, path in variables.items()]
    # Pandoc can't open a path with an accent in the C locale, which is that of many containers.
    locale = 'case "${LC_ALL:-${LC_CTYPE:-$LANG}}" in ""|C|POSIX) export LC_ALL=C.UTF-8;; esac'
    run = f'exec {shlex.quote(str(prefix / "bin" / "quarto"))} "$@"'
    return "\n".join(["#!/bin/sh", f"# {SIGNATURE}", *exports, locale, run, ""])


def _batch_launcher(prefix: Path) -> str:
    """All in ASCII, whatever the code page, and with short names: quarto.cmd quotes no path."""
    # Other drives than the system's seldom keep short names, so prefer the way through home.
    real, home = prefix.resolve(), Path.home().resolve()
    if real.is_relative_to(home / ".cache"):
        start = f"%USERPROFILE%\\{real.relative_to(home)}"
    else:
        start = f"%~dp0{os.path.relpath(prefix, SCRIPTS)}"
    lines = [
        "@echo off",
        f"rem {SIGNATURE}",
        "setlocal",
        f'for %%p in ("{start}") do set "PREFIX=%%~fsp"',
        'if not "%PREFIX%"=="%PREFIX: =%" echo Quarto cannot run from "%PREFIX%", which has a '
        'space. Install it from https://quarto.org and delete "%~f0". 1>&2 & exit /b 1',
        r'set "PATH=%PREFIX%;%PREFIX%\Library\bin;%PREFIX%\bin;%PATH%"',
        *(f'set "{k}=%PREFIX%\\{path.relative_to(prefix)}"' for k, path in _parts(prefix).items()),
        # Only a virtual environment has python.exe in Scripts.
        f'set "QUARTO_PYTHON=%~dp0{os.path.relpath(sys.executable, SCRIPTS)}"',
        'set "PYTHONUTF8=1"',
        r'call "%PREFIX%\Library\bin\quarto.cmd" %*',
    ]
    return "\r\n".join([*lines, ""])
