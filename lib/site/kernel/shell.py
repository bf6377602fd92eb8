"""An IPython shell that runs code under its own file and line, and reports mistakes briefly."""

import ast
from pathlib import Path
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell

from lib.site.kernel.source import Source
from lib.site.mistakes import Place, describe

Json = dict[str, Any]


class _Compiler(CachingCompiler):
    def __init__(self, source: Source) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.source = source
        self.place = Place(source.page, 1)

    def cache(self, transformed_code: str, number: int = 0, raw_code: str | None = None) -> str:
        if place := self.source.cell(raw_code or ""):
            self.place = place
            return str(place.file)
        return super().cache(transformed_code, number, raw_code)

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
        padding = self.place.line - 1 if filename == str(self.place.file) else 0
        return super().ast_parse("\n" * padding + source, filename, symbol)


class LessonShell(InteractiveShell):
    """Call `follow` before running any code."""

    display_formatter: DisplayFormatter
    _lesson: _Compiler
    _inline_mistakes: list[str] | None = None

    def follow(self, page: Path, project: Path) -> None:
        """Take the code that comes next to be this page's."""
        self.compile = self._lesson = _Compiler(Source(page, project))
        # The long traceback is never shown, and is slow to make.
        self.InteractiveTB.set_mode("Minimal")

    def user_expressions(self, expressions: dict[str, str]) -> dict[str, Json]:
        """Evaluate inline expressions."""
        return {key: self._inline(code) for key, code in expressions.items()}

    def _inline(self, expression: str) -> Json:
        lesson = self._lesson
        lesson.place = lesson.source.inline(expression)
        file = str(lesson.place.file)
        # IPython reports an error in `_repr_markdown_` and carries on, so collect, not catch.
        mistakes = self._inline_mistakes = []
        try:
            code = compile("\n" * (lesson.place.line - 1) + expression.strip(), file, "eval")
            value = eval(code, self.user_ns)
            data, metadata = self.display_formatter.format(value)  # type: ignore[no-untyped-call]
        except Exception:
            self.showtraceback()
        self._inline_mistakes = None
        if mistakes:
            # Quarto prints "ename: evalue" and nothing else.
            where, _, what = mistakes[0].partition(": ")
            return {"status": "error", "ename": where, "evalue": what, "traceback": []}
        return {"status": "ok", "data": data, "metadata": metadata}

    def _showtraceback(self, etype: type, evalue: BaseException, stb: list[str]) -> None:
        stb = [describe(evalue, self._lesson.place, self._lesson.source.project)]
        if self._inline_mistakes is None:
            super()._showtraceback(etype, evalue, stb)
        else:
            self._inline_mistakes += stb
