"""A cold `worked build` beside the floor: `python -m benchmarks.build`.

The floor is a stock Quarto website with as many pages, each with one `1 + 1` cell. It has no
`_hooks.py`, so it gets Jupyter's stock kernel. Exits with status 1 if the goal is missed.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from lib.site.course import new_course
from lib.tools import toolchain
from lib.tools.assets import site_assets

GOAL = 1.0
STOCK_PAGE = "---\ntitle: Page\n---\n\n```{python}\n1 + 1\n```\n"


def seconds(command: list[str], folder: Path) -> float:
    """How long a command takes. A failure ends the benchmark."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=toolchain.environment(), capture_output=True)
    if done.returncode:
        sys.exit((done.stdout + done.stderr).decode("utf-8", "replace"))
    return time.perf_counter() - start


def stock_site(folder: Path, pages: int) -> Path:
    """Write the floor's sources."""
    folder.mkdir()
    (folder / "_quarto.yml").write_text("project:\n  type: website\n", encoding="utf-8")
    for name in ["index", *(f"page-{number}" for number in range(1, pages))]:
        (folder / f"{name}.qmd").write_text(STOCK_PAGE, encoding="utf-8")
    return folder


def beside_the_floor(command: list[str], course: Path) -> tuple[float, float, int]:
    """The seconds of a command in a course and of the floor, and how many pages each has.

    The floor goes before and after, in case the machine's speed drifts.
    """
    render = [*toolchain.quarto(), "render"]
    pages = len([*course.glob("[!_]*.qmd"), *course.glob("lessons/[!_]*.qmd")])
    with TemporaryDirectory() as name:
        scratch = Path(name)
        # Installing and first reads from disk happen once a machine, so neither side pays for them.
        site_assets()
        seconds(render, stock_site(scratch / "first", 1))
        before = seconds(render, stock_site(scratch / "before", pages))
        ours = seconds(command, course)
        after = seconds(render, stock_site(scratch / "after", pages))
    return ours, (before + after) / 2, pages


def main() -> None:
    """Build in a new folder."""
    with TemporaryDirectory() as name:
        course = Path(name, "course")
        new_course(course)
        build, floor, pages = beside_the_floor([sys.executable, "-m", "lib.site", "build"], course)
        downloads = len(list((course / "_site" / "downloads").iterdir()))
    print(f"floor: {pages} stock pages                {floor:6.1f} s")
    print(f"worked build: {pages} pages, {downloads} downloads  {build:6.1f} s")
    print(f"ratio {build / floor:.2f} (goal: at most {GOAL})")
    sys.exit(build > GOAL * floor)


if __name__ == "__main__":
    main()
