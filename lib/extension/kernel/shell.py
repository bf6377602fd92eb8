"""An IPython shell that follows a page's code, and reports its mistakes briefly."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ipykernel.zmqshell import ZMQInteractiveShell
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import ExecutionInfo

from lib.extension.kernel.run import Run

Json = dict[str, Any]


def _series_as_table(series: Any) -> Any:
    return series.to_frame("" if series.name is None else series.name)._repr_html_()


class LessonShell(ZMQInteractiveShell):
    """Call `follow` before each run of a page's code."""

    display_formatter: DisplayFormatter
    run: Run
    after_code: Callable[[], None]
    """Called after each cell, and after each paragraph's inline expressions."""
    # The long traceback is never shown, and is slow to make.
    xmode = "Minimal"

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)  # type: ignore[no-untyped-call]
        self._skip = self._carry_on = False
        self.events.register("pre_run_cell", self._start_cell)
        self.events.register("post_execute", lambda: self.after_code())
        self.input_transformers_post.append(lambda lines: [] if self._is_idle() else lines)
        html = self.display_formatter.formatters["text/html"]
        for module in ("pandas", "pandas.core.series"):
            html.for_type_by_name(module, "Series", _series_as_table)

    def follow(self, run: Run, skip: bool, carry_on: bool) -> None:
        """Take the code that comes next to be this page's.

        Quarto can't be told to skip a page, so with `skip` its unfinished code does nothing.
        With `carry_on` the same goes for all that follows a mistake, which Quarto isn't told of.
        """
        self.run, self._skip, self._carry_on = run, skip, carry_on

    @property
    def hides_a_mistake(self) -> bool:
        """Whether the record alone is to know of the mistake that has been made."""
        return self._carry_on and bool(self.run.mistakes)

    def _is_idle(self) -> bool:
        return self._skip or self.hides_a_mistake

    def _start_cell(self, cell: ExecutionInfo) -> None:
        code = cell.raw_cell or ""
        compiled = code
        # IPython meets the same error as it runs the cell, and shows it then.
        with suppress(SyntaxError):
            compiled = self.transform_cell(code)  # type: ignore[no-untyped-call]
        self.run.start_cell(code, compiled)

    def user_expressions(self, expressions: dict[str, str]) -> dict[str, Json]:
        """Evaluate inline expressions."""
        results = {
            key: self._inline("0" if self._is_idle() else c) for key, c in expressions.items()
        }
        self.after_code()
        return results

    def _inline(self, expression: str) -> Json:
        start, mistakes = self.run.start_inline(expression), self.run.mistakes
        earlier = len(mistakes)
        try:
            code = compile("\n" * (start.line - 1) + expression.strip(), start.file, "eval")
            value = eval(code, self.user_ns)
            data, metadata = self.display_formatter.format(value)  # type: ignore[no-untyped-call]
        except Exception as error:
            self.run.fail(error)
        # IPython shows an error in `_repr_markdown_` and carries on, so count, not catch.
        if self.hides_a_mistake:
            return {"status": "ok", "data": {"text/plain": "0"}, "metadata": {}}
        if mistakes[earlier:]:
            # Quarto prints "ename: evalue" and nothing else.
            where, _, what = mistakes[earlier].partition(": ")
            return {"status": "error", "ename": where, "evalue": what, "traceback": []}
        return {"status": "ok", "data": data, "metadata": metadata}

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """Show the error that is being handled, as a line or two about the lesson."""
        if error := exc_tuple[1] if exc_tuple else sys.exception():
            message = self.run.fail(error)
            if not self.hides_a_mistake:
                self.show_mistake(error, message)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        """The same for code that doesn't compile."""
        self.showtraceback()

    def show_mistake(self, error: BaseException, message: str) -> None:
        """Hand IPython a namesake of the error, which has the message for its traceback."""
        kind = type(type(error).__name__, (Exception,), {"_render_traceback_": lambda _: [message]})
        super().showtraceback((kind, kind(error), None))
