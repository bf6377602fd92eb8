"""Which pages a course has, and which of them students may see."""

import glob
import os
import posixpath
import re
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from lib.extension.source.document import name_in, read_document
from lib.extension.source.markdown import Span
from lib.extension.source.options import Option, read_options, split_front_matter
from lib.extension.source.settings import Setting, Settings

LESSONS = "lessons"
PAGE_SUFFIXES = (".qmd", ".md", ".ipynb")
_NO_PAGE = re.compile(r"(^|/)(_|README\.q?md$)")
_USES_LIB = re.compile(r"""(?m)(^|")\s*(from lib[ .].*\bimport\b|import lib\b)""")
_MENU_KEYS = ("contents", "auto", "href", "file", "menu", "left", "center", "right")
# A bare word with a suffix, or anything with one that follows a quote or a bracket.
_FILE_NAMES = (r"(?<![\w./+-])[\w./+-]+\.\w+", r"""(?<=["'(<])[^"'()<>\n*?]+\.\w+""")


def page_names(settings: Settings) -> list[str]:
    """The pages that Quarto reads before it renders any."""
    found: set[str] = set()
    for pattern in [each.value for each in settings.under("project", "render")] or ["."]:
        names = _matching(settings.project, pattern.lstrip("!"))
        found = found - names if pattern.startswith("!") else found | names
    return sorted(n for n in found if n.endswith(PAGE_SUFFIXES) and not _NO_PAGE.search(n))


def is_lesson(name: str) -> bool:
    """Whether a page is a lesson, by its name in the course or its address in the site."""
    return name.startswith(f"{LESSONS}/")


def is_ours(settings: Settings, name: str) -> bool:
    """Whether our rules hold for a page: any of a course, and elsewhere one that imports `lib`."""
    project = settings.project
    return settings.is_course or bool(_USES_LIB.search(read_document(project, project / name).text))


def is_generated(folder: Path) -> bool:
    """Whether a program made this folder: a cache, a site or a virtual environment, say."""
    return (
        folder.name.startswith(".")
        or folder.name.endswith("_files")
        or folder.name in ("_freeze", "site_libs", "node_modules", "__pycache__")
        or any((folder / mark).exists() for mark in ("pyvenv.cfg", "site_libs", "search.json"))
    )


def published_pages(settings: Settings) -> list[str]:
    """The pages that students may see."""
    return [name for name in page_names(settings) if not why_unpublished(settings, name)]


def unreadable_pages(settings: Settings) -> dict[str, str]:
    """What is wrong with each page that Quarto can't read. One such page stops every render."""
    project = settings.project
    found = {name: read_document(project, project / name).problems for name in page_names(settings)}
    return {name: "\n".join(map(str, problems)) for name, problems in found.items() if problems}


def require_listed_pages(settings: Settings) -> None:
    """Quarto would put a misspelt name, or a link to the page's source, in the menu."""
    pages = page_names(settings)
    for entry in _menu(settings):
        name = posixpath.normpath(entry.value.lstrip("/"))
        if not name.endswith(".qmd") or "*" in name or name in pages:
            continue
        if (settings.project / name).is_file():
            raise entry.error(f"{name} isn't rendered", "Add it under project: render: as well.")
        raise entry.error(f"There is no file {name}", "Correct this line, or remove it.")


def front_matter(project: Path, name: str) -> dict[str, str]:
    """A page's own top-level settings, over those of its folders."""
    options = page_options(project, name)
    return {each.keys[0]: each.value for each in options if len(each.keys) == 1}


def routes_of(project: Path, name: str) -> list[str]:
    """The routes through the course that a lesson is on."""
    return [each.value for each in page_options(project, name) if each.keys[:1] == ("routes",)]


def page_options(project: Path, name: str) -> list[Option]:
    """The settings of a page's folders, and then its own."""
    files = [project / folder / "_metadata.yml" for folder in reversed(Path(name).parents)]
    texts = [read_document(project, file).text for file in files if file.is_file()]
    options = [option for text in texts for option in read_options(Span(0, text))]
    return options + split_front_matter(read_document(project, project / name).text)[0]


def why_unpublished(settings: Settings, name: str) -> str:
    """Why this page must not be published. For one that may be, nothing."""
    marked = front_matter(settings.project, name).get("draft", settings.text("draft"))
    is_draft = marked.lower() == "true" or _names(settings.under("website", "drafts"), name)
    if is_draft and settings.text("website", "draft-mode", default="gone") == "gone":
        return "it is a draft"
    by_name = [each for each in settings.under("project", "render") if each.value.endswith(name)]
    if settings.is_course and is_lesson(name) and not (by_name or _names(_menu(settings), name)):
        return "_quarto.yml doesn't list it"
    return ""


def named_files(settings: Settings, name: str, source: str = "") -> set[str]:
    """The files that a page's settings, or `source`, name: pictures, tables, style sheets."""
    project = settings.project
    options: list[Setting | Option] = [*settings.under(), *page_options(project, name)]
    text = "\n".join([source, *(option.value for option in options)]).replace("%20", " ")
    words = {word.lstrip("/") for form in _FILE_NAMES for word in re.findall(form, text)}
    words -= {word for word in words if word.endswith(".qmd")}
    patterns = [option.value for option in options if option.keys[-1] == "resources"]
    found = set()
    for folder in {project, (project / name).parent}:
        files = [word for word in words if os.path.isfile(folder / word)]  # noqa: PTH113
        files += [file for pattern in patterns for file in _matching(folder, pattern)]
        found |= {name_in(project, folder / file) for file in files}
    site = settings.text("project", "output-dir", default="_site")
    return {file for file in found if not Path(file).is_relative_to(site)}


def _matching(folder: Path, pattern: str) -> set[str]:
    """The files that a pattern names. A folder stands for all that is in it."""
    # To Quarto, *.qmd means every folder's pages, and /*.qmd this folder's alone.
    anywhere = "*" in pattern and not pattern.startswith(("/", "."))
    pattern = f"**/{pattern}" if anywhere else pattern.lstrip("/")
    found = (glob.glob(p, root_dir=folder, recursive=True) for p in (pattern, f"{pattern}/**"))  # noqa: PTH207
    return {Path(n).as_posix() for names in found for n in names if (folder / n).is_file()}


def _menu(settings: Settings) -> list[Setting]:
    return [each for each in settings.under("website") if each.keys[-1] in _MENU_KEYS]


def _names(entries: list[Setting], name: str) -> bool:
    """Whether an entry stands for this page: by its name, address or folder, or by a pattern."""
    path = PurePosixPath(name)
    spellings = [name, str(path.with_suffix(".html")), *map(str, path.parents[:-1]), "auto", "true"]
    patterns = [entry.value.partition("#")[0].strip("./") for entry in entries]
    return any(
        spelling == pattern or fnmatch(spelling, pattern.replace("**/", ""))
        for spelling in spellings
        for pattern in patterns
    )
