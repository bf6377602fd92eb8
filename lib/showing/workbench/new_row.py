"""The row that a student asks a line to predict: a typed number or a level for each feature."""

from lib.data import Column, Table
from lib.data.levels import levels_of
from lib.exact.number import Number
from lib.showing.workbench import choices
from lib.showing.workbench.request import Request
from lib.text import Name


def values(request: Request, table: Table) -> dict[str, object]:
    """Each feature's value. One that is left blank takes that of a middle row."""
    typed = dict(zip(request.row[::2], request.row[1::2], strict=False))
    return {Name(name): _value(table, name, typed.get(name, "")) for name in request.x}


def fields(request: Request, table: Table) -> list[dict[str, object]]:
    """What the form asks for: each feature, its levels, and what a blank stands for."""
    found: list[dict[str, object]] = []
    for name in request.x if request.method == "interval" else ():
        levels = [*text.levels] if (text := levels_of(table, name)) else []
        found.append({"name": name, "levels": levels, "usual": str(_value(table, name, ""))})
    return found


def _value(table: Table, name: str, typed: str) -> Name | Number:
    if text := levels_of(table, name):
        return Name(typed) if typed in text.levels else text.levels[0]
    column = table[name]
    if typed.strip():
        [value] = choices.typed_values([typed.strip()], column, f"For {name},")
        choices.require_short(Column.of([value], name))
        return Number.of(value)
    return column[int(column.units.argsort()[len(column) // 2])]
