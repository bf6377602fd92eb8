"""The copy of its release that a course carries: for merging a later one, and for installing it."""

import io
import tomllib
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from lib.errors import LessonError
from lib.extension.tools import bundle

ARCHIVE = "_release.zip"
# Release 1.0 gave a course no archive, so the package carries that one.
_FIRST = Path(__file__).with_name("releases") / "1.0.0.zip"
_NOT_THE_COURSE = tuple(p for p in (*bundle.CARRIED, *bundle.CODE) if p not in bundle.COURSE)
_UNIX = 3


@dataclass(frozen=True)
class Release:
    """A version, and each file of the course as `worked new` then wrote it."""

    version: str
    files: dict[str, bytes]

    @property
    def order(self) -> tuple[int, ...]:
        """Later releases compare as greater."""
        return tuple(map(int, self.version.split(".")))


def installed_version() -> str:
    """The version of this package."""
    settings = tomllib.loads((bundle.root() / "pyproject.toml").read_text(encoding="utf-8"))
    return str(settings["project"]["version"])


def installed() -> Release:
    """The course that comes with this package."""
    return Release(installed_version(), _read(bundle.root(), bundle.COURSE))


def archive() -> bytes:
    """This release's source, which pip can install. It holds nothing of the system or the date."""
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as zipped:
        zipped.comment = installed_version().encode()
        for name, content in sorted(_source().items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            zipped.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def is_installed(file: Path) -> bool:
    """Whether this archive holds the installed release, however it was compressed."""
    held, source = _entries(file)[1], _source()
    return held.keys() == source.keys() and all(is_same(held[n], source[n]) for n in held)


def origin(project: Path) -> Release:
    """The release that this course was made from, or last brought up to."""
    if (project / ARCHIVE).exists():
        return _unpack(project / ARCHIVE)
    first, own = _unpack(_FIRST), _read(project, bundle.COURSE)
    if not any(is_same(own.get(name), text) for name, text in first.files.items()):
        raise LessonError(
            f"{project} has no {ARCHIVE}, and no file of any release. "
            "Only a course that worked new made can be updated."
        )
    return first


def is_same(a: bytes | None, b: bytes | None) -> bool:
    """Whether two files differ in no more than Windows does. None stands for no file."""
    return a is b if a is None or b is None else unix(a) == unix(b)


def unix(text: bytes) -> bytes:
    """The text without what a Windows editor adds to it."""
    return text.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def _read(folder: Path, patterns: tuple[str, ...]) -> dict[str, bytes]:
    return {f.as_posix(): (folder / f).read_bytes() for f in bundle.files(folder, patterns)}


def _source() -> dict[str, bytes]:
    source = _read(bundle.root(), bundle.CARRIED) | _read(bundle.PACKAGE.parent, bundle.CODE)
    return {name: text for name, text in source.items() if not name.startswith("lib/bundled/")}


def _unpack(file: Path) -> Release:
    """By leaving out the rest, as that release's course may have files that today's doesn't."""
    version, entries = _entries(file)
    rest = {pattern.partition("/")[0] for pattern in _NOT_THE_COURSE}
    return Release(version, {n: text for n, text in entries.items() if n.split("/")[0] not in rest})


def _entries(file: Path) -> tuple[str, dict[str, bytes]]:
    """An archive's version, and its files."""
    try:
        with zipfile.ZipFile(file) as zipped:
            names = [name for name in zipped.namelist() if not name.endswith("/")]
            if any(name.startswith("/") or ".." in name.split("/") for name in names):
                raise zipfile.BadZipFile
            return zipped.comment.decode(), {name: zipped.read(name) for name in names}
    except (zipfile.BadZipFile, zlib.error):
        raise LessonError(
            f"{file.name} is damaged. Bring back an earlier copy, from git or a backup."
        ) from None
