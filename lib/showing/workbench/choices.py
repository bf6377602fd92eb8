"""Fit the student's choices to the table, and read the numbers that they typed beside it."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy as np

from lib.data import Column, Table
from lib.data.field import Field
from lib.data.kinds import Kind
from lib.data.levels import MAX_LEVELS, require_settled
from lib.data.numerals import Numeral, parse_number, quoted
from lib.errors import LessonError
from lib.exact import integers
from lib.exact.number import Number
from lib.showing.workbench.request import MAX_DIGITS, MAX_FEATURES, MAX_ROWS, Request
from lib.text import counted

WITHOUT_FEATURES = ("mean", "score")
_PREDICTION = re.compile(r"predict|\bpred\b|_pred|fitted|forecast|guess|(\b|_|y)hat\b|ŷ", re.I)
_ID = re.compile(r"(?i:(^|[\W_])id($|[\W_]))|[a-z](ID|Id)$")
# These may name amounts too, such as a price index, so they count only over 1, 2, 3, …
_COUNTER = re.compile(
    r"(subject|student|patient|person|participant|case|row|obs(ervation)?|serial|roll|s[lr]?)?"
    r"[\W_]*(no|nr|number|index|names)?\W*",
    re.I,
)
_VARIABLE = re.compile(r"\b[xy]\d*\b", re.I)


def numeric_columns(table: Table) -> list[str]:
    """The columns that are meant as numbers, though a cell may be mistyped or in doubt."""
    filled = (field for field in table.fields if not field.missing.all())
    return [str(field.name) for field in filled if field.kind is Kind.NUMBERS]


def classes(table: Table, name: str) -> list[str]:
    """A column's values in order, if it has just two."""
    field = table.fields[table.names.index(name)]
    known = [str(level.name) for level in field.levels[0][:3]]
    return known if len(known) == 2 else []


def two_valued(table: Table) -> list[str]:
    """The columns that a logistic regression could predict."""
    return [str(name) for name in dict.fromkeys(table.names) if classes(table, name)]


def fitted(request: Request, table: Table) -> Request:
    """The request, with a likely column in place of each that the table doesn't have."""
    numeric, names = numeric_columns(table), list(map(str, table.names))
    request = _respelled(request, names)
    predictions = [name for name in numeric if _PREDICTION.search(name)]
    unlikely = {*predictions, *_identifiers(table)}
    likely = [name for name in numeric if name not in unlikely] or numeric or names
    targets = (request.method == "logistic" and two_valued(table)) or likely
    y = request.y if request.y in names else (_marked("y", targets) or targets)[-1]
    others = [name for name in dict.fromkeys(names) if name != y]
    x = [name for name in others if name in request.x]
    if not x and (request.x or request.y != y or request.method == "split"):
        x = likely_features(table, y)[:1]
    predicted = request.predicted
    if predicted not in others:
        predicted = next((name for name in predictions if name != y and not request.guesses), "")
    # A threshold belongs to the feature that it was typed for.
    at = request.at if x and x[0] in request.x else ""
    x = x[:1] if request.method == "split" else x
    return replace(request, y=y, x=tuple(x), at=at, predicted=predicted)


def likely_features(table: Table, y: str) -> list[str]:
    """The columns that could predict y, the likeliest first. One that only names rows is none."""
    numeric = [name for name in numeric_columns(table) if not _PREDICTION.search(name)]
    words = [str(field.name) for field in table.fields if field.kind is Kind.LEVELS]
    names = dict.fromkeys([*_marked("x", numeric), *numeric, *words, *map(str, table.names)])
    unlikely = {y, *_identifiers(table)}
    return [name for name in names if name not in unlikely]


def _marked(letter: str, names: list[str]) -> list[str]:
    """The names such as y, "Glucose (y)" and "Sales, y"."""
    mark = re.compile(rf"^{letter}($|\s*[(:,=])|(\(|, ){letter}\)?$", re.I)
    return list(filter(mark.search, names))


def id_columns(table: Table) -> list[str]:
    """The columns that are named as an ID is, and have a different value in every row."""
    return [
        str(field.name)
        for field in table.fields
        if (_ID.search(field.name) and len(set(field.text(table.rows))) == len(table))
        or (_COUNTER.fullmatch(field.name) and _counts_up(field))
    ]


def _identifiers(table: Table) -> set[str]:
    """The columns that may only tell the rows apart, and so are never chosen unasked."""
    found = {str(field.name) for field in table.fields if field.kind is Kind.IDENTIFIERS}
    found.update(id_columns(table))
    first = table.fields[0]
    # Beside one other column, 1, 2, 3 is the x of a small example.
    is_spare = len(set(numeric_columns(table)) - found) > 2 and not _VARIABLE.search(first.name)
    if is_spare and _counts_up(first) and first.numbers.units[0] in (0, 1):
        found.add(str(first.name))
    return found


def _counts_up(field: Field) -> bool:
    is_whole = field.readable.all() and field.numbers.denominator == 1
    return bool(is_whole and (np.diff(field.numbers.units) == 1).all())


def _respelled(request: Request, names: list[str]) -> Request:
    """The request, with the names that the table has in another case."""
    spellings = {name.casefold(): name for name in names}

    def spelled(name: str) -> str:
        return name if name in names else spellings.get(name.casefold(), name)

    x = tuple(map(spelled, request.x))
    return replace(request, y=spelled(request.y), x=x, predicted=spelled(request.predicted))


