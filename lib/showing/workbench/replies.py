"""Answer the page: with the working for a request, or with the verdicts on a student's own."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from lib.data import Table
from lib.data.numerals import parse_number
from lib.errors import LessonError
from lib.showing.derivations import working
from lib.showing.prose import worded
from lib.showing.tables import Grid, show
from lib.showing.workbench import choices, new_row
from lib.showing.workbench.advice import Action, advised, in_force
from lib.showing.workbench.cells import Cells, rows_of
from lib.showing.workbench.checking import Reading, verdicts
from lib.showing.workbench.latex import latex
from lib.showing.workbench.methods import work
from lib.showing.workbench.reading import laid_out, other_layouts, read
from lib.showing.workbench.request import METHODS, Request
from lib.showing.workbench.worked import Step, Worked
from lib.stats.scores import SSE
from lib.text import counted, listed, markdown

_MOST_OFFERS = 3
_ACROSS = "Some columns are named by numbers. If those are data, swap rows and columns."


def respond(given: Mapping[str, Any]) -> dict[str, Any]:
    """What the form is to offer, and then either the `result` or a `problem`."""
    request = Request.of(given)
    reply: dict[str, Any] = {"options": [option._asdict() for option in in_force(request)]}
    try:
        reply["grid"] = _grid(laid_out(request))
        table = read(request)
    except LessonError as error:
        offers = other_layouts(request) if "grid" in reply else []
        return reply | {"problem": advised(str(error), request, offers)}
    if not request.separator:
        reply["grid"] |= _as_read(table, request.header)
    try:
        request = choices.fitted(request, table)
        reply["form"] = _form(request, table)
        rows = choices.rows_for(request, table)
        reply["form"]["row"] = new_row.fields(request, rows)
        reply["result"] = _result(work(request, rows), request, rows)
    except LessonError as error:
        offers = []
        if choices.lacks_feature(request, table):
            offers.append(Action(METHODS["mean"], {"method": "mean"}))
        if request.method == "logistic" and request.y not in (two := choices.two_valued(table)):
            offers += [Action(f"Predict {name}", {"y": name}) for name in two[-_MOST_OFFERS:]]
        reply["problem"] = advised(str(error), request, offers)
    return reply


def check(given: Mapping[str, Any], readings: Sequence[Sequence[Reading]]) -> list[str | None]:
    """The verdict on each step, from what its text may mean. One with no reading gets none."""
    return verdicts(steps_for(given), readings)


def steps_for(given: Mapping[str, Any]) -> list[Step]:
    """The steps that the page has a field for."""
    table = read(request := Request.of(given))
    request = choices.fitted(request, table)
    return work(request, choices.rows_for(request, table)).steps


def _grid(cells: Cells) -> dict[str, object]:
    """Every cell, for the student to mend what the reader refuses."""
    return {
        "rows": cells.rows,
        "numbers": list(range(1, len(cells.rows) + 1)),
        "separator": cells.written_with,
        "note": " ".join(cells.notes),
    }


def _as_read(table: Table, header: int) -> dict[str, object]:
    """Only the header and the data, each row with the number that a message would give it."""
    numbers = table.row_numbers.tolist()
    # 0 stands for a header that the reader found under some title.
    found: dict[str, object] = {
        "rows": rows_of(table),
        "numbers": [header or int(numbers[0] == 2), *numbers],
    }
    return found | ({"note": _ACROSS} if any(map(parse_number, table.names)) else {})


def _form(request: Request, table: Table) -> dict[str, object]:
    return {
        "size": f"{counted(len(table), 'row')}, {counted(len(table.names), 'column')}",
        "columns": list(dict.fromkeys(table.names)),
        "ids": [name for name in choices.id_columns(table) if name not in request.x],
        "declarable": choices.declarable(request, table),
        "levels": choices.levels(request, table),
        "classes": choices.classes(table, request.y) if request.method == "logistic" else [],
        "chosen": {name: getattr(request, name) for name in ("y", "x", "at", "predicted")},
    }


def _result(worked: Worked, request: Request, rows: Table) -> dict[str, object]:
    answer = [_rows_used(request, rows), *worked.answer]
    parts = list(_parts(worked.results, request.table))
    return {
        "title": worded(worked.title),
        "answer": _markdown(answer),
        "figure": worked.picture._asdict(),
        "rows": _markdown([worked.rows]),
        "working": _markdown(parts),
        "latex": latex(worked.title, [worked.rows, *answer, *parts]),
        "steps": [{"label": _label(step), "final": step.final} for step in worked.steps],
        "hint": worked.hint,
        # The rows of a split or a tree are coloured by node, which gives its rules away.
        "given": _markdown([worked.rows if request.method == "score" else show(rows)]),
    }


def _rows_used(request: Request, rows: Table) -> tuple[object, ...]:
    used, skipped = len(rows), request.skip_rows
    if not (rows.dropped or skipped):
        return (f"This uses all {used} rows." if used > 1 else "This uses the only row.",)
    words: list[object] = [f"This uses {counted(used, 'row')}."]
    if rows.dropped:
        words.append(f"Left out for a missing value: {counted(rows.dropped, 'row')}.")
    if skipped:
        noun = "rows" if skipped[1:] else "row"
        words += f"Skipped as no part of the data: {noun}", listed(skipped), "."
    return tuple(words)


def _parts(results: Sequence[object], table: bool) -> Iterator[object]:
    for is_finished, run in groupby(results, lambda result: isinstance(result, Grid | tuple)):
        alike = list(run)
        yield from alike if is_finished else working(*alike, table=table).parts


def _markdown(parts: Sequence[object]) -> str:
    return "\n\n".join(map(worded, parts))


def _label(step: Step) -> str:
    tex = step.value.label.tex if step.value.label else SSE
    return markdown(step.words if tex == SSE else (step.words, ",", f"${tex}$"))
