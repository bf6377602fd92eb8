"""The workbench as it is published: one table worked already, so that it reads without Python."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from lib.data import Table, load
from lib.data.sheet import MAX_COLUMNS
from lib.errors import LessonError
from lib.showing.workbench import request as limits
from lib.showing.workbench.cells import Cells, rows_of
from lib.showing.workbench.replies import respond
from lib.showing.workbench.request import METHODS, Request
from lib.text import Markup, escape, json_script, raw_html

_LIMITS = (
    f"[A table can have {limits.MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and "
    f"{limits.MAX_CHARACTERS:,} characters, and a column's numbers {limits.MAX_DIGITS} digits. "
    f"A model can have {limits.MAX_FEATURES} features.]{{.note .workbench-limits}}"
)


def workbench(path: str | Path, *, x: str | Sequence[str] = (), y: str = "") -> Markup:
    """A form in which students work their own tables. It opens with a line fitted to this one.

    The table's headers and cells are published with the page.

    >>> workbench("lessons/data/houses.csv", x="Year", y="Price")
    <Markup>
    """
    table = load(path)
    features = [x] if isinstance(x, str) else x
    request = Request(
        text=_as_csv(table),
        y=str(table.header(y)) if y in table else "",
        x=tuple(str(table.header(name)) if name in table else name for name in features),
    )
    reply = respond(asdict(request))
    if "problem" in reply:
        raise LessonError(f"The workbench can't open with {path}. {reply['problem']['message']}")
    result = reply["result"]
    data = {
        "request": asdict(request) | reply["form"]["chosen"],
        "reply": reply | {"result": {name: result[name] for name in ("latex", "steps")}},
        "methods": METHODS,
        "limits": {
            "characters": limits.MAX_CHARACTERS,
            "words": f"{limits.MAX_CHARACTERS:,} characters",
            "depth": limits.MAX_DEPTH,
        },
    }
    svg, caption = result["figure"].values()
    blocks = [
        _div('title role="heading" aria-level="2"', result["title"]),
        _div("answer", result["answer"]),
        _div(
            "figure", raw_html(f"<figure>{svg}<figcaption>{escape(caption)}</figcaption></figure>")
        ),
        _div('heading role="heading" aria-level="3"', "The rows"),
        _div("rows", result["rows"]),
        _div('heading role="heading" aria-level="3"', "The working"),
        _div("working", result["working"]),
    ]
    sheet = _div("sheet", "\n\n".join(blocks))
    script = raw_html(json_script("workbench-data", data))
    return Markup(f"::: {{.workbench}}\n{script}\n\n{sheet}\n\n{_LIMITS}\n:::")


def _as_csv(table: Table) -> str:
    """Only the header and the data: a file's titles and comments aren't published."""
    return Cells(rows_of(table), ",").text


def _div(name: str, content: str) -> str:
    return f"::: {{.workbench-{name}}}\n{content}\n:::"
