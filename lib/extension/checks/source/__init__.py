"""Checks on what the instructor wrote, before anything is rendered."""

import re
from collections.abc import Iterator
from pathlib import Path

from lib.extension.checks.rules import Rules, rule_faults
from lib.extension.checks.source import blocks, options, prose
from lib.extension.checks.source.cells import Cells, advice_faults
from lib.extension.source import markdown
from lib.extension.source.document import name_in, read_document
from lib.extension.source.markdown import Span
from lib.extension.source.names import LibNames, parse_code
from lib.extension.source.options import cell_options, read_options, split_front_matter
from lib.extension.source.outputs import outputs_of
from lib.extension.source.problem import Fault, Problem

_META = re.compile(r"\{\{<\s*meta\s+([\w.-]+)")


def page_problems(project: Path, path: Path, rules: Rules) -> Iterator[Problem]:
    """The problems of one page, of the files that it includes, and of its exercises."""
    document = read_document(project, path)
    settings, body = split_front_matter(document.text)
    yield from (document.locate(fault) for option in settings for fault in rule_faults(option))
    if not rules.strict:
        yield from map(document.locate, _open_questions(body))
        return
    yield from document.problems
    if broken := blocks.code_fence_fault(body):
        yield document.locate(broken)
        return
    parts = markdown.read(body)
    faults = [*prose.faults(body, parts, rules), *blocks.div_faults(body, parts.literals)]
    # Only the page itself can say so: a file that it includes would switch the check off unseen.
    switches = [o.source.at for o in settings if o.keys == ("literal",) and o.is_on]
    if any(document.origins[document.index(at)][0] == name_in(project, path) for at in switches):
        parts.literals.append(range(len(body)))

    settings += [option for cell in parts.cells for option in cell_options(cell)]
    also_shown = set(_META.findall(body))
    for option in settings:
        faults += [*options.setting_faults(option), *options.text_faults(option, also_shown, rules)]

    faults += options.format_faults(settings, outputs_of(project, name_in(project, path)))

    cells = Cells(rules)
    for code in sorted([*parts.cells, *parts.inline_code]):
        faults += cells.faults(code, inline=code in parts.inline_code)
    yield from map(document.locate, prose.unexcused(faults, parts.literals))

    for file in filter(Path.is_file, map(project.joinpath, cells.exercises)):
        exercise = read_document(project, file)
        yield from map(exercise.locate, advice_faults(Span(0, exercise.text), rules))


def settings_problems(project: Path, pages: list[Path], strict: bool) -> Iterator[Problem]:
    """The problems of the project's settings, and of each folder's that apply to these pages."""
    folders = {up for page in pages for up in page.parents if up.is_relative_to(project)}
    files = [*project.glob("_quarto*.y*ml")]
    files += [file for folder in folders for file in folder.glob("_metadata.y*ml")]
    for file in files:
        document = read_document(project, file)
        for option in read_options(Span(0, document.text)):
            yield from map(document.locate, rule_faults(option))
            if strict:
                yield from map(document.locate, options.setting_faults(option))


def _open_questions(body: str) -> list[Fault]:
    """On a page that doesn't use lib, `.question` is the site's own class."""
    cells = markdown.without_code_blocks(body)[1]
    if not any(LibNames().uses(parse_code(cell.text)) for cell in cells):
        return []
    return [f for f in blocks.div_faults(body, []) if isinstance(f, blocks.OpenQuestion)]
