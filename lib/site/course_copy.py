"""A copy of the course to render in. Two Quartos in one folder would move each other's files."""

import os
import shutil
from pathlib import Path

from lib.extension.record import FOLDER, Record, of_page
from lib.extension.source.contents import is_generated

# Frozen results, their records, and what Quarto has worked out about the themes.
_CACHES = ("_freeze", f"{FOLDER}/pages", ".quarto/project-cache")


def copy_course(course: Path, folder: Path) -> Path | None:
    """Make the copy under `folder`, with links round it so that a path may lead out of it.

    Where links aren't allowed, as for most users of Windows, only the course's parents are made.
    """
    copy = folder.joinpath(*course.parts[1:])

    def left_out(parent: str, names: list[str]) -> list[str]:
        paths = (Path(parent, name) for name in names)
        return [
            path.name
            for path in paths
            if not os.access(path, os.R_OK) or (path.is_dir() and _is_spare(path))
        ]

    shutil.copytree(course, copy, ignore=left_out)
    for cache in filter(Path.is_dir, map(course.joinpath, _CACHES)):
        shutil.copytree(cache, copy / cache.relative_to(course))
    for real, own in zip(course.parents, copy.parents, strict=False):
        try:
            for entry in real.iterdir() if os.access(real, os.R_OK) else ():
                if not (own / entry.name).exists():
                    (own / entry.name).symlink_to(entry, target_is_directory=os.path.isdir(entry))  # noqa: PTH112
        except OSError:
            return None if _leads_outside(course) else copy
    return copy


def bring_back(copy: Path, course: Path, pages: list[str]) -> None:
    """Give the course what rendering these pages left in the copy: results, records and files."""
    for page in pages:
        if not (record := Record.load(of_page(copy, page))):
            continue
        frozen = Path("_freeze", page).with_suffix("")
        shutil.rmtree(course / frozen, ignore_errors=True)
        _copy_over(copy / frozen, course / frozen)
        for name in record.written:
            if not Path(name).is_absolute() and (copy / name).is_file():
                (course / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(copy / name, course / name)
        record.save(of_page(course, page))
    for folder in ("_freeze/site_libs", FOLDER / "outputs"):
        _copy_over(copy / folder, course / folder)


def _is_spare(folder: Path) -> bool:
    """A folder such as data_files is the instructor's, unless a page of that name made it."""
    if folder.name.endswith("_files"):
        return folder.with_name(f"{folder.name.removesuffix('_files')}.qmd").exists()
    if folder.name.startswith("."):
        is_cache = any((folder / mark).exists() for mark in ("pyvenv.cfg", "CACHEDIR.TAG"))
        return is_cache or folder.name in (".git", ".quarto")
    return is_generated(folder)


def _leads_outside(course: Path) -> bool:
    sources = (file for kind in ("qmd", "yml", "py") for file in course.glob(f"**/*.{kind}"))
    return any(b".." + end in file.read_bytes() for file in sources for end in (b"/", b"\\", b'"'))


def _copy_over(source: Path, target: Path) -> None:
    if source.is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True)
