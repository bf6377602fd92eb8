"""The Python behind `extension/engine.js`. Each line of input is a page to run, and gets a reply.

Every page has a process of its own, which has done nothing before its turn but import packages.
A preview leaves `lib` until then. A build needn't, as it fails if `lib` changes meanwhile.
"""

import gc
import importlib
import json
import os
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

ALWAYS = ("yaml", "lxml.etree", "IPython.core.interactiveshell", "matplotlib.pyplot")
# Windows can't fork, and the libraries of macOS don't survive it.
CAN_FORK = sys.platform == "linux"
# An exit status that a cell is unlikely to end on.
_REPLIED = 75


def modules_to_keep(with_lib: bool) -> list[str]:
    """The modules in use that are safe to import ahead of time."""
    packages = sysconfig.get_path("purelib")

    def is_safe(package: str, file: object) -> bool:
        # Importing matplotlib_inline ties it to a shell, and there is none yet.
        is_installed = str(file).startswith(packages) and package != "matplotlib_inline"
        return with_lib if package == "lib" else is_installed

    return [
        name
        for name, module in list(sys.modules.items())
        if is_safe(name.partition(".")[0], getattr(module, "__file__", ""))
    ]


def serve(imports: Path, fork: bool = CAN_FORK) -> None:
    """Run page after page. `imports` lists the modules to have ready; each page renews it."""
    status = _REPLIED
    while status == _REPLIED:
        if fork:
            _get_ready(imports)
            child = os.fork() or _run_one(imports)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        else:
            status = subprocess.call([sys.executable, "-m", __spec__.name, imports, "--one"])


def _get_ready(imports: Path) -> None:
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    imports.touch()
    gc.disable()
    for name in (*ALWAYS, *imports.read_text(encoding="utf-8").split()):
        # A failure is the page's to report, if it still makes this import.
        with suppress(Exception):
            importlib.import_module(name)
    gc.freeze()
    # A page makes many small objects, and little garbage.
    gc.set_threshold(50_000)
    gc.enable()


def _run_one(imports: Path) -> NoReturn:
    request = sys.stdin.buffer.readline()
    if not request:
        os._exit(0)
    job = json.loads(request)
    with os.fdopen(os.dup(1), "w", encoding="utf-8") as reply, Path(os.devnull).open() as nothing:
        # Neither a cell nor a program that it starts may write into the reply, or wait for input.
        os.dup2(2, 1)
        os.dup2(nothing.fileno(), 0)
        if not job["published"]:
            for name in [name for name in sys.modules if name.partition(".")[0] == "lib"]:
                del sys.modules[name]
        importlib.invalidate_caches()
        from lib.site.engine.cells import run_page

        answer = json.dumps(run_page(job))
        imports.write_text("\n".join(modules_to_keep(job["published"])), encoding="utf-8")
        print(answer, file=reply)
    os._exit(_REPLIED)


if __name__ == "__main__":
    listed = Path(sys.argv[1])
    if "--one" in sys.argv:
        _get_ready(listed)
        _run_one(listed)
    serve(listed)
