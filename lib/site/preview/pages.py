"""The pages as the sources now stand. A save forgets them all; each is rendered when wanted."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from lib.errors import LessonError
from lib.site.engine.copy import SITE
from lib.site.preview.mirror import Mirror
from lib.site.preview.render import Outcome, Render
from lib.source.contents import PAGE_SUFFIXES

TICK_SECONDS = 0.01
SCAN_SECONDS = 0.07
# The next Quarto starts once the browser has had the processor to load the page.
REST_SECONDS = 0.5


class Pages:
    """`run` does the work; the server's threads call the other methods."""

    def __init__(self, course: Path, scratch: Path, say: Callable[[str], None]) -> None:
        self._mirror = Mirror(course, scratch / "course")
        self._say = say
        self.site = self._mirror.folder / SITE
        # Names the present state of the sources, also across a restart.
        self.version = time.time_ns()
        self._outcomes: dict[Path, Outcome] = {}
        self._wanted: list[Path] = []
        self._viewed: Path | None = None
        self._render: Render | None = None
        self._started = self._finished = 0.0
        self._news = threading.Condition()
        self._mirror.update()
        self._unreadable = self._mirror.replace_unreadable()

    def source(self, address: str) -> Path | None:
        """The page behind an address such as /lessons/r-squared.html."""
        path = PurePosixPath(address + "index.html" if address.endswith("/") else address)
        if path.suffix != ".html" or any(part[0] in "._" for part in path.parts):
            return None
        with self._news:
            self._catch_up()
            pages = (Path(*path.parts[1:]).with_suffix(suffix) for suffix in PAGE_SUFFIXES)
            return next(filter(self._mirror.has, pages), None)

    def fresh(self, page: Path) -> tuple[int, Outcome]:
        """The page from the sources as they are now, and the version that it shows."""
        with self._news:
            self._viewed = page
            self._want(page)
            self._news.wait_for(lambda: page in self._outcomes)
            return self.version, self._outcomes[page]

    def next_version(self, seen: int, seconds: float) -> int:
        """Wait for a save, but no longer than this."""
        with self._news:
            self._news.wait_for(lambda: self.version != seen, seconds)
            return self.version

    def run(self) -> None:
        """Watch and render until interrupted."""
        scanned = 0.0
        try:
            while True:
                with self._news:
                    if time.monotonic() - scanned > SCAN_SECONDS:
                        self._catch_up()
                        scanned = time.monotonic()
                    self._advance()
                time.sleep(TICK_SECONDS)
        finally:
            with self._news:
                self._drop_render()

    def _want(self, page: Path) -> None:
        if page not in self._outcomes and (mistake := self._unreadable.get(page.as_posix())):
            self._outcomes[page] = Outcome(None, mistake)
            self._report(page, self._outcomes[page])
        if page not in self._outcomes:
            self._wanted = [*(other for other in self._wanted if other != page), page]

    def _catch_up(self) -> None:
        if not (self._mirror.is_stale() and (saved := self._mirror.update())):
            return
        if self._render and not self._render.survives(saved):
            self._drop_render()
        self._clear_caches(saved)
        self._unreadable = self._mirror.replace_unreadable()
        self.version += 1
        self._outcomes.clear()
        waiting, self._wanted = self._wanted, []
        for page in waiting:
            self._want(page)
        if self._viewed:
            self._want(self._viewed)
        self._news.notify_all()

    def _clear_caches(self, saved: list[Path]) -> None:
        for index in ("search.json", "course.json"):
            (self.site / index).unlink(missing_ok=True)
        for file in saved:
            # Quarto reads a title again only from a file that is newer than its last render.
            with suppress(OSError):
                os.utime(self._mirror.folder / file)

    def _advance(self) -> None:
        """Work on the page asked for last. With none to do, get ready for the next save."""
        page = self._wanted[-1] if self._wanted else self._viewed
        if self._render and self._render.page != page:
            self._drop_render()
        resting = not self._wanted and time.monotonic() - self._finished < REST_SECONDS
        if page is None or resting:
            return
        try:
            self._render = self._render or Render(page, self._mirror, not self._wanted)
        except (LessonError, OSError) as error:
            self._finish(Outcome(None, str(error)))
            return
        if self._wanted and not self._render.released:
            self._started = time.monotonic()
            self._render.release()
        if self._wanted and (outcome := self._render.outcome()):
            self._finish(outcome)

    def _finish(self, outcome: Outcome) -> None:
        self._drop_render()
        self._finished = time.monotonic()
        if self._wanted:
            page = self._wanted.pop()
            self._outcomes[page] = outcome
            self._report(page, outcome)
            self._news.notify_all()

    def _report(self, page: Path, outcome: Outcome) -> None:
        if outcome.html is None:
            self._say(f"\n{outcome.said}\n")
        else:
            seconds = time.monotonic() - self._started
            self._say(f"{page.as_posix()} ({seconds:.1f} s): {outcome.said}")

    def _drop_render(self) -> None:
        if self._render:
            self._render.close()
        self._render = None
