"""Put the extension into a Quarto website, and see that it is there."""

import json
from pathlib import Path

import yaml

from lib.course.release import installed_version
from lib.errors import LessonError
from lib.extension.source.settings import Settings
from lib.extension.tools import bundle
from lib.extension.tools.files import write_whole

FOLDER = Path("_extensions", "worked")
_SETTINGS = (FOLDER / "settings.yml").as_posix()
_PROVISIONER = "JUPYTER_DEFAULT_PROVISIONER_NAME=worked"
_NOT_A_COURSE = """
# This site keeps its own look and rules. "strict: true" would add the course's stricter checks.
worked:
  course: false
"""


def require_extension(settings: Settings) -> None:
    """Without this release's filter and hooks, a render would check nothing."""
    project = settings.project
    is_course = _was_made_as_a_course(settings)
    command = "worked update" if is_course else "worked add"
    if not (project / FOLDER / "_extension.yml").is_file():
        what = "course is from an earlier release" if is_course else "site lacks the extension"
        raise LessonError(f"This {what}. Run: {command}")
    version = str(yaml.safe_load((project / FOLDER / "_extension.yml").read_bytes())["version"])
    if version != installed_version():
        raise LessonError(
            f"{FOLDER.as_posix()} is from release {version}, and {installed_version()} is "
            f"installed. Run: {command}"
        )
    if not _is_listed(settings):
        raise LessonError(f"_quarto.yml doesn't list {_SETTINGS} under metadata-files. Add it.")
    for script in settings.under("project", "pre-render") + settings.under(
        "project", "post-render"
    ):
        if script.value.startswith("_hooks.py "):
            raise script.error("The extension now runs the hooks", "Delete this line.")
    if not _has_provisioner(project):
        raise LessonError(f"The file _environment lacks this line. Add it: {_PROVISIONER}")


def add(project: Path) -> str:
    """Install or renew the extension. The site's own settings and comments stay as they are."""
    settings = Settings(project)
    if settings.text("project", "type") not in ("website", "book"):
        raise LessonError('This project is no website: _quarto.yml lacks "type: website".')
    # Taken for another site, a course would publish the lessons that it doesn't list.
    if _was_made_as_a_course(settings):
        raise LessonError("This is a course, which gets the extension from: worked update")
    config = project / "_quarto.yml"
    text = before = config.read_bytes().decode("utf-8")
    newline = "\r\n" if "\r\n" in text else "\n"
    if not _is_listed(settings):
        text = _with_settings(text.replace("\r\n", "\n"))
        text += "" if settings.under("worked") else _NOT_A_COURSE
        _require_only_added(before, text)
    for file in bundle.files(bundle.root(), bundle.EXTENSION):
        write_whole(project / file, (bundle.root() / file).read_bytes())
    if not _has_provisioner(project):
        variables = project / "_environment"
        earlier = variables.read_bytes().rstrip() + b"\n" if variables.exists() else b""
        write_whole(variables, earlier + (bundle.root() / "_environment").read_bytes())
    if text != before:
        write_whole(config, text.replace("\n", newline).encode())
    return (
        f"{FOLDER.as_posix()} is at release {installed_version()}, and _quarto.yml and "
        "_environment name it. Commit all three, and render as usual."
    )


def _was_made_as_a_course(settings: Settings) -> bool:
    project = settings.project
    has_mark = any((project / mark).exists() for mark in ("_hooks.py", "_release.zip"))
    return settings.is_course and has_mark and (project / "lessons").is_dir()


def _is_listed(settings: Settings) -> bool:
    return any(each.value == _SETTINGS for each in settings.under("metadata-files"))


def _has_provisioner(project: Path) -> bool:
    variables = project / "_environment"
    return variables.is_file() and _PROVISIONER.encode() in variables.read_bytes().split()


def _with_settings(text: str) -> str:
    """The text of `_quarto.yml`, with our file last among its `metadata-files`."""
    text = text.rstrip("\n") + "\n"
    root = yaml.compose(text, yaml.SafeLoader)
    for key, value in root.value if root else ():
        if key.value == "metadata-files":
            items = value.value if isinstance(value, yaml.SequenceNode) else [value]
            if isinstance(value, yaml.SequenceNode) and not value.flow_style:
                end = text.index("\n", items[-1].end_mark.index)
                return f"{text[:end]}\n{' ' * value.start_mark.column}- {_SETTINGS}{text[end:]}"
            names = json.dumps([*filter(None, (item.value for item in items)), _SETTINGS])
            return f"{text[: key.end_mark.index]}: {names}{text[value.end_mark.index :]}"
    return f"{text}\nmetadata-files:\n  - {_SETTINGS}\n"


def _require_only_added(before: str, after: str) -> None:
    """YAML has forms, such as one in braces, to which no line can simply be added."""

    def others(text: str) -> object:
        return yaml.safe_load(text) | {"metadata-files": None, "worked": None}

    try:
        if others(before) == others(after):
            return
    except yaml.YAMLError:
        pass
    raise LessonError(
        f"Nothing was changed, as no line can be added to this _quarto.yml. List {_SETTINGS} under "
        'metadata-files, put "course: false" under "worked:", and run worked add again.'
    )
