"""Write a formula as its author wrote it, in TeX and in plain text, with the brackets it needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

from lib.exact.column import Column
from lib.exact.formula import EXTREMES, Amount, Formula, compute
from lib.exact.number import Number
from lib.exact.rounding import MINUS, RAISED, digits, keyable_places, last_place, lettered, round_to
from lib.exact.subscripts import ARGUMENT

Value = Number | Column
# A stacked fraction can't wrap, so one with more characters than this is written with a slash.
_WIDEST_STACK, _WIDEST_IN_SYMBOLS = 22, 50
# A term any wider must break to fit on a phone.
_WIDEST_TERM = 36
_FUNCTIONS = {
    "sqrt": (r"\sqrt{%s}", "√(%s)"),
    "abs": (r"\lvert %s \rvert", "|%s|"),
    "floor": (r"\lfloor %s \rfloor", "⌊%s⌋"),
    "ln": (r"\ln(%s)", "ln(%s)"),
    "exp": (r"\exp(%s)", "exp(%s)"),
}
_SCRIPTS = re.compile(rf"[_^]({ARGUMENT})")
_WORDS = re.compile(r"\\text\{(\\.|\{\}|[^{}])*\}")
# What is left of 2x, ln x or x_i y_i without its scripts. A power of one of these needs brackets.
_PRODUCT = re.compile(
    r"[\^/]|^\d|\\(sum|prod|[dt]?frac|sqrt|ln|log|exp|times|cdot)|_\s*(\w|\\(?!rvert|right))"
)
_OPEN = re.compile(r"/|\\(sum|prod)")
_LIKE_EULER = re.compile(r"(?<![a-zA-Z_])e\}?($|\^(?!2$))")
_LETTER = re.compile(r"(\\(hat|bar) )?(\\[a-z]+|[a-zA-Z])")


class Rank(IntEnum):
    """How tightly a piece holds together. An operand too loose for its place gets brackets."""

    NEGATIVE = 0
    SUM = 1
    OPEN = 2
    """A Σ or a slash, which would seem to take in a factor that follows it."""
    PRODUCT = 3
    POWER = 4
    WHOLE = 5


@dataclass(frozen=True)
class Printed:
    """A piece of a formula as it stands on the page."""

    tex: str
    plain: str
    rank: Rank = Rank.WHOLE
    value: Amount | None = None
    """What a calculator makes of it; None if it holds a symbol."""
    places: int | None = None
    """The place at which that value ends, if it is a decimal or a sum of decimals."""

    @classmethod
    def decimal(cls, value: Fraction, places: int) -> Printed:
        """The value rounded to `places`."""
        return _decimal(value.numerator, value.denominator, places)

    @classmethod
    def in_full(cls, value: Fraction, places: int | None = None) -> Printed:
        """The value with nothing lost: all its decimals, or a fraction if they never end."""
        if (end := last_place(value) if places is None else places) is not None:
            return cls.decimal(value, end)
        size = combined("/", [cls.decimal(Fraction(n), 0) for n in abs(value).as_integer_ratio()])
        return size if value > 0 else combined("negative", [size])

    @classmethod
    def symbol(cls, tex: str, heads_column: bool = False) -> Printed:
        r"""A name, which may itself be a little formula, such as s^2.

        Where it could be read as a sum to do, `\mathord` marks it, unseen, as one name.
        """
        bare = _SCRIPTS.sub(lambda script: script[0][0], _WORDS.sub("w", tex))
        signs = (Rank.SUM, "[-+]"), (Rank.OPEN, _OPEN), (Rank.PRODUCT, _PRODUCT)
        rank = next((rank for rank, sign in signs if re.search(sign, bare)), Rank.WHOLE)
        is_letter = _LETTER.fullmatch(bare.rstrip("_"))
        if (heads_column and not is_letter) or _LIKE_EULER.search(_WORDS.sub("w", tex)):
            tex = rf"\mathord{{{tex}}}"
        return cls(tex, bare, rank)

    def as_one_name(self) -> Printed:
        """For the header of a column whose cells aren't worked from those beside them."""
        return replace(self, tex=rf"\mathord{{{self.tex}}}")

    def within(self, rank: Rank) -> Printed:
        """Fit for a place that needs this rank."""
        if self.rank >= rank:
            return self
        opening, closing = (r"\left(", r"\right)") if "frac" in self.tex else "()"
        tex, plain = f"{opening}{self.tex}{closing}", f"({self.plain})"
        return replace(self, tex=tex, plain=plain, rank=Rank.WHOLE)

    def worked_out(self) -> Printed:
        """Just its value, in full."""
        assert self.value
        short = self.keyable()
        return (
            short if short.value == self.value else Printed.in_full(self.value.exact, self.places)
        )

    def keyable(self) -> Printed:
        """Just its value, rounded if a calculator can't take it all."""
        assert self.value
        value = self.value.exact
        places = last_place(value) if self.places is None else self.places
        if places is None:
            return Printed.in_full(value)
        return Printed.decimal(value, keyable_places(value, places))

    def closed(self) -> Printed:
        """Just its value, if a calculator takes that. Otherwise it stays as it is."""
        short = self.keyable()
        return short if short.value == self.value else self


