"""Time and weigh large sets of worksheets and quizzes: `python -m benchmarks.worksheets`.

Exits with status 1 if a goal is missed.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from lib.course.worksheets import DEFAULT_QUESTIONS

COMMANDS = {
    "worksheets": ["worksheets"],
    "quiz": ["quiz", "--to=moodle", *DEFAULT_QUESTIONS],
}
MOST_RATIO = 11
MOST_MEGABYTES = 1000
SAMPLE_SECONDS = 0.05


def measure(arguments: list[str], count: int) -> tuple[float, float]:
    """The seconds that the whole command takes, and the peak megabytes of all its processes."""
    with tempfile.TemporaryDirectory() as folder:
        options = [f"--count={count}", f"--out={folder}"]
        start, peak = time.perf_counter(), 0
        command = [sys.executable, "-m", "lib.site", *arguments, *options]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as running:
            root = psutil.Process(running.pid)
            while running.poll() is None:
                peak = max(peak, memory(root))
                time.sleep(SAMPLE_SECONDS)
        if running.returncode:
            sys.exit(running.returncode)
        return time.perf_counter() - start, peak / 1e6


def memory(root: psutil.Process) -> int:
    """The bytes that a process and all its descendants hold."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total


def main() -> int:
    """Print each command's figures. Thirty is timed on both sides of 300, against a busy spell."""
    missed = False
    for name, arguments in COMMANDS.items():
        before, large, after = (measure(arguments, count)[0] for count in (30, 300, 30))
        thirty, peak = (before + after) / 2, measure(arguments, 500)[1]
        print(f"{name}: 30 take {thirty:.1f} s, and 300 take {large:.1f} s.")
        print(f"  300 ÷ 30: {large / thirty:.1f} (goal: at most {MOST_RATIO})")
        print(f"  peak memory of 500: {peak:.0f} MB (goal: at most {MOST_MEGABYTES})")
        missed |= large / thirty > MOST_RATIO or peak > MOST_MEGABYTES
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
