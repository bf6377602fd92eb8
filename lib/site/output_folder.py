"""Swap a finished site into the output folder, unless that would lose a file of the user's."""

import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from lib.errors import LessonError
from lib.extension.finishing.notices import is_notice
from lib.extension.finishing.withdraw import is_rendered
from lib.extension.record import FOLDER, Record, digest, of_output
from lib.extension.tools.files import write_whole

# Names that Quarto, our hooks or a file manager give. Earlier releases wrote assets/themes/.
_MADE_BY_A_PROGRAM = re.compile(
    r"site_libs/.*|(.*/)?[^/]+_files/(figure-\w+|libs|mediabag)/.*|.*\.llms\.md"
    r"|search\.json|listings\.json|course\.json|sitemap\.xml|llms\.txt"
    r"|assets/((pyodide|plotly|search)/.*|licenses/.*\.txt|themes/\w+-\w{12}\.css|fonts/(KaTeX_|source-).*\.woff2)"
    r"|(.*/)?(\.DS_Store|Thumbs\.db|desktop\.ini)"
)
_DOWNLOAD = re.compile(r"downloads/(.+?)\.(pdf|html|ipynb|slides\.html|tables/[^/]+)")
# These pages don't name their generator: a redirect, and what is left of a draft.
_STAND_IN = re.compile(
    rb"(?s)<html[^<>]*>\s*<head>\s*<title>Redirect\b.*|<!DOCTYPE html>\s*<html[^<>]*></html>\s*"
)
_MOST_NAMED = 10


def replace_site(project: Path, site: Path, new: Path) -> None:
    """Make `site` a copy of `new`, whole or not at all."""
    ready, previous = new.with_name("ready"), new.with_name("previous")
    ledger = new.with_name(f"{digest([site.relative_to(project).as_posix()])[:12]}.json")
    _require_nothing_lost(project, site, new, ledger)
    try:
        for folder in (ready, previous):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(new, ready)
        files = filter(Path.is_file, ready.rglob("*"))
        written = [(file.relative_to(ready).as_posix(), digest(file)) for file in files]
        site.parent.mkdir(parents=True, exist_ok=True)
        if site.exists():
            site.rename(previous)
        ready.rename(site)
        write_whole(ledger, json.dumps(written).encode())
    finally:
        if previous.exists() and not site.exists():
            previous.rename(site)
        for folder in (ready, previous):
            shutil.rmtree(folder, ignore_errors=True)


def _require_nothing_lost(project: Path, site: Path, new: Path, ledger: Path) -> None:
    if not (names := [*_strays(project, site, new, ledger)]):
        return
    folder = site.relative_to(project).as_posix()
    listing = "".join(f"\n  {folder}/{name}" for name in names[:_MOST_NAMED])
    more = f"\n  and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    raise LessonError(
        f"A build replaces all of {folder}/, and no render is known to have written:{listing}{more}"
        "\nNothing was changed. Set another output-dir in _quarto.yml, or move each of these out. "
        "To publish one, keep it in the course and list it under project: resources:."
    )


def _strays(project: Path, site: Path, new: Path, ledger: Path) -> Iterator[str]:
    """The site's files that neither a build nor any other render wrote."""
    known = {*map(tuple, json.loads(ledger.read_bytes()) if ledger.exists() else ())}
    for record in filter(None, map(Record.load, (project / FOLDER / "pages").rglob("*.json"))):
        known |= {(name, each) for name, versions in record.copied.items() for each in versions}
    for file in sorted(path for path in site.rglob("*") if not path.is_dir() or path.is_symlink()):
        name, content = file.relative_to(site).as_posix(), digest(file)
        download = _DOWNLOAD.fullmatch(name)
        if not (
            _MADE_BY_A_PROGRAM.fullmatch(name)
            or (name, content) in known
            or content in (digest(new / name), digest(project / name))
            or (file.suffix == ".html" and _is_quartos(file))
            or (download and is_rendered(site / "lessons" / f"{download[1]}.html"))
            # With no ledger, an earlier release copied the course's file before it was last edited.
            or (not ledger.exists() and (new / name).is_file() and (project / name).is_file())
            or (
                name.startswith("assets/")
                and (new / name).is_file()
                and not (project / name).exists()
            )
            or of_output(project, file).exists()
        ):
            yield name


def _is_quartos(page: Path) -> bool:
    return is_rendered(page) or is_notice(page) or bool(_STAND_IN.fullmatch(page.read_bytes()))
