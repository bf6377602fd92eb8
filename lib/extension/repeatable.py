"""Whether a page's source shows that its results depend on more than a record can list."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from lib.extension.source.markdown import without_code_blocks
from lib.extension.source.names import parse_code
from lib.extension.source.options import cell_code
from lib.extension.source.outputs import outputs_of
from lib.extension.source.solutions import page_source

# What these give depends only on files that Python opens, and those are all recorded.
_REPEATABLE = {
    *sys.stdlib_module_names - {"datetime", "time", "os", "getpass", "platform", "ctypes"},
    *("lib", "IPython", "numpy", "pandas", "matplotlib", "seaborn", "plotly"),
    *("scipy", "sklearn", "statsmodels"),
}
_CLOCK = re.compile(r"""\.(now|today)\(|["'](now|today)["']""")
_OTHER_SOURCES = re.compile(r"\{\{<\s*(embed|env)\b|```\s*\{(?!python\b|mermaid\b|dot\b|ojs\b)\w")


def is_repeatable(project: Path, page: str) -> bool:
    """False if it may ask the clock, the system, another language or an unknown package."""
    text = page_source(project, page).text
    # Quarto would freeze a page's HTML and its slides in one file.
    if _OTHER_SOURCES.search(text) or len(outputs_of(project, page)) > 1:
        return False
    codes = [cell_code(cell).text for cell in without_code_blocks(text)[1]]
    return _uses_only_files(project, codes, set())


def _uses_only_files(project: Path, codes: list[str], seen: set[str]) -> bool:
    """The course's own modules are held to the same rule as its cells."""
    for module in {name for code in codes for name in _imports(code)} - seen:
        seen.add(module)
        if module.partition(".")[0] in _REPEATABLE:
            continue
        own = project / f"{module.replace('.', '/')}.py"
        if not (
            own.is_file() and _uses_only_files(project, [own.read_text("utf-8", "replace")], seen)
        ):
            return False
    return not any(map(_CLOCK.search, codes))


def _imports(code: str) -> Iterator[str]:
    for node in ast.walk(parse_code(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""
