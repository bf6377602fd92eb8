"""Which practice questions a choice of lessons sets, read from their source."""

import ast
import difflib
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lib.errors import LessonError
from lib.extension.source import markdown
from lib.extension.source.contents import is_lesson, page_names, why_unpublished
from lib.extension.source.document import Document, name_in, read_document
from lib.extension.source.markdown import Span
from lib.extension.source.names import LibNames, parse_code
from lib.extension.source.options import cell_options, split_front_matter
from lib.extension.source.problem import Fault, Problem
from lib.extension.source.settings import Settings

FOLDER = "lessons/practice"
_SPELL_IT_OUT = (
    "This practice question can't be found without running the lesson",
    f'In a cell of the lesson, write its path in full: practice("{FOLDER}/NAME.py").',
)


class Call(NamedTuple):
    """A practice file, and the seed of the variant that a page shows."""

    file: str
    seed: int


@dataclass(frozen=True)
class Catalogue:
    """A course's pages, and the practice questions that each one sets."""

    project: Path

    def choose(self, typed: Sequence[str], start: Path) -> list[str]:
        """The pages and practice files that these words name, typed in the folder `start`."""
        chosen = list(dict.fromkeys(self._find(word, start) for word in typed))
        if empty := [name for name in chosen if not self.files([name])]:
            raise LessonError(
                f"{empty[0]} has no practice question. Set one in a cell, with "
                f'practice("{FOLDER}/NAME.py"), or leave this lesson out.'
            )
        return chosen

    def published(self) -> list[str]:
        """The lessons that students see, and any other such page with practice, in menu order."""
        menu = [each.value.strip("./") for each in self._settings.under("website")]
        pages = [
            page
            for page, found in self._found.items()
            if (found or is_lesson(page)) and not why_unpublished(self._settings, page)
        ]
        return sorted(pages, key=[*menu, *pages].index)

    def files(self, chosen: Sequence[str]) -> list[str]:
        """The practice files of these pages and files, each once."""
        files = []
        for name in chosen:
            for found in self._found.get(name, [Call(name, 1)]):
                if isinstance(found, Problem):
                    raise LessonError(str(found))
                files.append(found.file)
        return list(dict.fromkeys(files))

    def shown_seeds(self, file: str) -> set[int]:
        """The seeds whose answers a page shows, or will once it sets this file."""
        calls = (call for found in self._found.values() for call in found)
        return {1} | {call.seed for call in calls if isinstance(call, Call) and call.file == file}

    @cached_property
    def _settings(self) -> Settings:
        return Settings(self.project)

    @cached_property
    def _found(self) -> dict[str, list[Call | Problem]]:
        return {page: list(_calls(self.project, page)) for page in page_names(self._settings)}

    def _find(self, word: str, start: Path) -> str:
        files = sorted(name_in(self.project, f) for f in self.project.glob(f"{FOLDER}/**/*.py"))
        for path in (start / word, self.project / word):
            name = name_in(self.project, path)
            if name in self._found or (path.suffix == ".py" and path.is_file()):
                return name
        spellings: dict[str, list[str]] = {}
        for names in (files, list(self._found)):  # A lesson comes before a file of its name.
            every = {spelling for name in names for spelling in _spellings(name)}
            spellings |= {s: [name for name in names if s in _spellings(name)] for s in every}
        matches = spellings.get(Path(word).as_posix(), [])
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise LessonError(f"{word} could be {' or '.join(matches)}. Give the whole path.")
        if (start / word).is_file():
            raise LessonError(f"{word} isn't a page of the course. Name a lesson that includes it.")
        near = difflib.get_close_matches(word.lower(), spellings, n=1)
        remedy = f"Did you mean {near[0]}?" if near else "Give the name of a file in lessons/."
        raise LessonError(f"There is no lesson or practice file {word}. {remedy}")


