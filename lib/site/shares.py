"""Render the pages on every core: each share of them in a copy of the course, and then as one."""

import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from lib.publishing.names import PAGE as REFERENCE
from lib.site.engine.copy import OUTPUTS, SITE, start_quarto
from lib.site.engine.fitness import PACKAGES, code_of, imported_by
from lib.site.running import PAGE_BEGUN, stop, worth_reading
from lib.source.contents import is_lesson
from lib.source.document import read_document
from lib.source.settings import Settings

# A share takes as long to get going as two pages take to render.
_FEWEST_PAGES = 3
_MEMORY_EACH = 1_200_000_000
# Rough costs, counted in cells: of any page, and what more it costs to be outside the lessons, or
# to be the Reference, whose one cell runs every example.
_PAGE_COST, _ALONE_COST, _REFERENCE_COST = 8, 14, 45
_TICK_SECONDS = 0.1
_NOT_COPIED = {".git", ".quarto", "node_modules", "__pycache__"}
_SITEMAP_ENTRY = re.compile(r"\s*<url>.*?</url>", re.DOTALL)


def share_count(pages: int) -> int:
    """As many as there are cores, memory and pages for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    room = psutil.virtual_memory().available // _MEMORY_EACH
    return max(1, min(cores or 1, room, pages // _FEWEST_PAGES))


def render_shares(
    settings: Settings, pages: list[str], count: int, site: Path, say: Callable[[str], None]
) -> list[str] | None:
    """Put the pages into `site`, and name the outputs. The first failure ends it all, with None."""
    with (
        TemporaryDirectory(prefix="worked-build-", ignore_cleanup_errors=True) as scratch,
        ExitStack() as stack,
    ):
        shares = [
            _Share(settings, names, Path(scratch).resolve() / str(number), stack)
            for number, names in enumerate(_divide(settings.project, pages, count))
        ]
        running = shares.copy()
        while running:
            time.sleep(_TICK_SECONDS)
            for share in running.copy():
                status = share.quarto.poll()
                for line in share.news(ended=status is not None):
                    say(line)
                if status:
                    return None
                if status == 0:
                    running.remove(share)
        return [output for share in shares for output in share.merge_into(site)]


def _divide(project: Path, pages: list[str], count: int) -> list[list[str]]:
    """Shares of about equal cost. The dearest pages are placed first."""
    costs = {
        name: len(code_of(read_document(project, project / name)))
        + _PAGE_COST
        + _ALONE_COST * (not is_lesson(name))
        + _REFERENCE_COST * (name == f"{REFERENCE}.qmd")
        for name in pages
    }
    shares: list[list[str]] = [[] for _ in range(count)]
    for name in sorted(pages, key=costs.__getitem__, reverse=True):
        min(shares, key=lambda share: sum(costs[each] for each in share)).append(name)
    return [sorted(share) for share in shares if share]


class _Share:
    """One Quarto at work on some pages, until `stack` is closed."""

    def __init__(self, settings: Settings, pages: list[str], folder: Path, stack: ExitStack):
        self._course, self._copy = settings.project, folder / "course"
        self._log, self._told = folder / "log", 0
        _copy_course(self._course, self._copy)
        documents = (read_document(self._course, self._course / name) for name in pages)
        modules = {name for document in documents for name in imported_by(document)}
        ahead = sorted(name for name in modules if name.partition(".")[0] in {"lib", *PACKAGES})
        (folder / "imports").write_text("\n".join(ahead), encoding="utf-8")
        variables = {"WORKED_IMPORTS": folder / "imports", "WORKED_CACHE": folder / "cache"}
        with self._log.open("wb") as log:
            self.quarto: subprocess.Popen[bytes]
            self.quarto = start_quarto(settings, self._copy, pages, log, variables)
        stack.callback(stop, self.quarto)

    def news(self, ended: bool) -> list[str]:
        """The pages begun since last time. Other lines wait for the end, to stay together."""
        text = self._log.read_bytes().decode("utf-8", "replace")
        text = text.replace(str(self._copy), str(self._course))
        lines = list(worth_reading(text.splitlines(True)))
        whole = lines if ended or text.endswith("\n") else lines[:-1]
        begun = [line for line in whole if PAGE_BEGUN.match(line)]
        fresh, self._told = begun[self._told :], max(self._told, len(begun))
        return fresh + [
            line.removeprefix("ERROR: ") for line in lines if ended and line not in begun
        ]

    def merge_into(self, site: Path) -> list[str]:
        """Add this share's files to the others', and name its pages."""
        outputs = (self._copy / OUTPUTS).read_text(encoding="utf-8").splitlines()
        for file in filter(Path.is_file, sorted((self._copy / SITE).rglob("*"))):
            name = file.relative_to(self._copy / SITE)
            target = site / name
            # What shares have in common is alike, but for the stand-in for a missing home page.
            if str(name) in outputs or not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                target.unlink(missing_ok=True)
                shutil.move(file, target)
            elif join := _JOINS.get(str(name)):
                joined = join(target.read_text("utf-8"), file.read_text("utf-8"))
                target.write_text(joined, encoding="utf-8")
        return outputs


def _join_sitemaps(first: str, second: str) -> str:
    entries, end, rest = first.rpartition("\n</urlset>")
    return entries + "".join(_SITEMAP_ENTRY.findall(second)) + end + rest


_JOINS: dict[str, Callable[[str, str], str]] = {
    "search.json": lambda first, second: json.dumps(json.loads(first) + json.loads(second)),
    "sitemap.xml": _join_sitemaps,
}


def _copy_course(course: Path, copy: Path) -> None:
    def unwanted(folder: str, names: list[str]) -> list[str]:
        # The last two mark a virtual environment and a built site.
        marks = ("pyvenv.cfg", "site_libs")
        return [
            name
            for name in names
            if name in _NOT_COPIED
            or not os.access(Path(folder, name), os.R_OK)
            or any(Path(folder, name, mark).exists() for mark in marks)
        ]

    def link(source: str, target: str) -> None:
        try:
            os.link(os.path.realpath(source), target)
        except OSError:
            shutil.copy2(source, target)

    shutil.copytree(course, copy, ignore=unwanted, copy_function=link)