@lru_cache(maxsize=1024)
def _decimal(numerator: int, denominator: int, places: int) -> Printed:
    """Settling a step writes each operand many times. Integers are quicker to look up."""
    value = Fraction(numerator, denominator)
    text, shown = digits(value, places), round_to(value, places)
    front, _, power = text.partition("e")
    tex = rf"{{{front} \times 10^{{{power}}}}}" if power else front
    rank = Rank.NEGATIVE if shown < 0 else Rank.PRODUCT if power else Rank.WHOLE
    return Printed(tex, lettered(text), rank, Amount(shown), places)


def combined(operation: str, parts: Sequence[Printed]) -> Printed:
    """The pieces joined by an operation."""
    if operation == "+" and len(parts) == 1:
        return parts[0]
    is_numeric = all(part.value for part in parts)
    value = compute(operation, [part.value for part in parts]) if is_numeric else None
    ends = [part.places for part in parts if part.places is not None]
    adds = operation in ("+", "-", "negative", "abs", *EXTREMES) and len(ends) == len(parts)
    return Printed(*_set(operation, parts), value, max(ends) if adds else None)


def summed(term: Printed, rows: str) -> Printed:
    """The sum of a term over some rows, or over all of them."""
    # Σ(Σy) x could be taken to end at its bracket.
    a = term.within(Rank.POWER if term.plain.startswith("(Σ") else Rank.PRODUCT)
    sign = rf"\sum_{{{rows}}}" if rows else r"\sum"
    return Printed(f"{sign} {a.tex}", f"Σ{a.plain}", Rank.OPEN)


def _set(operation: str, parts: Sequence[Printed]) -> tuple[str, str, Rank]:
    first, last = parts[0], parts[-1]
    match operation:
        case "+":
            # Braces keep a line from breaking inside a term.
            terms = [first.within(Rank.SUM), *(part.within(Rank.OPEN) for part in parts[1:])]
            tex = " + ".join(
                f"{{{t.tex}}}" if len(t.plain) < _WIDEST_TERM else t.tex for t in terms
            )
            return tex, " + ".join(term.plain for term in terms), Rank.SUM
        case "-":
            a, b = first.within(Rank.SUM), last.within(Rank.OPEN)
            return f"{a.tex} - {b.tex}", f"{a.plain} {MINUS} {b.plain}", Rank.SUM
        case "*":
            a, b = first.within(Rank.PRODUCT), last.within(Rank.OPEN)
            sign = " " if _side_by_side(a, b) else r" \times "
            return a.tex + sign + b.tex, f"{a.plain} × {b.plain}", min(b.rank, Rank.PRODUCT)
        case "/":
            a, b = first.within(Rank.PRODUCT), last.within(Rank.POWER)
            widest = _WIDEST_STACK if first.value else _WIDEST_IN_SYMBOLS
            wide = max(len(first.plain), len(last.plain)) > widest
            tex = f"{a.tex} / {b.tex}" if wide else rf"\frac{{{first.tex}}}{{{last.tex}}}"
            return tex, f"{a.plain} / {b.plain}", Rank.OPEN if wide else Rank.PRODUCT
        case "**":
            a, b = first.within(Rank.WHOLE), last.within(Rank.WHOLE)
            power = b.plain.translate(RAISED) if b.plain.isdecimal() else f"^{b.plain}"
            tex = last.tex if len(last.tex) == 1 else f"{{{last.tex}}}"
            return f"{a.tex}^{tex}", a.plain + power, Rank.POWER
        case "negative":
            a = first.within(Rank.OPEN)
            return f"-{a.tex}", MINUS + a.plain, Rank.NEGATIVE
        case "round" | "max" | "min":
            listed = ", ".join(p.tex for p in parts), ", ".join(p.plain for p in parts)
            a = Printed(*listed, Rank.SUM).within(Rank.WHOLE)
            name = r"\operatorname{round}" if operation == "round" else f"\\{operation}"
            return name + a.tex, operation + a.plain, Rank.POWER
    tex, plain = _FUNCTIONS[operation]
    if "frac" in first.tex:
        tex = re.sub(r"(\(|\\lvert|\\lfloor)(.*)(\)|\\rvert|\\rfloor)", r"\\left\1\2\\right\3", tex)
    rank = Rank.WHOLE if operation in ("abs", "floor") else Rank.POWER
    return tex % first.tex, plain % first.plain, rank


