"""The Jupyter kernel for one page. Quarto's daemon may use it for several renders of that page."""

import logging
from typing import Any

from ipykernel.ipkernel import IPythonKernel
from traitlets import Type

from lib.extension.kernel.provisioner import page_being_rendered
from lib.extension.kernel.reads import Reads
from lib.extension.kernel.run import Run
from lib.extension.kernel.shell import Json, LessonShell
from lib.extension.record import Record, of_page

# Quarto reaches its kernel on 127.0.0.1 and has no setting that would answer this warning.
logging.getLogger("IPKernelApp").addFilter(
    lambda record: "over TCP without encryption" not in record.getMessage()
)
_IMPORTED = ("lib", "an installed package")


class LessonKernel(IPythonKernel):
    """Fills in the record that the pre-render hook has begun."""

    shell_class = Type(LessonShell)
    shell: LessonShell

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self._project, self._page = page_being_rendered()
        self._record: Record | None = None
        self._reads = Reads(self._project)
        self._is_outdated = False
        # Quarto opens this comm before each run of a page's cells.
        self.comm_manager.register_target("quarto_kernel_setup", self._begin)
        self.shell.events.register("post_execute", self._restart_if_outdated)
        self.shell.after_code = self._save

    async def do_execute(self, *arguments: Any, **options: Any) -> Json:
        """Run a cell. In `worked preview`, the hook shows a mistake in the place of the page."""
        reply: Json = await super().do_execute(*arguments, **options)  # type: ignore[no-untyped-call]
        return reply | {"status": "ok"} if self.shell.hides_a_mistake else reply

    def _begin(self, _comm: object, message: Json) -> None:
        last, project = self._record, self._project
        record = Record.load(of_page(project, self._page)) or Record(self._page)
        run = Run(project, project / self._page)
        self.shell.follow(run, skip=bool(record.skipped), carry_on=record.in_preview)
        self._reads.pass_over({project / name for name, _ in run.document.origins})
        # A module that an earlier run imported is still here, with whatever it read then.
        if not any(name.endswith(".py") for name in self._reads.files):
            self._reads.files.clear()
        self._is_outdated = last is not None and (
            self._reads.any_changed()
            or any(record.inputs.get(name) != last.inputs.get(name) for name in _IMPORTED)
        )
        has_parameters = message["content"]["data"]["options"].get("params")
        record.repeatable &= not (last or has_parameters)
        self._record = record

    def _restart_if_outdated(self) -> None:
        if self._is_outdated:
            # Quarto looks for this among the outputs of its set-up cell, after what that prints.
            self.shell.display_pub.publish({}, {"quarto": {"restart_kernel": True}})

    def _save(self) -> None:
        if not (record := self._record) or self._is_outdated:
            return
        reads, run = self._reads, self.shell.run
        record.written = sorted(name for name in reads.written if (self._project / name).is_file())
        inputs = record.inputs | reads.files
        record.inputs = {name: inputs[name] for name in inputs if name not in reads.written}
        record.repeatable &= not reads.reached_outside
        record.faults = record.faults if record.skipped else run.faults()
        record.save(of_page(self._project, self._page))
