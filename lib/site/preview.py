"""`worked preview`: `quarto preview` in a folder of its own, following tables and Python too."""

import glob
import os
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from lib.errors import LessonError
from lib.extension.finishing.notices import write_notice
from lib.extension.gate import Gate
from lib.extension.inputs import LIB
from lib.extension.record import FOLDER, Record, digest, of_page
from lib.extension.source.contents import page_names, unreadable_pages
from lib.extension.source.outputs import outputs_of
from lib.extension.source.settings import Settings
from lib.extension.tools.assets import site_assets
from lib.site import add as extension
from lib.site import hooks, quarto

_OUTPUT = FOLDER / "preview"
# A page's kernel waits this many seconds for the next save, and so needn't import anything again.
_DAEMON_SECONDS = 120
_POLL_SECONDS, _ASK_AGAIN_SECONDS = 0.2, 5
_WAITING = "This page is rendered when you open it. Reload it."


def preview(project: Path, port: int, open_browser: bool) -> None:
    """Serve the course and follow every save, until Ctrl-C. Port 0 means any free port."""
    settings, site_dir = Settings(project), project / _OUTPUT
    extension.require_extension(settings)
    hooks.stop_at(dict.fromkeys(unreadable_pages(settings).values()))
    site_assets()
    shutil.rmtree(site_dir, ignore_errors=True)
    # Quarto would render every missing page before it served any.
    Gate(project, in_preview=True).leave_notices(site_dir, _WAITING)
    arguments = [
        "preview",
        "--output-dir",
        _OUTPUT.as_posix(),
        "--execute-daemon",
        str(_DAEMON_SECONDS),
    ]
    arguments += ["--port", str(port)] if port else []
    arguments += [] if open_browser else ["--no-browser"]
    ended = threading.Event()
    watcher = threading.Thread(target=_follow, args=(project, site_dir, ended))
    process = quarto.start(project, arguments, {hooks.PREVIEW: str(os.getpid())})
    try:
        watcher.start()
        for line in quarto.worth_reading(process.stdout or ()):
            print(line, flush=True)
        if process.wait():
            raise LessonError("The preview has stopped.")
    except KeyboardInterrupt:
        pass
    finally:
        ended.set()
        quarto.stop(process)
        _stop_kernels()
        watcher.join()
        # Quarto tidies these away only if it ends by itself.
        for page in map(project.joinpath, page_names(settings)):
            for notebook in page.parent.glob(f"{glob.escape(page.stem)}.quarto_ipynb*"):
                notebook.unlink(missing_ok=True)


def _follow(project: Path, site_dir: Path, ended: threading.Event) -> None:
    """Quarto follows the pages themselves. For their other inputs, have the page reloaded."""
    before: dict[str, object] = {}
    outdated_at = asked_at = 0.0
    while not ended.wait(_POLL_SECONDS):
        # A file may be half saved. The render that follows will name any mistake that stays.
        with suppress(LessonError, OSError):
            pages = page_names(Settings(project))
            records = [*filter(None, (Record.load(of_page(project, page)) for page in pages))]
            now = _stamps(project, records) | {"pages": pages}
            saved = {name for name in now if before.get(name, now[name]) != now[name]}
            before = now
            if "pages" in saved:
                Gate(project, in_preview=True).leave_notices(site_dir, _WAITING)
            for record in (each for each in records if _is_outdated(project, each, saved)):
                outdated_at, asked_at = time.time(), 0.0
                # Asked to restart a kernel, Quarto often trips over the one that is leaving.
                _stop_kernels()
                for page in outputs_of(project, record.page).values():
                    write_notice(site_dir / page, _WAITING)
            # Quarto reloads the browser when a file of an extension changes. A page that is
            # still loading misses that, so ask until a render has begun.
            is_waiting = all(record.begun < outdated_at for record in records)
            if outdated_at and is_waiting and time.time() > asked_at + _ASK_AGAIN_SECONDS:
                asked_at = time.time()
                (project / extension.FOLDER / "_extension.yml").touch()


def _stamps(project: Path, records: list[Record]) -> dict[str, object]:
    """When each input of these pages was last saved."""

    def saved_at(file: Path) -> int | None:
        return file.stat().st_mtime_ns if file.exists() else None

    names = {name for record in records for name in record.inputs}
    stamps: dict[str, object] = {name: saved_at(project / name) for name in names}
    return stamps | {"lib": [*map(saved_at, LIB.rglob("*.py"))]}


def _is_outdated(project: Path, record: Record, saved: set[str]) -> bool:
    names = saved.intersection(record.inputs) - {record.page}
    return any(name == "lib" or digest(project / name) != record.inputs[name] for name in names)


def _stop_kernels() -> None:
    """Quarto's daemons are no children of its own, but their kernels have this preview's mark."""
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            is_kernel = "ipykernel_launcher" in process.cmdline()
            if is_kernel and process.environ().get(hooks.PREVIEW) == str(os.getpid()):
                for each in filter(None, (process.parent(), process)):
                    if hooks.PREVIEW in each.environ():
                        each.kill()
