"""What a course's own files say about its printed and shared copies."""

import re
from dataclasses import dataclass
from pathlib import Path

from lib.extension.finishing.colours import palette
from lib.extension.source.settings import Settings

_PAPERS = {
    **{name: name for name in ("a3", "a4", "a5")},
    **{name: f"us-{name}" for name in ("letter", "legal", "executive", "tabloid")},
    **{"b4": "iso-b4", "b5": "iso-b5", "jisb4": "jis-b4", "jisb5": "jis-b5", "85x11": "us-letter"},
}


@dataclass(frozen=True)
class Course:
    """Its settings, with Typst's name for the paper, and the `--rw-*` colours."""

    folder: Path
    title: str
    site_url: str
    paper: str
    palette: dict[str, str]

    @classmethod
    def of(cls, project: Path) -> "Course":
        """The course in this folder."""
        settings = Settings(project)
        title, site_url = settings.text("website", "title"), settings.text("website", "site-url")
        return cls(project, title, site_url, _paper(settings), palette(project))


def _paper(settings: Settings) -> str:
    if (setting := settings.find("papersize")) is None:
        return "a4"
    name = re.sub(
        r"^(us|iso|din)|(paper|size|in)$", "", re.sub(r"[\W_]", "", setting.value.lower())
    )
    if name not in _PAPERS:
        remedy = "Write A3, A4, A5, B4, B5, Letter, Legal, Executive or Tabloid."
        raise setting.error(f"papersize is {setting.value}, which is no known size", remedy)
    return _PAPERS[name]
