"""Checks on the finished pages."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from lxml.html import HtmlElement

from lib.extension.checks.arithmetic import Rigour, Unreadable, column_verdicts, verdicts
from lib.extension.checks.pages.links import Site
from lib.extension.checks.pages.output import element_faults, passage_faults
from lib.extension.checks.pages.passages import Passage, TextKind, column_tables, passages
from lib.extension.checks.pages.trace import Tracer
from lib.extension.checks.rules import is_english, rules_for
from lib.extension.source.outputs import source_of
from lib.extension.source.problem import Fault, Problem, Report
from lib.extension.source.rendered import having, read_page
from lib.extension.source.settings import Settings

Faults = list[tuple[Passage, Fault]]

_RELATION = re.compile(r"[=≈≃≠<>≤≥\\]")
_MOST_PER_WIDGET = 3
_TRUE_MISTAKE = Fault(
    0,
    "This is marked as a mistake, but its arithmetic is true",
    "Put the slip in, or change .mistake to .literal. For a wrong method, mark only its formula.",
)


def check_pages(project: Path, site_dir: Path, pages: list[Path], whole_site: bool) -> Report:
    """False arithmetic and broken output. `pages` are absolute, or relative to `site_dir`.

    If `whole_site`, the links of the pages that lie finished in `site_dir` are checked too.
    If not, a link to another page only needs that page to have a source.
    """
    site_dir = site_dir.resolve()
    site, settings = Site(project, site_dir, whole_site), Settings(project)
    given = {(site_dir / page).resolve() for page in pages if page.suffix == ".html"}
    problems: set[Problem] = set()
    steps: dict[Path, int] = {}
    checked_pages, linking = 0, []
    for path in sorted(given.union(site_dir.rglob("*.html")) if whole_site else given):
        name = path.relative_to(site_dir).as_posix()
        source = source_of(project, name)
        if not (source or path in given):
            continue
        strict, tracer = rules_for(settings, source).strict, Tracer(project, name, source)
        if not (strict or path in given):
            continue
        site.learn(name, root := read_page(path))
        if strict:
            linking.append((name, root, tracer))
        if path in given:
            steps[path], faults, has_text = _page_faults(root, strict, tracer)
            problems.update(tracer.passage(*fault) for fault in faults)
            checked_pages += has_text
    for name, root, tracer in linking:
        problems.update(map(tracer.link, site.bad_links(name, root)))
    return Report(sorted(problems), sum(steps.values()), checked_pages, steps)


def _page_faults(root: HtmlElement, strict: bool, tracer: Tracer) -> tuple[int, Faults, bool]:
    """How many steps were checked, the faults, and whether there was any text to check."""
    found = passages(root)
    checked, faults = false_steps(root, found, strict)
    waived = _inside(root, "unchecked")
    read = [passage for passage in found if passage.is_ours or passage.element not in waived]
    for passage in read:
        if strict or passage.is_ours:
            faults += [(passage, fault) for fault in passage_faults(passage, tracer.is_typed)]
    return checked, [*_first_few(faults), *element_faults(root, strict)], bool(read)


def false_steps(root: HtmlElement, found: list[Passage], strict: bool) -> tuple[int, Faults]:
    """How many numeric steps of a page were worked out, and the faults of those that aren't true.

    Inside a `.mistake` it is the other way about: if it has steps, one of them must fail.
    """
    english, waived = is_english(root.get("lang") or "en"), _inside(root, "unchecked")
    judge = cache(lambda pieces, rigour, named: list(verdicts(pieces, rigour, english, named)))
    for_authors = Rigour.STRICT if strict else Rigour.LENIENT
    judged: list[tuple[Passage, Fault | None]] = []
    for passage in found:
        # Unless it is asked to, the check doesn't take what a program prints for a claim.
        is_claim = passage.element not in waived and (strict or passage.kind is TextKind.PROSE)
        if (passage.is_ours or is_claim) and _RELATION.search(passage.text):
            rigour = Rigour.EXACT if passage.is_ours else for_authors
            own = judge(tuple(passage.pieces), rigour, passage.kind is TextKind.FIGURE)
            judged += [(passage, verdict) for verdict in own]
    for table, rows in column_tables(root):
        header = Passage(table, TextKind.WORKING, [piece for cell in rows[0] for piece in cell])
        judged += [(header, verdict) for verdict in column_verdicts(rows, english)]
    judged = [
        (passage, verdict)
        for passage, verdict in judged
        if not isinstance(verdict, Unreadable) or (strict and passage.element not in waived)
    ]
    faults: Faults = []
    for mistake in having(root, "mistake"):
        inside = set(mistake.iter())
        marked = [(passage, verdict) for passage, verdict in judged if passage.element in inside]
        judged = [pair for pair in judged if pair[0].element not in inside]
        if strict and marked and not any(verdict for _, verdict in marked):
            faults.append((marked[0][0], _TRUE_MISTAKE))
    worked_out = sum(not isinstance(verdict, Unreadable) for _, verdict in judged)
    return worked_out, faults + [(passage, fault) for passage, fault in judged if fault]


def _inside(root: HtmlElement, name: str) -> set[HtmlElement]:
    return {element for box in having(root, name) for element in box.iter()}


def _first_few(faults: Faults) -> Iterable[tuple[Passage, Fault]]:
    """One slip in a widget is repeated in each of its thousands of states."""
    seen: Counter[object] = Counter()
    for passage, fault in faults:
        seen[passage.element] += 1
        if passage.kind is not TextKind.STATE or seen[passage.element] <= _MOST_PER_WIDGET:
            yield passage, fault
