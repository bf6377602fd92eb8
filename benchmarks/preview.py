"""Save to refreshed page, beside a cold render: `python -m benchmarks.preview [LESSON]`.

The preview's time ends when a real browser has loaded the new page. The cold render is
`quarto render` of the same lesson with nothing running, in a folder where it has been rendered
before. Exits with status 1 if the goal is missed.
"""

import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks._browser import find_browser
from benchmarks.build import seconds
from benchmarks.page import PATIENCE_MS
from lib.course.new import new_course
from lib.extension.tools import toolchain

GOAL = 0.6
REPEATS, COLD_REPEATS = 5, 3
READING_SECONDS = 2
EDITS = {
    "lesson": ("lessons/{lesson}.qmd", "\nOne more sentence.\n"),
    "data": ("lessons/data/houses.csv", "\n"),
}


def refresh(page: Page, file: Path, addition: str) -> float:
    """Seconds from adding to a file until the page has loaded again."""
    time.sleep(READING_SECONDS)
    with page.expect_event("load", timeout=PATIENCE_MS):
        start = time.perf_counter()
        with file.open("a", encoding="utf-8") as saved:
            saved.write(addition)
    return time.perf_counter() - start


def previewed(course: Path, lesson: str, file: str, addition: str) -> float:
    """The median refresh after one kind of edit."""
    command = [sys.executable, "-m", "lib.site", "preview", "--no-browser", "--port", "0"]
    with (
        subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE, encoding="utf-8") as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            found = (re.search(r"Listening on (http\S+)", line) for line in server.stdout)
            address = next(filter(None, found))[1]
            program = find_browser()
            page = playwright.chromium.launch(executable_path=program).new_page()
            page.goto(f"{address}lessons/{lesson}.html", timeout=PATIENCE_MS)
            saved = course / file.format(lesson=lesson)
            return median(refresh(page, saved, addition) for _ in range(REPEATS))
        finally:
            server.terminate()


def main(lesson: str = "regression-trees") -> None:
    """Measure both in a new course."""
    with TemporaryDirectory() as name:
        course = Path(name)
        new_course(course)
        render = [*toolchain.quarto(), "render", f"lessons/{lesson}.qmd"]
        seconds(render, course)
        print(f"Refreshing {lesson}. All times are medians.")
        ratios, after = [], [seconds(render, course) for _ in range(COLD_REPEATS)]
        for kind, edit in EDITS.items():
            taken = previewed(course, lesson, *edit)
            # Before and after, in case the machine's speed drifts.
            before, after = after, [seconds(render, course) for _ in range(COLD_REPEATS)]
            cold = median(before + after)
            ratios.append(taken / cold)
            print(
                f"{kind:>6} saved: {taken:4.1f} s, cold render {cold:4.1f} s, "
                f"ratio {ratios[-1]:.2f} (goal: at most {GOAL})",
                flush=True,
            )
    sys.exit(max(ratios) > GOAL)


if __name__ == "__main__":
    main(*sys.argv[1:])
