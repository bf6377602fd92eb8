"""The Python behind `extension/engine.js`: get ready, run one page, reply and exit."""

import gc
import importlib
import json
import os
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

ALWAYS = ("yaml", "IPython.core.interactiveshell", "matplotlib.pyplot")


def installed_modules() -> list[str]:
    """The modules in use that nobody edits, and so are safe to import before a save."""
    packages = sysconfig.get_path("purelib")
    return [
        name
        for name, module in list(sys.modules.items())
        # Importing matplotlib_inline ties it to a shell, and there is none yet.
        if name.partition(".")[0] not in ("lib", "matplotlib_inline")
        and str(getattr(module, "__file__", "")).startswith(packages)
    ]


def main(imports: Path) -> None:
    """Import what the page needed last time, as listed in `imports`, then wait for the page."""
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    imports.touch()
    for name in (*ALWAYS, *imports.read_text(encoding="utf-8").split()):
        # A failure is the page's to report, if it still makes this import.
        with suppress(Exception):
            importlib.import_module(name)
    gc.freeze()
    request = sys.stdin.buffer.read()
    if not request:
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == "lib"]:
        del sys.modules[name]
    importlib.invalidate_caches()
    from lib.site.preview.cells import run_page

    with os.fdopen(os.dup(1), "w", encoding="utf-8") as reply:
        # A program that a cell starts must not write into the reply.
        os.dup2(2, 1)
        reply.write(json.dumps(run_page(json.loads(request))))
        imports.write_text("\n".join(installed_modules()), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
