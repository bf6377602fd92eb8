"""Write values by their symbols, and keep a list of what each symbol was used for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lib.exact.column import Column
from lib.exact.formula import Origin
from lib.exact.number import Number
from lib.exact.subscripts import in_row
from lib.showing.derivations.precision import Precision, as_agreed
from lib.showing.derivations.printer import Printed, Value, formula_of, operands, summed, written


class Use(NamedTuple):
    """A symbol as its author gave it, and the value that it was written for."""

    tex: str
    """Empty for a column that has no name of its own."""
    value: Value
    step: Value
    """The value in whose step it was written."""
    rows: Origin | None = None
    """The rows that it is summed over, if the Σ names them."""
    role: str = "value"
    """Or "rows" for the name under a Σ, or "cell" for one row of a column, as in ŷ₁."""

    @property
    def key(self) -> Key:
        """What finds the same use when the steps are written again."""
        return id(self.value), self.role, self.rows is not None


Key = tuple[int, str, bool]


class Renaming(NamedTuple):
    """The symbol that is written in place of one that clashed, and what it stands for."""

    tex: str
    meaning: str = ""


@dataclass(frozen=True)
class Symbols:
    """The symbols in the step for one value. All the steps of a working share their `uses`."""

    step: Value
    renamed: Mapping[Key, Renaming] = field(default_factory=dict)
    uses: list[Use] = field(default_factory=list)
    rows: Origin | None = None
    precision: Precision = field(default_factory=Precision)

    def __call__(self, value: Value, heads_column: bool = False) -> Printed:
        """The value's symbol, or failing that its formula in symbols."""
        if value.label and not _is_named_by_its_formula(value):
            return Printed.symbol(self._written(value.label.tex, value), heads_column)
        if value.formula:
            formula = self.formula(value)
            return formula.as_one_name() if heads_column else formula
        if isinstance(value, Number):
            return self.in_digits(value)
        own = f"{value.name.tex}_i" if value.name and value.is_headed else ""
        return Printed.symbol(self._written(own, value) or "u_i", heads_column)

    def formula(self, value: Value) -> Printed:
        """The value's formula in symbols."""
        operation, (term, *_) = formula_of(value)
        if operation != "total":
            return written(value, self)
        inside = self.summing(value)
        rows = inside._written(inside.rows.tex, value, "rows") if inside.rows else ""
        return summed(inside(term), rows)

    def summing(self, total: Number | Column) -> Symbols:
        """The symbols under this sum's Σ, which names its rows if all of its columns have them."""
        first, *others = (part.origin for part in operands(total) if isinstance(part, Column))
        is_shared = first and first.tex and all(other is first for other in others)
        return replace(self, rows=first if is_shared else None)

    def of_row(self, column: Column, row: int) -> str:
        """The symbol for one row of a named column, counted from zero."""
        assert column.label
        tex = self._written(column.label.tex, column)
        self.uses.append(Use(in_row(tex, row + 1), column[row], column, role="cell"))
        return in_row(tex, row + 1)

    def in_digits(self, number: Number) -> Printed:
        """The number as the rest of the working writes it."""
        return as_agreed(self.precision, number)

    def is_rounded(self, number: Number) -> bool:
        """Whether that is only near its value."""
        return number.approximate or self.in_digits(number).value != (number.exact, False)

    def is_rounded_constant(self, value: Value) -> bool:
        """Whether a line in symbols can hold only a rounded form of this operand."""
        if value.label:
            return False
        if value.formula:
            return any(map(self.is_rounded_constant, operands(value)))
        return isinstance(value, Number) and self.is_rounded(value)

    def _written(self, tex: str, value: Value, role: str = "value") -> str:
        rows = self.rows if isinstance(value, Column) or role == "rows" else None
        self.uses.append(use := Use(tex, value, self.step, rows, role))
        return self.renamed[use.key].tex if use.key in self.renamed else tex


def _is_named_by_its_formula(value: Value) -> bool:
    """Whether its symbol is 1/n or Σyᵢ, say, in which n or y may need telling apart."""
    tex = value.label.tex if value.label and value.formula else ""
    return tex.startswith((r"\sum", r"\frac")) and tex == Symbols(value).formula(value).tex
