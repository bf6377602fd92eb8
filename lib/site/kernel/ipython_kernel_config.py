"""Installed into the venv's etc/ipython, which every Jupyter kernel there reads as it starts.

A kernelspec would not do: Quarto takes a kernel's name from each page, never from _quarto.yml.
"""

import os
import sys
from pathlib import Path
from typing import Any

c: Any  # IPython provides it.
project = os.environ.get("QUARTO_PROJECT_ROOT")
if project and "QUARTO_DOCUMENT_FILE" in os.environ and Path(project, "_hooks.py").exists():
    # A checkout's own lib comes before an installed one, as it does for the hooks.
    sys.path.insert(0, project)
    c.IPKernelApp.kernel_class = "lib.site.kernel.jupyter.LessonKernel"  # noqa: F821
    c.HistoryManager.enabled = False  # noqa: F821
