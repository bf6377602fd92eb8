"""Answer the page: with the working for a request, or with the verdicts on a student's own."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from lib.data import Table
from lib.errors import LessonError
from lib.showing.derivations import working
from lib.showing.prose import worded
from lib.showing.tables import Grid, show
from lib.showing.workbench import choices, new_row
from lib.showing.workbench.advice import Action, advised, in_force
from lib.showing.workbench.checking import Reading, verdicts
from lib.showing.workbench.latex import latex
from lib.showing.workbench.methods import work
from lib.showing.workbench.reading import read
from lib.showing.workbench.request import METHODS, Request
from lib.showing.workbench.reshaping import reshapings
from lib.showing.workbench.worked import Step, Worked
from lib.stats.scores import SSE
from lib.text import counted, listed, markdown

_MOST_OFFERS = 3


def respond(given: Mapping[str, Any]) -> dict[str, Any]:
    """What the form is to offer, and then either the `result` or a `problem`."""
    request = Request.of(given)
    reply: dict[str, Any] = {"options": [option._asdict() for option in in_force(request)]}
    try:
        table = read(request)
    except LessonError as error:
        return reply | {"problem": advised(str(error), request, reshapings(request, str(error)))}
    try:
        request = choices.fitted(request, table)
        reply["form"] = _form(request, table)
        rows = choices.rows_for(request, table)
        reply["form"]["row"] = new_row.fields(request, rows)
        reply["result"] = _result(work(request, rows), request, rows)
    except LessonError as error:
        lacks_feature = len(table.names) == 1 and request.method not in choices.WITHOUT_FEATURES
        offers = [Action(METHODS["mean"], {"method": "mean"})] * lacks_feature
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


def _form(request: Request, table: Table) -> dict[str, object]:
    return {
        "size": f"{counted(len(table), 'row')}, {counted(len(table.names), 'column')}",
        "columns": list(dict.fromkeys(table.names)),
        "declarable": choices.declarable(request, table),
        "levels": choices.levels(request, table),
        "classes": choices.classes(table, request.y) if request.method == "logistic" else [],
        "chosen": {name: getattr(request, name) for name in ("y", "x", "at", "predicted")},
    }


def _result(worked: Worked, request: Request, rows: Table) -> dict[str, object]:
    data = [worked.rows, *_left_out(request, rows)]
    parts = list(_parts(worked.results, request.table))
    return {
        "title": worded(worked.title),
        "answer": _markdown(worked.answer),
        "figure": worked.picture._asdict(),
        "rows": _markdown(data),
        "working": _markdown(parts),
        "latex": latex(worked.title, [*data, *worked.answer, *parts]),
        "steps": [{"label": _label(step), "final": step.final} for step in worked.steps],
        "hint": worked.hint,
        # The rows of a split or a tree are coloured by node, which gives its rules away.
        "given": _markdown([worked.rows if request.method == "score" else show(rows)]),
    }


def _left_out(request: Request, rows: Table) -> Iterator[object]:
    if request.skip_rows:
        noun = f"row{'s' * (len(request.skip_rows) > 1)}"
        yield f"Skipped as no part of the data: {noun}", listed(request.skip_rows), "."
    if rows.dropped:
        yield f"Left out for a missing value: {counted(rows.dropped, 'row')}."


def _parts(results: Sequence[object], table: bool) -> Iterator[object]:
    for is_finished, run in groupby(results, lambda result: isinstance(result, Grid | tuple)):
        alike = list(run)
        yield from alike if is_finished else working(*alike, table=table).parts


def _markdown(parts: Sequence[object]) -> str:
    return "\n\n".join(map(worded, parts))


def _label(step: Step) -> str:
    tex = step.value.label.tex if step.value.label else SSE
    return markdown(step.words if tex == SSE else (step.words, ",", f"${tex}$"))
