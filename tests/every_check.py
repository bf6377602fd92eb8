"""`python run.py test`: linters, type checkers and tests. With arguments, only pytest runs."""

import subprocess
import sys
from pathlib import Path

from lib.errors import LessonError
from lib.tools import toolchain

WEB = Path("web")
# A file's tests stay together, so that its fixtures render their pages once.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")


def install_web_tools():
    lock = (WEB / "package-lock.json").read_bytes()
    stamp = WEB / "node_modules" / ".installed-lock.json"
    if not stamp.exists() or stamp.read_bytes() != lock:
        toolchain.npm(WEB, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.write_bytes(lock)


def main(arguments):
    install_web_tools()
    python, node = [sys.executable, "-m"], str(toolchain.node())
    linters = {
        "ruff check": ([*python, "ruff", "check"], "."),
        "ruff format": ([*python, "ruff", "format", "--check"], "."),
        "mypy": ([*python, "mypy"], "."),
        "eslint": ([node, "node_modules/eslint/bin/eslint.js", "--max-warnings=0"], WEB),
        "tsc": ([node, "node_modules/typescript/bin/tsc"], WEB),
    }
    pytest = [*python, "pytest", *(arguments or IN_PARALLEL)]
    checks = ({} if arguments else linters) | {"pytest": (pytest, ".")}
    failed = []
    for name, (command, folder) in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.run(command, cwd=folder).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except LessonError as error:
        sys.exit(str(error))
