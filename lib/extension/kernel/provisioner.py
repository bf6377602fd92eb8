"""Jupyter starts each kernel through the provisioner that the project's `_environment` names.

A kernelspec would not do, as Quarto takes a kernel's name from each page. Nor would
PYTHONSTARTUP, which VS Code sets in its terminals, and which Quarto then leaves as it is.
"""

import os
import sys
from pathlib import Path
from typing import Any

from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from lib.extension.record import Record, of_page
from lib.extension.source.document import name_in


def page_being_rendered() -> tuple[Path, str]:
    """The project's folder, and the name in it of the page that Quarto is running."""
    project = Path(os.environ["QUARTO_PROJECT_ROOT"])
    page = Path(os.environ["QUARTO_DOCUMENT_PATH"], os.environ["QUARTO_DOCUMENT_FILE"])
    return project, name_in(project, page)


class Provisioner(LocalProvisioner):
    """Gives a watched page `LessonKernel`. Any other page, language or Python starts as usual."""

    async def pre_launch(self, **kwargs: Any) -> dict[str, Any]:
        """Add the kernel's class to the command."""
        launch = await super().pre_launch(**kwargs)
        program, *arguments = launch["cmd"]
        is_this_python = Path(program).parent.resolve() == Path(sys.executable).parent.resolve()
        if is_this_python and "ipykernel_launcher" in arguments and _is_watched():
            launch["cmd"] += [
                f"--IPKernelApp.kernel_class={__package__}.jupyter.LessonKernel",
                "--HistoryManager.enabled=False",
            ]
        return launch


def _is_watched() -> bool:
    if "QUARTO_DOCUMENT_FILE" not in os.environ:
        return False
    record = Record.load(of_page(*page_being_rendered()))
    return bool(record and record.watched)
