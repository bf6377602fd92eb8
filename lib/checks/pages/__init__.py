"""Checks on the finished pages."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lxml.html import HtmlElement

from lib.checks.arithmetic import column_verdicts, verdicts
from lib.checks.pages.links import Site
from lib.checks.pages.output import element_faults, passage_faults
from lib.checks.pages.passages import Passage, TextKind, column_tables, passages
from lib.checks.pages.trace import Tracer
from lib.source.problem import Fault, Problem, Report
from lib.source.rendered import having, read_page

_RELATION = re.compile(r"[=≈≃≠<>≤≥\\]")
_MOST_PER_WIDGET = 3
_TRUE_MISTAKE = Fault(
    0,
    "This is marked as a mistake, but its arithmetic is true",
    "Put the slip in, or change .mistake to .literal. For a wrong method, mark only its formula.",
)


def check_pages(project: Path, site_dir: Path, pages: list[Path], whole_site: bool) -> Report:
    """False arithmetic and broken output. `pages` are absolute, or relative to `site_dir`.

    Unless `whole_site`, a link to another page only needs that page to have a source.
    """
    site_dir = site_dir.resolve()
    site = Site(project, site_dir, whole_site)
    paths = [(site_dir / page).resolve() for page in pages]
    roots = {path.relative_to(site_dir).as_posix(): read_page(path) for path in paths}
    for name, root in roots.items():
        site.learn(name, root)

    problems: set[Problem] = set()
    steps: dict[Path, int] = {}
    for name, root in roots.items():
        found = passages(root)
        checked, faults = false_steps(root, found)
        faults += [(passage, fault) for passage in found for fault in passage_faults(passage)]
        tracer = Tracer(project, name)
        problems.update(tracer.passage(*fault) for fault in _first_few(faults))
        problems.update(tracer.passage(*fault) for fault in element_faults(root))
        problems.update(map(tracer.link, site.bad_links(name, root)))
        steps[site_dir / name] = checked
    return Report(sorted(problems), sum(steps.values()), len(roots), steps)


def false_steps(root: HtmlElement, found: list[Passage]) -> tuple[int, list[tuple[Passage, Fault]]]:
    """How many numeric steps a page holds, and the faults of those that are not true.

    Inside a `.mistake` it is the other way about: if it has steps, one of them must fail.
    """
    judge = cache(lambda pieces, named: list(verdicts(pieces, named)))
    judged = [
        (passage, verdict)
        for passage in found
        if _RELATION.search(passage.text)
        for verdict in judge(tuple(passage.pieces), passage.kind is TextKind.FIGURE)
    ]
    for table, rows in column_tables(root):
        header = Passage(table, TextKind.PROSE, [piece for cell in rows[0] for piece in cell])
        judged += [(header, verdict) for verdict in column_verdicts(rows)]
    faults = []
    for mistake in having(root, "mistake"):
        inside = set(mistake.iter())
        own = [(passage, verdict) for passage, verdict in judged if passage.element in inside]
        judged = [
            (passage, verdict) for passage, verdict in judged if passage.element not in inside
        ]
        if own and not any(verdict for _, verdict in own):
            faults.append((own[0][0], _TRUE_MISTAKE))
    return len(judged), faults + [(passage, fault) for passage, fault in judged if fault]


def _first_few(faults: list[tuple[Passage, Fault]]) -> Iterable[tuple[Passage, Fault]]:
    """One slip in a widget is repeated in each of its thousands of states."""
    seen: Counter[object] = Counter()
    for passage, fault in faults:
        seen[passage.element] += 1
        if passage.kind is not TextKind.STATE or seen[passage.element] <= _MOST_PER_WIDGET:
            yield passage, fault
