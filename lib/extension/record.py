"""What a page was made from, and whether its cells ran. No page is published without this."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from lib.extension.source.document import name_in

FOLDER = Path(".quarto", "worked")


@dataclass
class Record:
    """Begun before a render, read by the filter, filled in by the kernel, and judged after it."""

    page: str
    inputs: dict[str, str] = field(default_factory=dict)
    """The digest of each input. A file goes by its `input_name`."""
    faults: list[str] = field(default_factory=list)
    """The cells that have failed, or have yet to run."""
    watched: bool = True
    """False for a page that has nothing of ours, in a site that isn't a course."""
    skipped: str = ""
    """Why the page's text and cells are left out, if they are."""
    holds_solutions: bool = False
    in_preview: bool = False
    repeatable: bool = True
    """Whether the same inputs would give the same results, so that these may be used again."""
    written: list[str] = field(default_factory=list)
    """The files that its cells wrote."""
    copied: dict[str, list[str]] = field(default_factory=dict)
    """The digests of the files that this render or an earlier one may have copied to a site."""
    shows_cells: bool = False
    """Whether the page has been seen to hold a cell that ran."""
    begun: float = 0
    """When the render began, in seconds since the epoch."""
    steps: int = 0
    """How many steps of arithmetic were checked."""

    @classmethod
    def load(cls, file: Path) -> Self | None:
        """The record in this file, if there is one."""
        try:
            return cls(**json.loads(file.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def save(self, file: Path) -> None:
        """Keep the record in this file."""
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(asdict(self)), encoding="utf-8")

    def note_copies(self) -> None:
        """Add the present inputs to those that may have been copied."""
        for name, content in self.inputs.items():
            if content:
                self.copied[name] = sorted({*self.copied.get(name, ()), content})


def of_page(project: Path, page: str) -> Path:
    """The file of the record of a page's latest render. hold-back.lua reads it too."""
    return project / FOLDER / "pages" / f"{page}.json"


def of_output(project: Path, output: Path) -> Path:
    """The file of a finished output's record. It goes by content, so it holds in any folder."""
    return project / FOLDER / "outputs" / f"{digest(output)}.json"


def input_name(project: Path, file: Path) -> str:
    """A file's path from the course's folder or, if it lies outside, its whole path."""
    name = name_in(project, file)
    return file.resolve().as_posix() if name.startswith("../") else name


def digest(content: Path | list[object]) -> str:
    """Tells one content from another. A folder's is its list of names; a missing file has none."""
    if isinstance(content, list):
        return hashlib.sha256(repr(content).encode()).hexdigest()
    try:
        if content.is_dir():
            return digest([*sorted(entry.name for entry in content.glob("[!.]*"))])
        with content.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""
