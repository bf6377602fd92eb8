"""One `quarto render` of one page, started early and held until the page is needed."""

import subprocess
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lib.errors import LessonError
from lib.site.build import stop, worth_reading
from lib.site.preview.mirror import Mirror
from lib.source.settings import Settings
from lib.tools import toolchain

EXTENSION = Path(__file__).with_name("extension")
THEMES = "themes"


@dataclass(frozen=True)
class Outcome:
    """A finished page, or None, and what the render said."""

    html: str | None
    said: str


class Render:
    """Quarto starts at once, and `extension/engine.js` holds it until `release`."""

    def __init__(self, page: Path, mirror: Mirror) -> None:
        self.page, self._mirror = page, mirror
        self.released = False
        scratch = mirror.folder.parent
        self._log = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        variables: dict[str, object] = {
            "WORKED_COURSE": mirror.course,
            "WORKED_IMPORTS": scratch / f"{page.stem}.imports",
            "WORKED_THEMES": scratch / THEMES,
            "PYTHONIOENCODING": "utf-8",
            # A Quarto that is stopped leaves its temporary files behind.
            **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), scratch),
        }
        # Drafts are shown, by a profile that stands before the course's own.
        (mirror.folder / "_quarto-worked.yml").write_text("website:\n  draft-mode: visible\n")
        with suppress(LessonError):
            variables["QUARTO_PROFILE"] = ",".join(["worked", *Settings(mirror.course).profiles])
        options = ["--output-dir", "_site", "--log-level", "warning"]
        self._quarto = subprocess.Popen(
            [*toolchain.quarto(), "render", str(page), *options],
            cwd=mirror.folder,
            env=toolchain.environment() | {name: str(value) for name, value in variables.items()},
            stdin=subprocess.PIPE,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )

    def release(self) -> None:
        """Let Quarto go on, and read the sources as they are now."""
        assert self._quarto.stdin
        self.released = True
        # A mistake in _quarto.yml ends Quarto before it gets this far.
        with suppress(OSError), self._quarto.stdin as gate:
            gate.write(b"\n")

    def outcome(self) -> Outcome | None:
        """The result, once there is one."""
        if self._quarto.poll() is None:
            return None
        self._log.seek(0)
        lines = self._log.read().decode("utf-8", "replace").splitlines()
        said = "\n".join(line.removeprefix("ERROR: ") for line in worth_reading(lines))
        said = said.replace(str(self._mirror.folder), str(self._mirror.course))
        output = self._mirror.folder / "_site" / self.page.with_suffix(".html")
        if self._quarto.returncode:
            return Outcome(None, said or f"{self.page.as_posix()}: Quarto stopped.")
        if not output.exists():
            return Outcome(
                None, f"{self.page.as_posix()} isn't listed under `render` in _quarto.yml."
            )
        return Outcome(output.read_text(encoding="utf-8"), said)

    def close(self) -> None:
        """Stop Quarto and all that it started."""
        if self._quarto.poll() is None:
            stop(self._quarto.pid)
        assert self._quarto.stdin
        self._quarto.stdin.close()
        self._quarto.wait()
        self._log.close()
        # Pages are served from memory, so that none outlives its source.
        (self._mirror.folder / "_site" / self.page.with_suffix(".html")).unlink(missing_ok=True)
