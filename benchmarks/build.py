"""`worked build`, cold and again, beside a cold `quarto render`: `python -m benchmarks.build`.

Exits with status 1 if a goal is missed.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from lib.course.new import new_course
from lib.extension.tools import toolchain
from lib.extension.tools.assets import site_assets

GOALS = {"cold": 0.7, "one lesson edited": 0.15, "nothing changed": 0.05}
EDITED = "lessons/regression-trees.qmd"


def seconds(command: list[str], folder: Path) -> float:
    """How long a command takes. A failure ends the benchmark."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=toolchain.environment(), capture_output=True)
    if done.returncode:
        sys.exit((done.stdout + done.stderr).decode("utf-8", "replace"))
    return time.perf_counter() - start


def main() -> None:
    """Each side gets a new course."""
    build = [sys.executable, "-m", "lib.site", "build"]
    # These are made once on a machine, so neither side pays for them.
    site_assets()
    with TemporaryDirectory() as name:
        ours, plain = Path(name, "ours"), Path(name, "plain")
        new_course(ours)
        new_course(plain)
        render = seconds([*toolchain.quarto(), "render"], plain)
        taken = {"cold": seconds(build, ours)}
        with (ours / EDITED).open("a", encoding="utf-8") as lesson:
            lesson.write("\nOne more sentence.\n")
        taken["one lesson edited"] = seconds(build, ours)
        taken["nothing changed"] = seconds(build, ours)
    print(f"quarto render, cold: {render:.1f} s")
    for kind, goal in GOALS.items():
        ratio = taken[kind] / render
        print(
            f"worked build, {kind}: {taken[kind]:.1f} s, ratio {ratio:.2f} (goal: at most {goal})"
        )
    sys.exit(any(taken[kind] > goal * render for kind, goal in GOALS.items()))


if __name__ == "__main__":
    main()