def lacks_feature(request: Request, table: Table) -> bool:
    """Whether the method needs a feature, and none is chosen or likely."""
    is_needed = request.method not in WITHOUT_FEATURES
    return is_needed and not (request.x or likely_features(table, request.y))


def rows_for(request: Request, table: Table) -> Table:
    """The chosen columns, once each is known to be fit for use."""
    if request.method in WITHOUT_FEATURES:
        names = [request.y, *filter(None, [request.predicted] * (request.method == "score"))]
    elif lacks_feature(request, table):
        raise LessonError(
            "This method needs a second column, to predict from. Add a column."
            if len(table.names) == 1
            else "The other columns only label the rows, so no feature is chosen. Add a column."
        )
    elif not 0 < len(request.x) <= MAX_FEATURES:
        raise LessonError(f"Tick at least one feature, and no more than {MAX_FEATURES}.")
    else:
        names = [*request.x, request.y]
    table = _declared(request, table)
    rows = table.complete(*names) if request.complete else table
    for name in names:
        is_feature = name in request.x and request.method not in WITHOUT_FEATURES
        if is_feature:
            require_settled(rows, name)
        needs_numbers = not is_feature and request.method != "logistic"
        if needs_numbers or rows.kind(name) is Kind.NUMBERS:
            require_short(rows[name])
    own = [table.fields[table.names.index(table.header(name))] for name in names]
    return replace(rows, fields=tuple(own))


def levels(request: Request, table: Table) -> list[str]:
    """The values that a given split can ask for, if its feature has levels."""
    if request.method != "split" or not request.x:
        return []
    field = _declared(request, table).fields[table.names.index(request.x[0])]
    known = field.levels[0] if field.kind is Kind.LEVELS else ()
    return [str(level.name) for level in known[:MAX_LEVELS]]


def declarable(request: Request, table: Table) -> list[str]:
    """The chosen features that could be groups, but aren't unless the student says so."""
    if request.method in WITHOUT_FEATURES:
        return []
    fields = (table.fields[table.names.index(name)] for name in request.x)
    return [str(field.name) for field in fields if _could_be_groups(field)]


def _could_be_groups(field: Field) -> bool:
    """Plain numbers could be only if some of them repeat."""
    cells = field.text(np.flatnonzero(~field.missing))
    different = len(set(cells))
    is_plain = field.readable.sum() == different == len(cells)
    return field.kind is not Kind.LEVELS and different <= MAX_LEVELS and not is_plain


def _declared(request: Request, table: Table) -> Table:
    if request.groups:
        for name in set(request.groups).intersection(declarable(request, table)):
            table = table.categorical(name)
    return table


def threshold(typed: str, x: Column) -> Number:
    """The threshold as typed, or else one near the middle row. 1,500 is the one that splits."""
    if not typed.strip():
        values = np.unique(x.units).tolist()
        middle = values[max(len(values) // 2 - 1, 0) :][:2]
        return Number.of(Fraction(sum(middle), len(middle) * x.denominator))
    if not (numeral := parse_number(typed)):
        raise LessonError(f"The threshold {quoted(typed)} is not a number. Type one, in digits.")
    readings = sorted({_value(numeral, mark) for mark in numeral.places})
    inside = [value for value in readings if x.min() <= value < x.max()]
    if len(inside) > 1:
        low, high = (Number.of(value).text for value in inside)
        raise LessonError(
            f"The threshold {quoted(typed)} could be {low} or {high}. "
            "Add a 0 after its decimals, or type it with no mark for thousands."
        )
    return Number.of((inside or readings)[0])


def guesses(typed: str, y: Column) -> Column:
    """Typed predictions: one for each row, or one for them all."""
    cells = re.split(r",?[\s;]+", typed.strip(" \t\n,;"), maxsplit=MAX_ROWS)
    if cells == [""]:
        raise LessonError(
            f"Type a prediction of {y.name} for each row, or choose the column that holds them."
        )
    if len(cells) == 1 and typed.count(",") > 1:
        cells = cells[0].split(",")
    if len(cells) not in (1, len(y)):
        raise LessonError(
            f"There are {len(cells)} predictions for {counted(len(y), 'row')}. "
            "Type one for each row, with spaces between them."
        )
    values = typed_values(cells, y, "The prediction")
    require_short(column := Column.of(values * (len(y) // len(values)), "Predicted"))
    return column


def typed_values(cells: list[str], column: Column, what: str) -> list[Fraction]:
    """Numbers like those of a column. 1,500 is read in whichever way lies nearer its middle."""
    middle, values = (column.min().exact + column.max().exact) / 2, []
    for cell in cells:
        if not (numeral := parse_number(cell)):
            raise LessonError(f"{what} {quoted(cell)} is not a number. Correct it.")
        readings = [_value(numeral, mark) for mark in numeral.places]
        values.append(min(readings, key=lambda value: abs(value - middle)))
    return values


def _value(numeral: Numeral, mark: str) -> Fraction:
    return numeral.digits / Fraction(10) ** numeral.places[mark]


def require_short(column: Column) -> None:
    """Refuse numbers with more digits than the page works with."""
    if max(integers.largest(column.units), column.denominator) >= 10**MAX_DIGITS:
        raise LessonError(
            f'"{column.name}" is past the limit of {MAX_DIGITS} digits, counted from the front of '
            "its largest number to its last decimal place. Round it, or change its unit."
        )
