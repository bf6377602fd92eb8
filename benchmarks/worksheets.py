"""Time thirty worksheets beside one, in one run: `python -m benchmarks.worksheets`.

Exits with status 1 if the goal is missed.
"""

import math
import subprocess
import sys
import tempfile
import time

COUNTS = (1, 30)
REPEATS = 5
MOST_RATIO = 2


def seconds(count: int) -> float:
    """The time that an instructor waits for the whole command."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "lib.site", "worksheets", f"--count={count}"]
        start = time.perf_counter()
        subprocess.run([*command, f"--out={folder}"], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start


def main() -> int:
    """Print each count's least time. The counts take turns, so a busy spell slows them alike."""
    least = dict.fromkeys(COUNTS, math.inf)
    for _ in range(REPEATS):
        for count in COUNTS:
            least[count] = min(least[count], seconds(count))
    one, thirty = least.values()
    print(f"One worksheet: {one:.2f} s. Thirty: {thirty:.2f} s.")
    print(f"Ratio: {thirty / one:.2f} (goal: at most {MOST_RATIO})")
    return int(thirty / one > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
