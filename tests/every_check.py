"""`python run.py test`: linters, type checkers and tests. With arguments, only pytest runs."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lib.errors import LessonError
from lib.extension.tools import toolchain

WEB = Path("web")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
# One more than the cores, as a test often waits: for a browser, a download or a time limit.
WORKERS = min((CORES or 1) + 1, 5)
# conftest.py makes the groups, and gives them their order.
IN_PARALLEL = (f"--numprocesses={WORKERS}", "--dist=loadgroup", "--no-loadscope-reorder")


def install_web_tools():
    lock = (WEB / "package-lock.json").read_bytes()
    stamp = WEB / "node_modules" / ".installed-lock.json"
    if not stamp.exists() or stamp.read_bytes() != lock:
        toolchain.npm(WEB, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.write_bytes(lock)


def lint():
    """Run the linters side by side, and name those that fail."""
    python, node = [sys.executable, "-m"], str(toolchain.node())
    linters = {
        "ruff check": ([*python, "ruff", "check"], "."),
        "ruff format": ([*python, "ruff", "format", "--check"], "."),
        "mypy": ([*python, "mypy"], "."),
        "eslint": ([node, "node_modules/eslint/bin/eslint.js", "--max-warnings=0"], WEB),
        "tsc": ([node, "node_modules/typescript/bin/tsc"], WEB),
    }

    def run(name):
        command, folder = linters[name]
        return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    failed = []
    with ThreadPoolExecutor(len(linters)) as pool:
        for name, done in zip(linters, pool.map(run, linters), strict=True):
            print(f"== {name}", flush=True)
            sys.stdout.buffer.write(done.stdout)
            if done.returncode:
                failed.append(name)
    return failed


def main(arguments):
    # Each Python would compile lib again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # The workers already have every core.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    install_web_tools()
    with subprocess.Popen([sys.executable, "-m", "pytest", *(arguments or IN_PARALLEL)]) as tests:
        # pytest leaves a core idle while it starts.
        failed = [] if arguments else lint()
    if tests.returncode:
        failed.append("pytest")
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except LessonError as error:
        sys.exit(str(error))
