"""The checks that stop a build: typed numbers, false arithmetic and broken output.

A page is held only to what is certainly wrong, unless its settings ask for more: see rules.py.
Nothing here imports the code that computes or prints a number, so a slip there can't hide itself.
"""

from pathlib import Path

import lxml.html

from lib.extension.checks.pages import check_pages, false_steps
from lib.extension.checks.pages.passages import passages
from lib.extension.checks.rules import rules_for
from lib.extension.checks.source import page_problems, settings_problems
from lib.extension.source.document import name_in
from lib.extension.source.problem import Problem, Report
from lib.extension.source.settings import Settings

__all__ = ["Problem", "Report", "check_arithmetic", "check_pages", "check_sources"]


def check_sources(project: Path, files: list[Path]) -> list[Problem]:
    """Typed numbers and silent faults. `files` are absolute, or relative to `project`."""
    project = project.resolve()
    pages = [(project / file).resolve() for file in files]
    settings = Settings(project)
    rules = {page: rules_for(settings, name_in(project, page)) for page in pages}
    strict = any(each.strict for each in rules.values())
    problems = set(settings_problems(project, pages, strict))
    for page in pages:
        if page.suffix in (".qmd", ".md"):
            problems.update(page_problems(project, page, rules[page]))
    return sorted(problems)


def check_arithmetic(html: str, name: str) -> Report:
    """False arithmetic in any HTML called `name`. Its math spans may hold raw TeX."""
    root = lxml.html.document_fromstring(html)
    steps, faults = false_steps(root, passages(root), strict=True)
    problems = [
        Problem(name, passage.element.sourceline or 1, fault.what, fault.remedy)
        for passage, fault in faults
    ]
    return Report(problems, steps, pages=1)
