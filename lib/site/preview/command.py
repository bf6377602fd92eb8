"""Start the preview, and leave nothing behind when it stops."""

import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lib.errors import LessonError
from lib.site.preview.pages import Pages
from lib.site.preview.server import HOST, Server
from lib.tools import toolchain
from lib.tools.assets import site_assets

say = partial(print, flush=True)


def preview(project: Path, port: int, open_browser: bool) -> None:
    """Serve the course and follow every save, until Ctrl-C. Port 0 means any free port."""
    toolchain.quarto()
    site_assets()
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="worked-preview-", ignore_cleanup_errors=True) as scratch,
    ):
        pages = Pages(project.resolve(), Path(scratch).resolve(), say)
        with _listen(port, pages) as server:
            threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
            address = f"http://{HOST}:{server.server_port}/"
            say(f"Previewing at {address} Stop with Ctrl-C.")
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            try:
                pages.run()
            finally:
                server.shutdown()


def _listen(port: int, pages: Pages) -> Server:
    try:
        return Server(port, pages)
    except (OSError, OverflowError) as error:
        raise LessonError(
            f"Can't use port {port} ({error}). If a preview is running, stop it, or set --port."
        ) from None
