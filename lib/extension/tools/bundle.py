"""The files that travel with `lib`: the course that `worked new` copies, and the browser code."""

from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
EXTENSION = ("_extensions/worked/*",)
COURSE = (
    ".github/workflows/pages.yml",
    ".gitignore",
    *EXTENSION,
    "_environment",
    "_quarto.yml",
    "*.qmd",
    "footer.html",
    "requirements.txt",
    "styles.css",
    "theme/**/*",
    "lessons/*.qmd",
    "lessons/*/**/*",
)
WEB = ("web/*.js", "web/*.json", "web/src/**/*", "web/licenses/*")
# With the code, these are all that it takes to build the wheel again.
CARRIED = (*COURSE, *WEB, "pyproject.toml", "constraints.txt", "hatch_build.py", "LICENSE")
CODE = ("lib/**/*",)


def root() -> Path:
    """Where those files are: inside an installed wheel, or else in the checkout."""
    return PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent


def files(folder: Path, patterns: Iterable[str]) -> list[Path]:
    """The matching files, relative to the folder, without what Python and Quarto leave behind."""
    found = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return sorted(
        path
        for path in {path.relative_to(folder) for path in found}
        if not any(part == "__pycache__" or part.endswith("_files") for part in path.parts)
    )
