"""A course's settings as Quarto merges them: `_quarto.yml`, and the profiles that are active."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import yaml

from lib.errors import LessonError
from lib.extension.source.document import name_in, read_document
from lib.extension.source.markdown import Span
from lib.extension.source.options import read_options, yaml_faults
from lib.extension.source.problem import Problem

_ENVIRONMENTS = ("_environment.local", "_environment")
_PROFILE = re.compile(r"^\s*(?:export\s+)?QUARTO_PROFILE\s*=([^#\n]*)", re.MULTILINE)


class Setting(NamedTuple):
    """One value as it is written, the keys that lead to it, and where it stands."""

    keys: tuple[str, ...]
    value: str
    file: str
    line: int

    def error(self, what: str, remedy: str) -> LessonError:
        """An error to raise, which names this setting's file and line."""
        return LessonError(str(Problem(self.file, self.line, what, remedy)))


class Settings:
    """The one reader of the settings. A file that can't be read raises `LessonError`."""

    def __init__(self, project: Path) -> None:
        self.project = project
        self._all = self._read("_quarto.yml")
        for included in self.under("metadata-files"):
            self._all += self._read(included.value)
        local = self._read("_quarto.yml.local")
        self.profiles = list(self._active_profiles(local))
        for name in reversed(self.profiles):
            self._all += self._read(f"_quarto-{name}.yml") or self._read(f"_quarto-{name}.yaml")
        self._all += local

    @property
    def is_course(self) -> bool:
        """False for a website of someone's own, where `worked add` has said so."""
        return self.text("worked", "course").lower() not in ("false", "no")

    def find(self, *keys: str) -> Setting | None:
        """The setting in force, as in `find("website", "title")`."""
        return next((each for each in reversed(self._all) if each.keys == keys), None)

    def text(self, *keys: str, default: str = "") -> str:
        """The value of the setting in force."""
        return setting.value if (setting := self.find(*keys)) else default

    def under(self, *keys: str) -> list[Setting]:
        """Every value at or below these keys. Profiles add to a list."""
        return [each for each in self._all if each.keys[: len(keys)] == keys]

    def _read(self, name: str) -> list[Setting]:
        if not (self.project / name).is_file():
            return []
        document = read_document(self.project, self.project / name)
        block = Span(0, document.text)
        if problems := document.problems or [*map(document.locate, yaml_faults(block))]:
            raise LessonError(str(problems[0]))
        return [
            Setting(keys, value, *document.origins[document.index(source.at)])
            for keys, value, source in read_options(block)
            if source.text not in ("", "~", "null")
        ]

    def _active_profiles(self, local: list[Setting]) -> Iterator[str]:
        """The first is the strongest."""
        named = os.environ.get("QUARTO_PROFILE", "")
        for file in filter(Path.is_file, map(self.project.joinpath, _ENVIRONMENTS)):
            named = named or "".join(_PROFILE.findall(file.read_text("utf-8", "replace"))[-1:])
        for source in (local, self._all):
            named = named or ",".join(s.value for s in source if s.keys == ("profile", "default"))
        yield from (active := re.findall(r"""[^\s,"']+""", named))
        if self.under("profile", "group"):
            groups = yaml.safe_load((self.project / "_quarto.yml").read_bytes())["profile"]["group"]
            for group in groups if isinstance(groups[0], list) else [groups]:
                if not set(group) & set(active):
                    yield group[0]


def output_folder(project: Path) -> Path:
    """Where the site goes. A build replaces this folder, so it must lie within the course."""
    setting = Settings(project).find("project", "output-dir")
    folder = (project / (setting.value if setting else "_site")).resolve()
    if setting and project.resolve() not in folder.parents:
        raise setting.error(
            f"output-dir is {setting.value}, which a build would replace",
            "Name a folder inside the course, such as _site.",
        )
    require_no_sources(project, folder)
    return folder


def require_no_sources(project: Path, site_dir: Path) -> None:
    """Hooks and builds delete from the site, so it can't be a folder that holds the sources."""
    project, site_dir = project.resolve(), site_dir.resolve()
    remedy = "Set output-dir in _quarto.yml to a folder of its own, such as _site"
    if project.is_relative_to(site_dir):
        raise LessonError(f"The output folder holds the whole project. {remedy}.")
    for page in sorted(site_dir.rglob("*.qmd")):
        if not (project / page.relative_to(site_dir)).exists():
            raise LessonError(
                f"The output folder holds {name_in(project, page)}, which a render didn't copy "
                f"there and could delete. {remedy}, or move that file."
            )
