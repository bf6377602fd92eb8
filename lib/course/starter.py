"""`worked lesson`: write a first lesson on an instructor's own table."""

import ast
import contextlib
import inspect
import json
import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from lib.errors import LessonError
from lib.extension.source.settings import Settings
from lib.extension.tools.files import write_whole
from lib.paths import locate
from lib.text import markdown

_PARTS = Path(__file__).with_name("starter.txt")
_CODE = re.compile(r"(?s)```\{python\}\n(.*?)```|`\{python\} (.*?)`")
_NAME = re.compile(r"[^\W_][\w-]*")
_OPTION = re.compile(
    r"(?P<call>load\(\.\.\., )?"
    r"\b(?P<key>decimal|sheet|header|skip_rows|keep_totals|encoding|missing)="
    r'(?P<value>"[^"]*"|\[(?:[\d, ]|"[^"]*")+\]|\w+)(?(call)\))'
)
_DECLARATION = re.compile(r'table\.categorical\((".*")\)')
_OPENING = """\
```{{python}}
#| echo: false
from lib import ask, choose, compare, constant, count, either, figures, fit_line, grid
from lib import listing, load, option, percent, rank_splits, show, working

table = load({source}){declared}
y = table.header({target})
features = [table.header(name) for name in [{features}]]
data = table.complete(y, *features)
```

"""


def write_lesson(
    project: Path,
    name: str,
    data: Path,
    y: str,
    x: Sequence[str],
    options: Sequence[str],
    categorical: Sequence[str] = (),
) -> Iterator[str]:
    """Write the lesson, put its table in the course, and list it. Nothing is overwritten."""
    stem = name.removeprefix("lessons/").removesuffix(".qmd")
    if not _NAME.fullmatch(stem):
        raise LessonError(f'"{name}" can\'t name a lesson. Use letters and hyphens: crop-yields.')
    data = locate(data)
    lesson, table = f"lessons/{stem}.qmd", _place_for(project, data)
    if (project / lesson).exists():
        raise LessonError(f"{lesson} already exists. Give another name.")
    keywords = _keywords(options)

    def opening(file: str) -> str:
        source = ", ".join([_literal(file), *(f"{k}={_literal(v)}" for k, v in keywords.items())])
        features = ", ".join(map(_literal, x))
        declared = "".join(f".categorical({_literal(name)})" for name in categorical)
        return _OPENING.format(
            source=source, declared=declared, target=_literal(y), features=features
        )

    names: dict[str, Any] = {}
    try:
        _run(opening(data.as_posix()), names)
        names["data"].varying(y)
        # A fault in one feature is the instructor's to mend, and no reason to drop a section.
        names["rank_splits"](names["data"], x=x, y=y)
    except LessonError as error:
        raise LessonError(_for_a_terminal(str(error))) from None
    body = []
    for part in _PARTS.read_text(encoding="utf-8").split("<!-- cut -->\n"):
        try:
            _run(part, names)
            body.append(part)
        except (LessonError, NameError) as error:  # NameError: it needs a part that was left out.
            if isinstance(error, LessonError) and part.startswith("## "):
                yield f'Left out "{part.splitlines()[0][3:]}". {error}'

    title = _literal(_title(stem))
    front = (
        f'---\ntitle: {title}\ndescription: "The mean, a line and a split, on new data."\n---\n\n'
    )
    if not (project / table).exists():
        write_whole(project / table, data.read_bytes())
        yield f"Copied the table to {table}. The lesson reads that copy."
    write_whole(project / lesson, (front + opening(table) + "".join(body)).encode())
    yield f"Wrote {lesson}. {_list(project, lesson)}"


def _for_a_terminal(message: str) -> str:
    """Advice about the table, with each option as it is typed after this command."""

    def flag(option: re.Match[str]) -> str:
        value = option["value"]
        # Some shells take square brackets for a pattern of file names.
        typed = re.sub(r'(?<=[\d"]), ', ",", value[1:-1]) if value.startswith("[") else value
        return f"--load {option['key']}={typed}"

    return _DECLARATION.sub(r"--categorical \1", _OPTION.sub(flag, message))


def _place_for(project: Path, data: Path) -> str:
    """Where the lesson finds its table: where it is, if that is in the course."""
    if data.resolve().is_relative_to(project.resolve()):
        return data.resolve().relative_to(project.resolve()).as_posix()
    copy = project / "lessons" / "data" / data.name
    if copy.exists() and data.is_file() and copy.read_bytes() != data.read_bytes():
        raise LessonError(f"lessons/data/ has another {data.name}. Rename your file.")
    return copy.relative_to(project).as_posix()


def _keywords(options: Sequence[str]) -> dict[str, object]:
    """The options for `load`, from words such as header=3. A shell takes the quotes off."""
    known = dict(inspect.signature(import_module("lib").load).parameters)
    del known["path"]
    keywords: dict[str, object] = {}
    for key, _, value in (option.partition("=") for option in options):
        if key not in known:
            raise LessonError(f"load has no option {key}. Use one of: {', '.join(known)}.")
        keywords[key] = value = value.strip("\"'")
        if key == "skip_rows":
            value = f"[{value.strip('[]')}]"
        if key == "missing":
            keywords[key] = [mark.strip("\"' ") for mark in value.strip("[]").split(",")]
        elif known[key].annotation != str | None:
            with contextlib.suppress(ValueError, SyntaxError):
                keywords[key] = ast.literal_eval(value)
    return keywords


def _literal(value: object) -> str:
    """The value as Python or YAML, in which Quarto finds no shortcode and no inline code."""
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if not isinstance(value, str):
        return repr(value)
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r"`|\{(?=\{)", lambda sign: f"\\x{ord(sign[0]):x}", text)


def _title(name: str) -> str:
    """A file's name as words. A number in it is no result."""
    words = re.sub(r"[-_]+", " ", name).strip()
    title = words[0].upper() + words[1:]
    return f"[{title}]{{.literal}}" if any(map(str.isnumeric, title)) else title


def _run(part: str, names: dict[str, Any]) -> None:
    """Run a part's code as a render would, to learn whether this table can bear it."""
    for cell, inline in _CODE.findall(part):
        *statements, last = ast.parse(cell or inline).body
        if not isinstance(last, ast.Expr):
            statements.append(last)
        exec(compile(ast.Module(statements, []), _PARTS.name, "exec"), names)
        if isinstance(last, ast.Expr):
            markdown(eval(compile(ast.Expression(last.value), _PARTS.name, "eval"), names))


def _list(project: Path, lesson: str) -> str:
    """Put the lesson after the last one in the sidebar, and say what was done."""
    file = project / "_quarto.yml"
    lines = file.read_bytes().splitlines(keepends=True)
    entries = [e for e in Settings(project).under("website", "sidebar") if e.file == file.name]
    if any(entry.value == lesson for entry in entries):
        return "_quarto.yml lists it."
    for entry in reversed(entries):
        if found := re.fullmatch(rb"(\s*- )lessons/[^\s#]+\.qmd.*?(\r?\n)", lines[entry.line - 1]):
            lines.insert(entry.line, found[1] + lesson.encode() + found[2])
            write_whole(file, b"".join(lines))
            return "It is now the last lesson in _quarto.yml, so the next build publishes it."
    return "To publish it, add it to the lessons in _quarto.yml."
