"""Write files that hold answers: all or none, over nothing, and out of the site and of git."""

import filecmp
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from lib.errors import LessonError
from lib.extension.finishing.withdraw import drop_unused
from lib.extension.source.contents import page_names, page_options
from lib.extension.source.settings import Settings, output_folder
from lib.extension.tools.files import write_whole

_NAMES = "set-*-count-*-*"
# A course may still hold the keys that release 1.2 wrote.
_KEYS = (_NAMES, "seed-*-count-*-*")
_IGNORED = f"/{_NAMES}"


@contextmanager
def private_files(project: Path, files: Sequence[Path]) -> Iterator[list[Path]]:
    """Give a draft to write for each of these files of one folder, and then put them in place."""
    folder = files[0].parent.resolve()
    _require_unpublished(project.resolve(), [folder / file.name for file in files])
    with TemporaryDirectory() as scratch:
        drafts = [Path(scratch, file.name) for file in files]
        yield drafts
        _save(dict(zip(files, drafts, strict=True)))
    if any(up == project.resolve() or (up / ".git").exists() for up in (folder, *folder.parents)):
        _keep_from_git(folder)


def drop_keys(site_dir: Path) -> None:
    """Take out of a site the answers that a later `resources:` copied, unless a page links them."""
    files = (file for pattern in _KEYS for file in site_dir.rglob(pattern))
    found = (file.relative_to(site_dir).as_posix() for file in files)
    drop_unused(site_dir, [name for name in found if not name.endswith("questions.pdf")])


def _require_unpublished(project: Path, files: list[Path]) -> None:
    folder, site_dir = files[0].parent, output_folder(project)
    if not folder.is_relative_to(project):
        return
    parts = folder.relative_to(project).parts
    if folder.is_relative_to(site_dir):
        reason = f"is inside {site_dir.name}/"
    elif any(part == "site_libs" or part.endswith("_files") for part in parts):
        reason = "is a folder that Quarto copies into the site"
    elif pattern := _resource(project, files):
        reason = f"is copied into the site by {pattern}"
    else:
        return
    raise LessonError(
        f"{folder} {reason}, so the key would be published. Choose another folder, with --out."
    )


def _resource(project: Path, files: list[Path]) -> str:
    """The `resources:` that would copy one of these files. It reaches into `_folders` too."""
    settings = Settings(project)
    own = [each.value for each in settings.under() if each.keys[-1] == "resources"]
    lists = [("_quarto.yml", own)]
    for page in page_names(settings):
        options = page_options(project, page)
        lists.append((page, [each.value for each in options if each.keys[-1] == "resources"]))
    for owner, patterns in lists:
        for file in files:
            home = (project / owner).parent
            matching = [p for p in patterns if _covers(project, home, p.lstrip("!"), file)]
            if matching and not any(pattern.startswith("!") for pattern in matching):
                return f"`resources: {matching[0]}` of {owner}"
    return ""


def _covers(project: Path, home: Path, pattern: str, file: Path) -> bool:
    """Whether a pattern names the file or a folder around it. In doubt, it does."""
    pattern = re.sub(r"\{.*?\}", "*", pattern)
    anywhere = "*" in pattern and not pattern.startswith(("/", "."))
    bases = {project, home} if pattern.startswith("/") else {home}
    for base in bases:
        whole = (base / ("**/" * anywhere + pattern.lstrip("/"))).resolve()
        if not whole.is_relative_to(project):
            continue
        wanted = PurePosixPath("/", whole.relative_to(project).as_posix())
        name = PurePosixPath("/", file.relative_to(project).as_posix())
        for path in (name, *name.parents):
            loosely = "**" in wanted.parts and fnmatch(str(path), str(wanted).replace("**/", "*"))
            if loosely or path.match(str(wanted)):
                return True
    return False


def _save(drafts: dict[Path, Path]) -> None:
    """Add the files that are missing. One that is there may be in students' hands already."""
    missing = [path for path in drafts if not path.exists()]
    try:
        for path, draft in drafts.items():
            if path not in missing and not filecmp.cmp(path, draft, shallow=False):
                raise LessonError(
                    f"{path} is already there and differs from the new one, so nothing was "
                    "written. Move it away, or leave out --seed to make a new set."
                )
        # The questions come last, so a command that is killed leaves none without their key.
        for path in reversed(missing):
            write_whole(path, drafts[path].read_bytes())
    except OSError as error:
        for path in filter(Path.exists, missing):
            path.unlink()
        raise LessonError(
            f"Can't write {error.filename or missing[0]}: {error.strerror}. Choose another folder."
        ) from error


def _keep_from_git(folder: Path) -> None:
    """A course's repository is often public, and its own .gitignore may not know this folder."""
    with (folder / ".gitignore").open("a+", encoding="utf-8", errors="replace") as rules:
        rules.seek(0)
        if _IGNORED not in rules.read().splitlines():
            rules.write(f"\n# Worksheets and quizzes hold their answers.\n{_IGNORED}\n")
