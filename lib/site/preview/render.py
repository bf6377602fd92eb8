"""One `quarto render` of one page, started early and held until the page is needed."""

import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from lib.errors import LessonError
from lib.site.engine.copy import SITE, WARM_UP, start_quarto
from lib.site.engine.fitness import code_of, renders_in_pieces, suits_a_copy
from lib.site.preview.mirror import Mirror
from lib.site.running import PAGE_BEGUN, stop, worth_reading
from lib.source.contents import PAGE_SUFFIXES, is_lesson, page_names, page_options
from lib.source.document import read_document
from lib.source.markdown import without_code_blocks
from lib.source.settings import Settings
from lib.tools import toolchain

# Quarto makes its schema of cell options for the first cell that it meets.
_WARM_UP_TEXT = """\
---
title: Warm-up
worked-warm-up: true
search: false
execute:
  enabled: false
---

## One

```{python}
#| echo: true
1
```
"""
_STYLE_SUFFIXES = (".scss", ".sass")


@dataclass(frozen=True)
class Outcome:
    """A finished page, or None, and what the render said."""

    html: str | None
    said: str


class Render:
    """Quarto starts at once, and its engine holds it until `release`.

    With time to spare, it first renders a page of no account, which gets its set-up done.
    """

    def __init__(self, page: Path, mirror: Mirror, time_to_spare: bool) -> None:
        self.page, self._mirror = page, mirror
        self._output = mirror.folder / SITE / page.with_suffix(".html")
        self._checker: subprocess.Popen[bytes] | None = None
        scratch, name, settings = mirror.folder.parent, page.as_posix(), Settings(mirror.course)
        self._quarto_log = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        self._checker_log = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        variables = {
            "WORKED_PREVIEW": "1",
            "WORKED_IMPORTS": scratch / f"{page.stem}.imports",
            "WORKED_CACHE": scratch / "cache",
        }
        self._outline = self._read_outline() if time_to_spare else None
        if self._outline:
            (mirror.folder / WARM_UP).write_text(_WARM_UP_TEXT, encoding="utf-8")
            variables["WORKED_HELD_PAGE"] = mirror.folder / page
        self._quarto = start_quarto(
            settings,
            mirror.folder,
            [WARM_UP, name] if self._outline else [name],
            self._quarto_log,
            variables,
            options={"website": {"draft-mode": "visible"}},
        )

    @property
    def released(self) -> bool:
        """Whether the page is being made."""
        return self._checker is not None

    def survives(self, saved: list[Path]) -> bool:
        """Whether all that this render has read so far is as it was."""
        if self.released or any(map(_is_read_at_start, saved)):
            return False
        if not self._outline:
            return True
        # The warm-up has used the themes, and the title of every page.
        used = [f for f in saved if f.suffix in (*PAGE_SUFFIXES, *_STYLE_SUFFIXES)]
        is_own = all(f == self.page or (f.suffix == ".qmd" and f.name[0] == "_") for f in used)
        # An editor may have the file out of the way for a moment.
        with suppress(LessonError, OSError):
            return is_own and (not used or self._read_outline() == self._outline)
        return False

    def release(self) -> None:
        """Let Quarto go on, and read the sources as they are now."""
        _go_on(self._quarto)
        self._checker = subprocess.Popen(
            [sys.executable, "-m", "lib.site.preview.checker", self.page.as_posix()],
            cwd=self._mirror.folder,
            env=toolchain.environment(),
            stdin=subprocess.PIPE,
            stdout=self._checker_log,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )

    def outcome(self) -> Outcome | None:
        """The result, once there is one. A fault in the source comes before any other."""
        assert self._checker
        name, status = self.page.as_posix(), self._quarto.poll()
        if status == 0 and self._output.exists():
            _go_on(self._checker)
        elif status is not None and self._checker.stdin:
            self._checker.stdin.close()
        if self._checker.poll() is None:
            return None
        if self._checker.returncode:
            return Outcome(None, self._said(self._checker_log))
        if status:
            return Outcome(None, self._said(self._quarto_log) or f"{name}: Quarto stopped.")
        if not self._output.exists():
            return Outcome(None, f"{name} isn't listed under `render` in _quarto.yml.")
        said = self._said(self._quarto_log, self._checker_log)
        return Outcome(self._output.read_text(encoding="utf-8"), said)

    def close(self) -> None:
        """Stop Quarto and all that it started."""
        for process in filter(None, (self._quarto, self._checker)):
            stop(process)
        self._quarto_log.close()
        self._checker_log.close()
        # Pages are served from memory, so that none outlives its source.
        self._output.unlink(missing_ok=True)
        (self._mirror.folder / WARM_UP).unlink(missing_ok=True)

    def _read_outline(self) -> list[object] | None:
        """What the menus take from a lesson, if it is one that can be held after a warm-up."""
        course, name = self._mirror.course, self.page.as_posix()
        settings = Settings(course)
        if not (is_lesson(name) and name in page_names(settings)):
            return None
        document = read_document(course, course / name)
        if not (code_of(document) and renders_in_pieces(settings) and suits_a_copy(settings, name)):
            return None
        options = {option.keys: option.value for option in page_options(course, name)}
        heading = re.search("(?m)^#.*", without_code_blocks(document.text)[0])
        return [options, ("title",) in options or (heading and heading[0])]

    def _said(self, *logs: IO[bytes]) -> str:
        lines: list[str] = []
        for log in logs:
            log.seek(0)
            lines += worth_reading(log.read().decode("utf-8", "replace").splitlines())
        said = "\n".join(
            line.removeprefix("ERROR: ") for line in lines if not PAGE_BEGUN.match(line)
        )
        return said.replace(str(self._mirror.folder), str(self._mirror.course))


def _go_on(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    # It may have been told already, or have ended at a mistake.
    with suppress(OSError, ValueError), process.stdin as gate:
        gate.write(b"\n")


def _is_read_at_start(file: Path) -> bool:
    """Whether any waiting render has read this: Quarto its settings, Python its own packages."""
    names = ("_environment", "_hooks.", "__init__.")
    return file.suffix in (".yml", ".yaml") or file.name.startswith(names)
