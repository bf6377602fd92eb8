"""A page is in the site only if it is meant to be, and its cells ran on the present inputs."""

import shutil
import time
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from lib.errors import LessonError
from lib.extension.finishing.notices import NOT_RENDERED, write_notice
from lib.extension.finishing.withdraw import drop_unused, site_pages, withdraw
from lib.extension.inputs import Inputs
from lib.extension.kernel.run import Run
from lib.extension.record import Record, digest, of_output, of_page
from lib.extension.repeatable import is_repeatable
from lib.extension.source import contents
from lib.extension.source.document import name_in
from lib.extension.source.outputs import outputs_of, source_of
from lib.extension.source.settings import Settings
from lib.extension.source.solutions import withheld_pages
from lib.extension.tools import bundle

# `freeze` uses the first, and `quarto preview` the second on a page that has switched it off.
FREEZERS = ("_freeze", ".quarto/_freeze")


class Gate:
    """`begin` comes before a render; `admit` and `publish` before and after its checks."""

    def __init__(self, project: Path, in_preview: bool = False) -> None:
        self._project, self._settings = project, Settings(project)
        self._inputs, self._in_preview = Inputs(self._settings), in_preview
        self._admitted: dict[Path, Record] = {}

    def begin(self, sources: list[Path]) -> list[Path]:
        """Note what each page is about to be made from, and return those to be published."""
        project, wanted = self._project, []
        if self._settings.is_course:
            contents.require_listed_pages(self._settings)
        holding = withheld_pages(self._settings)
        for source in sources:
            name = name_in(project, source)
            record = self._first_record(name, Record.load(of_page(project, name)))
            record.skipped, record.holds_solutions = self._why_unpublished(name), name in holding
            record.begun, record.in_preview = time.time(), self._in_preview
            record.note_copies()
            record.save(of_page(project, name))
            wanted += [] if record.skipped else [source]
        return wanted

    def skip(self, sources: list[Path], mistakes: str) -> None:
        """Let a preview go on past mistakes in these pages. `admit` then raises them."""
        for name in (name_in(self._project, source) for source in sources):
            record = Record(name, self._inputs.of(name), [mistakes], skipped="it has a mistake")
            record.begun = time.time()
            record.save(of_page(self._project, name))

    def admit(self, site_dir: Path, outputs: list[Path]) -> dict[Path, Record]:
        """The outputs to publish. The rest go, and so does every older page that is stale."""
        gone = self.stale(site_dir, outputs)
        for page, (_, changed) in gone.items():
            name = page.relative_to(site_dir).as_posix()
            print(f"Withdrew {name}, as {changed} has changed. worked build makes it again.")
        records = {page: record for page, (record, _) in gone.items()}
        for output in outputs:
            record = self._record_of(site_dir, output)
            if reason := record.page and self._why_unpublished(record.page):
                print(f"Left out {record.page}, as {reason}. worked preview shows it.")
            (records if reason else self._admitted)[output] = record
        self.remove(site_dir, records, self._admitted.values())
        self._require_sound()
        return dict(self._admitted)

    def publish(self, steps: Mapping[Path, int]) -> None:
        """Keep each finished output's record, unless a file was saved during the checks."""
        self._inputs = Inputs(Settings(self._project))
        self._require_sound()
        for output, record in self._admitted.items():
            if record.watched and _shows_cells(output):
                record.shows_cells = True
                record.save(of_page(self._project, record.page))
            replace(record, steps=steps.get(output.resolve(), 0)).save(
                of_output(self._project, output)
            )

    def stale(self, site_dir: Path, but: Collection[Path] = ()) -> dict[Path, tuple[Record, str]]:
        """The site's pages that are out of date, each with its record and what has changed."""
        project, stale = self._project, {}
        for page in sorted(set(site_pages(project, site_dir)) - set(but)):
            source = source_of(project, page.relative_to(site_dir).as_posix())
            if not (self._settings.is_course or (source and self._is_watched(source))):
                continue
            record = Record.load(of_output(project, page))
            if changed := self._inputs.changed(record) if record else "the course":
                stale[page] = record or Record(""), changed
        return stale

    def remove(
        self, site_dir: Path, pages: Mapping[Path, Record], others: Iterable[Record] = ()
    ) -> None:
        """Take pages out of a site, and the copies that only they, or once `others`, used."""
        project, settings = self._project, self._settings
        withdraw(settings, site_dir, list(pages))
        # `quarto publish`, like a one-page render, leaves the copies that earlier renders made.
        copies: dict[str, set[str]] = {}
        for record in (*pages.values(), *others):
            for name, versions in record.copied.items():
                copies.setdefault(name, set()).update(versions)
        # It copies a source too, for a link to one that it doesn't render.
        for name in (name_in(site_dir, source) for source in site_dir.rglob("*.qmd")):
            if settings.is_course and (project / name).is_file():
                copies.setdefault(name, set()).add(digest(project / name))
        names = {name for name, versions in copies.items() if digest(site_dir / name) in versions}
        if names:
            shown = (
                name for name in contents.page_names(settings) if not self._why_unpublished(name)
            )
            drop_unused(
                site_dir, names.difference(*(contents.named_files(settings, n) for n in shown))
            )

    def leave_notices(self, site_dir: Path, text: str = NOT_RENDERED) -> None:
        """Put a notice where a page is missing. `quarto preview` renders it when it is opened."""
        for name in filter(self._is_watched, contents.page_names(self._settings)):
            reason = self._why_unpublished(name)
            words = f"This page isn't published, as {reason}. worked preview shows it."
            for page in outputs_of(self._project, name).values():
                if not (site_dir / page).exists():
                    write_notice(site_dir / page, words if reason else text)

    def unpublished(self) -> set[str]:
        """The addresses that no page may link to."""
        names = filter(self._why_unpublished, contents.page_names(self._settings))
        outputs = (outputs_of(self._project, name) for name in names)
        # The course's own pages link to all its lessons, and an instructor may have deleted one.
        stock = bundle.files(bundle.root(), ["lessons/[!_]*.qmd"])
        deleted = {file.as_posix() for file in stock if not (self._project / file).exists()}
        return deleted | {page.as_posix() for each in outputs for page in each.values()}

    def _first_record(self, name: str, last: Record | None) -> Record:
        """The last one, if Quarto may use the frozen results. Otherwise those are deleted."""
        project = self._project
        if not self._is_watched(name):
            return Record(name, watched=False, repeatable=False)
        if last and last.watched and self._inputs.same_results(last):
            known = self._inputs.of(name)
            last.inputs |= {each: known[each] for each in known if each not in last.written}
            return last
        for freezer in FREEZERS:
            shutil.rmtree((project / freezer / name).with_suffix(""), ignore_errors=True)
        return Record(
            name,
            self._inputs.of(name),
            Run(project, project / name).faults(),
            repeatable=is_repeatable(project, name),
            copied=last.copied if last else {},
        )

    def _record_of(self, site_dir: Path, output: Path) -> Record:
        name = name_in(site_dir, output)
        source = source_of(self._project, name)
        if source and (record := Record.load(of_page(self._project, source))):
            record.note_copies()
            if record.shows_cells and output.suffix == ".html" and not _shows_cells(output):
                # Its frozen results were good, but Quarto neither used them nor ran the cells.
                record.faults = record.faults or Run(self._project, self._project / source).faults()
            return record
        if self._settings.is_course:
            raise LessonError(f"Nothing shows what {name} was made from. Render without -o.")
        return Record("", watched=False, repeatable=False)

    def _require_sound(self) -> None:
        records = [record for record in self._admitted.values() if record.watched]
        for record in records:
            if changed := self._inputs.changed_during(record):
                raise LessonError(
                    f"{record.page} is out of date, as {changed} changed during the render. "
                    "Render again."
                )
        if faults := [fault for record in records for fault in record.faults]:
            raise LessonError("\n".join(dict.fromkeys(faults)))

    def _is_watched(self, name: str) -> bool:
        return contents.is_ours(self._settings, name)

    def _why_unpublished(self, name: str) -> str:
        is_exempt = self._in_preview or not self._is_watched(name)
        return "" if is_exempt else contents.why_unpublished(self._settings, name)


def _shows_cells(output: Path) -> bool:
    return b"data-execution_count=" in output.read_bytes()
