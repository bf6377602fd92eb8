"""The Jupyter kernel that Quarto starts for one page of a course."""

import logging
import os
import sys
from pathlib import Path
from typing import Any

from ipykernel.ipkernel import IPythonKernel
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type

from lib.site.kernel.shell import LessonShell

# Quarto reaches its kernel on 127.0.0.1 and has no setting that would answer this warning.
logging.getLogger("IPKernelApp").addFilter(
    lambda record: "over TCP without encryption" not in record.getMessage()
)


class _Shell(LessonShell, ZMQInteractiveShell):
    pass


class LessonKernel(IPythonKernel):
    """Follows the page that Quarto names in its variables."""

    shell_class = Type(_Shell)
    shell: _Shell

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        page = Path(os.environ["QUARTO_DOCUMENT_PATH"], os.environ["QUARTO_DOCUMENT_FILE"])
        self.shell.follow(page, Path(os.environ["QUARTO_PROJECT_ROOT"]))
        # Quarto's set-up cell wants pandas only for LaTeX tables, and it is the slowest import.
        if os.environ.get("QUARTO_FIG_FORMAT") != "pdf":
            self._withhold_from_first_cell("pandas")

    def _withhold_from_first_cell(self, package: str) -> None:
        def release(_: object) -> None:
            del sys.modules[package]
            self.shell.events.unregister("post_run_cell", release)

        if package not in sys.modules:
            sys.modules[package] = None  # type: ignore[assignment]
            self.shell.events.register("post_run_cell", release)
