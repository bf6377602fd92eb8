"""What each page is made from, as things stand now."""

import os
import site
import sys
from datetime import date
from functools import cached_property
from pathlib import Path

from lib.extension.record import Record, digest, input_name
from lib.extension.source import contents
from lib.extension.source.document import read_document
from lib.extension.source.settings import Settings
from lib.extension.tools.assets import site_assets

LIB = Path(__file__).parents[1]
_PAGES, _STYLES, _DATE = "the list of pages", "a style or a filter", "its date"
_NOT_SEEN_BY_CELLS = {_PAGES, _STYLES, _DATE}
_IN_ANY_FOLDER = ("_metadata.yml", "_variables.yml", "_brand.yml", "_environment")
# One of these can bring in another by a name that only Sass, Lua or Quarto can work out.
_STYLE_SUFFIXES = (".css", ".scss", ".lua", ".bib", ".csl")
_FOR_THE_HOST = ("CNAME", ".nojekyll", "robots.txt", "_redirects")


class Inputs:
    """Reads each file once, so make a new one to see later saves."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._project = settings, settings.project
        self._digests: dict[str, str] = {}

    def of(self, page: str) -> dict[str, str]:
        """The inputs that can be known before any cell has run."""
        project = self._project
        document = read_document(project, project / page)
        files = {file for file, _ in document.origins}
        files |= contents.named_files(self._settings, page, document.text)
        files |= {(up / file).as_posix() for up in Path(page).parents for file in _IN_ANY_FOLDER}
        names = sorted(input_name(project, project / file) for file in files)
        return {name: self._digest(name) for name in names} | self._shared | self._date(page)

    def changed(self, record: Record) -> str:
        """An input of a finished page that is no longer as it was, if there is one."""
        return next(iter(self._changes(record, count_new=True)), "")

    def changed_during(self, record: Record) -> str:
        """The same for a page that is being rendered, whose cells may be making files."""
        return next((name for name in self._changes(record, count_new=False) if name != _DATE), "")

    def same_results(self, record: Record) -> bool:
        """Whether running the page's cells again would give what they gave."""
        is_sound = record.repeatable and not record.faults and not record.skipped
        return is_sound and set(self._changes(record, count_new=True)) <= _NOT_SEEN_BY_CELLS

    def _changes(self, record: Record, count_new: bool) -> list[str]:
        if not (self._project / record.page).is_file():
            return [record.page]
        known = self.of(record.page)
        changes = [
            name
            for name, before in record.inputs.items()
            if before != (known[name] if name in known else self._digest(name))
        ]
        if count_new:
            changes += sorted(set(known) - {*record.inputs, *record.written})
            changes += [name for name in record.written if not (self._project / name).exists()]
        return changes

    def _digest(self, name: str) -> str:
        if name not in self._digests:
            self._digests[name] = digest(self._project / name)
        return self._digests[name]

    def _date(self, page: str) -> dict[str, str]:
        front = contents.front_matter(self._project, page)
        asked = {front.get(key, self._settings.text(key)) for key in ("date", "date-modified")}
        days = [date.today()] if asked & {"today", "now"} else []
        if "last-modified" in asked:
            days.append(date.fromtimestamp((self._project / page).stat().st_mtime))
        return {_DATE: digest([*days])}

    @cached_property
    def _shared(self) -> dict[str, str]:
        """What every page is made from. Its menus show the other pages' titles."""
        settings = self._settings
        code = sorted(file for kind in ("py", "typ", "lua") for file in LIB.rglob(f"*.{kind}"))
        folders = map(Path, [*site.getsitepackages(), site.getusersitepackages()])
        installed = sorted(each.name for folder in folders for each in folder.glob("*-info"))
        pages = contents.published_pages(settings)
        fronts = (contents.front_matter(self._project, name) for name in pages)
        titles = [[front.get(key) for key in ("title", "description", "order")] for front in fronts]
        routes = [contents.routes_of(self._project, name) for name in pages]
        return {
            "lib": digest([*map(digest, code), site_assets().name]),
            "an installed package": digest([sys.version, installed]),
            "a setting": digest([[each[:2] for each in settings.under()], settings.profiles]),
            _PAGES: digest([pages, titles, routes]),
            _STYLES: digest([(name, self._digest(name)) for name in self._style_files()]),
        }

    def _style_files(self) -> list[str]:
        found = [*_FOR_THE_HOST]
        for folder, inner, files in os.walk(self._project):
            inner[:] = [name for name in inner if not contents.is_generated(Path(folder, name))]
            names = (Path(folder, file).relative_to(self._project).as_posix() for file in files)
            found += [n for n in names if n.endswith(_STYLE_SUFFIXES) or "_extensions/" in n]
        return sorted(found)
