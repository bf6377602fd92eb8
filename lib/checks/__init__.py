"""The checks that stop a build: typed numbers, false arithmetic and broken output.

Nothing here imports the code that computes or prints a number, so a slip there can't hide itself.
"""

from pathlib import Path

import lxml.html

from lib.checks.pages import check_pages, false_steps
from lib.checks.pages.passages import passages
from lib.checks.source import page_problems, settings_problems
from lib.source.problem import Problem, Report

__all__ = ["Problem", "Report", "check_arithmetic", "check_pages", "check_sources"]


def check_sources(project: Path, files: list[Path]) -> list[Problem]:
    """Typed numbers and silent faults. `files` are absolute, or relative to `project`."""
    project = project.resolve()
    pages = [(project / file).resolve() for file in files]
    problems = set(settings_problems(project, pages))
    for page in pages:
        if page.suffix in (".qmd", ".md"):
            problems.update(page_problems(project, page))
    return sorted(problems)


def check_arithmetic(html: str, name: str) -> Report:
    """False arithmetic in any HTML called `name`. Its math spans may hold raw TeX."""
    root = lxml.html.document_fromstring(html)
    steps, faults = false_steps(root, passages(root))
    problems = [
        Problem(name, passage.element.sourceline or 1, fault.what, fault.remedy)
        for passage, fault in faults
    ]
    return Report(problems, steps, pages=1)