def label(chosen: Sequence[str]) -> str:
    """A part of a file name that no other choice has.

    >>> label(["lessons/pruning.qmd", "lessons/r-squared.qmd"])
    'pruning+r-squared'
    """
    names = [name.removeprefix("lessons/").removesuffix(".qmd") for name in chosen]
    if len(plain := "+".join(names)) <= 60 and all(re.fullmatch(r"[\w-]+", n) for n in names):
        return plain
    first = re.sub(r"[^\w-]", "-", Path(chosen[0]).stem)[:40]
    return f"{first}-{zlib.crc32(repr(list(chosen)).encode()):08x}"


def _spellings(name: str) -> list[str]:
    parts = name.split("/")
    ends = ["/".join(parts[first:]) for first in range(len(parts))]
    return ends + [end.rpartition(".")[0] for end in ends]


def _calls(project: Path, page: str) -> Iterator[Call | Problem]:
    """Each call of `practice`. Any other use of it is a problem, since it could hide one."""
    document = read_document(project, project / page)
    yield from document.problems
    names = LibNames()
    for code in _code(page, document):
        tree = parse_code(code.text)
        uses = _uses(tree, names)
        calls: dict[ast.AST, ast.Call] = {
            node.func: node for node in ast.walk(tree) if isinstance(node, ast.Call)
        }
        if not tree.body and re.search(r"(?m)^[^#\n]*\bpractice\(", code.text):
            yield document.locate(Fault(code.at, "This cell isn't valid Python", "Correct it."))
        nodes: list[ast.expr | ast.stmt] = [*uses, *_helpers(project, page, tree)]
        for node in nodes:
            at = code.at + len("".join(code.text.splitlines(keepends=True)[: node.lineno - 1]))
            if not (call := node in calls and _arguments(project, calls[node])):
                yield document.locate(Fault(at, *_SPELL_IT_OUT))
            elif not (project / call.file).is_file():
                yield document.locate(Fault(at, f"There is no file {call.file}", "Correct this."))
            else:
                yield call


def _code(page: str, document: Document) -> list[Span]:
    """The cells that run, and the inline code, in order."""
    if page.endswith(".ipynb"):
        cells = json.loads(document.text)["cells"]
        return [Span(0, "".join(cell["source"])) for cell in cells if cell["cell_type"] == "code"]
    text, cells = markdown.without_code_blocks(split_front_matter(document.text)[1])
    running = [
        cell
        for cell in cells
        if "eval" not in cell.text or all(o.is_on for o in cell_options(cell) if "eval" in o.keys)
    ]
    inline = [Span(m.start(1), m[1]) for m in re.finditer(r"`\{python\}\s+([^`]*\([^`]*)`", text)]
    return sorted(running + inline)


def _uses(tree: ast.Module, names: LibNames) -> list[ast.expr]:
    """Where the code names lib's `practice`. A bare call counts too, for `from lib import *`."""
    found = {node for node, path in names.uses(tree).items() if path.endswith(".practice")}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "practice":
            found.add(node.func)
    uses = [node for node in found if isinstance(node, ast.expr)]
    return sorted(uses, key=lambda node: (node.lineno, node.col_offset))


def _helpers(project: Path, page: str, tree: ast.Module) -> Iterator[ast.stmt]:
    """The imports of the course's own modules that use `practice` themselves."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        package = getattr(node, "module", None) or ""
        modules = [package, *(f"{package}.{alias.name}".strip(".") for alias in node.names)]
        files = [
            folder / f"{module.replace('.', '/')}.py"
            for module in modules
            for folder in (project, (project / page).parent)
            if module.partition(".")[0] != "lib"
        ]
        texts = (file.read_text("utf-8", "replace") for file in files if file.is_file())
        if any(_uses(parse_code(text), LibNames()) for text in texts):
            yield node


def _arguments(project: Path, call: ast.Call) -> Call | None:
    given = dict(zip(("path", "seed"), call.args, strict=False))
    given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
    try:
        values = {name: ast.literal_eval(value) for name, value in given.items()}
        return Call(name_in(project, project / values["path"]), values.get("seed", 1))
    except (ValueError, KeyError, TypeError):
        return None
