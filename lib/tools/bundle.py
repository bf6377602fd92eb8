"""The files that travel with `lib`: the course that `worked new` copies, and the browser code."""

from collections.abc import Iterable
from pathlib import Path

COURSE = (
    ".gitignore",
    "_hooks.py",
    "_quarto.yml",
    "*.qmd",
    "footer.html",
    "styles.css",
    "theme/**/*",
    "lessons/*.qmd",
    "lessons/*/**/*",
)
WEB = ("web/*.js", "web/*.json", "web/src/**/*", "web/licenses/*")


def root() -> Path:
    """Where those files are: inside an installed wheel, or else in the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def files(folder: Path, patterns: Iterable[str]) -> list[Path]:
    """The matching files, relative to the folder, without what Python and Quarto leave behind."""
    found = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return sorted(
        path
        for path in {path.relative_to(folder) for path in found}
        if not any(part == "__pycache__" or part.endswith("_files") for part in path.parts)
    )