def _side_by_side(a: Printed, b: Printed) -> bool:
    """Whether a product needs no sign: b x and 2(y − m) read well, but SSE n and 2 3 do not."""

    def is_short(tex: str) -> bool:
        return bool(_LETTER.fullmatch(_SCRIPTS.sub("", tex))) and "\\text" not in tex[:5]

    before = a.tex.endswith(")") or is_short(a.tex) or (a.value and a.rank is Rank.WHOLE)
    after = b.tex.startswith(("(", r"\left(", r"\sum")) or is_short(b.tex)
    return bool(before and after and not b.value)


def formula_of(value: Value) -> Formula:
    """The value's formula, in which a + b + c is one sum of three terms."""
    assert value.formula
    operation, (first, *rest) = value.formula
    rest.reverse()
    while operation == "+" and not is_operand(first, value) and first.formula.operation == "+":
        first, *more = first.formula.operands
        rest += reversed(more)
    return Formula(operation, (first, *reversed(rest)))


def is_operand(part: Value, whole: Value) -> bool:
    """Whether a part of a formula is put in as one value, and not written out."""
    if part.label or not part.formula or part.formula.operation == "round":
        return True
    return isinstance(part, Number) and (
        isinstance(whole, Column) or part.formula.operation == "total"
    )


def is_gap(value: Value) -> bool:
    """Whether it only adds and subtracts operands, as y − ȳ does, and so needs no rounding."""
    if not value.formula or value.formula.operation not in ("+", "-"):
        return False
    return all(is_operand(part, value) or is_gap(part) for part in formula_of(value).operands)


def written(
    value: Value,
    operand: Callable[[Value], Printed],
    gap: Callable[[Printed], Printed] | None = None,
) -> Printed:
    """The value's formula with each operand put in. `gap` works out its inner gaps."""
    operation, parts = formula_of(value)

    def piece(part: Value) -> Printed:
        if is_operand(part, value):
            # Among the factors of a row's term, a bare Σ would read as part of a double sum.
            is_factor = operation == "*" and isinstance(value, Column)
            return operand(part).within(Rank.PRODUCT) if is_factor else operand(part)
        inner = written(part, operand, gap)
        return gap(inner) if gap and is_gap(part) else inner

    return combined(operation, [piece(part) for part in parts])


def operands(value: Value) -> list[Value]:
    """The operands of the value's formula, from left to right."""
    return [
        found
        for part in formula_of(value).operands
        for found in ([part] if is_operand(part, value) else operands(part))
    ]


def beneath(*values: Value) -> Iterator[Value]:
    """The values and all that they were computed from, each once and after its operands."""
    waiting, seen = [(value, False) for value in reversed(values)], set()
    while waiting:
        value, is_ready = waiting.pop()
        if is_ready:
            yield value
        elif id(value) not in seen:
            seen.add(id(value))
            parts = value.formula.operands if value.formula else ()
            waiting += (value, True), *((part, False) for part in reversed(parts))
