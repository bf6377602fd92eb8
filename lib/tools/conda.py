"""Install a program from conda-forge without conda, and give Quarto a launcher."""

import asyncio
import os
import shlex
import sys
import sysconfig
from pathlib import Path

from lib.errors import LessonError
from lib.tools.store import stored

WINDOWS = os.name == "nt"
SCRIPTS = Path(sysconfig.get_path("scripts"))
LAUNCHER = SCRIPTS / ("quarto.cmd" if WINDOWS else "quarto")
SIGNATURE = "Written by regression-worked"
# Quarto lists the files to leave out of `project: resources:` even when that setting is empty.
# Its pattern has two `**`, so in a folder that holds .venv this doubles the time of a page.
SLOW_SEARCH = b"resourceGlobs = (resourceGlobs || []).concat(kQuartoIgnore"
ONLY_IF_NEEDED = b"if (resourceGlobs.length) resourceGlobs = resourceGlobs.concat(kQuartoIgnore"


def install(name: str, version: str) -> Path:
    """The prefix that holds this package and all that it needs."""

    async def fetch(prefix: Path) -> None:
        import rattler  # Slow to import, and needed only once.

        records = await rattler.solve(
            ["conda-forge"],
            [f"{name}=={version}"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, show_progress=False)

    def make(prefix: Path) -> None:
        print(f"Installing {name} {version} from conda-forge (once).", flush=True)
        try:
            asyncio.run(fetch(prefix))
        except Exception as error:  # rattler's errors have no narrower common base.
            reason = " ".join(str(error).split())
            raise LessonError(
                f"Couldn't install {name} from conda-forge ({reason}). Check the network and "
                f"run the command again, or install {name} {version} or later yourself."
            ) from error
        for program in prefix.glob("**/bin/quarto.js"):
            _skip_needless_search(program)

    # A conda prefix has its own path written into it, so a moved environment needs a new one.
    return stored(name, [version.encode(), bytes(SCRIPTS)], make)


def _skip_needless_search(program: Path) -> None:
    source = program.read_bytes()
    # The file is a hard link into the package cache, which other environments share.
    program.unlink()
    program.write_bytes(source.replace(SLOW_SEARCH, ONLY_IF_NEEDED))


def has_launcher() -> bool:
    """Whether the environment's `quarto` is ours, rather than PyPI's or absent."""
    return LAUNCHER.is_file() and SIGNATURE.encode() in LAUNCHER.read_bytes()


def write_launcher(prefix: Path) -> Path:
    """conda-forge's Quarto finds its parts only through variables, which the launcher sets."""
    script = (_batch_launcher(prefix) if WINDOWS else _shell_launcher(prefix)).encode()
    if not LAUNCHER.is_file() or LAUNCHER.read_bytes() != script:
        draft = LAUNCHER.with_suffix(f".{os.getpid()}")
        draft.write_bytes(script)
        draft.chmod(0o755)
        draft.replace(LAUNCHER)
    return LAUNCHER


def _shell_launcher(prefix: Path) -> str:
    # The package's own activation script breaks on a path with a space, and misplaces deno_dom.
    variables = {
        "QUARTO_DENO": prefix / "bin" / "deno",
        "QUARTO_DENO_DOM": next((prefix / "lib").glob("deno_dom.*")),
        "QUARTO_PANDOC": prefix / "bin" / "pandoc",
        "QUARTO_ESBUILD": prefix / "bin" / "esbuild",
        "QUARTO_TYPST": prefix / "bin" / "typst",
        "QUARTO_DART_SASS": prefix / "bin" / "sass",
        "QUARTO_SHARE_PATH": prefix / "share" / "quarto",
        "QUARTO_PYTHON": sys.executable,
    }
    exports = [f"export {name}={shlex.quote(str(path))}" for name, path in variables.items()]
    run = f'exec {shlex.quote(str(prefix / "bin" / "quarto"))} "$@"'
    return "\n".join(["#!/bin/sh", f"# {SIGNATURE}", *exports, run, ""])


def _batch_launcher(prefix: Path) -> str:
    # Paths start from the launcher's own folder, so accents don't depend on the code page.
    lines = [
        "@echo off",
        f"rem {SIGNATURE}",
        "setlocal",
        f'set "CONDA_PREFIX=%~dp0{os.path.relpath(prefix, SCRIPTS)}"',
        r'set "PATH=%CONDA_PREFIX%;%CONDA_PREFIX%\Library\bin;%CONDA_PREFIX%\bin;%PATH%"',
        r'for %%f in ("%CONDA_PREFIX%\etc\conda\activate.d\*.bat") do call "%%~f"',
        r'call "%CONDA_PREFIX%\Library\bin\quarto.cmd" %*',
    ]
    return "\r\n".join([*lines, ""])
