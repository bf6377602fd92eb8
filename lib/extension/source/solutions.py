"""Which pages hold their solutions back. A setting that only looks like it is refused."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from lib.extension.source.contents import is_ours, page_names
from lib.extension.source.document import Document, read_document
from lib.extension.source.markdown import Span, without_code_blocks
from lib.extension.source.options import Option, cell_options, read_options, split_front_matter
from lib.extension.source.settings import Setting, Settings

KEY = "solutions"
_SHOWN = {"true": True, "yes": True, "false": False, "no": False}
_SWITCH = {*_SHOWN, "on", "off", "hide", "hidden", "none", "0", "1"}
_REMEDY = f'Write "{KEY}: false" or "{KEY}: true", at the left margin of the front matter.'


def withheld_pages(settings: Settings) -> list[str]:
    """The pages with `solutions: false`. If any page leaves that in doubt, it raises."""
    project = settings.project
    pages = [name for name in page_names(settings) if is_ours(settings, name)]
    # Another site may have settings of its own that look like this one.
    course = _shown(settings.under() if settings.is_course else settings.under(KEY), True)
    # `Settings` passes over a key that has no value.
    for file in project.glob("_quarto*.y*ml") if settings.is_course else ():
        _shown(list(_in_file(project, file)), True)
    return [n for n in pages if not _shown(list(_of_page(project, n)), course)]


def page_source(project: Path, name: str) -> Document:
    """A page with its includes. A notebook is read as Quarto reads it, cell after cell."""
    if not name.endswith(".ipynb"):
        return read_document(project, project / name)
    cells = json.loads((project / name).read_bytes())["cells"]
    forms = {"code": "```{{python}}\n{}\n```"}
    texts = (forms.get(each["cell_type"], "{}").format("".join(each["source"])) for each in cells)
    lines = "\n\n".join(texts).split("\n")
    return Document(lines, [(name, number + 1) for number in range(len(lines))])


def _shown(settings: list[Setting], shown: bool) -> bool:
    for setting in settings:
        value = setting.value.lower()
        if setting.keys == (KEY,) and value in _SHOWN:
            shown = _SHOWN[value]
        elif setting.keys[0] == KEY:
            raise setting.error(f"{KEY} is neither true nor false", _REMEDY)
        elif value in _SWITCH and _is_near(setting.keys[-1]):
            written = ": ".join((*setting.keys, setting.value))
            raise setting.error(f'"{written}" does not hold solutions back', _REMEDY)
    return shown


def _is_near(key: str) -> bool:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", key)
    return any(get_close_matches(word.lower(), [KEY, "answers"], cutoff=0.8) for word in words)


def _of_page(project: Path, name: str) -> Iterator[Setting]:
    """The settings of its folders, of the page and of its cells, the weakest first."""
    for folder in reversed(Path(name).parents):
        for file in sorted((project / folder).glob("_metadata.y*ml")):
            yield from _with_files(project, file.parent, list(_in_file(project, file)))
    document = page_source(project, name)
    options, body = split_front_matter(document.text)
    yield from _with_files(project, (project / name).parent, list(_located(document, options)))
    for cell in without_code_blocks(body)[1]:
        for setting in _located(document, cell_options(cell)):
            yield setting._replace(keys=("#|", *setting.keys))


def _with_files(project: Path, folder: Path, settings: list[Setting]) -> Iterator[Setting]:
    yield from settings
    for setting in settings:
        if setting.keys in {("metadata-files",), ("metadata-file",)}:
            yield from _in_file(project, folder / setting.value)


def _in_file(project: Path, file: Path) -> Iterator[Setting]:
    if file.is_file():
        document = read_document(project, file)
        yield from _located(document, read_options(Span(0, document.text)))


def _located(document: Document, options: list[Option]) -> Iterator[Setting]:
    for keys, value, source in options:
        yield Setting(keys, value, *document.origins[document.index(source.at)])
