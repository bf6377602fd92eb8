"""Set a copy of the course up to render some of its pages, and start Quarto there."""

import json
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from lib.site.engine import stand_in
from lib.source.contents import LESSONS, is_lesson, page_names
from lib.source.settings import Settings
from lib.tools import toolchain

SITE, OUTPUTS = "_site", ".outputs"
WARM_UP = f"{LESSONS}/0000-worked-warm-up.qmd"
"""A blank page, for Quarto to compile the themes on. It comes first, and no other learns of it."""
_EXTENSION = Path(__file__).with_name("extension")


def start_quarto(
    settings: Settings,
    copy: Path,
    pages: list[str],
    log: IO[bytes],
    variables: Mapping[str, object],
    *,
    options: Mapping[str, object] | None = None,
) -> subprocess.Popen[bytes]:
    """Render into the copy's `SITE`, unfinished and unchecked. Cells run in the course itself.

    The copy's parent is for temporary files. `options` go over the course's settings.
    """
    shutil.copytree(_EXTENSION, copy / "_extensions" / "worked", dirs_exist_ok=True)
    # The copy's file may be a link to the course's.
    (copy / "_hooks.py").unlink(missing_ok=True)
    shutil.copyfile(stand_in.__file__, copy / "_hooks.py")
    # Quarto compiles the themes again for each name on its command line, but only once for a
    # folder. So the folder seems to hold just these lessons, until the hook has run.
    lessons = [page for page in pages if is_lesson(page)]
    together = lessons if len(lessons) > 1 else []
    others = [n for n in page_names(settings) if is_lesson(n) and n not in pages]
    hidden = {stand_in.PROFILE: others if together else [], stand_in.NEXT_PROFILE: [WARM_UP]}
    for file, names in hidden.items():
        render = [f"!/{name}" for name in names]
        profile = {**(options or {}), "project": {"render": render}}
        (copy / file).unlink(missing_ok=True)
        (copy / file).write_text(json.dumps(profile, ensure_ascii=False), encoding="utf-8")
    targets = [LESSONS] * bool(together) + [page for page in pages if page not in together]
    (copy / OUTPUTS).unlink(missing_ok=True)
    variables = {
        "QUARTO_PROFILE": ",".join(["worked", *settings.profiles]),
        "WORKED_COURSE": settings.project,
        "PYTHONIOENCODING": "utf-8",
        **toolchain.QUICK_PANDOC,
        stand_in.OUTPUTS: copy / OUTPUTS,
        # A Quarto that is stopped leaves its temporary files behind.
        **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), copy.parent),
        **variables,
    }
    return subprocess.Popen(
        [*toolchain.quarto(), "render", *targets, "--output-dir", SITE, "--no-clean"],
        cwd=copy,
        env=toolchain.environment() | {name: str(value) for name, value in variables.items()},
        stdin=subprocess.PIPE,
        stdout=log,
        stderr=subprocess.STDOUT,
        bufsize=0,
    )
