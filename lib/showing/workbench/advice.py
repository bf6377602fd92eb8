"""A lesson is told which option of `load` to write. A student gets a button that sets it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lib.data.levels import how_to_declare
from lib.data.numerals import MARKS
from lib.showing.workbench.request import Request
from lib.text import listed, markdown

# What stands in quotes is the student's own, and is passed over.
_OPTION = re.compile(
    r'"[^"]*"|(?:(?P<verb>[Ww]rite) |(?P<lead>as in) )?(?:load\(\.\.\., )?'
    r"(?:(?P<name>header|skip_rows|decimal|keep_totals|missing)="
    r'(?P<value>\d+|\[[\d, ]+\]|\[(?:"(?:[^"\\]|\\.)*"(?:, )?)+\]|"[.,]"|True)\)?'
    r"|leave out incomplete rows with \.(?P<complete>complete)\(\))"
)
# The student mends cells, and may never have typed the separator.
_SEPARATE = re.compile(r"Add a \S+ and NA for each missing value")
_VERBS = {"write": "press ", "Write": "Press ", "as in": "with ", None: ""}
_REWORDED = {
    "Correct header=.": "Undo the choice of header.",
    "Take it out of x": "Untick it",
    "Take one of these features out of x": "Untick one of them",
    "Name fewer columns in x": "Tick fewer features",
    "Name fewer columns": "Choose other columns",
    "Use a column of numbers, or make one for each level with indicators. To draw a model with a "
    "text feature, use figures.fit or figures.tree.": "Choose a column of numbers.",
}


class Action(NamedTuple):
    """Some words, and the change to the request that goes with them."""

    label: str
    change: dict[str, Any]


def advised(message: str, request: Request, offers: Sequence[Action] = ()) -> dict[str, object]:
    """A message in a student's terms, and the buttons that it names. The `offers` come first."""
    fixes = list(offers)

    def button(found: re.Match[str]) -> str:
        if not (name := found["name"] or found["complete"]):
            return found[0]
        value: Any = True if found["value"] in (None, "True") else json.loads(found["value"])
        label = _label(name, value)
        change = sorted({*request.skip_rows, *value}) if name == "skip_rows" else value
        fixes.append(Action(label, {name: change}))
        return (
            f"{_VERBS['write' if found['complete'] else found['verb'] or found['lead']]}“{label}”"
        )

    in_doubt = next((name for name in request.x if message.endswith(how_to_declare(name))), None)
    text = _OPTION.sub(button, message.removesuffix(how_to_declare(in_doubt or "")))
    if in_doubt:
        fixes.append(Action(f"Treat {in_doubt} as groups", {"groups": [*request.groups, in_doubt]}))
        text += f" If its values name groups, press “{fixes[-1].label}”."
    text = _SEPARATE.sub("Fill in its empty cells", text)
    for old, new in _REWORDED.items():
        text = text.replace(old, new)
    if offers:
        found, _, remedy = text.rpartition(". ")
        pressed = " or ".join(f"“{offer.label}”" for offer in offers)
        text = f"{found}. Press {pressed}. Or {remedy[0].lower()}{remedy[1:]}"
    return {"message": text, "fixes": [fix._asdict() for fix in fixes]}


def in_force(request: Request) -> Iterator[Action]:
    """Each option that a button has set, and the change that undoes it."""
    for name in ("decimal", "header", "skip_rows", "keep_totals", "missing", "complete"):
        if value := getattr(request, name):
            yield Action(_label(name, value), {name: getattr(Request, name)})


def _label(name: str, value: Any) -> str:
    match name:
        case "decimal":
            return f"The {MARKS[value]} marks decimals"
        case "header":
            return f"Row {value} is the header"
        case "skip_rows":
            return f"Skip row{'s' * (len(value) > 1)} {markdown(listed(value))}"
        case "missing":
            marks = "".join(f" or {mark}" for mark in value if mark)
            return f"Missing means empty{marks}" if marks else "Only an empty cell is missing"
        case "keep_totals":
            return "Keep every row as data"
    return "Leave out incomplete rows"
