"""Checks on the finished pages."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from lxml.html import HtmlElement

from lib.checks.arithmetic import Piece, column_verdicts, verdicts
from lib.checks.pages.links import Site, parse
from lib.checks.pages.output import element_faults, passage_faults
from lib.checks.pages.passages import Passage, TextKind, column_tables, passages
from lib.checks.pages.trace import Tracer
from lib.source.problem import Fault, Problem, Report

_RELATION = re.compile(r"[=≈≃≠<>≤≥\\]")
_MOST_PER_WIDGET = 3


def check_pages(project: Path, site_dir: Path, pages: list[Path], whole_site: bool) -> Report:
    """False arithmetic and broken output. `pages` are absolute, or relative to `site_dir`.

    Unless `whole_site`, a link to another page only needs that page to have a source.
    """
    site_dir = site_dir.resolve()
    site = Site(project, site_dir, whole_site)
    paths = [(site_dir / page).resolve() for page in pages]
    roots = {path.relative_to(site_dir).as_posix(): parse(path) for path in paths}
    for name, root in roots.items():
        site.learn(name, root)

    problems: set[Problem] = set()
    steps = 0
    for name, root in roots.items():
        found = passages(root)
        checked, faults = false_steps(root, found)
        faults += [(passage, fault) for passage in found for fault in passage_faults(passage)]
        tracer = Tracer(project, name)
        problems.update(tracer.passage(*fault) for fault in _first_few(faults))
        problems.update(tracer.passage(*fault) for fault in element_faults(root))
        problems.update(map(tracer.link, site.bad_links(name, root)))
        steps += checked
    return Report(sorted(problems), steps, len(roots))


def false_steps(
    root: HtmlElement, found: Iterable[Passage]
) -> tuple[int, list[tuple[Passage, Fault]]]:
    """How many numeric steps the passages hold, and the faults of those that are not true."""
    steps, faults = 0, []
    known: dict[tuple[bool, tuple[Piece, ...]], list[Fault | None]] = {}
    for passage in found:
        if _RELATION.search(passage.text):
            named, pieces = key = passage.kind is TextKind.FIGURE, tuple(passage.pieces)
            if key not in known:
                known[key] = list(verdicts(pieces, named))
            steps += len(known[key])
            faults += [(passage, fault) for fault in known[key] if fault]
    for table, rows in column_tables(root):
        judged = list(column_verdicts(rows))
        whole = Passage(table, TextKind.PROSE, [piece for cell in rows[0] for piece in cell])
        steps += len(judged)
        faults += [(whole, fault) for fault in judged if fault]
    return steps, faults


def _first_few(faults: list[tuple[Passage, Fault]]) -> Iterable[tuple[Passage, Fault]]:
    """One slip in a widget is repeated in each of its thousands of states."""
    seen: Counter[object] = Counter()
    for passage, fault in faults:
        seen[passage.element] += 1
        if passage.kind is not TextKind.STATE or seen[passage.element] <= _MOST_PER_WIDGET:
            yield passage, fault
