"""Render pages with stock Quartos, one to a core, each with its own hooks and output folder."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import psutil

from lib.extension.finishing.names import PAGE as REFERENCE
from lib.extension.record import FOLDER
from lib.extension.source import contents
from lib.extension.source.document import read_document
from lib.extension.source.settings import Settings
from lib.site import hooks, quarto
from lib.site.course_copy import bring_back, copy_course

Say = Callable[[str], None]
# A copy of the course takes as long to get going as two pages take to render.
_FEWEST_PAGES = 3
_MEMORY_EACH = 1_200_000_000
# Rough costs, counted in cells: of any page, of a Quarto for one page alone, and of the
# Reference, whose one cell runs every example.
_PAGE_COST, _ALONE_COST, _REFERENCE_COST = 12, 8, 40
# Quarto makes these from all the pages together.
_SPANS_PAGES = ("listing", "aliases", "llms-txt")
# Quarto would take a page's name that has one of these for a pattern, or for an option.
_READ_AS_PATTERN = re.compile(r"[][{}()*?!]|^-")
_OPTIONS = ("--no-clean", "--use-freezer", "--no-execute-daemon")


class RenderError(Exception):
    """Quarto or a hook has stopped, and has said why."""


def can_render_in_pieces(settings: Settings) -> bool:
    """Whether rendering the pages apart gives the site that rendering them together does."""
    project, pages = settings.project, contents.page_names(settings)
    scripts = [*settings.under("project", "pre-render"), *settings.under("project", "post-render")]
    manifests = (project / "_extensions").rglob("_extension.y*ml")
    patterns = [pattern.value for pattern in settings.under("project", "render")]
    keys = [each.keys for each in settings.under()]
    keys += [option.keys for page in pages for option in contents.page_options(project, page)]
    return (
        settings.is_course
        # Another script expects one render, and may read anything.
        and all(script.value.startswith("_extensions/worked/") for script in scripts)
        and not any(re.search(rb"\b(project|engines):", file.read_bytes()) for file in manifests)
        and settings.text("project", "type") == "website"
        and not any(key in _SPANS_PAGES for each in keys for key in each)
        # Of other kinds of file, only Quarto knows which are pages.
        and bool(patterns)
        and all(pattern.endswith(".qmd") for pattern in patterns)
        and not any(map(_READ_AS_PATTERN.search, pages))
    )


def render_whole(project: Path, site_dir: Path, say: Say) -> str:
    """Render every page into a folder of the project. Gives the hook's count of what it checked."""
    folder = site_dir.relative_to(project).as_posix()
    with _Renders(say, 0) as renders:
        return renders.run(project, ["--output-dir", folder, "--no-execute-daemon"], {}, 0)


def render(settings: Settings, pages: list[str], take: Callable[[Path], None], say: Say) -> None:
    """Render these pages, and give `take` each folder of finished ones. A failure stops all."""
    project, taking = settings.project, Lock()

    def work(names: list[str], course: Path) -> None:
        try:
            for target, batch in _batches(names, together=course != project):
                output = course / FOLDER / "part"
                shutil.rmtree(output, ignore_errors=True)
                variables = {hooks.BUILD: "1", **_set_aside(settings, course, target, batch)}
                arguments = [target, "--output-dir", output.relative_to(course).as_posix()]
                renders.run(course, [*arguments, *_OPTIONS], variables, len(batch), batch[0])
                with taking:
                    take(output)
                shutil.rmtree(output)
        finally:
            if course != project:
                bring_back(course, project, names)

    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        count = worker_count(len(pages))
        copies = [copy_course(project, Path(scratch, str(number))) for number in range(count)]
        courses = [copy for copy in copies if copy] or [project]
        pool = stack.enter_context(ThreadPoolExecutor(len(courses)))
        renders = stack.enter_context(_Renders(say, len(pages)))
        shares = zip(_divide(project, pages, len(courses)), courses, strict=True)
        for job in as_completed([pool.submit(work, *share) for share in shares]):
            job.result()


def worker_count(pages: int) -> int:
    """As many as there are cores, memory and pages for. With none, the course itself is used."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    room = max(psutil.virtual_memory().available // _MEMORY_EACH, 1)
    return min(cores or 1, room, pages // _FEWEST_PAGES)


def _divide(project: Path, pages: list[str], count: int) -> list[list[str]]:
    """Lists of about equal cost. The dearest pages are placed first."""
    costs = {
        name: read_document(project, project / name).text.count("```{python}")
        + _PAGE_COST
        + _ALONE_COST * ("/" not in name)
        + _REFERENCE_COST * (name == f"{REFERENCE}.qmd")
        for name in pages
    }
    lists: list[list[str]] = [[] for _ in range(count)]
    for name in sorted(pages, key=costs.__getitem__, reverse=True):
        min(lists, key=lambda each: sum(map(costs.__getitem__, each))).append(name)
    return lists


def _batches(pages: list[str], together: bool) -> Iterator[tuple[str, list[str]]]:
    """What to name to Quarto, and the pages that it stands for. Each name costs a start."""
    for target, names in groupby(sorted(pages), lambda n: n.partition("/")[0] if together else n):
        batch = list(names)
        yield (target if batch[1:] else batch[0]), batch


def _set_aside(settings: Settings, copy: Path, target: str, batch: list[str]) -> dict[str, str]:
    """Quarto renders a folder whole, so the other pages stay out until the pre-render hook."""
    if target in batch:
        return {}
    aside = copy / FOLDER / "aside"
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir(parents=True)
    for name in contents.page_names(settings):
        if name.startswith(target) and name not in batch:
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).rename(aside / name)
    return {hooks.SET_ASIDE: str(aside)}


class _Renders:
    """The Quartos that are running. Leaving the `with` stops them, and lets no other start."""

    def __init__(self, say: Say, total: int) -> None:
        self._say, self._total, self._begun = say, total, 0
        self._running: list[subprocess.Popen[str]] = []
        self._lock, self._is_over = Lock(), False

    def __enter__(self) -> "_Renders":
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_over = True
        for process in self._running:
            quarto.stop(process)

    def run(
        self,
        project: Path,
        arguments: list[str],
        variables: Mapping[str, str],
        pages: int,
        first: str = "",
    ) -> str:
        """Render, and give the hook's last line. Without that line, nothing was checked."""
        with self._lock:
            if self._is_over:
                raise RenderError
            process = quarto.start(project, ["render", *arguments], variables)
            self._running.append(process)
        # Quarto names each page as it comes to it, unless there is only one.
        if pages == 1:
            self._announce(first, 1)
        summary, others = "", []
        with process.stdout or ExitStack():
            for line in quarto.worth_reading(process.stdout or ()):
                if page := quarto.PAGE_BEGUN.match(line):
                    self._announce(Path(page[2]).as_posix(), int(page[1]))
                elif line.startswith("Checked "):
                    summary = line
                else:
                    others.append(line.replace(f"{project}{os.sep}", ""))
        status = process.wait()
        with self._lock:
            for line in () if self._is_over else others:
                self._say(line)
        if status or not summary:
            raise RenderError
        return summary

    def _announce(self, page: str, of: int) -> None:
        with self._lock:
            self._begun += 1
            self._say(f"[{self._begun}/{self._total or of}] {page}")
