"""Fill in a page's notebook as Jupyter would: each cell's outputs, each inline value."""

import base64
import io
import os
import re
from contextlib import redirect_stderr, redirect_stdout
from itertools import takewhile
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import yaml
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets import Type
from traitlets.config import Config

from lib.errors import LessonError
from lib.site.kernel.shell import Json, LessonShell
from lib.site.kernel.source import INLINE

_OPTION = re.compile(r"#\s*\| ?")


def run_page(job: Json) -> Json:
    """Reply with the finished notebook, or with the first mistake in the page."""
    course = Path.cwd()
    page, folder = (
        course / Path(job[key]).relative_to(job["mirror"]) for key in ("page", "folder")
    )
    os.chdir(folder)
    shell = _start_shell(job["options"])
    shell.follow(page, course)
    try:
        for cell in job["notebook"]["cells"]:
            if cell["cell_type"] == "code":
                _run_cell(shell, cell, job["options"])
            elif cell["cell_type"] == "markdown":
                _run_inline(shell, cell)
    except LessonError as mistake:
        return {"mistake": str(mistake)}
    return {"notebook": job["notebook"]}


def _start_shell(options: Json) -> "_Recorder":
    """A shell with the settings that Quarto gives a kernel."""
    shell = _Recorder.instance(config=Config(HistoryManager=Config(enabled=False)))
    shell.ast_node_interactivity = options.get("ipynb-shell-interactivity") or "last_expr"
    plt.rcParams["figure.figsize"] = options["fig-width"], options["fig-height"]
    plt.rcParams["figure.dpi"] = options["fig-dpi"]
    # This import attaches matplotlib to the shell, so it can't come earlier.
    from matplotlib_inline.backend_inline import set_matplotlib_formats

    set_matplotlib_formats(options["fig-format"])  # type: ignore[no-untyped-call]
    return shell


def _run_cell(shell: "_Recorder", cell: Json, defaults: Json) -> None:
    header = list(takewhile(_OPTION.match, cell["source"]))
    own = yaml.safe_load("".join(_OPTION.sub("", line, count=1) for line in header))
    options = defaults | (own if isinstance(own, dict) else {})
    shell.cells_seen += 1
    cell["execution_count"] = shell.cells_seen
    if not options["eval"]:
        return
    shell.outputs = cell["outputs"]
    code = "".join(cell["source"][len(header) :])
    with redirect_stdout(_Stream("stdout", shell)), redirect_stderr(_Stream("stderr", shell)):
        shell.run_cell(code, store_history=True)  # type: ignore[no-untyped-call]
    for output in shell.outputs:
        if output["output_type"] == "error" and not options["error"]:
            raise LessonError("\n".join(output["traceback"]))


def _run_inline(shell: "_Recorder", cell: Json) -> None:
    shell.outputs = []
    values = cell["metadata"]["user_expressions"] = []
    for expression in INLINE.findall("".join(cell["source"])):
        [result] = shell.user_expressions({"": expression}).values()
        if result["status"] == "error":
            raise LessonError(f"{result['ename']}: {result['evalue']}")
        values.append({"expression": expression, "result": _stored(result["data"], {})})


def _stored(data: Json, metadata: Json | None) -> Json:
    """A value's forms as a notebook file holds them: text in lines, pictures in base64."""

    def stored(kind: str, form: Any) -> Any:
        if isinstance(form, bytes):
            return base64.b64encode(form).decode("ascii")
        is_text = isinstance(form, str) and kind.startswith(("text/", "image/svg"))
        return form.splitlines(keepends=True) if is_text else form

    return {"data": {k: stored(k, form) for k, form in data.items()}, "metadata": metadata or {}}


class _Stream(io.TextIOBase):
    def __init__(self, name: str, shell: "_Recorder") -> None:
        self.name, self.outputs = name, shell.outputs

    def write(self, text: str) -> int:
        if not text:
            return 0
        if not self.outputs or self.outputs[-1].get("name") != self.name:
            self.outputs.append({"output_type": "stream", "name": self.name, "text": []})
        lines = self.outputs[-1]["text"]
        lines[-1:] = ("".join(lines[-1:]) + text).splitlines(keepends=True)
        return len(text)


class _Displays(DisplayPublisher):
    shell: "_Recorder"

    def publish(self, data: Json, metadata: Json | None = None, *_: Any, **__: Any) -> None:
        self.shell.outputs.append({"output_type": "display_data", **_stored(data, metadata)})

    def clear_output(self, wait: bool = False) -> None:
        self.shell.outputs.clear()


class _Results(DisplayHook):
    shell: "_Recorder"

    def write_output_prompt(self) -> None:
        """A page has no `Out[1]:`."""

    def finish_displayhook(self) -> None:
        self._is_active = False

    def write_format_data(self, format_dict: Json, md_dict: Json | None = None) -> None:
        result = {"output_type": "execute_result", "execution_count": self.shell.cells_seen}
        self.shell.outputs.append(result | _stored(format_dict, md_dict))


class _Silent(InteractiveShell):
    """Below LessonShell, where a kernel's shell would be: records the error that it is handed."""

    outputs: list[Json]

    def _showtraceback(self, etype: type, evalue: BaseException, stb: list[str]) -> None:
        error = {"ename": etype.__name__, "evalue": str(evalue), "traceback": stb}
        self.outputs.append({"output_type": "error", **error})


class _Recorder(LessonShell, _Silent):
    displayhook_class = Type(_Results)
    display_pub_class = Type(_Displays)
    cells_seen = 0

    def enable_gui(self, gui: str | None = None) -> None:
        """Figures go into the page, so there is no window to drive."""
