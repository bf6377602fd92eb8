"""A table of named columns, which knows the file and the row that each cell came from."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.data.field import Field, Level, places_of
from lib.data.kinds import Kind
from lib.data.labels import labels_of, require_same_labels, require_same_order
from lib.data.numerals import as_code, quoted
from lib.errors import LessonError
from lib.exact.column import Column, as_positions
from lib.exact.formula import Origin
from lib.exact.number import Count, exact
from lib.media import plain
from lib.text import Displayed, Name, data_table, markdown

if TYPE_CHECKING:
    import pandas as pd

_WHOLE_ROWS, _HEAD_ROWS = 40, 6
_LISTED = 12
_NONE = Count(0)
_NO_FILE = "The table"
_TO_DRAW = "To draw a model with a text feature, use figures.fit or figures.tree."


@dataclass(frozen=True, eq=False, repr=False)
class Table(Displayed):
    """Rows of data under named columns. `load` reads one from a file.

    `table["Price"]` gives a column of exact numbers; case and spaces in the name don't matter.

    >>> houses = Table.of(Year=[2010, 2015, 2012], Price=[0.2, 0.35, 0.25])
    >>> houses["price"]
    Price: [0.20, 0.35, 0.25]
    >>> houses.n
    3
    """

    fields: tuple[Field, ...]
    rows: NDArray[np.intp]
    """Which cells of the fields belong to this table. Subsets share their fields."""
    row_numbers: NDArray[np.intp]
    """For each cell of a field, the row that a spreadsheet shows it in."""
    source: str = _NO_FILE
    dropped: Count = _NONE
    """How many rows `complete` left out."""
    labels: NDArray[Any] | None = None
    """For each cell of a field, its label in pandas, if it came from there."""
    origin: Origin | None = None
    """Which rows these are, if `where` chose them."""

    @classmethod
    def of(cls, data: Any = None, /, **columns: object) -> Table:
        """A table from a dict, a DataFrame or named lists.

        A column of pandas' category type is declared as levels, in the order of its categories.

        >>> Table.of({"Bill length": [39.1, 39.5]}, Species=["Adelie", "Gentoo"]).names
        ('Bill length', 'Species')
        """
        if isinstance(data, Table):
            for name, values in columns.items():
                data = data.with_column(name, values)
            return data  # type: ignore[no-any-return]
        if data is not None and not hasattr(data, "items"):
            raise LessonError(f'{data!r:.60} is not a table. Read one with load("houses.csv").')
        given = [*(() if data is None else data.items()), *columns.items()]
        fields = tuple(Field.of(str(name), values) for name, values in given)
        if not fields:
            raise LessonError("A table needs a column. Write, say, Table.of(x=[1, 2, 3]).")
        rows = np.arange(len(fields[0].numbers))
        for field in fields:
            _require_length(field, len(rows))
        require_same_labels(*(values for _, values in given))
        labelled = (labels for _, values in given if (labels := labels_of(values)) is not None)
        return cls(fields, rows, rows + 1, labels=next(labelled, None))

    @property
    def names(self) -> tuple[Name, ...]:
        """The headers, as the table spells them."""
        return tuple(field.name for field in self.fields)

    @property
    def numeric_names(self) -> tuple[Name, ...]:
        """The headers of the columns that hold numbers and, apart from gaps, nothing else."""
        numeric = filter(self._is_numeric, self.fields)
        return tuple(field.name for field in numeric if field.order is None)

    @property
    def n(self) -> Count:
        """The number of rows."""
        return Count(len(self), "n", about=self.origin and self.origin.about)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Name]:
        return iter(self.names)

    def __contains__(self, name: object) -> bool:
        return _key(str(name)) in map(_key, self.names)

    def __getitem__(self, name: str) -> Column:
        numbers = self._numbers(field := self._field(name))
        if field.order is not None:
            raise LessonError(
                f'{self.source}, column "{field.name}" is declared as levels, and numbers are '
                f"needed here. Use another column, or this one as it was before. {_TO_DRAW}"
            )
        return numbers.coming_from(self.origin) if self.origin else numbers

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.names)}>"

    def __str__(self) -> str:
        return plain.text(self.markdown)

    @property
    def markdown(self) -> str:
        """The rows for a page or a notebook. `show` can also choose columns and colour rows."""
        shown, remark = rows_shown(self)
        columns = [cells_shown(self.take(slice(shown)), name) for name in self.names]
        rows = (map(markdown, row) for row in (self.names, *zip(*columns, strict=True)))
        return data_table(rows, (name in self.numeric_names for name in self.names), remark)

    def varying(self, name: str) -> Column:
        """A column that a lesson needs to vary. If it doesn't, the message names the table.

        >>> Table.of(Price=[0.2, 0.35]).varying("Price")
        Price: [0.20, 0.35]
        """
        column = self[name]
        if column.min() == column.max():
            raise LessonError(
                f'{self.source}, column "{column.name}": every row is {column.min().text}, so '
                "there is nothing to compare. Give it at least two different values."
            )
        return column

    def header(self, name: str) -> Name:
        """A column's name as the table spells it.

        >>> Table.of(Price=[0.2]).header("price")
        'Price'
        """
        return self._field(name).name

    def text(self, name: str) -> tuple[Name, ...]:
        """A column's cells as text.

        >>> Table.of(Set=["I", "II"]).text("Set")
        ('I', 'II')
        """
        return tuple(map(Name, self._field(name).text(self.rows)))

    def kind(self, name: str) -> Kind:
        """What a column holds: "numbers", "levels", "quantities" or "identifiers".

        A model takes the last two only once `categorical` has declared them as levels.

        >>> print(Table.of(Weight=["12 kg", "15 kg"]).kind("Weight"))
        quantities
        """
        field = self._field(name)
        if field.kind is Kind.QUANTITIES and self._is_numeric(field):
            return Kind.NUMBERS
        return field.kind

    def categorical(self, name: str, order: Iterable[object] | None = None) -> Table:
        """The table with a column declared as levels, such as groups that are coded 1, 2 and 3.

        `order` lists every level, the baseline first. Without it, they are sorted.

        >>> from lib import fit_line
        >>> trial = Table.of(Arm=[1, 1, 2, 2, 3, 3], Gain=[4, 6, 9, 11, 5, 7])
        >>> fit_line(trial.categorical("Arm", order=[3, 1, 2]), x="Arm", y="Gain").slopes
        {'Arm: 1': -1, 'Arm: 2': 4}
        """
        old = self._field(name)
        if order is None:
            new = old.declared(old.order or ())
        elif isinstance(order, str | Set) or not isinstance(order, Iterable):
            raise LessonError('order takes a list of the levels, as in order=["low", "high"].')
        else:
            new = old.declared(tuple(map(Level.of, order)))
            _require_each_level_once(new, self.rows)
        return replace(self, fields=tuple(new if field is old else field for field in self.fields))

    def take(self, rows: ArrayLike | slice) -> Table:
        """The rows at these positions, counted from zero.

        >>> Table.of(x=[5, 6, 7]).take([0, 2])["x"]
        x: [5, 7]
        """
        return replace(self, rows=self.rows[as_positions(rows, len(self))], origin=None)

    def where(self, name: str, value: object) -> Table:
        """The rows whose cell in a column is this text or number.

        >>> Table.of(Set=["I", "II", "I"], y=[8, 9, 7]).where("Set", "I")["y"]
        y: [8, 7]
        """
        field = self._field(name)
        if isinstance(value, str):
            cells = field.text(self.rows)
            wanted = {cell for cell in set(cells) if _key(cell) == _key(value)}
            matches = np.array([cell in wanted for cell in cells], bool)
        else:
            column = self._numbers(field)
            unit = exact(value) * column.denominator
            matches = (column.units == unit.numerator) & (unit.denominator == 1)
        if not matches.any():
            found = _listing(list(dict.fromkeys(field.text(self.rows))))
            raise LessonError(
                f'{self.source} has no row whose "{field.name}" is "{value}". Use one of {found}.'
            )
        rule = field.name, "is", Name(field.text(self.rows[matches][:1])[0])
        before = (self.origin.about, "and") if self.origin else ("the rows where",)
        return replace(self.take(matches), origin=Origin((*before, *rule)))

    def with_column(self, name: str, values: object) -> Table:
        """The table with one more column, or with new values under a name that it has.

        >>> houses = Table.of(Year=[2010, 2015])
        >>> houses.with_column("Age", 2020 - houses["Year"])["Age"]
        Age: [10, 5]
        """
        new = Field.of(name, values)
        _require_length(new, len(self))
        if (labels := labels_of(values)) is not None:
            require_same_order(self._labels, labels)
        own = (field if self._is_whole else field.take(self.rows) for field in self.fields)
        fields = [new if _key(field.name) == _key(name) else field for field in own]
        return replace(
            self,
            fields=tuple(fields if name in self else [*fields, new]),
            rows=np.arange(len(self)),
            row_numbers=self.row_numbers[self.rows],
            labels=None if self.labels is None else self._labels,
        )

    def complete(self, *names: str) -> Table:
        """The rows with a value in each of these columns, or in every column if none is named.

        `.dropped` counts the rows left out, for the lesson to report. A mistyped cell is not
        missing: it stays, and stops the lesson that uses it.

        >>> kept = Table.of(x=[1, 2, 3], y=[4, None, 6]).complete("x", "y")
        >>> kept.n, kept.dropped
        (2, 1)
        """
        fields = [self._field(name) for name in names] or self.fields
        gaps = np.any([field.missing[self.rows] for field in fields], axis=0)
        if gaps.all():
            raise LessonError(
                f"{self.source} has no row with a value in each of "
                f"{_listing([field.name for field in fields])}. Name fewer columns."
            )
        return replace(self.take(~gaps), dropped=Count(self.dropped + int(gaps.sum())))

    def to_pandas(self) -> pd.DataFrame:
        """A DataFrame of floats, text and categories, with `NaN` in the gaps.

        >>> Table.of(x=[1, 2], y=[0.5, None]).to_pandas().shape
        (2, 2)
        """
        import pandas as pd  # slow to import, and few lessons need it

        def series(field: Field) -> pd.Series[Any]:
            numbers = field.numbers.take(self.rows)
            cells: Any
            if not self._is_numeric(field):
                cells = field.text(self.rows)
            elif numbers.denominator == 1 and numbers.units.dtype == np.int64:
                cells = numbers.units
            else:
                cells = numbers.to_numpy()
            if field.order is not None:
                codes = field.levels[1][self.rows]
                present, first = np.unique(codes, return_index=True)
                places = np.where(codes < 0, -1, np.searchsorted(present[present >= 0], codes))
                categories = pd.Index([cells[row] for row in first[present >= 0]])
                cells = pd.Categorical.from_codes(places, categories)
            return pd.Series(cells, name=str(field.name)).mask(field.missing[self.rows])

        return pd.concat([series(field) for field in self.fields], axis=1).set_axis(self._labels)

    @property
    def _labels(self) -> NDArray[Any]:
        return np.arange(len(self)) if self.labels is None else self.labels[self.rows]

    @cached_property
    def _is_whole(self) -> bool:
        """Whether the table is every row of its fields, in order, and so needs no copy."""
        return np.array_equal(self.rows, np.arange(len(self.row_numbers)))

    def _numbers(self, field: Field) -> Column:
        if self._is_whole and field.readable.all():
            return field.numbers
        readable = field.readable[self.rows]
        if not readable.all():
            raise LessonError(self._fault(field, self.rows[~readable]))
        return field.numbers.take(self.rows)

    def _is_numeric(self, field: Field) -> bool:
        readable = field.readable[self.rows]
        return bool(readable.any() and (readable | field.missing[self.rows]).all())

    def _field(self, name: str) -> Field:
        if not isinstance(name, str):
            raise LessonError(f"Name one column, in quotes: one of {_listing(list(self.names))}.")
        found = [field for field in self.fields if _key(field.name) == _key(name)]
        exactly = [field for field in found if field.name == name]
        if len(exactly) == 1 or len(found) == 1:
            return (exactly or found)[0]
        if found:
            places = " and ".join(str(self.fields.index(field) + 1) for field in found)
            raise LessonError(
                f'{self.source}: columns {places} are each named "{found[0].name}". '
                "Give every column a name of its own."
            )
        raise LessonError(
            f'{self.source} has no column "{name}".{self._hint(name)} '
            f"Its columns are {_listing(list(self.names))}."
        )

    def _hint(self, name: str) -> str:
        """The likely reason that a name isn't among the headers."""
        key, top = _key(name), self.rows[:_LISTED]
        for field in self.fields:
            for row, text in zip(self.row_numbers[top], field.text(top), strict=True):
                if _key(text) == key and key:
                    return f" If the header is row {row}, write load(..., header={row})."
        headers = {_key(header): header for header in self.names}
        near = difflib.get_close_matches(key, headers, n=1)
        near += [header for header in headers if key and header.startswith(key)]
        if near:
            return f' Did you mean "{headers[near[0]]}"?'
        garbled = not name.isascii() and not "".join(self.names).isascii()
        return ' If the names look garbled, save the file as "CSV UTF-8".' * garbled

    def _fault(self, field: Field, bad: NDArray[np.intp]) -> str:
        """The message for the first bad cell. Gaps come last, since a lesson may drop those."""
        mistyped = bad[~field.missing[bad]]
        cells = mistyped if len(mistyped) else bad
        text, row = field.text(cells[:1])[0], self.row_numbers[cells[0]]
        is_words = field.kind in (Kind.LEVELS, Kind.IDENTIFIERS) and not field.readable.any()
        # A spreadsheet's formulas and errors have messages of their own.
        if len(mistyped) and is_words and text[0] not in "=#":
            return (
                f'{self.source}, column "{field.name}" holds text, such as {quoted(text)}, and '
                "numbers are needed here. Use a column of numbers, or make one for each level with "
                f"indicators. {_TO_DRAW}"
            )
        if len(mistyped):
            cause = field.fault(text)
            if not any(other.readable[cells[0]] for other in self.fields):
                cause += f" If the row is not data, write load(..., skip_rows=[{row}])."
            if not any(map(str.isdigit, text)) and np.sum(field.texts == text) > 1:
                cause += self._other_marks("If it marks a missing value", text)
        else:
            state = f'the value is missing ("{text}")' if text else "the cell is empty"
            cause = f"{state}. Fill it in, or leave out incomplete rows with .complete()."
            if text and field.kind is Kind.LEVELS:
                cause += self._other_marks(f"If {quoted(text)} is a real value", text)
        others = [str(row) for row in self.row_numbers[cells[1 : _LISTED + 2]]]
        more = f" See also row{'s' * (len(others) > 1)} {_listing(others, '')}." * bool(others)
        return f'{self.source}, row {row}, column "{field.name}": {cause}{more}'

    def _other_marks(self, condition: str, text: str) -> str:
        """Advice to add this text to the file's marks for a missing value, or to take it out."""
        if self.source == _NO_FILE:
            return ""
        marks = {""}.union(*(field.text(np.flatnonzero(field.missing)) for field in self.fields))
        return f" {condition}, write load(..., missing={as_code(sorted(marks ^ {text}))})."


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """A name without its case, its spaces and the marks that can't be seen."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def _listing(items: list[Any], quote: str = '"') -> str:
    shown = ", ".join(f"{quote}{item:.60}{quote}" for item in items[:_LISTED])
    return shown + " and more" * (len(items) > _LISTED)


def _require_each_level_once(field: Field, rows: NDArray[np.intp]) -> None:
    """Refuse an order that repeats a level, invents one, or leaves out one that the rows have."""
    levels, codes = field.levels
    present = [code for code in np.unique(codes[rows]).tolist() if code >= 0]
    places = places_of(field.order or (), levels)
    faults = [
        f"has {quoted(level.name)}{', which no row has' if place is None else ' twice'}"
        for level, place in zip(field.order or (), places, strict=True)
        if place is None or places.count(place) > 1
    ]
    faults += [f"lacks {quoted(levels[code].name)}" for code in present if code not in places]
    if faults:
        raise LessonError(
            f'The order for "{field.name}" {faults[0]}. List each of its levels once: '
            f"{_listing([levels[code].name for code in present])}."
        )


def _require_length(field: Field, rows: int) -> None:
    if len(field.numbers) != rows:
        raise LessonError(
            f'Column "{field.name}" has {len(field.numbers)} values, but the table has '
            f"{rows} rows. Give one value for each row."
        )


def rows_shown(table: Table) -> tuple[int, str]:
    """How many of its rows a table shows, and the remark that it then needs."""
    if len(table) <= _WHOLE_ROWS:
        return len(table), ""
    return _HEAD_ROWS, f"The first {_HEAD_ROWS} of {len(table)} rows."


def cells_shown(table: Table, name: str) -> Sequence[object]:
    """A column as numbers if every cell is one, and otherwise as the table spells it."""
    whole = name in table.numeric_names and len(table.complete(name)) == len(table)
    return table[name] if whole else table.text(name)
