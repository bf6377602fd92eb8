"""What a student waits for: `python -m benchmarks.page [_site]`, after a build.

Weighs each lesson before Python loads, then times the first checked answer beside a bare load of
Pyodide and numpy. Exits with status 1 if a lesson is over its budget.
"""

import gzip
import json
import statistics
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Page

from benchmarks._browser import browsing

View = tuple[int, Literal["light", "dark"]]

FIRST_KILOBYTES, FURTHER_KILOBYTES = 500, 120
VIEWS: list[View] = [(360, "light"), (360, "dark"), (1280, "light"), (1280, "dark")]
EDITOR = "assets/editor.lazy.js"
# A font is fetched only when text that needs it is laid out.
OPEN_FOLDS = """async () => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    for (const fold of document.querySelectorAll(".callout-collapse, .tab-pane"))
        fold.style.display = "block";
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    await document.fonts.ready;
}"""
REPEATS = 3
PATIENCE_MS = 180_000
BARE_LOAD = """([home, wheel]) => new Promise((resolve, reject) => {
    const code = `
        import { loadPyodide } from "${home}pyodide.js";
        import createPyodideModule from "${home}pyodide.asm.js";
        const pyodide = await loadPyodide({ createPyodideModule, packages: ["${home}${wheel}"] });
        postMessage(pyodide.runPython("import numpy; int(numpy.sum([1, 1]))"));`;
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const worker = new Worker(address, { type: "module" });
    worker.onmessage = () => resolve();
    worker.onerror = reject;
})"""


class Weight(NamedTuple):
    """Gzipped kilobytes of each file: as a lesson opens, and once every exercise has been seen."""

    opened: dict[str, float]
    with_editor: dict[str, float]

    @property
    def reading(self) -> dict[str, float]:
        """All that reading takes. Only an editor that waited for its turn is left out."""
        return self.opened | {path: kb for path, kb in self.with_editor.items() if path != EDITOR}


def lessons_of(site: Path) -> list[str]:
    """The lessons' addresses, in the course's order."""
    listed = json.loads((site / "course.json").read_bytes())["lessons"]
    return [each["address"] for each in listed if each["address"].startswith("lessons/")]


def transfers(weights: Iterable[Weight]) -> Iterator[tuple[float, int]]:
    """For lessons read in turn: the kilobytes that each adds to the cache, and its budget."""
    cached: set[str] = set()
    for weight in weights:
        new = sum(size for path, size in weight.reading.items() if path not in cached)
        yield new, FURTHER_KILOBYTES if cached else FIRST_KILOBYTES
        cached |= set(weight.reading)


def weigh(browser: Browser, site: Path, root: str, name: str, view: View) -> Weight:
    """What a page asks for in one view, with nothing cached and every fold opened."""
    width, theme = view
    with browser.new_context(viewport={"width": width, "height": 900}, color_scheme=theme) as fresh:
        asked: set[str] = set()
        fresh.on("request", lambda request: asked.add(request.url))
        page = fresh.new_page()
        page.goto(root + name)
        return _weigh_open_page(page, asked, site, root)


def _weigh_open_page(page: Page, asked: set[str], site: Path, root: str) -> Weight:
    """`asked` holds, and goes on getting, the address of each of the page's requests."""

    def sizes() -> dict[str, float]:
        page.evaluate(OPEN_FOLDS)
        paths = {unquote(urlsplit(url.removeprefix(root)).path) for url in asked if root in url}
        return {p: len(gzip.compress((site / p).read_bytes(), 6)) / 1000 for p in paths}

    opened = sizes()
    for lab in page.locator("div.lab:visible").all():
        lab.scroll_into_view_if_needed()
        lab.locator(".cm-editor").first.wait_for(state="attached")
    return Weight(opened, sizes())


def first_answer(browser: Browser, url: str) -> float:
    """Seconds from entering the first solution, with nothing cached, to being told it is right."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        lab = page.locator("div.lab").first
        solution = lab.locator(".solution pre").first.text_content() or ""
        start = time.perf_counter()
        lab.get_by_role("textbox").fill(solution)
        lab.get_by_role("button", name="Check").click()
        lab.locator('[data-status="passed"]').wait_for(timeout=PATIENCE_MS)
        return time.perf_counter() - start


def bare_load(browser: Browser, site: Path, root: str, url: str) -> float:
    """Seconds for a worker to load Pyodide and numpy and add two numbers, with nothing cached."""
    wheel = next((site / "assets" / "pyodide").glob("numpy*.whl")).name
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        start = time.perf_counter()
        page.evaluate(BARE_LOAD, [f"{root}assets/pyodide/", wheel])
        return time.perf_counter() - start


def report(browser: Browser, site: Path, root: str, lessons: list[Path]) -> bool:
    """Print both tables, and say whether every lesson is within its budget."""
    print("Before Python loads, in gzipped KB: the most of four views")
    print(f"{'':32}{'in turn':>8}{'budget':>8}{'nothing cached':>16}{'with the editor':>17}")
    names = lessons_of(site)
    by_view = [[weigh(browser, site, root, name, view) for name in names] for view in VIEWS]
    in_turn = [max(each) for each in zip(*map(transfers, by_view), strict=True)]
    for name, (size, budget), *weights in zip(names, in_turn, *by_view, strict=True):
        alone = max(sum(weight.reading.values()) for weight in weights)
        whole = max(sum(weight.with_editor.values()) for weight in weights)
        print(f"{Path(name).stem:32}{size:8.0f}{budget:8}{alone:16.0f}{whole:17.0f}", flush=True)

    print(f"\n{'First checked answer, median':32}{'s':>6}{'bare':>7}{'ratio':>7}")
    for lesson in lessons:
        if "<title>Lab" in lesson.read_text(encoding="utf-8"):
            url = f"{root}lessons/{lesson.name}"
            # Taking turns, so that a busy spell slows both alike.
            runs = [
                (first_answer(browser, url), bare_load(browser, site, root, url))
                for _ in range(REPEATS)
            ]
            ours, bare = map(statistics.median, zip(*runs, strict=True))
            print(f"{lesson.stem:32}{ours:6.1f}{bare:7.1f}{ours / bare:7.2f}", flush=True)
    return all(size <= budget for size, budget in in_turn)


def main(folder: str = "_site") -> int:
    """Serve the built site on this computer and measure it."""
    site = Path(folder).resolve()
    lessons = sorted(site.glob("lessons/*.html"))
    if not lessons:
        sys.exit(f"{folder} holds no lessons. Run: python run.py build")
    with browsing(site) as (browser, root):
        within = report(browser, site, root, lessons)
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
